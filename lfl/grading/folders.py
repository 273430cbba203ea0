"""A submission's files, read into memory. Nothing later touches the disk, so nothing can reach outside the folder."""

import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lfl.formats.files import SUFFIXES

MAX_FILE_BYTES = 2_000_000
MAX_TOTAL_BYTES = 10_000_000
MAX_ENTRIES = 2_000
MAX_DEPTH = 5

_READ = frozenset({".lfl", ".txt", ".xml", ".dat", *SUFFIXES})
_ARCHIVES = (".zip", ".tar", ".gz", ".tgz", ".7z", ".rar")


class Submission(NamedTuple):
    """Files by their paths inside the folder. `skipped` says why any other was left unread."""

    name: str
    files: dict[str, bytes]
    skipped: dict[str, str]


def is_read(name: str) -> bool:
    return Path(name).suffix.lower() in _READ


def answer_name(path: str) -> str:
    """`A` for `work/A.jff`, and for `A (1).jff` and `A.jff.txt` as browsers and editors rename it."""
    return re.sub(r" ?\(\d+\)$", "", path.rpartition("/")[2].partition(".")[0].strip())


def submission_name(path: Path) -> str:
    whole = Path(os.path.abspath(path))
    return unicodedata.normalize("NFC", whole.stem if whole.is_file() else whole.name)


def read_submission(path: Path) -> Submission:
    """A folder, or a single file."""
    root = path.resolve()
    submission = Submission(submission_name(path), {}, {})
    room = MAX_TOTAL_BYTES
    for count, (name, file) in enumerate([(path.name, root)] if root.is_file() else _walk(root, "")):
        if count == MAX_ENTRIES:
            submission.skipped[name] = f"the folder has more than {MAX_ENTRIES:,} entries"
            break
        try:
            if file.is_symlink() and not file.resolve().is_relative_to(root):
                submission.skipped[name] = "it is a link to something outside the folder"
            elif not file.is_file():
                continue
            elif not is_read(name):
                advice = "unpack it" if name.lower().endswith(_ARCHIVES) else "lfl does not read this kind of file"
                submission.skipped[name] = advice
            elif file.stat().st_size > min(MAX_FILE_BYTES, room):
                limits = f"{MAX_FILE_BYTES // 10**6} MB a file and {MAX_TOTAL_BYTES // 10**6} MB in all"
                submission.skipped[name] = f"it is too large (the limits are {limits})"
            else:
                submission.files[name] = file.read_bytes()
                room -= len(submission.files[name])
        except (OSError, RuntimeError) as error:
            submission.skipped[name] = str(getattr(error, "strerror", None) or "it cannot be opened")
    return submission


def _walk(folder: Path, prefix: str) -> Iterator[tuple[str, Path]]:
    """A folder's own entries come before those of its subfolders, and claim files first."""
    try:
        entries = [each for each in os.scandir(folder) if not each.name.startswith((".", "__MACOSX"))]
    except OSError:
        return
    entries.sort(key=lambda entry: (not entry.name.endswith(".lfl"), entry.name))
    named = [(prefix + unicodedata.normalize("NFC", entry.name), entry) for entry in entries]
    yield from ((name, Path(entry)) for name, entry in named)
    for name, entry in named:
        if entry.is_dir(follow_symlinks=False) and prefix.count("/") < MAX_DEPTH:
            yield from _walk(Path(entry), name + "/")
