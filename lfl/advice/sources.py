"""Claim files and typed text, as the one kind of text that the scanner reads."""

import errno
import io
import os
from bisect import bisect_right
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

from lfl.claims.syntax import Source
from lfl.formats.loaded import FormatError
from lfl.formats.text import decode
from lfl.languages.words import SpellingError, normalise

MAX_SOURCE_BYTES = 64 * 2**20


class UnreadableFile(Exception):
    """The message names the file and says what is wrong with it."""


def source_from_text(name: str, text: str) -> Source:
    if len(text) > MAX_SOURCE_BYTES:
        raise _too_large(name)
    text = io.StringIO(text.removeprefix("\ufeff"), newline=None).read()
    try:
        return Source(name, normalise(text))
    except SpellingError as mistake:
        line = text.count("\n", 0, mistake.offset) + 1
        raise UnreadableFile(f"{name}, line {line}: {mistake.message}") from None


def source_from_stream(name: str, stream: BinaryIO) -> Source:
    try:
        data = stream.read(MAX_SOURCE_BYTES + 1)
    except OSError as error:
        cause = "it is closed" if error.errno == errno.EBADF else error.strerror
        raise UnreadableFile(f"cannot read {name}: {cause}") from None
    if len(data) > MAX_SOURCE_BYTES:
        raise _too_large(name)
    try:
        return source_from_text(name, decode(data))
    except FormatError as refusal:
        raise UnreadableFile(f"{name}: {refusal}") from None


def read_source(path: str | os.PathLike[str]) -> Source:
    name = os.fspath(path)
    if os.path.isdir(name):
        raise UnreadableFile(f"{name} is a folder, not a claim file")
    try:
        with open(name, "rb") as stream:
            return source_from_stream(name, stream)
    except FileNotFoundError as error:
        raise UnreadableFile(f"cannot read {name}: {error.strerror}{_namesake(Path(name))}") from None
    except (OSError, ValueError) as error:
        raise UnreadableFile(f"cannot read {name}: {getattr(error, 'strerror', None) or error}") from None


def position(source: Source, offset: int) -> tuple[int, int]:
    """The line and column of an offset, both counted from 1."""
    starts = _line_starts(source.text)
    line = bisect_right(starts, offset)
    return line, offset - starts[line - 1] + 1


@lru_cache(maxsize=16)
def _line_starts(text: str) -> list[int]:
    starts = [0]
    for line in text.split("\n")[:-1]:
        starts.append(starts[-1] + len(line) + 1)
    return starts


def _namesake(missing: Path) -> str:
    """An ending is often left out, or an editor adds one."""
    for ending in (".lfl", ".txt", ".lfl.txt"):
        if os.path.isfile(f"{missing}{ending}"):
            return f"; did you mean {missing}{ending}?"
    return ""


def _too_large(name: str) -> UnreadableFile:
    return UnreadableFile(f"{name} is larger than the limit of {MAX_SOURCE_BYTES // 2**20} MB")
