"""Why two categorial grammars are not variants."""

from collections.abc import Iterator

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import Note, note
from lfl.kernel.checkers.grammars.categorial import CategorialGrammar, renaming
from lfl.kernel.data.categories import category_text


def no_renaming(ev: Evaluator, first: CategorialGrammar, second: CategorialGrammar) -> Iterator[Note]:
    for symbol in dict.fromkeys([*first.lexicon, *second.lexicon]):
        own, other = (tuple((symbol, each) for each in g.lexicon.get(symbol, ())) for g in (first, second))
        if renaming(CategorialGrammar((), own), CategorialGrammar((), other)) is None:
            one, two = (", ".join(category_text(c) for _, c in entries) or "nothing" for entries in (own, other))
            template = "{symbol} is {one} in the first and {two} in the second"
            yield note("renaming", template, symbol=(symbol,), one=one, two=two)
            return
    yield note("renaming", "each symbol's categories can be renamed, but no one renaming suits them all")
