"""Each built-in name and library definition as an attribute. `python -m lfl.api.stubs` writes names.pyi for them."""

from lfl.advice import catalogue
from lfl.api.named import Named
from lfl.logic import builtins


def __getattr__(name: str) -> Named:
    if name not in builtins.names() and name not in catalogue.public_definitions():
        raise AttributeError(name)
    return Named(name)
