"""OTSoft tableaux: rows of constraint names, then rows `input, candidate, frequency, violations...`."""

import csv
import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

from lfl.formats.loaded import FormatError, Loaded, numbered_lines, quoted
from lfl.kernel.data.tableaux import Candidate, Tableau, Tableaux

MAX_CELLS = 50_000_000  # as many as a file of the largest size holds, but blank ones take no room in it

_SEPARATOR = re.compile("[\t,;]")
_FREQUENCY_CAPTION = re.compile(r"freq(uency|uencies|s|\.)?|counts?|prob(ability)?|observed|winner", re.IGNORECASE)
_FREQUENCY = re.compile(r"(\d{1,18}\.?\d{0,30}|\.\d{1,30})([eE][-+]?\d{1,2})?")
_GROUPED = re.compile(r"\d{1,3}(,\d{3})+\.\d+|\d{1,3}(,\d{3}){2,}")
_DECIMAL_COMMA = re.compile(r"0,\d+|\d+,(?!\d{3}$)\d+")  # 1,200 may be either
_DECLARED_SEPARATOR = re.compile(r"sep=([\t,;])\s*")
_COUNT = re.compile(r"(\d{1,18})(\.0*)?")
_SPREADSHEET_QUOTES = re.compile(r'"((?:[^"]|"")*)"')


def read(text: str) -> Loaded:
    rows = list(_rows(text))
    headers = [row for row in rows[:2] if _is_header(row[1])]
    if not headers or headers[0] is not rows[0]:
        raise FormatError("the first row must have three empty cells and then the names of the constraints")
    line, (_, _, caption, *_) = headers[0]
    if caption and not _FREQUENCY_CAPTION.fullmatch(caption):  # It may be a constraint, in a table with no winners.
        raise FormatError(
            f"line {line}: column 3 is headed {quoted(caption)}; it must be Frequency, with 1 for each winner"
        )
    names = _names(*headers[0])
    abbreviations = _names(*headers[-1])
    if len(abbreviations) != len(names):
        raise FormatError(f"line {headers[-1][0]}: {len(abbreviations)} abbreviations for {len(names)} constraints")
    tableaux = _tableaux(rows[len(headers) :], names)
    return Loaded(Tableaux(names, abbreviations, tableaux), (), _remarks(tableaux))


def _is_header(cells: list[str]) -> bool:
    """OTSoft leaves the first three cells empty, and maxent.ot has Input, Output and Frequency there."""
    captioned = len(cells) > 3 and cells[0].lower() in ("input", "inputs") and cells[2][:1].isalpha()
    return captioned or not any(cells[:3])


def _rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """Cells with empty ones kept in place, as a blank means "the same input" or 0, and none after the last."""
    separator = None
    for number, line in numbered_lines(text):
        if not separator and (declared := _DECLARED_SEPARATOR.fullmatch(line)):  # a line for Excel
            separator = declared[1]
            continue
        separator = separator or (first[0] if (first := _SEPARATOR.search(line)) else "\t")
        if separator == "\t":
            # Quotes mark stress in candidates, so only a cell that a spreadsheet quoted whole loses them.
            cells = [_unquoted(cell.strip()) for cell in line.split("\t")]
        else:
            try:
                cells = [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]
            except csv.Error as error:
                raise FormatError(f"line {number}: {error}") from None
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield number, cells


def _unquoted(cell: str) -> str:
    whole = cell.startswith('"') and _SPREADSHEET_QUOTES.fullmatch(cell)
    return whole[1].replace('""', '"').strip() if whole else cell


def _names(number: int, cells: list[str]) -> tuple[str, ...]:
    if "" in cells[3:]:
        raise FormatError(f"line {number}: the constraint in column {cells.index('', 3) + 1} has no name")
    return tuple(cells[3:])


def _tableaux(rows: list[tuple[int, list[str]]], names: tuple[str, ...]) -> tuple[Tableau, ...]:
    if not rows:
        raise FormatError("there are constraints but no candidates")
    if len(rows) * len(names) > MAX_CELLS:
        raise FormatError(f"candidates times constraints is more than the limit of {MAX_CELLS:,}")
    groups: list[tuple[str, list[Candidate]]] = []
    first_lines = []
    above = ""
    for number, cells in rows:
        if len(cells) > 3 + len(names):
            raise FormatError(f"line {number}: column {len(cells)} has a value but no constraint")
        given, output, frequency, *marks = cells + [""] * (3 + len(names) - len(cells))
        if not output:
            raise FormatError(f"line {number}: the candidate in column 2 is missing")
        if given and given != above:
            first_lines.append(number)
            groups.append((given, []))
        elif not groups:
            raise FormatError(f"line {number}: the first candidate has no input in column 1")
        above = given
        violations = tuple([_violations(number, name, mark) for name, mark in zip(names, marks, strict=True)])
        groups[-1][1].append(Candidate(output, _frequency(number, frequency), violations))
    tableaux = tuple(Tableau(given, tuple(candidates)) for given, candidates in groups)
    if all(cells[0] for _, cells in rows):
        _refuse_scattered(tableaux, first_lines)
    return tableaux


def _refuse_scattered(tableaux: tuple[Tableau, ...], first_lines: list[int]) -> None:
    """With an input on every row, one tableau may have been sorted apart.

    An input that comes again is a tableau of its own if it repeats a candidate, and each part has a winner.
    """
    earlier: dict[str, tuple[int, set[str], bool]] = {}
    for number, tableau in zip(first_lines, tableaux, strict=True):
        outputs, won = {candidate.output for candidate in tableau.candidates}, bool(tableau.winners)
        began, seen, first_won = earlier.setdefault(tableau.input, (number, outputs, won))
        if began != number and not (outputs & seen and won and first_won):
            raise FormatError(
                f"line {number}: the input {quoted(tableau.input)} is also on line {began}; "
                "keep the candidates of a tableau together, and give its input only on the first"
            )


def _frequency(number: int, cell: str) -> Fraction:
    plain = cell
    if _GROUPED.fullmatch(cell):
        plain = cell.replace(",", "")
    elif _DECIMAL_COMMA.fullmatch(cell):
        plain = cell.replace(",", ".")
    if plain and not _FREQUENCY.fullmatch(plain):
        raise FormatError(f"line {number}: the frequency {quoted(cell)} is not a number such as 1200 or 0.5")
    return Fraction(plain or 0)


def _violations(number: int, constraint: str, mark: str) -> int:
    if not mark.strip("*!"):
        return mark.count("*")
    if count := _COUNT.fullmatch(mark):
        return int(count[1])
    raise FormatError(f"line {number}: {quoted(mark)} under {constraint} is not a count of violations, such as 0 or 2")


def _remarks(tableaux: tuple[Tableau, ...]) -> tuple[str, ...]:
    varying = [each.input for each in tableaux if sum(option.frequency > 0 for option in each.candidates) > 1]
    unseen = [each.input for each in tableaux if not each.winners]
    remarks = []
    if varying:
        remarks.append(f"where several outputs were observed, as for {quoted(varying[0])}, the most frequent win")
    if unseen:
        remarks.append(f"an input with no observed output, such as {quoted(unseen[0])}, asks nothing of a ranking")
    return tuple(remarks)


def write(value: Tableaux) -> str:
    rows = [["", "", "", *value.constraints], ["", "", "", *value.abbreviations]]
    for tableau in value.tableaux:
        for position, (output, frequency, violations) in enumerate(tableau.candidates):
            decimal = format(Decimal(frequency.numerator) / frequency.denominator, "f")
            rows.append(["" if position else tableau.input, output, decimal, *map(str, violations)])
    return "".join("\t".join(map(_cell, row)) + "\n" for row in rows)


def _cell(text: str) -> str:
    if "\t" in text or "\n" in text:
        raise FormatError(f"an OTSoft cell cannot hold the tab or line end in {quoted(text)}")
    return '"' + text.replace('"', '""') + '"' if _unquoted(text) != text else text
