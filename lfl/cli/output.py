"""Files that a command writes."""

import os
from collections.abc import Iterable
from pathlib import Path

import click


def check_destination(path: Path, inputs: Iterable[str | os.PathLike[str]] = ()) -> None:
    """Refuse, before any work is done, a destination that cannot be written or that is one of the inputs."""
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


def _is_standard_stream(path: Path) -> bool:
    return any(os.path.samestat(path.stat(), os.fstat(descriptor)) for descriptor in (1, 2))


def write_file(path: Path, content: str | bytes) -> None:
    """Replace a file all at once, so that a failure leaves what was there."""
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    try:
        if path.exists() and (not path.is_file() or _is_standard_stream(path)):  # a pipe, a device or /dev/stdout
            with path.open("ab") as stream:
                stream.write(data)
            return
        target = path.resolve()
        draft = target.with_name(f".{target.name}.{os.getpid()}.part")
        try:
            draft.write_bytes(data)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise click.ClickException(f"cannot write {path}: {error.strerror}") from None
