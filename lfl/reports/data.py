"""Results and errors as the data that `--json` prints."""

from collections.abc import Iterable
from typing import Any

from lfl.advice.reading import Problem
from lfl.runner.results import Result

FORMAT = 1


def result_data(result: Result) -> dict[str, Any]:
    return {
        "file": result.file,
        "line": result.line,
        "name": result.name,
        "text": result.text,
        **({"value": result.value} if result.is_show else {"verdict": result.outcome.verdict}),
        "seconds": round(result.seconds, 4),
        "summary": result.summary,
        "evidence": result.evidence,
    }


def report_data(results: Iterable[Result], problems: Iterable[Problem]) -> dict[str, Any]:
    errors = [{key: getattr(each, key) for key in ("file", "line", "column", "message")} for each in problems]
    return {"format": FORMAT, "results": [result_data(each) for each in results], "errors": errors}
