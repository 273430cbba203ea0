"""`lfl handout`."""

from pathlib import Path

import click

from lfl.cli.claim_files import OUTPUT
from lfl.cli.output import check_destination, write_file
from lfl.cli.sheets import INPUT, open_sheet
from lfl.grading.handout import handout
from lfl.runner.tasks import room_to_recurse


@click.command()
@click.argument("sheet", type=INPUT)
@click.argument("destination", type=OUTPUT, required=False)
def command(sheet: Path, destination: Path | None) -> None:
    """Write SHEET for students, without its claims, comments or private definitions.

    With no DESTINATION, print it.
    """
    with room_to_recurse():
        text = handout(read := open_sheet(sheet))
    if destination:
        check_destination(destination, read.files)
        write_file(destination, text)
    else:
        click.echo(text, nl=False)
