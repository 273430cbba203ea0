"""The procedures for sentences about strings, and for the sets of strings that formulas describe."""

from functools import partial
from typing import TYPE_CHECKING

from lfl.kernel.checkers.grammars import inclusion
from lfl.kernel.checkers.strings.syntax import has_strings
from lfl.kernel.hol import listing
from lfl.kernel.hol.cases import NotFirstOrder, fresh
from lfl.kernel.hol.first_order import FirstOrder
from lfl.kernel.hol.terms import STRING, Term, apply
from lfl.kernel.hol.values import LANGUAGE, Procedure, Value, attempted, some

if TYPE_CHECKING:
    from lfl.kernel.hol.evaluation import Evaluation


def by_automata(ev: "Evaluation", sentence: Term) -> bool | None:
    from lfl.kernel.checkers.strings.automatic import truth

    return attempted(truth, ev, sentence)


def by_exponents(ev: "Evaluation", sentence: Term) -> bool | None:
    from lfl.kernel.checkers.strings.powers import Exponents

    return attempted(lambda: _in_parts(ev, Exponents(ev).of(sentence))) if has_strings(sentence) else None


def _in_parts(ev: "Evaluation", sentence: Term) -> bool:
    """The parts that still have strings may need different theories."""
    from lfl.kernel.hol.decision import decided

    if sentence.op == "not":
        return not _in_parts(ev, sentence.args[0])
    if sentence.op == "or":
        return some(sentence.args, partial(_in_parts, ev))
    return decided(ev, sentence, (inclusion.truth, by_automata))


def _as_regular(ev: "Evaluation", language: Value) -> Value:
    from lfl.kernel.checkers.strings.automatic import solutions

    x = fresh(STRING)
    if (predicate := ev.term_of(language, LANGUAGE)).op != "lambda":
        return NotImplemented
    if (words := listing.solutions(ev, x, apply(predicate, x), {})) is not None:
        return words
    try:
        return attempted(lambda: solutions(ev, x, FirstOrder(ev).of(apply(predicate, x)))) or NotImplemented
    except NotFirstOrder:
        return NotImplemented


PROCEDURES = (Procedure("as regular", (LANGUAGE,), LANGUAGE, _as_regular),)
