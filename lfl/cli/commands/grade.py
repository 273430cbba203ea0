"""`lfl grade`."""

import json
import os
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import click

from lfl.advice.reading import Problem
from lfl.cli.claim_files import OUTPUT, memory_option
from lfl.cli.output import check_destination, require_pictures, write_file
from lfl.cli.scheduler import open_pool, scheduler_option
from lfl.cli.sheets import INPUT, marking_options, open_sheet, refuse
from lfl.cli.terminal import Progress
from lfl.grading import gradebook, platforms
from lfl.grading.course import grade
from lfl.grading.folders import is_read, read_submission, submission_name
from lfl.grading.grades import Feedback, SubmissionGrade
from lfl.grading.sheet import Sheet
from lfl.runner.tasks import room_to_recurse

_MOST_EXPLAINED = 10  # with more submissions than this, the terminal gets only the table


@click.command()
@click.argument("sheet", type=INPUT)
@click.argument("submissions", type=INPUT, nargs=-1, required=True, metavar="SUBMISSION...")
@marking_options
@memory_option()
@click.option("--model", is_flag=True, help="Explain in full, and fail unless every submission earns full marks.")
@click.option(
    "--jobs", "-j", type=click.IntRange(1), metavar="N", help="Exercises to mark at once. [default: the cores]"
)
@scheduler_option
@click.option("--json", "as_json", is_flag=True, help="Print the grades as one JSON object.")
@click.option("--csv", type=OUTPUT, metavar="FILE", help="Also write a gradebook.")
@click.option("--html", type=OUTPUT, metavar="PAGE", help="Also write a page with the feedback and pictures.")
@click.option("--gradescope", type=OUTPUT, metavar="FILE", help="Also write Gradescope's results.json.")
@click.option("--prairielearn", type=OUTPUT, metavar="FILE", help="Also write PrairieLearn's results.json.")
def command(
    sheet: Path,
    submissions: tuple[Path, ...],
    timeout: float,
    memory: float,
    feedback: Feedback,
    feedback_for: tuple[tuple[str, Feedback], ...],
    visibility: str,
    model: bool,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    **files: Path | None,
) -> int:
    """Grade each SUBMISSION, a folder or one file, against the exercises of SHEET.

    The exit status is 0 when everything was graded, whatever the scores, and 2 for bad input. With --model it is 1
    unless every score is full.
    """
    wanted = {kind: path for kind, path in files.items() if path}
    if len(submissions) > 1 and wanted.keys() & {"gradescope", "prairielearn"}:
        raise click.UsageError("a results file for a platform holds one submission")
    if "html" in wanted:
        require_pictures()
    if len(set(map(os.path.realpath, wanted.values()))) < len(wanted):
        raise click.UsageError("two reports have the same file; give each its own")
    if absent := [path for path in submissions if not os.path.exists(path)]:
        raise refuse([Problem(str(path), 0, 0, f"there is no submission {path}") for path in absent], as_json)
    grades: list[SubmissionGrade] = []
    with room_to_recurse():
        exercises = open_sheet(sheet, as_json, feedback_for)
        for path in wanted.values():
            check_destination(path, [*exercises.files, *submissions, *[path] * _holds_answers(path, submissions)])
        read = (
            read_submission(path)._replace(name=name)
            for path, name in zip(submissions, _names(submissions), strict=True)
        )
        with ExitStack() as reports:
            # Each report is made even if another fails.
            with open_pool(scheduler, jobs or _cores(len(submissions))) as pool:
                reports.callback(_print, grades, as_json)  # also after Ctrl-C, with the grades so far
                with Progress(len(submissions)) as progress:
                    level: Feedback = "full" if model else feedback
                    levels = dict(feedback_for)
                    for each in grade(exercises, read, pool, timeout, level, levels, "html" in wanted, memory):
                        grades.append(each)
                        progress.advance()
            for kind, path in wanted.items():
                reports.callback(_write, kind, path, grades, visibility, exercises)
    return int(model and any(exercise.status != "right" for each in grades for exercise in each.exercises))


def _holds_answers(path: Path, submissions: Sequence[Path]) -> bool:
    folders = set(Path(os.path.realpath(path)).parents)
    return is_read(path.name) and any(Path(os.path.realpath(each)) in folders for each in submissions)


def _print(grades: list[SubmissionGrade], as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(gradebook.as_json(grades)))
    else:
        explained = map(gradebook.as_feedback, grades if len(grades) <= _MOST_EXPLAINED else [])
        click.echo("\n\n".join([*explained, *([gradebook.as_table(grades)] if len(grades) > 1 else [])]))


def _write(kind: str, path: Path, grades: list[SubmissionGrade], visibility: str, sheet: Sheet) -> None:
    write_file(path, _file_text(kind, grades, visibility, sheet))


def _cores(submissions: int) -> int:
    """One submission gets one worker, as an autograder has little memory whatever its host's cores."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(usable, submissions)


def _names(paths: Sequence[Path]) -> list[str]:
    """Folders with the same name, as in `*/homework`, go by their paths."""
    names = list(map(submission_name, paths))
    counts = Counter(names)
    return [name if counts[name] == 1 else path.as_posix() for name, path in zip(names, paths, strict=True)]


def _file_text(kind: str, grades: list[SubmissionGrade], visibility: str, sheet: Sheet) -> str:
    if kind == "csv":
        return gradebook.as_csv(grades)
    if kind == "html":
        from lfl.grading.page import grades_page

        return grades_page(sheet, grades)
    if kind == "gradescope":
        return json.dumps(platforms.gradescope_results(grades[0], visibility))
    return json.dumps(platforms.prairielearn_results(grades[0]))
