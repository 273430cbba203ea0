"""Files that a command writes."""

import os
from collections.abc import Iterable
from pathlib import Path

import click


def check_destination(path: Path, inputs: Iterable[str | os.PathLike[str]] = ()) -> None:
    """Refuse, before any work is done, a destination that cannot be written or that is one of the inputs."""
    if str(path) == "-":
        raise click.ClickException("- stands only for standard input; name a file to write")
    if not path.parent.is_dir():
        raise click.ClickException(f"cannot write {path}: there is no folder {path.parent}")
    if path.is_dir():
        raise click.ClickException(f"cannot write {path}: it is a folder")
    if path.exists() and any(os.path.exists(each) and path.samefile(each) for each in inputs):
        raise click.ClickException(f"{path} is also an input, and writing it would lose its text; choose another name")


def require_pictures() -> None:
    from lfl.reports.extras import missing_for_pictures

    if advice := missing_for_pictures():
        raise click.ClickException(advice)


def write_file(path: Path, content: str | bytes) -> None:
    from lfl.formats.writing import replace_files

    try:
        replace_files({path: content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content})
    except OSError as error:
        raise click.ClickException(f"cannot write {path}: {error.strerror}") from None
