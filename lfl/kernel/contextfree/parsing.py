"""Membership and derivation trees, for each kind of grammar that has a chart parser."""

from collections.abc import Callable
from functools import partial
from typing import Any

from lfl.kernel.evaluator import Evaluator
from lfl.kernel.findings import Explained, Finding, evidence, note
from lfl.kernel.registry import operation
from lfl.languages.contextfree.derivation import Derivation
from lfl.languages.words import Word
from lfl.logic.limits import NoValue, TooLarge

_LONGEST_DRAWN = 200


def register_parser(
    kind: Any, accepts: Callable[[Any, Word], bool], derive: Callable[[Any, Word], Derivation | None], explained: int
) -> None:
    """A member of up to `explained` symbols comes with its derivation."""

    @operation("in", tuple, kind, basis="parsing")
    def derives(ev: Evaluator, word: Word, grammar: Any) -> Finding | bool:
        holds = accepts(grammar, word)
        if holds and len(word) <= explained:
            return Finding(True, (evidence("grammars.derived", derive=partial(derive, grammar, word)),))
        return holds

    @operation("derivation", kind, basis="parsing")
    def derivation(ev: Evaluator, grammar: Any, word: Word) -> Explained:
        if len(word) > _LONGEST_DRAWN:
            raise TooLarge(f"a derivation is shown for strings of up to {_LONGEST_DRAWN} symbols")
        tree = derive(grammar, word)
        if tree is None:
            raise NoValue("the grammar does not derive the string")
        return Explained(str(tree), (note("derivation", "a derivation of {string}", string=word, derivation=tree),))
