"""Functions from grammars to grammars, and a grammar's form as written."""

from collections.abc import Callable
from typing import Any

from lfl.kernel.contextfree.conversions import grammar_of, is_language
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.findings import Explained, note
from lfl.kernel.registry import operation
from lfl.kernel.regular.languages import homomorphism
from lfl.languages.contextfree import analysis, chart, normal_forms, operations
from lfl.languages.contextfree.grammar import Grammar
from lfl.languages.words import Word
from lfl.logic.limits import NoValue, TooLarge

_LONGEST_DRAWN = 200


def _as_written(name: str, compute: Callable[[Grammar], Any]) -> None:
    @operation(name, Grammar)
    def handler(ev: Evaluator, grammar: Grammar) -> Any:
        return compute(grammar)


_as_written("chomsky", normal_forms.chomsky)
_as_written("greibach", normal_forms.greibach)
_as_written("trim", analysis.trim)
_as_written("in_chomsky_form", normal_forms.in_chomsky_form)
_as_written("in_greibach_form", normal_forms.in_greibach_form)


@operation("derivation", Grammar)
def _derivation(ev: Evaluator, grammar: Grammar, word: Word) -> Explained:
    if len(word) > _LONGEST_DRAWN:
        raise TooLarge(f"a derivation is shown for strings of up to {_LONGEST_DRAWN} symbols")
    tree = chart.derivation(grammar, word)
    if tree is None:
        raise NoValue("the grammar does not derive the string")
    return Explained(str(tree), (note("derivation", "a derivation of {string}", string=word, derivation=tree),))


def _closed_under(name: str, languages: int | None, compute: Callable[..., Grammar]) -> None:
    """`languages` is how many of the first arguments are languages, or None for all. A string stands for itself."""

    @operation(name, basis="grammars")
    def handler(ev: Evaluator, *values: Any, alphabet: tuple[str, ...] = ()) -> Any:
        given = values[:languages]
        if not any(is_language(ev.as_set(value)) for value in given if type(value) is not tuple):
            return NotImplemented
        grammars = [grammar_of(ev, frozenset({value}) if type(value) is tuple else value) for value in given]
        if None in grammars:
            return NotImplemented
        return compute(*grammars, *values[len(given) :], *([alphabet] if name == "preimage" else []))


_closed_under("concat", None, operations.concat)
_closed_under("reverse", 1, operations.reverse)
_closed_under("star", 1, operations.star)
_closed_under("prefixes", 1, operations.prefixes)
_closed_under("tails", 1, operations.tails)
_closed_under("image", 1, lambda grammar, pairs: operations.image(grammar, homomorphism(pairs)))
_closed_under(
    "preimage", 1, lambda grammar, pairs, alphabet: operations.preimage(grammar, homomorphism(pairs), alphabet)
)
