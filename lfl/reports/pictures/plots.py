"""Rendering with matplotlib."""

import io
from collections.abc import Callable
from typing import Any


def renderer(draw: Callable[[Any], None], width: float, height: float) -> Callable[[str], bytes]:
    """Renders what `draw` puts on a figure of so many inches, the same on every run."""

    def render(format: str) -> bytes:
        from matplotlib import rc_context
        from matplotlib.figure import Figure

        with rc_context({"svg.hashsalt": "lfl", "text.parse_math": False}):
            figure, image = Figure((width, height)), io.BytesIO()
            draw(figure)
            figure.savefig(image, format=format, dpi=200, metadata={"Date": None} if format == "svg" else None)
        return image.getvalue()

    return render
