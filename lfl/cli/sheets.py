"""What `grade`, `handout` and `autograder` share."""

import json
from collections.abc import Sequence
from pathlib import Path

import click

from lfl.advice.reading import Problem
from lfl.advice.sources import UnreadableFile
from lfl.cli.claim_files import Command, timeout_option
from lfl.cli.terminal import paint
from lfl.grading.grades import FEEDBACK_LEVELS, Feedback
from lfl.grading.platforms import VISIBILITIES
from lfl.grading.sheet import Sheet, SheetError, read_sheet
from lfl.reports.data import report_data
from lfl.reports.text import problem_text

INPUT = click.Path(path_type=Path, readable=False)
_LEVEL = click.Choice(FEEDBACK_LEVELS)


def marking_options(command: Command) -> Command:
    for option in (
        click.option(
            "--visibility", type=click.Choice(VISIBILITIES), default="visible", help="When Gradescope shows results."
        ),
        click.option(
            "--feedback-for", type=(str, _LEVEL), multiple=True, metavar="EXERCISE LEVEL", help="For one exercise."
        ),
        click.option("--feedback", type=_LEVEL, default="counterexample", show_default=True, help="How much to tell."),
        timeout_option,
    ):
        command = option(command)
    return command


def refuse(problems: Sequence[Problem], as_json: bool = False) -> click.exceptions.Exit:
    if as_json:
        click.echo(json.dumps({"format": 1, "submissions": [], "errors": report_data([], problems)["errors"]}))
    else:
        click.echo("\n".join(problem_text(problem, paint) for problem in problems), err=True)
    return click.exceptions.Exit(2)


def open_sheet(path: Path, as_json: bool = False, feedback_for: Sequence[tuple[str, Feedback]] = ()) -> Sheet:
    try:
        sheet = read_sheet(path)
    except UnreadableFile as refusal:
        raise refuse([Problem(str(path), 0, 0, str(refusal))], as_json) from None
    except SheetError as mistakes:
        raise refuse(mistakes.problems, as_json) from None
    names = [exercise.name for exercise in sheet.exercises]
    for name, _ in feedback_for:
        if name not in names:
            raise click.UsageError(f"--feedback-for: there is no exercise {name}; the sheet has {', '.join(names)}")
    return sheet
