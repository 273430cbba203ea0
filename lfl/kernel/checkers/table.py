"""The table of all procedures. Each subject lists its own."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from lfl.kernel.checkers import basics, rankings, samples
from lfl.kernel.checkers.dimension import procedures as dimension
from lfl.kernel.checkers.grammars import inclusion, structures
from lfl.kernel.checkers.grammars import procedures as grammars
from lfl.kernel.checkers.learners import procedures as learners
from lfl.kernel.checkers.regular import procedures as regular
from lfl.kernel.checkers.strings import procedures as strings
from lfl.kernel.checkers.subregular import procedures as subregular
from lfl.kernel.checkers.weights import procedures as weights
from lfl.kernel.hol.terms import Term, Type, function_type, matches
from lfl.kernel.hol.values import MORE, Procedure, Value

if TYPE_CHECKING:
    from lfl.kernel.hol.evaluation import Evaluation

Theory = Callable[["Evaluation", Term], bool | None]

PROCEDURES: Sequence[Procedure] = (
    # The built-in classes of languages
    *subregular.PROCEDURES,
    #
    # Grammars
    *grammars.PROCEDURES,
    *inclusion.PROCEDURES,
    *structures.PROCEDURES,
    *samples.PROCEDURES,
    *rankings.PROCEDURES,
    #
    # Regular languages, automata and transducers
    *regular.PROCEDURES,
    #
    # Word powers and automatic families
    *strings.PROCEDURES,
    #
    # Finite tables
    *dimension.PROCEDURES,
    #
    # Learners
    *learners.PROCEDURES,
    #
    # Weights
    *weights.PROCEDURES,
    #
    # Numbers, strings, lists and finite sets
    *basics.PROCEDURES,
)


@cache
def procedures(name: str, parameters: tuple[Type, ...], result: Type) -> Sequence[Callable[..., Value]]:
    """Those for this name at these types, in the order of the table."""

    def fits(procedure: Procedure) -> bool:
        taken = procedure.parameters
        if taken[-1:] == (MORE,):
            taken = taken[:-1] + taken[-2:-1] * (len(parameters) + 1 - len(taken))
        return matches(function_type(taken, procedure.result), function_type(parameters, result), {})

    return [each.compute for each in PROCEDURES if each.name == name and fits(each)]


def string_theories() -> Sequence[Theory]:
    """Each gives the truth of a first-order sentence, or None if the sentence is outside its theory."""
    return inclusion.truth, strings.by_automata, strings.by_exponents
