"""That each member of a class is regular, because one automaton reads a member's parameters beside a string."""

from lfl.kernel.checkers.strings.automatic import truth
from lfl.kernel.checkers.strings.syntax import exists
from lfl.kernel.hol.cases import NotFirstOrder, cases_of, fresh
from lfl.kernel.hol.evaluation import Evaluation
from lfl.kernel.hol.first_order import FirstOrder
from lfl.kernel.hol.terms import apply, is_whole, length_of, make
from lfl.kernel.hol.types import REAL, STRING, set_type
from lfl.kernel.hol.values import LANGUAGE, Value, attempted


def has_regular_members(ev: Evaluation, strings: Value, collection: Value) -> Value:
    """Fixing the other arguments of an automatic relation leaves a regular language (Khoussainov and Nerode 1995).

    `truth` answers only if each part of its sentence is automatic. The sentence says that a member has a string outside
    the alphabet; it also speaks of the length of that string, which therefore keeps a track of its own.
    """
    reduction, member, w, n = FirstOrder(ev), fresh(LANGUAGE), fresh(STRING), fresh(REAL)
    inside, family = apply(ev.term_of(strings, LANGUAGE), w), ev.term_of(collection, set_type(LANGUAGE))
    if not ev.defined("_has_alphabet", STRING, strings):
        return NotImplemented
    try:
        for case in cases_of(reduction, member, apply(family, member)):
            parts = [
                *case.conditions,
                apply(case.value, w),
                make("not", inside),
                is_whole(n),
                make("==", length_of(w), n),
            ]
            if (
                attempted(truth, ev, exists([w, n, *case.variables], make("and", *map(reduction.of, parts))))
                is not False
            ):
                return NotImplemented
    except NotFirstOrder:
        return NotImplemented
    return True
