"""One self-contained HTML page, and its parts for a notebook. The template escapes all text."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from lfl import __version__
from lfl.claims.explaining import explain
from lfl.claims.syntax import Problem
from lfl.reports.pictures.choosing import pictures_of
from lfl.reports.pictures.picture import Picture, Table
from lfl.reports.text import harmless, problem_text, totals_text
from lfl.runner.results import Result


class Entry(NamedTuple):
    """`label` is a verdict or an exercise's status, and gives the colour. `remarks` are in small print."""

    label: str
    text: str
    place: str = ""
    lines: Sequence[str] = ()
    pictures: Sequence[Picture] = ()
    remarks: Sequence[str] = ()


class Section(NamedTuple):
    heading: str
    entries: Sequence[Entry]


@cache
def _parts() -> Any:
    environment = Environment(
        loader=PackageLoader("lfl.reports", ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.tests["table"] = lambda picture: isinstance(picture, Table)
    return environment.get_template("page.html").module


def page(title: str, subtitle: str, sections: Sequence[Section]) -> str:
    return harmless(str(_parts().page(title, subtitle, sections, __version__)))


def fragment(entries: Sequence[Entry] = (), pictures: Sequence[Picture] = ()) -> str:
    """HTML to stand in another page. Its style reaches nothing outside it."""
    return harmless(str(_parts().fragment(entries, pictures)))


def result_entry(result: Result) -> Entry:
    pictures, omitted = pictures_of(result)
    lines = result.explanation if result.value is None else [f"= {result.value}", *result.explanation]
    if any(each.kind == "guess" for each in result.outcome.notes):  # their table says the same
        lines = [explain(each, result.statement.scope) for each in result.outcome.notes if each.kind != "guess"]
    remarks = [f"Rests on {', '.join(result.rests_on)}."] if result.rests_on else []
    return Entry(
        "show" if result.value is not None else result.outcome.verdict,
        f"{result.name}: {result.text}" if result.name else result.text,
        f"line {result.line}" if result.source.text else "",
        lines,
        pictures,
        remarks + [f"A picture is left out: {reason}." for reason in dict.fromkeys(omitted)],
    )


def claims_page(results: Sequence[Result], problems: Sequence[Problem]) -> str:
    files = [(name, list(group)) for name, group in groupby(results, key=lambda each: each.file)]
    sections = [Section(name if len(files) > 1 else "", [*map(result_entry, group)]) for name, group in files]
    if problems:
        sections.append(Section("Errors", [Entry("error", problem_text(each)) for each in problems]))
    return page(files[0][0] if len(files) == 1 else "Claims", totals_text(results, len(problems)), sections)
