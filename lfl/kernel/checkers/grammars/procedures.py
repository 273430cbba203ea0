"""The procedures for grammars."""

from lfl.kernel.checkers.grammars.languages import Generated
from lfl.kernel.hol.terms import Type
from lfl.kernel.hol.values import LANGUAGE, Procedure

GRAMMAR = Type("grammar")

PROCEDURES = (
    Procedure("grammar", (), GRAMMAR, lambda _, grammar: grammar),
    Procedure("as a set", (GRAMMAR,), LANGUAGE, lambda _, grammar: Generated(grammar)),
)
