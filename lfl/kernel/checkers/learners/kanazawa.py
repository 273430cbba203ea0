"""Kanazawa's (1998) learner, which reads structures. As a value, it is the order in which it writes the symbols."""

from lfl.kernel.checkers.grammars.categorial import CategorialGrammar, structure_outside
from lfl.kernel.checkers.grammars.rigid import rigid_form
from lfl.kernel.checkers.grammars.structures import CATEGORIAL, STRUCTURE, TEXT, RigidLanguages
from lfl.kernel.hol.evaluation import Evaluation
from lfl.kernel.hol.types import BOOL, REAL, Type, set_type
from lfl.kernel.hol.values import LANGUAGE, Procedure, Value, Word

_LEARNER, _CLASS = Type("learner from structures"), set_type(LANGUAGE)


def _guess(_: Evaluation, symbols: Word, text: Value) -> CategorialGrammar:
    return rigid_form(filter(None, text), symbols)


def _trace(ev: Evaluation, symbols: Word, text: Value) -> tuple[CategorialGrammar, ...]:
    return tuple(_guess(ev, symbols, text[:count]) for count in range(len(text) + 1))


def _changes(ev: Evaluation, symbols: Word, text: Value) -> list[int]:
    """A structure changes the guess exactly when the guess lacks it."""
    steps = enumerate(zip(text, _trace(ev, symbols, text), strict=False), 1)
    return [place for place, (item, guess) in steps if item is not None and not guess.generates(item)]


def _locks(ev: Evaluation, symbols: Word, target: CategorialGrammar, data: Value) -> bool:
    """The data are structures of the grammar, and the guess has just the grammar's structures."""
    items = [each for each in (data if type(data) is tuple else ev.listed(data)) if each is not None]
    if not all(map(target.generates, items)):
        return False
    guess = _guess(ev, symbols, items)
    return structure_outside(target, guess) is None and structure_outside(guess, target) is None


def _identifies(_: Evaluation, symbols: Word, languages: Value) -> Value:
    """On each text of the structures of a rigid grammar, the guesses settle on those (Kanazawa 1998)."""
    return isinstance(languages, RigidLanguages) or NotImplemented


def _has_lock(_: Evaluation, symbols: Word, target: CategorialGrammar) -> Value:
    """A text on which the guesses have settled on the target's structures locks."""
    return target.ambiguous_symbol() is None or NotImplemented


PROCEDURES = (
    Procedure("learner", (), _LEARNER, lambda _, symbols: symbols),
    Procedure("call", (_LEARNER, TEXT), CATEGORIAL, _guess),
    Procedure("trace", (_LEARNER, TEXT), Type("list", (CATEGORIAL,)), _trace),
    Procedure("mind_changes", (_LEARNER, TEXT), REAL, lambda *given: len(_changes(*given))),
    Procedure("convergence_point", (_LEARNER, TEXT), REAL, lambda *given: max(_changes(*given), default=0)),
    *(Procedure(name, (_LEARNER, CATEGORIAL, TEXT), BOOL, _locks) for name in ("locking", "reverse_locking")),
    Procedure("characteristic", (_LEARNER, CATEGORIAL, set_type(STRUCTURE)), BOOL, _locks),
    Procedure("identifies", (_LEARNER, _CLASS), BOOL, _identifies),
    Procedure("has_locking_sequence", (_LEARNER, CATEGORIAL), BOOL, _has_lock),
)
