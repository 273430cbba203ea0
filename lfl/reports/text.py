"""Results and errors as text for a terminal or a pipe."""

import re
from collections.abc import Callable, Sequence

from lfl.advice.reading import Problem
from lfl.runner.results import Result, tally

# Gives text a style: a verdict, "error" or "faint".
Paint = Callable[[str, str], str]

_LONGEST_CLAIM = 200
_LONGEST_EXCERPT = 160
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def unpainted(text: str, style: str) -> str:
    return text


def harmless(text: str) -> str:
    """A user's text with nothing in it that a terminal would obey."""
    return _CONTROLS.sub("\ufffd", text)


def result_text(result: Result, paint: Paint = unpainted, located: bool = True) -> str:
    verdict = result.outcome.verdict
    label = "show" if result.is_show and result.value is not None else verdict
    claim = result.text if len(result.text) <= _LONGEST_CLAIM else result.text[:_LONGEST_CLAIM] + " ..."
    place = f"{harmless(result.file)}:{result.line}  " if located else ""
    lines = [f"{place}{paint(label.ljust(8), label)} {harmless(f'{result.name}: {claim}' if result.name else claim)}"]
    details = result.explanation if result.value is None else [f"= {result.value}", *result.explanation]
    lines += [harmless(each).replace("\n", "\n    ") for each in details]
    if result.rests_on and (result.rests_on != ("evaluation",) or not details):
        lines.append(paint(harmless(f"rests on {', '.join(result.rests_on)}"), "faint"))
    return "\n    ".join(lines)


def problem_text(problem: Problem, paint: Paint = unpainted) -> str:
    place = f"{problem.file}:{problem.line}:{problem.column}: " if problem.line else ""
    heading = f"{harmless(place)}{paint('error', 'error')}: {harmless(problem.message)}"
    if not problem.excerpt.strip():
        return heading
    skipped = max(0, problem.column - _LONGEST_EXCERPT + 40) if len(problem.excerpt) > _LONGEST_EXCERPT else 0
    excerpt = harmless(problem.excerpt[skipped : skipped + _LONGEST_EXCERPT])
    before = excerpt[: problem.column - 1 - skipped]
    marker = "^" * max(1, min(problem.width, len(excerpt) - len(before)))
    return f"{heading}\n    {excerpt}\n    {_blanked(before)}{paint(marker, 'error')}"


def _blanked(text: str) -> str:
    """Blanks as wide as the text is on a terminal."""
    from unicodedata import combining, east_asian_width

    widths = (0 if combining(each) else 2 if east_asian_width(each) in "WF" else 1 for each in text)
    return "".join("\t" if each == "\t" else " " * width for each, width in zip(text, widths, strict=True))


def totals_text(results: Sequence[Result], errors: int = 0, paint: Paint = unpainted) -> str:
    parts = [paint(f"{count} {verdict.value}", verdict.value) for verdict, count in tally(results).items()]
    if errors:
        parts.append(paint(f"{errors} error{'s' * (errors > 1)}", "error"))
    return ", ".join(parts)
