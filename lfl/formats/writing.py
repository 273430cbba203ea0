"""Replacing files all at once, so that a full disk or an interruption leaves what was there."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path


def replace_files(contents: Mapping[Path, bytes]) -> None:
    """No file changes until all are written. Raises `OSError`."""
    drafts: dict[Path, Path] = {}
    try:
        for path, data in contents.items():
            if path.exists() and (not path.is_file() or _is_standard_stream(path)):  # a pipe, a device or /dev/stdout
                with path.open("ab") as stream:
                    stream.write(data)
                continue
            target = Path(os.path.realpath(path))
            draft = drafts[target] = target.with_name(f".lfl-{os.getpid()}-{len(drafts)}.part")
            draft.write_bytes(data)
            if target.exists():
                draft.chmod(target.stat().st_mode)
        for target, draft in drafts.items():
            draft.replace(target)
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def _is_standard_stream(path: Path) -> bool:
    return any(os.path.samestat(path.stat(), os.fstat(descriptor)) for descriptor in (1, 2))
