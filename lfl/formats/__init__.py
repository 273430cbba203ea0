"""Other tools' files: JFLAP, AT&T, DOT, Abbadingo, OTSoft and NLTK."""

from lfl.formats.files import FORMATS, dumps, load, loads, save
from lfl.formats.loaded import FormatError, Loaded

__all__ = ["FORMATS", "FormatError", "Loaded", "dumps", "load", "loads", "save"]
