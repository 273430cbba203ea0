"""A shattered set on the line or in the plane, with one panel for each labelling and a member that gives it."""

import io
import math
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from lfl.kernel.flat.classes import FlatClass
from lfl.logic.terms import Term
from lfl.logic.types import INT
from lfl.reports.pictures.picture import FAINT, INK, MARKS, SHADE, Drawing, Undrawable, shortened

MOST_PANELS = 32
_EDGE = "#7fb0e6"
_GRID = 204  # puts grid lines through the outer points and halfway between, where thin members often lie
_MOST_LATTICE_LINES = 30
_THIN = 0.01  # of a panel's area

_FOLDED: dict[str, Any] = {"add": np.add, "mul": np.multiply, "and": np.logical_and, "or": np.logical_or}
_APPLIED: dict[str, Any] = {
    **{"neg": np.negative, "div": np.divide, "mod": np.mod, "floor": np.floor, "pow": np.float_power, "if": np.where},
    **{"<": np.less, "<=": np.less_equal, "==": np.isclose, "not": np.logical_not, "iff": np.equal},
    **{"sqrt": np.sqrt, "exp": np.exp, "ln": np.log, "log2": np.log2},
}


class Panel(NamedTuple):
    labelling: Sequence[bool]
    title: str
    member: FlatClass | None  # as the class of that one member, if a formula describes it


def _on_grid(term: Term, grid: Mapping[Term, Any], thick: bool) -> Any:
    """A flat formula in floating point. If `thick`, an equation holds within a cell, so that a curve shows."""
    if term.op in ("number", "bool"):
        return float(term.data)
    if term in grid:
        return grid[term]
    if term.op not in _FOLDED and term.op not in _APPLIED:
        raise Undrawable(f"no region is shaded for `{term.op}`")
    parts = [_on_grid(each, grid, thick) for each in term.args]
    if thick and term.op in ("<=", "==") and np.ndim(gap := np.subtract(*parts, dtype=float)) == 2:
        return _APPLIED[term.op](*parts) | (np.abs(gap) < np.hypot(*np.gradient(gap)) / 2)
    return reduce(_FOLDED[term.op], parts) if term.op in _FOLDED else _APPLIED[term.op](*parts)


def _region(member: FlatClass, axes: Sequence[Any], thick: bool = False) -> Any:
    coordinates = member.point.args if member.point.op == "tuple" else (member.point,)
    grid = dict(zip(coordinates, np.meshgrid(*axes), strict=True))
    with np.errstate(all="ignore"):
        inside = np.logical_and(*(_on_grid(each, grid, thick) for each in (member.universe, member.whole.member)))
    return np.broadcast_to(inside, grid[coordinates[0]].shape)


def _window(values: Sequence[float], width: float) -> tuple[float, float]:
    middle = (min(values) + max(values)) / 2
    return middle - width / 2, middle + width / 2


def _shade(axes: Any, member: FlatClass, windows: Sequence[tuple[float, float]]) -> None:
    if all(each.type == INT for each in member.coordinates):
        if windows[0][1] - windows[0][0] <= _MOST_LATTICE_LINES:
            lines = [np.arange(math.ceil(low), math.floor(high) + 1, dtype=float) for low, high in windows]
            inside = _region(member, lines)
            x, *y = (each[inside] for each in np.meshgrid(*lines))
            axes.scatter(x, y[0] if y else 0 * x, s=150, marker="s", color=SHADE, linewidths=0)
        return
    lines = [np.linspace(low, high, _GRID * (1 if len(windows) > 1 else 4) + 1) for low, high in windows]
    inside = _region(member, lines)
    if inside.mean() < _THIN:
        inside = _region(member, lines, thick=True)
    if len(windows) == 1:
        axes.fill_between(lines[0], -0.6, 0.6, where=inside, facecolor=SHADE, edgecolor=_EDGE)
    elif inside.any():
        axes.contourf(*lines, inside.astype(float), levels=[0.5, 1.5], colors=[SHADE])
        if not inside.all():
            axes.contour(*lines, inside.astype(float), levels=[0.5], colors=[_EDGE], linewidths=1.2)


def _renderer(draw: Callable[[Any], None], width: float, height: float) -> Callable[[str], bytes]:
    """Renders what `draw` puts on a matplotlib figure of so many inches, the same on every run."""

    def render(format: str) -> bytes:
        from matplotlib import rc_context
        from matplotlib.figure import Figure

        with rc_context({"svg.hashsalt": "lfl", "text.parse_math": False}):
            figure, image = Figure((width, height)), io.BytesIO()
            draw(figure)
            figure.savefig(image, format=format, dpi=200, metadata={"Date": None} if format == "svg" else None)
        return image.getvalue()

    return render


def shattering_drawing(points: Sequence[Sequence[float]], names: Sequence[str], panels: Sequence[Panel]) -> Drawing:
    """Points have one coordinate or two. Both axes have one scale, so that a disc is round."""
    columns_of = list(zip(*points, strict=True))
    span = max(max(each) - min(each) for each in columns_of) or 2
    windows = [_window(each, span * 1.7) for each in columns_of]
    plane = len(windows) == 2
    columns = min(len(panels), 8 if len(panels) > 16 and plane else 4)
    rows, side = math.ceil(len(panels) / columns), 1.5 if columns > 4 else 2.2
    height = (side * 0.85 if plane else 0.55) + 0.3

    def draw(figure: Any) -> None:
        for place, (labelling, title, member) in enumerate(panels):
            left, top = place % columns / columns, 1 - place // columns / rows
            box = (left + 0.04 / columns, top - (1 - 0.04 / height) / rows, 0.92 / columns, (1 - 0.3 / height) / rows)
            axes = figure.add_axes(box, xticks=[], yticks=[], xlim=windows[0], ylim=windows[1] if plane else (-1.3, 1))
            axes.set_title(shortened(title, int(side * 14)), fontsize=8.5, color=INK, pad=3)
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
            heights = columns_of[1] if plane else [0] * len(points)
            fills = [MARKS[1] if inside else "white" for inside in labelling]
            axes.scatter(columns_of[0], heights, s=34, c=fills, edgecolors=INK, linewidths=0.8, zorder=3)
            for name, x, y in zip(names, columns_of[0], heights, strict=True) if place == 0 else ():
                offset = {"xytext": (0, -12), "textcoords": "offset points"}
                axes.annotate(shortened(name, 14), (x, y), ha="center", fontsize=8, color=INK, **offset)

    caption = f"Each of the {len(panels)} labellings, with a member that holds just the filled points"
    return Drawing(caption, _renderer(draw, side * columns, height * rows))
