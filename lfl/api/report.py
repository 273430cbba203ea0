"""The results of a call to `check`."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from lfl.advice.program import Program
from lfl.claims.scope import Scope
from lfl.claims.syntax import Source
from lfl.reports.text import result_text, totals_text
from lfl.runner.results import NOT_A_CLAIM, Result, Undecided, Verdict, overall_verdict
from lfl.runner.tasks import room_to_recurse

NO_TEXT = Source("<python>", "")  # of a formula that was built in Python


class Report:
    """The results of some claims, in order. It is true if all are proved, and false if one is refuted.

    Otherwise `bool` raises `Undecided`, so that `assert not report` cannot pass for want of a proof.
    """

    def __init__(self, program: Program, results: Sequence[Result], given: Scope | None = None) -> None:
        self._program, self._given = program, given
        self.results = list(results)

    @property
    def verdict(self) -> Verdict:
        """Of all the claims together."""
        return overall_verdict(self.results)

    @property
    def summary(self) -> str:
        return "\n".join(each.summary for each in self.results)

    @property
    def explanation(self) -> list[str]:
        return [line for each in self.results for line in each.explanation]

    @property
    def evidence(self) -> dict[str, Any]:
        return self._only().evidence

    @property
    def proof(self) -> str | None:
        return self._only().proof

    def _only(self) -> Result:
        if len(self.results) != 1:
            raise AttributeError(f"this report has {len(self.results)} results; pick one, as in report[0]")
        return self.results[0]

    def __bool__(self) -> bool:
        if all(each.is_show for each in self.results):
            raise TypeError(NOT_A_CLAIM)
        if (verdict := self.verdict) in (Verdict.REJECTED, Verdict.UNKNOWN):
            raise Undecided(str(self))
        return verdict is Verdict.PROVED

    def __len__(self) -> int:
        return len(self.results)

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results)

    def __getitem__(self, which: int | str) -> Result:
        """By position, or by the claim's name."""
        return {each.name: each for each in self.results}[which] if isinstance(which, str) else self.results[which]

    def __repr__(self) -> str:
        located = self._program.source.name != NO_TEXT.name
        lines = [result_text(each, located=located) for each in self.results]
        return "\n".join([*lines, totals_text(self.results)] if len(lines) > 1 else lines).rstrip()

    def _repr_html_(self) -> str | None:
        from lfl.api.notebook import results_html

        return results_html(self.results)

    def data(self) -> dict[str, Any]:
        """What `--json` prints."""
        from lfl.reports.data import report_data

        return report_data(self.results, [])

    def html(self) -> str:
        """The page that `--html` writes."""
        from lfl.reports.page import claims_page

        return claims_page([self._program], self.results, [])

    def proof_file(self, folder: str | os.PathLike[str] = ".") -> str:
        """The text that `--proof` writes, with paths that start at `folder`."""
        from lfl.reports.proof_file import proof_file_text, terms_as_proof_file

        with room_to_recurse():
            if self._program.source is NO_TEXT:
                return terms_as_proof_file(self.results[0], Path(folder, "proofs.lfl"))
            return proof_file_text(self._program, self.results, Path(folder, "proofs.lfl"), self._given)
