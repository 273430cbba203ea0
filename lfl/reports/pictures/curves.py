"""KL divergence against sample size."""

import io
import math
from collections.abc import Sequence
from fractions import Fraction

from lfl.reports.pictures.picture import MARKS, Drawing, Undrawable


def curve(points: Sequence[tuple[int, Fraction | float]]) -> Drawing:
    finite = sorted((size, float(value)) for size, value in points if value != math.inf)
    if not finite:
        raise Undrawable("each divergence is infinite; a smoothed guess gives every string some weight")

    def render(format: str) -> bytes:
        from matplotlib.figure import Figure

        figure = Figure(figsize=(5, 3.2), layout="constrained")
        axes = figure.subplots()
        sizes, values = zip(*finite, strict=True)
        axes.plot(sizes, values, marker="o", color=MARKS[1])
        axes.set(xlabel="strings in the sample", ylabel="KL divergence (bits)")
        axes.set(xscale="log" if min(sizes) > 0 else "linear", yscale="log" if min(values) > 0 else "linear")
        axes.spines[["top", "right"]].set_visible(False)
        image = io.BytesIO()
        figure.savefig(image, format=format, dpi=200)
        return image.getvalue()

    left_out = ", ".join(f"{size:,}" for size, value in points if value == math.inf)
    return Drawing(
        "KL divergence against sample size" + (f"; it is infinite at {left_out}" if left_out else ""), render
    )
