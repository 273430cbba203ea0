"""`lfl autograder`."""

import json
from pathlib import Path

import click

from lfl.cli.claim_files import OUTPUT, memory_option
from lfl.cli.output import check_destination, write_file
from lfl.cli.sheets import INPUT, marking_options, open_sheet, refuse
from lfl.formats.writing import replace_files
from lfl.grading.autograders import HOSTED_MEMORY, SCRIPTS, Files, gradescope_zip, prairielearn_question
from lfl.grading.grades import Feedback
from lfl.grading.handout import handout
from lfl.grading.sheet import SheetError
from lfl.runner.memory import size_text
from lfl.runner.tasks import room_to_recurse


@click.command()
@click.argument("platform", type=click.Choice(["gradescope", "prairielearn"], case_sensitive=False))
@click.argument("sheet", type=INPUT)
@click.argument("destination", type=OUTPUT)
@marking_options
@memory_option(HOSTED_MEMORY)
@click.option("--image", metavar="NAME", help="For PrairieLearn: an image built from the question's Dockerfile.")
def command(
    platform: str,
    sheet: Path,
    destination: Path,
    timeout: float,
    memory: float,
    feedback: Feedback,
    feedback_for: tuple[tuple[str, Feedback], ...],
    visibility: str,
    image: str | None,
) -> None:
    """Write an autograder for SHEET: a zip for Gradescope, or a question's folder for PrairieLearn."""
    options = [
        "--timeout",
        str(timeout),
        "--memory",
        size_text(memory),
        "--feedback",
        feedback,
        "--visibility",
        visibility,
    ]
    options += [word for pair in feedback_for for word in ("--feedback-for", *pair)]
    try:
        with room_to_recurse():
            read = open_sheet(sheet, feedback_for=feedback_for)
            if platform == "gradescope":
                check_destination(destination, read.files)
                write_file(destination, gradescope_zip(read, options))
            else:
                seconds = timeout * sum(len(each.claims) + len(each.requirements) for each in read.exercises)
                _write_folder(
                    destination, prairielearn_question(read, options, sheet.stem, handout(read), image, seconds)
                )
    except SheetError as mistakes:
        raise refuse(mistakes.problems) from None
    click.echo(f"wrote {destination}; it holds the answers, so keep it from students")


def _write_folder(folder: Path, files: Files) -> None:
    """A question that this command wrote before is updated, and keeps its identity."""
    try:
        if any(each.is_file() for each in folder.rglob("*")):
            if not (folder / "tests" / "lfl").is_dir():
                raise click.ClickException(f"{folder} already has other files in it; choose a new folder")
            identity = json.loads((folder / "info.json").read_bytes())["uuid"]
            files["info.json"] = json.dumps({**json.loads(files["info.json"]), "uuid": identity}, indent=2).encode()
        for name in files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        replace_files({folder / name: content for name, content in files.items()})
        for name in files.keys() & SCRIPTS:
            (folder / name).chmod(0o755)
    except (OSError, ValueError, KeyError) as error:
        raise click.ClickException(
            f"cannot write {folder}: {getattr(error, 'strerror', 'its info.json is damaged')}"
        ) from None
