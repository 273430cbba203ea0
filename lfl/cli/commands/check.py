"""`lfl check`."""

from contextlib import ExitStack, nullcontext
from pathlib import Path

import click

from lfl.cli.claim_files import OUTPUT, common_options, run_claims
from lfl.cli.scheduler import open_pool, scheduler_option
from lfl.runner.checking import Runner
from lfl.runner.tasks import Settings


@click.command()
@common_options
@click.option("--proof", type=OUTPUT, metavar="OUT.lfl", help="Write the file back with proofs, for `lfl verify`.")
@click.option("--bound", type=click.IntRange(0), metavar="N", help="Stop a bounded search at this size.")
@scheduler_option
def command(
    files: tuple[str, ...],
    statements: tuple[str, ...],
    timeout: float,
    memory: float,
    jobs: int,
    as_json: bool,
    html: Path | None,
    proof: Path | None,
    bound: int | None,
    scheduler: str | None,
) -> int:
    """Prove or refute the claims in each FILE.

    A FILE of - is standard input. The exit status is 0 if all are proved, 1 if some are refuted or rejected, 3 if
    none is but some are unknown, 2 for bad input and 4 for an internal error.
    """
    if proof and len(files) + bool(statements) > 1:
        raise click.UsageError("--proof writes one file, so it takes one input")
    settings = Settings(seconds=timeout, bound=bound, memory=memory)
    with ExitStack() as opened:
        runner = Runner(settings, jobs)
        if scheduler:
            cluster = opened.enter_context(open_pool(scheduler, jobs))
            runner = Runner(settings, max(2, jobs), lambda _: nullcontext(cluster))  # one job would wait for each claim
        return run_claims(runner, files, statements, as_json, html, proof).status
