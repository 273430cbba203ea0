"""`lfl verify`."""

from pathlib import Path

import click

from lfl.cli.claim_files import common_options, run_claims
from lfl.runner.checking import Runner
from lfl.runner.tasks import Settings


@click.command()
@common_options
def command(
    files: tuple[str, ...], statements: tuple[str, ...], timeout: float, jobs: int, as_json: bool, html: Path | None
) -> int:
    """Check the proofs in each FILE, with no search.

    A claim that needs a proof and has none is unknown. The exit status is as for `lfl check`.
    """
    return run_claims(Runner(Settings(None, timeout), jobs), files, statements, as_json, html).status
