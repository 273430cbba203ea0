import os
import subprocess
import sys
from pathlib import Path

import pytest

from lfl.grading.course import grade
from lfl.grading.folders import Submission
from lfl.grading.sheet import read_sheet
from lfl.runner.pool import Pool

ROOT = Path(__file__).parents[2]


@pytest.fixture
def course():
    return ROOT / "examples" / "course"


@pytest.fixture
def environment():
    return {**os.environ, "PYTHONPATH": str(ROOT)}


@pytest.fixture
def run(environment):
    def run(*arguments, module="lfl", **options):
        command = [sys.executable, "-m", module, *map(str, arguments)]
        return subprocess.run(command, capture_output=True, encoding="utf-8", env=environment, **options)

    return run


@pytest.fixture
def graded(tmp_path):
    """The grade of a sheet's last exercise, for the text of a claim file or for files by name."""

    def graded(sheet, files, seconds=60, **options):
        (tmp_path / "sheet.lfl").write_text(sheet, encoding="utf-8")
        files = {"answers.lfl": files} if isinstance(files, str) else files
        submission = Submission("student", {name: text.encode() for name, text in files.items()}, {})
        with Pool() as pool:
            (result,) = grade(read_sheet(tmp_path / "sheet.lfl"), [submission], pool, seconds, **options)
        return result.exercises[-1]

    return graded
