"""Each built-in name as an attribute. `python -m lfl.api.stubs` writes their types into names.pyi."""

from lfl.api.named import Named
from lfl.logic import builtins


def __getattr__(name: str) -> Named:
    if name not in builtins.names():
        raise AttributeError(name)
    return Named(name)
