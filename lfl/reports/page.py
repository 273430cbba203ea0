"""One self-contained HTML page, and its parts for a notebook. The template escapes all text."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import PurePath
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from lfl import __version__
from lfl.advice.program import Program
from lfl.advice.reading import Problem
from lfl.kernel.data.trees import Derivation
from lfl.printing.explaining import explain
from lfl.reports.pictures.choosing import pictures_of, steps_of_trace
from lfl.reports.pictures.picture import Picture, Table, shortened
from lfl.reports.text import harmless, problem_text, totals_text
from lfl.runner.results import Result

_LONGEST_DEFINITION = 1000  # characters


class Entry(NamedTuple):
    """`label` is a verdict or an exercise's status, and gives the colour. `remarks` are in small print."""

    label: str
    text: str
    place: str = ""
    lines: Sequence[str] = ()
    pictures: Sequence[Picture] = ()
    remarks: Sequence[str] = ()
    prompt: str = ""
    answers: str = ""
    preamble: str = ""  # the definitions that stand before it in the file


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


def page(title: str, subtitle: str, sections: Sequence[Section], overview: Sequence[Picture] = ()) -> str:
    return harmless(str(_parts().page(title, subtitle, sections, overview, __version__)))


def fragment(entries: Sequence[Entry] = (), pictures: Sequence[Picture] = ()) -> str:
    """HTML to stand in another page. Its style reaches nothing outside it."""
    return harmless(str(_parts().fragment(entries, pictures)))


def result_entry(result: Result) -> Entry:
    pictures, omitted = pictures_of(result)
    lines = result.explanation if result.value is None else [f"= {result.value}", *result.explanation]
    if pictures and not omitted:  # a tree says the same as its brackets
        values = (value for each in result.outcome.notes for value in each.values.values())
        brackets = tuple(str(each) for each in values if isinstance(each, Derivation))
        lines = [line for line in lines if not line.endswith(brackets)]
    if steps_of_trace(result.outcome.notes):  # their table says the same
        lines = [explain(each, result.statement.scope) for each in result.outcome.notes if each.kind != "guess"]
    remarks = [f"Rests on {', '.join(result.rests_on)}."] if set(result.rests_on) - {"evaluation"} else []
    return Entry(
        "show" if result.value is not None else result.outcome.verdict,
        f"{result.name}: {result.text}" if result.name else result.text,
        f"line {result.line}" if result.source.text else "",
        lines,
        pictures,
        remarks + [f"A picture is left out: {reason}." for reason in dict.fromkeys(omitted)],
    )


def _entries(program: Program, results: Sequence[Result]) -> Iterator[Entry]:
    definitions = deque(each for each in program.nodes if each.kind not in ("claim", "show", "exercise"))
    for result in results:
        lines = []
        while definitions and definitions[0].start < result.statement.node.start:
            node = definitions.popleft()
            lines.append(shortened(program.source.text[node.start : node.end], _LONGEST_DEFINITION))
        yield result_entry(result)._replace(preamble="\n".join(lines))


def claims_page(programs: Sequence[Program], results: Sequence[Result], problems: Sequence[Problem]) -> str:
    files = [(program, [each for each in results if each.source is program.source]) for program in programs]
    files = [(program, own) for program, own in files if own]
    sections = [Section(each.source.name if len(files) > 1 else "", [*_entries(each, own)]) for each, own in files]
    if problems:
        sections.append(Section("Errors", [Entry("error", problem_text(each)) for each in problems]))
    return page(
        PurePath(results[0].file).name if len(files) == 1 else "Claims", totals_text(results, len(problems)), sections
    )
