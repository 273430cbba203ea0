"""The table of all procedures. Each subject lists its own."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from lfl.kernel.checkers import basics, rankings, samples
from lfl.kernel.checkers.grammars import inclusion, structures
from lfl.kernel.checkers.grammars import procedures as grammars
from lfl.kernel.hol.terms import Term, Type, matches
from lfl.kernel.hol.values import Procedure, Value

if TYPE_CHECKING:
    from lfl.kernel.hol.evaluation import Evaluation

PROCEDURES: Sequence[Procedure] = (
    # Regular languages, automata and transducers
    #
    # The built-in classes of languages
    #
    # Grammars
    *grammars.PROCEDURES,
    *inclusion.PROCEDURES,
    *structures.PROCEDURES,
    *samples.PROCEDURES,
    *rankings.PROCEDURES,
    #
    # Word powers and automatic families
    #
    # Finite tables
    #
    # Learners
    #
    # Weights
    #
    # Numbers, strings, lists and finite sets
    *basics.PROCEDURES,
)


@cache
def procedures(name: str, parameters: tuple[Type, ...], result: Type) -> Sequence[Callable[..., Value]]:
    """Those for this name at these types, in the order of the table."""
    wanted = Type("function", (*parameters, result))
    named = (each for each in PROCEDURES if each.name == name)
    return [each.compute for each in named if matches(Type("function", (*each.parameters, each.result)), wanted, {})]


def string_theories() -> Sequence[Callable[["Evaluation", Term], bool | None]]:
    """Each gives the truth of a first-order sentence, or None if the sentence is outside its theory."""
    return (inclusion.truth,)
