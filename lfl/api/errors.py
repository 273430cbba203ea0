"""Mistakes in the input, as an exception."""

from collections.abc import Sequence

from lfl.advice.reading import Problem
from lfl.reports.text import problem_text


class ClaimError(ValueError):
    """The input has mistakes of syntax, names or types. `problems` has them all."""

    def __init__(self, problems: Sequence[Problem] | str) -> None:
        self.problems = [Problem("<python>", 0, 0, problems)] if isinstance(problems, str) else list(problems)
        super().__init__("\n".join(problem_text(each) if each.line else each.message for each in self.problems))

    def __reduce__(self) -> tuple[object, ...]:
        return ClaimError, (self.problems,)
