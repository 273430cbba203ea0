"""Points on the line or in the plane, with one panel for each labelling and a member that gives it."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from lfl.evaluator.flat.classes import FlatClass
from lfl.kernel.typed.types import INT
from lfl.reports.pictures.picture import FAINT, INK, MARKS, SHADE, Drawing, Undrawable, shortened
from lfl.reports.pictures.plots import renderer
from lfl.reports.pictures.regions import region

MOST_PANELS = 32
_EDGE = "#7fb0e6"
_GRID = 216  # puts grid lines through the outer points and halfway between, where thin members often lie
_MOST_LATTICE_LINES = 30
_THIN = 0.01  # of a panel's area


class Panel(NamedTuple):
    labelling: Sequence[bool]
    title: str
    member: FlatClass | None  # as the class of that one member, if a formula describes it


class Frame(NamedTuple):
    """Points with one coordinate or two, and the square around them. One scale for both axes keeps a disc round."""

    points: Sequence[Sequence[float]]

    @property
    def width(self) -> float:
        return 1.8 * (max(max(each) - min(each) for each in zip(*self.points, strict=True)) or 2)

    @property
    def windows(self) -> list[tuple[float, float]]:
        middles = [(min(each) + max(each)) / 2 for each in zip(*self.points, strict=True)]
        return [(each - self.width / 2, each + self.width / 2) for each in middles]


def _shade(axes: Any, member: FlatClass, windows: Sequence[tuple[float, float]]) -> None:
    if all(each.type == INT for each in member.coordinates):
        if windows[0][1] - windows[0][0] <= _MOST_LATTICE_LINES:
            lines = [np.arange(math.ceil(low), math.floor(high) + 1, dtype=float) for low, high in windows]
            inside = region(member, lines)
            x, *y = (each[inside] for each in np.meshgrid(*lines))
            axes.scatter(x, y[0] if y else 0 * x, s=150, marker="s", color=SHADE, linewidths=0)
        return
    lines = [np.linspace(low, high, _GRID * (1 if len(windows) > 1 else 4) + 1) for low, high in windows]
    inside = region(member, lines)
    if inside.mean() < _THIN:
        inside = region(member, lines, thick=True)
    if len(windows) == 1:
        axes.fill_between(lines[0], -0.55, 0.55, where=inside, facecolor=SHADE, edgecolor=_EDGE)
    elif inside.any():
        axes.contourf(*lines, inside.astype(float), levels=[0.5, 1.5], colors=[SHADE])
        if not inside.all():
            axes.contour(*lines, inside.astype(float), levels=[0.5], colors=[_EDGE], linewidths=1.2)


def panels_drawing(caption: str, frame: Frame, names: Sequence[str], panels: Sequence[Panel]) -> Drawing:
    columns_of, windows = list(zip(*frame.points, strict=True)), frame.windows
    plane = len(windows) == 2
    columns = min(len(panels), 8 if len(panels) > 16 and plane else 4)
    rows, side = math.ceil(len(panels) / columns), 1.5 if columns > 4 else 2.2
    titles_fit = all(len(each.title) <= side * 17 for each in panels)
    height = (side * 0.85 if plane else 0.6) + 0.3

    def draw(figure: Any) -> None:
        for place, (labelling, title, member) in enumerate(panels):
            left, top = place % columns / columns, 1 - place // columns / rows
            box = (left + 0.04 / columns, top - (1 - 0.04 / height) / rows, 0.92 / columns, (1 - 0.3 / height) / rows)
            axes = figure.add_axes(
                box, xticks=[], yticks=[], xlim=windows[0], ylim=windows[1] if plane else (-1.6, 0.8)
            )
            axes.set_title(title if titles_fit else "", fontsize=8, color=INK, pad=3)
            axes.spines[:].set(color=FAINT, visible=plane)
            if plane:
                axes.set_aspect("equal")
            else:
                axes.axhline(0, color=FAINT, linewidth=0.8)
            try:
                if member:
                    _shade(axes, member, windows)
            except (Undrawable, OverflowError):
                pass  # the filled points still say what the member holds
            heights = columns_of[1] if plane else [0] * len(names)
            fills = [MARKS[1] if inside else "white" for inside in labelling]
            axes.scatter(columns_of[0], heights, s=34, c=fills, edgecolors=INK, linewidths=0.8, zorder=3)
            for name, x, y in zip(names, columns_of[0], heights, strict=True) if place == 0 else ():
                offset = {"xytext": (0, -12 if plane else -20), "textcoords": "offset points"}
                axes.annotate(shortened(name, 14), (x, y), ha="center", fontsize=8, color=INK, **offset)

    return Drawing(caption, renderer(draw, side * columns, height * rows))
