"""Abbadingo samples: a header `count alphabet-size`, then rows `label length symbols...`.

PAutomaC's samples are the same, with no labels.
"""

import re
from itertools import chain, islice

from lfl.formats.loaded import FormatError, Loaded, line_at, numbered_lines, quoted
from lfl.kernel.data.samples import Sample
from lfl.languages.words import Word

_LABELS = {"1": True, "+1": True, "+": True, "0": False, "-": False, "-1": None, "?": None}
_SIGNED, _MINUS_ONE = (re.compile(rf"^[ \t]*{sign}1\b", re.MULTILINE) for sign in (r"\+", "-"))
_MOST_SYMBOLS = 100_000
_ROWS_THAT_DECIDE = 1000  # whether the file has labels


def read(text: str) -> Loaded:
    lines = numbered_lines(text)
    header_line, header = next(lines)
    sizes = header.split()
    if len(sizes) != 2 or not all(size.isdecimal() and len(size) < 10 for size in sizes):
        raise FormatError(f"line {header_line}: expected the number of strings and of symbols, not {quoted(header)}")
    count, alphabet_size = map(int, sizes)
    first = list(islice(lines, _ROWS_THAT_DECIDE))
    labelled = _has_labels([line.split() for _, line in first])
    prefix = "" if labelled else "1 "
    rows = tuple([_row(number, (prefix + line).split()) for number, line in chain(first, lines)])
    if len(rows) != count:
        raise FormatError(f"line {header_line}: the header promises {count} strings, but the file has {len(rows)}")
    if any(label is None for _, label in rows) and (signed := _SIGNED.search(text)) and _MINUS_ONE.search(text):
        line = line_at(text, signed.end())
        raise FormatError(f"line {line}: beside the label +1, -1 may mean out or unknown; use 1 for in and 0 for out")
    used = set[str]().union(*[word for word, _ in rows])
    if len(used) > alphabet_size:
        raise FormatError(f"line {header_line}: the header promises {alphabet_size} symbols, but {len(used)} are used")
    numbered = set(map(str, range(min(alphabet_size, _MOST_SYMBOLS))))
    sample = Sample(tuple(sorted(numbered if used <= numbered else used)), rows)
    remarks = [] if labelled else ["the rows have no labels, as in PAutomaC, so every string is positive"]
    if both := sample.positive & sample.negative:
        remarks.append(f"the string {quoted(' '.join(min(both, key=lambda word: (len(word), word))))} has both labels")
    if unlabelled := sum(label is None for _, label in rows):
        remarks.append(f"rows labelled -1 or ? are neither positive nor negative ({unlabelled} of {count})")
    return Loaded(sample, sample.symbols, tuple(remarks))


def _has_labels(table: list[list[str]]) -> bool:
    """By the layout that more rows fit, so that a row with a mistake is reported as one. Only `1 0` fits both."""
    without = sum(fields[0] == str(len(fields) - 1) for fields in table)
    return sum(fields[1:2] == [str(len(fields) - 2)] and fields[0] in _LABELS for fields in table) >= without


def _row(number: int, fields: list[str]) -> tuple[Word, bool | None]:
    if fields[0] not in _LABELS:
        raise FormatError(f"line {number}: the label is {quoted(fields[0])}; use 1 for in, 0 for out or -1 for unknown")
    if len(fields) < 2:
        raise FormatError(f"line {number}: the length of the string is missing")
    if fields[1] != str(len(fields) - 2):
        raise FormatError(f"line {number}: the length is given as {quoted(fields[1])}, but it is {len(fields) - 2}")
    return tuple(fields[2:]), _LABELS[fields[0]]


def write(sample: Sample) -> str:
    labels = {True: "1", False: "0", None: "-1"}
    rows = [" ".join((labels[label], str(len(word)), *word)) for word, label in sample.rows]
    return "\n".join([f"{len(rows)} {len(sample.symbols)}", *rows, ""])
