"""Automata as a decision procedure. The topic has no names of its own."""

from lfl.logic.signatures import Builtin

DECLARATIONS: list[Builtin] = []
EXTENDS = ("satisfy", "as_regular")
