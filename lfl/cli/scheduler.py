"""The choice between this machine's cores and a Dask cluster."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

scheduler_option = click.option("--scheduler", metavar="ADDRESS", help="Work on the Dask cluster at this address.")


@contextmanager
def open_pool(scheduler: str | None, jobs: int) -> Iterator[Any]:
    from lfl.runner.cluster import Cluster, ClusterError
    from lfl.runner.pool import Pool

    try:
        with Cluster(scheduler) if scheduler else Pool(jobs) as pool:
            yield pool
    except ClusterError as error:
        raise click.ClickException(str(error)) from None
