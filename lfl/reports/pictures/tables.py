"""A table as an image, for where there is no page to put it in."""

from html import escape

from lfl.reports.pictures.graphs import graph_drawing, printable
from lfl.reports.pictures.picture import FAINT, SHADE, Cell, Drawing, Picture


def _cell(cell: Cell) -> str:
    return f'<td bgcolor="{SHADE if cell.marked else "white"}">{escape(printable(cell.text)) or " "}</td>'


def as_drawing(picture: Picture) -> Drawing:
    if isinstance(picture, Drawing):
        return picture
    rows = "".join(f"<tr>{''.join(map(_cell, row))}</tr>" for row in [[*map(Cell, picture.header)], *picture.rows])
    table = f'<table border="0" cellborder="1" cellspacing="0" cellpadding="6" color="{FAINT}">{rows}</table>'
    return graph_drawing(picture.caption, [f"table [shape=plain, label=<{table}>]"])
