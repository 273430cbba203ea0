"""KL divergence against sample size."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from lfl.reports.pictures.picture import MARKS, Drawing, Undrawable
from lfl.reports.pictures.plots import renderer

_MOST_TICKS = 6


def curve(points: Sequence[tuple[int, Fraction | float]]) -> Drawing:
    finite = sorted((size, float(value)) for size, value in points if value != math.inf)
    if not finite:
        raise Undrawable("each divergence is infinite; a smoothed guess gives every string some weight")

    def draw(figure: Any) -> None:
        figure.set_layout_engine("constrained")
        axes = figure.subplots()
        sizes, values = zip(*finite, strict=True)
        axes.plot(sizes, values, marker="o", color=MARKS[1])
        axes.set(xlabel="strings in the sample", ylabel="KL divergence (bits)")
        axes.set(xscale="log" if min(sizes) > 0 else "linear")
        if min(values) > 0 and max(values) > 20 * min(values):
            axes.set_yscale("log")
        else:
            axes.set_ylim(bottom=0)
        if len(sizes) <= _MOST_TICKS:
            axes.set_xticks(sizes)
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.yaxis.set_major_formatter("{x:g}")
        axes.minorticks_off()
        axes.spines[["top", "right"]].set_visible(False)

    left_out = ", ".join(f"{size:,}" for size, value in points if value == math.inf)
    return Drawing(
        "KL divergence against sample size" + (f"; it is infinite at {left_out}" if left_out else ""),
        renderer(draw, 5, 3.2),
    )
