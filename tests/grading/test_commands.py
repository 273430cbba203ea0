import csv
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from fractions import Fraction
from pathlib import Path

import pytest
from click.testing import CliRunner

from lfl.cli.main import lfl as command
from lfl.grading.autograders import REQUIREMENTS
from lfl.grading.grades import ExerciseGrade, SubmissionGrade
from lfl.grading.platforms import gradescope_results, prairielearn_results

PATIENT = ("--timeout", 120)
needs_shell = pytest.mark.skipif(sys.platform == "win32", reason="autograders run on Linux")


def test_reports_keep_names_as_text(run, course, tmp_path):
    names = ["=1+1", '<script>"']
    for name in names:
        shutil.copytree(course / "ben", tmp_path / name)
    done = run(
        "grade",
        course / "sheet.lfl",
        *names,
        "--json",
        "--csv",
        "book.csv",
        "--html",
        "page.html",
        "-j1",
        *PATIENT,
        cwd=tmp_path,
    )
    assert done.returncode == 0, done.stderr
    assert [(each["name"], each["score"]) for each in json.loads(done.stdout)["submissions"]] == [(n, 1) for n in names]
    rows = list(csv.DictReader((tmp_path / "book.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["name"], row["intervals"], row["parity status"]) for row in rows] == [
        ("'=1+1", "1", "wrong"),
        (names[1], "1", "wrong"),
    ]
    page = (tmp_path / "page.html").read_text("utf-8")
    assert "&lt;script&gt;" in page and "<script>" not in page
    assert "&#34;aba&#34; is rejected" in page and "<svg" in page
    assert "let A = automaton" in page and "Full marks are shaded" in page


def test_a_model_must_earn_full_marks(run, course):
    assert run("grade", course / "sheet.lfl", course / "model", "--model", *PATIENT).returncode == 0
    assert run("grade", course / "sheet.lfl", course / "ben", "--model").returncode == 1
    assert run("grade", course / "sheet.lfl", course / "nobody").returncode == 2


def test_a_report_replaces_no_answer_and_no_file_of_the_sheet(course, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(course / "ben", "ben")
    Path("shared.lfl").write_text("let one = 1")
    Path("sheet.lfl").write_text('import "shared.lfl"\n' + (course / "sheet.lfl").read_text())
    (answers,) = Path("ben").glob("*.lfl")
    for reports in (["--csv", str(answers)], ["--csv", "shared.lfl"], ["--csv", "out", "--html", "./out"]):
        assert CliRunner().invoke(command, ["grade", "sheet.lfl", "ben", *reports]).exit_code != 0
    assert "let A" in answers.read_text() and Path("shared.lfl").read_text() == "let one = 1"
    assert not Path("out").exists()


def platform_run(script, root):
    """With nothing of lfl on the path but what the autograder brings."""
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    subprocess.run([script], cwd=root, env={"PATH": path, "PIP_NO_INDEX": "1"}, capture_output=True)
    return json.loads((root / "results" / "results.json").read_text())


@needs_shell
def test_gradescope(run, course, tmp_path):
    assert (
        run(
            "autograder", "gradescope", course / "sheet.lfl", tmp_path / "a.zip", "--feedback", "parts", *PATIENT
        ).returncode
        == 0
    )
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert all(archive.getinfo(name).external_attr >> 16 & 0o100 for name in ("setup.sh", "run_autograder"))
        archive.extractall(tmp_path / "source")
    script = Path(shutil.copy(tmp_path / "source" / "run_autograder", tmp_path))
    script.chmod(0o755)
    shutil.copytree(course / "ben", tmp_path / "submission")
    results = platform_run(script, tmp_path)
    assert results["score"] == 1
    assert [(test["score"], test["max_score"], test["status"]) for test in results["tests"]] == [
        (0, 3, "failed"),
        (1, 2, "failed"),
    ]
    assert "aba" not in json.dumps(results)
    (tmp_path / "source" / "lfl" / "__main__.py").write_text("raise SystemExit(9)")
    assert "did not finish" in platform_run(script, tmp_path)["output"]


@needs_shell
def test_prairielearn(run, course, tmp_path):
    assert run("autograder", "prairielearn", course / "sheet.lfl", tmp_path / "question", *PATIENT).returncode == 0
    assert "Key" not in (tmp_path / "question" / "question.html").read_text()
    entry = json.loads((tmp_path / "question" / "info.json").read_text())["externalGradingOptions"]["entrypoint"]
    shutil.copytree(tmp_path / "question" / "tests", tmp_path / "grade" / "tests")
    shutil.copytree(course / "ben", tmp_path / "grade" / "student")
    assert platform_run(tmp_path / entry[1:], tmp_path / "grade")["score"] == 0.2


def test_platforms_flag_what_is_undecided_and_spare_an_unreadable_attempt():
    def graded(*parts):
        return SubmissionGrade("student", (ExerciseGrade("one", Fraction(2), parts, "why"),))

    results = gradescope_results(graded("right", "undecided"))
    assert results["score"] == 1 and "NEEDS REVIEW" in results["output"] and "status" not in results["tests"][0]
    assert "NEEDS REVIEW" in prairielearn_results(graded("right", "undecided"))["message"]
    assert prairielearn_results(graded("unreadable"))["gradable"] is False


def test_autograders_install_what_lfl_needs(course):
    listed = re.search(r"^dependencies = \[(.*?)^\]", (course.parents[1] / "pyproject.toml").read_text(), re.S | re.M)
    assert sorted(re.findall(r'"(.+)"', listed[1])) == sorted(REQUIREMENTS)


def test_convert(run, course, tmp_path):
    assert run("convert", course / "sheet.lfl", tmp_path / "key.dot", "--name", "Key").returncode == 0
    written = run("convert", tmp_path / "key.dot").stdout
    assert run("check", "-", input=written + "claim A == /(b|ab*a)*/ and minimal(A)").returncode == 0
    refused = run("convert", tmp_path / "key.dot", "--to", "otsoft")
    assert refused.returncode == 2 and "not a finite automaton" in refused.stderr


def test_pytest_collects_one_test_a_claim(run, tmp_path):
    (tmp_path / "facts.lfl").write_text("claim small: 1 < 2\nclaim 2 < 1\nshow 3\nclaim 1 < 2 by steps(small)\n")
    (tmp_path / "typo.lfl").write_text("claim 1 <\n")
    options = [
        "--disable-plugin-autoload",
        "-p",
        "lfl.pytest_plugin",
        "--continue-on-collection-errors",
        "--lfl-timeout=120",
        "-k",
        "not small",
    ]
    printed = run(*options, module="pytest", cwd=tmp_path).stdout
    assert "1 failed, 1 passed, 1 deselected, 1 error" in printed
    assert "FAILED facts.lfl::line2" in printed and "refuted" in printed and "typo.lfl:1" in printed
