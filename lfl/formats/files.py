"""Choosing the format of a file, and the one place where files are opened."""

import io
import re
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any

from lfl.formats.loaded import FormatError, Loaded, line_at, numbered_lines
from lfl.formats.text import decode
from lfl.formats.writing import replace_files
from lfl.kernel.limits import TooLarge
from lfl.languages.words import SpellingError, normalise

MAX_BYTES = 100_000_000

FORMATS = ("jflap", "jflap8", "jflap-pda", "att", "dot", "abbadingo", "otsoft", "nltk")
SUFFIXES = {
    ".jff": "jflap",
    ".jflap": "jflap8",
    ".att": "att",
    ".dot": "dot",
    ".gv": "dot",
    ".abbadingo": "abbadingo",
    ".cfg": "nltk",
    ".pcfg": "nltk",
}


def load(path: str | PathLike[str], name: str | None = None) -> Loaded:
    """Read a file. Messages call it `name`, or else by its path."""
    path, name = Path(path), name or str(path)
    try:
        if not path.is_file():
            raise FormatError("this is a folder, not a file" if path.is_dir() else "there is no such file")
        if path.stat().st_size > MAX_BYTES:
            raise FormatError(f"the file is larger than {MAX_BYTES // 10**6} MB")
        content = path.read_bytes()
    except (OSError, ValueError) as error:
        raise FormatError(f"{name}: {getattr(error, 'strerror', error)}") from None
    return load_bytes(content, name, suffix=path.suffix)


def load_bytes(content: bytes, name: str, alphabet: tuple[str, ...] = (), suffix: str | None = None) -> Loaded:
    """Read the content of the file `name`. JFLAP's labels are split into the symbols of `alphabet`, if it has any."""
    try:
        return loads(decode(content), SUFFIXES.get((Path(name).suffix if suffix is None else suffix).lower()), alphabet)
    except (FormatError, TooLarge) as error:
        raise FormatError(f"{name}: {error}") from None


def loads(text: str, format: str | None = None, alphabet: tuple[str, ...] = ()) -> Loaded:
    """Read the text of a file, in the format named or else the one that its first lines show."""
    text = io.StringIO(text.removeprefix("\ufeff"), newline=None).read()
    try:
        text = normalise(text)
    except SpellingError as error:
        raise FormatError(f"line {line_at(text, error.offset)}: {error.message}") from None
    if not text or text.isspace():
        raise FormatError("the file is empty")
    module = _module(format := format or _recognise(text))
    loaded: Loaded = module.read(text, alphabet) if format.startswith("jflap") else module.read(text)
    return loaded


def _module(format: str) -> Any:
    if format not in FORMATS:
        raise FormatError(f"there is no format {format}; choose from {', '.join(FORMATS)}")
    return import_module("lfl.formats.jflap" if format.startswith("jflap") else f"lfl.formats.{format}")


def _recognise(text: str) -> str:
    """For names such as `data.txt`, which say nothing."""
    lines = [line for _, line in numbered_lines(text[:100_000]) if not line.lstrip().startswith(("#", "//"))]
    first = lines[0] if lines else ""
    if first.lstrip().startswith("<") and "<structure" in text:
        return "jflap"
    if re.match(r"\s*(/\*|(strict\s+)?(di)?graph\b(?!\s*->))", first, re.IGNORECASE):
        return "dot"
    if re.match(r"\s*(%\s*start\b|[^\s,;]+\s*(->|→))", first):
        return "nltk"
    if re.match(r'( *("")? *[\t,;]){3}| *"?inputs?"? *[\t,;]|sep=[\t,;]\s*$', first, re.IGNORECASE):
        return "otsoft"
    if re.match(r"\s*\d+\s+\d+\s*$", first):
        return "abbadingo"
    if re.match(r"\s*\d+(\s|$)", first):
        return "att"
    if re.match(r"\s*\S+\s+0\s*$", first):
        raise FormatError("this is a table of symbols, not an automaton")
    raise FormatError(
        "the first line does not begin a JFLAP, AT&T, DOT, Abbadingo, OTSoft or NLTK file "
        "(tableaux begin with three empty cells and then the constraints)"
    )


def dumps(value: Any, format: str, symbols: tuple[str, ...] = ()) -> str:
    """The text of a file that reads back as `value`. A regular expression with `.` needs its `symbols`."""
    from lfl.formats.fitting import fit_to

    module = _module(format)
    try:
        value = fit_to(format, value, symbols)
    except TooLarge as error:
        raise FormatError(str(error)) from None
    text: str = module.write(value, format, symbols) if format.startswith("jflap") else module.write(value)
    return text


def save(value: Any, path: str | PathLike[str], format: str | None = None, symbols: tuple[str, ...] = ()) -> None:
    """Write a file, in the format named or else the one that its name or the kind of value calls for."""
    path = Path(path)
    try:
        replace_files({path: dumps(value, format or format_for(value, path), symbols).encode()})
    except OSError as error:
        raise FormatError(f"{path}: {error.strerror}") from None
    except FormatError as error:
        raise FormatError(f"{path}: {error}") from None


def format_for(value: Any, path: Path) -> str:
    only = {"Sample": "abbadingo", "Tableaux": "otsoft"}.get(type(value).__name__)
    if format := SUFFIXES.get(path.suffix.lower(), only):
        return format
    raise FormatError(f"the name shows no format; end it in one of {', '.join(SUFFIXES)}")
