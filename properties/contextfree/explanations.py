"""Why a grammar has a string."""

from collections.abc import Iterable, Iterator
from typing import Any

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import Explained, Note, note
from lfl.kernel.checkers.grammars.minimalist import MinimalistGrammar
from lfl.kernel.checkers.grammars.multiple import MultipleGrammar
from lfl.kernel.checkers.grammars.rewriting import RewritingGrammar
from lfl.kernel.data.grammar import Grammar
from lfl.kernel.data.trees import Derivation
from lfl.kernel.limits import NoValue, TooLarge
from lfl.languages.contextfree import trees
from lfl.languages.multiple import chart
from lfl.languages.multiple.forms import derive
from lfl.languages.words import Word

_LONGEST_DRAWN = 200
_MOST_STEPS_SHOWN = 20


def derived(ev: Evaluator, grammar: Grammar | MultipleGrammar, word: Word) -> Iterator[Note]:
    tree = _tree(grammar, word)
    yield note("derivation", "derived as {tree}", tree=str(tree), derivation=tree)


def rewritten(ev: Evaluator, grammar: RewritingGrammar, forms: list[str]) -> Iterator[Note]:
    if len(forms) > _MOST_STEPS_SHOWN:
        yield note("derivation", "derived in {count} steps", count=len(forms) - 1)
    else:
        yield note("derivation", "{steps}", steps=_steps(map(grammar.decode, forms)))


def shrinks(ev: Evaluator, rule: tuple[Word, Word]) -> Iterator[Note]:
    yield note("rules", "{rule} shrinks", rule=_steps(rule, " -> "))


def shown_derivation(grammar: Any, word: Word) -> Explained:
    """The value of `derivation(G, w)`, for a grammar of any kind."""
    if isinstance(grammar, RewritingGrammar):
        if (forms := derive(grammar, word)) is not None:
            return Explained(_steps(forms), ())
    elif len(word) > _LONGEST_DRAWN:
        raise TooLarge(f"a derivation is shown for strings of up to {_LONGEST_DRAWN} symbols")
    elif (tree := _tree(grammar, word)) is not None:
        return Explained(str(tree), (note("derivation", "a derivation of {string}", string=word, derivation=tree),))
    raise NoValue("the grammar does not derive the string")


def _tree(grammar: Any, word: Word) -> Derivation | None:
    if isinstance(grammar, MinimalistGrammar | MultipleGrammar):
        return chart.derivation(grammar.multiple if isinstance(grammar, MinimalistGrammar) else grammar, word)
    return trees.derivation(grammar if isinstance(grammar, Grammar) else grammar.context_free(), word)


def _steps(forms: Iterable[Word], arrow: str = " => ") -> str:
    return arrow.join(" ".join(form) or "eps" for form in forms)
