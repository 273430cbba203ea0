"""Collects `.lfl` files in pytest, one test a claim. A test passes only if its claim is proved."""

from argparse import ArgumentTypeError
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

# pytest loads this module in every project, so the rest of lfl is imported only when a claim file turns up.


def _seconds(text: str) -> float:
    if not float(text) > 0:
        raise ArgumentTypeError("the time-out must be positive")
    return float(text)


def _bytes(text: str) -> float:
    from lfl.runner.memory import memory_cap

    try:
        return memory_cap(text)
    except ValueError as mistake:
        raise ArgumentTypeError(str(mistake)) from None


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("lfl")
    group.addoption("--lfl-timeout", type=_seconds, default=10.0, metavar="SECONDS", help="for each claim (default 10)")
    group.addoption("--lfl-memory", type=_bytes, metavar="SIZE", help="for each claim (default 1GB)")
    group.addoption("--lfl-verify", action="store_true", help="check the proofs that are written, with no search")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    return ClaimFile.from_parent(parent, path=file_path) if file_path.suffix.lower() == ".lfl" else None


class ClaimFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        from lfl.advice.program import Claim
        from lfl.advice.reading import read_program
        from lfl.advice.sources import UnreadableFile, position, read_source
        from lfl.reports.text import problem_text
        from lfl.runner.tasks import room_to_recurse

        try:
            with room_to_recurse():
                self.program = read_program(read_source(self.path), self.path.parent)
        except UnreadableFile as refusal:
            raise self.CollectError(str(refusal)) from None
        if self.program.problems:
            raise self.CollectError("\n".join(map(problem_text, self.program.problems)))
        for claim in self.program.statements:
            if isinstance(claim, Claim):
                line = position(self.program.source, claim.node.start)[0]
                yield ClaimItem.from_parent(self, name=claim.name or f"line{line}", claim=claim, line=line)


class ClaimItem(pytest.Item):
    def __init__(self, *, claim: Any, line: int, **options: Any) -> None:
        super().__init__(**options)
        self.claim, self.line = claim, line

    def runtest(self) -> None:
        from dataclasses import replace

        from lfl.reports.text import result_text
        from lfl.runner.checking import Runner
        from lfl.runner.tasks import SEARCH, Settings

        assert isinstance(self.parent, ClaimFile)
        program = self.parent.program
        settings = Settings(None if self.config.option.lfl_verify else SEARCH, self.config.option.lfl_timeout)
        settings = settings._replace(memory=self.config.option.lfl_memory or settings.memory)
        with Runner(settings) as runner:
            (result,) = runner.run(replace(program, statements=[self.claim]))
        if result.verdict != "proved":
            pytest.fail(result_text(result), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.line - 1, self.name
