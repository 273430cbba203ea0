"""What a picture is, and the colours that all of them share."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

INK = "#1f2933"
FAINT = "#9aa5b1"
SHADE = "#dbeafe"
# Told apart by readers with any common kind of colour blindness.
MARKS = ("#d55e00", "#0072b2", "#009e73", "#cc79a7")


class Undrawable(Exception):
    """The message says why there is no picture."""


class Drawing(NamedTuple):
    """`render` takes "svg", "png" or "pdf". The legend has a colour and its meaning for each mark."""

    caption: str
    render: Callable[[str], bytes]
    legend: Sequence[tuple[str, str]] = ()

    def svg(self) -> str:
        """The `svg` element alone, to stand in a page."""
        document = self.render("svg").decode()
        return document[document.index("<svg") :]


class Cell(NamedTuple):
    text: str
    marked: bool = False
    drawing: Drawing | None = None


class Table(NamedTuple):
    """The first cell of a row is its heading."""

    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]


Picture = Drawing | Table
Wording = Callable[[Any, int], str]  # a value as a user writes it, in at most so many characters


def membership(inside: bool) -> Cell:
    return Cell("∈" if inside else "∉", inside)


def shortened(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"
