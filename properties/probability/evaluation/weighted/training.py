"""Weights for a grammar: from a treebank, from unambiguous strings, or by inside-outside (Lari and Young 1990)."""

import decimal
from collections import Counter, defaultdict
from decimal import Decimal
from fractions import Fraction
from typing import Any

from lfl.evaluator.certificates import Find
from lfl.kernel.checkers import need
from lfl.kernel.checkers.grammars.chart import accepts
from lfl.kernel.checkers.weights.estimates import NamedRule, Text, reweighted, rounded, rules_used, tally
from lfl.kernel.checkers.weights.inside import weight_of
from lfl.kernel.data.grammar import START, Category, Grammar, Rule
from lfl.kernel.limits import NoValue, Unsettled, check_deadline
from lfl.languages.contextfree.trees import leaves
from lfl.languages.probabilistic.machine import InfiniteWeight
from lfl.languages.words import Word, merge_alphabets, spell
from lfl.properties.probability.evaluation.weighted.inside import Cell, Parser, ShortRules, string_weight
from lfl.properties.probability.evaluation.weighted.solutions import Solution

_WORKING_DIGITS = 50
_LEAST_GAIN = Decimal("1e-25")


def _quoted(grammar: Grammar, word: Word) -> str:
    return f'"{spell(word, merge_alphabets(grammar.symbols, word))}"'


def fit_grammar(find: Find, grammar: Grammar, text: Text) -> Grammar:
    """The same rules, weighted by how often the text uses them. Each string must have one derivation."""
    rules = tuple(dict.fromkeys(Rule(left, right) for left, right, _ in grammar.rules))
    plain = Grammar(grammar.symbols, grammar.names, rules)
    names = [Category(name) for name in grammar.names]
    named = [(names[left], tuple(x if isinstance(x, str) else names[x] for x in right)) for left, right, _ in rules]
    known, used = set(named), Counter[NamedRule]()
    for word, times in tally(text).items():
        tree = find("derivation tree", plain, word)
        if tree is None:
            need(not accepts(plain, word), "a tree for a string of the grammar")
            raise NoValue(f"{_quoted(grammar, word)} has no derivation in the grammar")
        try:
            single = string_weight(find, plain, word) == 1
        except InfiniteWeight:
            raise NoValue("some string has infinitely many derivations; inside_outside estimates weights") from None
        if not single:
            raise NoValue(f"{_quoted(grammar, word)} has several derivations; inside_outside estimates weights")
        applied = rules_used(tree)
        is_derivation = tree.label == grammar.names[START] and set(applied) <= known and tuple(leaves(tree)) == word
        need(is_derivation, "a tree of the grammar's rules, from its start to the string")
        for rule in applied:
            used[rule] += times
    return reweighted(plain, {number: used[rule] for number, rule in enumerate(named)})


def inside_outside(find: Find, grammar: Grammar, text: Text, rounds: int) -> Grammar:
    """Scale each category's weights to sum to 1, and then re-estimate them up to `rounds` times.

    New weights are rounded, so that they stay short. A round is kept only if it raises the likelihood.
    """
    words = tally(text)
    best = reweighted(grammar, dict(enumerate(map(weight_of, grammar.rules))))
    with decimal.localcontext(decimal.Context(prec=_WORKING_DIGITS, Emin=decimal.MIN_EMIN, Emax=decimal.MAX_EMAX)):
        current = _Expectation(find, best, words)
        for _ in range(rounds):
            candidate = reweighted(best, current.rounded_counts(best))
            following = _Expectation(find, candidate, words)
            if following.log_likelihood < current.log_likelihood + _LEAST_GAIN:
                break
            best, current = candidate, following
    return best


def _decimal(value: Any) -> Decimal:
    return Decimal(value.numerator) / Decimal(value.denominator)


def _to_working_digits(solution: Solution) -> list[Any]:
    """Values that round to the same decimals as the solution, so the result does not depend on the bounds found."""
    for bits in (200, 400, 1600):
        lows, highs = solution.bounds(bits)
        if all(low == high or _decimal(low) == _decimal(high) for low, high in zip(lows, highs, strict=True)):
            return lows
    raise Unsettled(f"the weights of the empty string are not known to {_WORKING_DIGITS} digits")


class _Expectation:
    """How often each rule is expected to be used in deriving a text. Decimals cannot underflow as floats do."""

    def __init__(self, find: Find, grammar: Grammar, words: Counter[Word]) -> None:
        self.rules = ShortRules(find, grammar)
        self.parser = Parser(self.rules, _decimal, _to_working_digits(self.rules.empty), set(range(self.rules.count)))
        self.counts: dict[int | None, Decimal] = defaultdict(Decimal)
        self.above_empty: Cell = defaultdict(Decimal)
        self.log_likelihood = Decimal(0)
        for word, times in words.items():
            known = all(symbol in self.rules.leaves for symbol in word)
            chart = self.parser.chart(word) if known else []
            total = (chart[0][-1] if chart else {} if word else self.parser.empty).get(START)
            if not total:
                raise NoValue(f"{_quoted(grammar, word)} has no derivation in the grammar")
            self.log_likelihood += times * total.ln()
            if word:
                self._count_spans(chart, times / total)
            else:
                self.above_empty[START] += times / total
        outside = self._outside(self.above_empty, self.parser.empty)
        for left, right, weight, origin in self.rules.rules:
            if left in outside and all(child in self.parser.empty for child in right):
                count = _decimal(weight) * outside[left]
                for child in right:
                    count *= self.parser.empty[child]
                self.counts[origin] += count

    def _outside(self, above: Cell, inside: Cell) -> Cell:
        """From the outside weights where a larger span is entered, to those after any unit rules."""
        return {
            category: sum(weight * above[top] for top, weight in self.parser.above[category].items() if top in above)
            for category in inside
        }

    def _count_spans(self, chart: list[list[Cell]], share: Decimal) -> None:
        parser = self.parser
        above: list[list[Cell]] = [[defaultdict(Decimal) for _ in row] for row in chart]
        above[0][-1][START] = share
        for width in reversed(range(len(chart))):
            for start in range(len(chart) - width):
                check_deadline()
                if not above[start][width]:
                    continue
                inside = chart[start][width]
                outside = self._outside(above[start][width], inside)
                for child, weight_below in inside.items():
                    for left, weight, origin, sibling in parser.units[child]:
                        use = weight * outside[left] * weight_below
                        if sibling is not None:
                            self.above_empty[sibling] += use
                            use *= parser.empty[sibling]
                        self.counts[origin] += use
                around: dict[tuple[int, int], Decimal] = defaultdict(Decimal)
                for (first, second), weight_below in parser.splits(chart, start, width).items():
                    for left, weight, origin in parser.pairs[first][second]:
                        around[first, second] += weight * outside[left]
                        self.counts[origin] += weight * outside[left] * weight_below
                for cut in range(width):
                    place, rest = start + cut + 1, width - cut - 1
                    lefts, rights = chart[start][cut], chart[place][rest]
                    for (first, second), weight in around.items():
                        if first in lefts and second in rights:
                            above[start][cut][first] += weight * rights[second]
                            above[place][rest][second] += weight * lefts[first]

    def rounded_counts(self, grammar: Grammar) -> dict[int, Fraction]:
        """Whole numbers in proportion to the counts. A rule in use keeps some weight; an unused category keeps all."""
        trimmed = self.rules.grammar

        def key(source: Grammar, rule: Rule) -> tuple[object, ...]:
            return rule.weight, *(x if isinstance(x, str) else (source.names[x],) for x in (rule.left, *rule.right))

        by_key = {key(trimmed, rule): self.counts[number] for number, rule in enumerate(trimmed.rules)}
        counts = [by_key.get(key(grammar, rule), Decimal(0)) for rule in grammar.rules]
        # The last digits are noise, which must not break a tie.
        return rounded(grammar, [Fraction(decimal.Context(prec=_WORKING_DIGITS - 10).plus(each)) for each in counts])
