"""Turning a formula about word powers into one about their exponents.

A skeleton is a row of words, each starred or written once. A quantified string that lies within finitely many
skeletons gives way to their exponents. What cannot be turned stays as it is.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache, reduce

from lfl.kernel.checkers.grammars.combinations import generated
from lfl.kernel.checkers.regular import operations
from lfl.kernel.checkers.regular.conversion import as_regular
from lfl.kernel.checkers.regular.languages import Regular
from lfl.kernel.checkers.strings import parikh, stretches
from lfl.kernel.checkers.strings.supersets import Block, language_of, of_formula, supersets
from lfl.kernel.checkers.strings.syntax import (
    Outside,
    Reader,
    built_in,
    denied,
    exists,
    has_strings,
    is_about_strings,
    natural,
    options,
    written,
)
from lfl.kernel.hol.cases import fresh
from lfl.kernel.hol.evaluation import Evaluation
from lfl.kernel.hol.first_order import connected, negated
from lfl.kernel.hol.listing import other_side
from lfl.kernel.hol.terms import FALSE, REAL, STRING, Term, applied, apply, length_of, make, replaced, subterms
from lfl.kernel.hol.values import LANGUAGE, attempted
from lfl.kernel.hol.whole_numbers import denominator

Skeleton = tuple[Block, ...]


@lru_cache(maxsize=4096)
def _skeletons(ev: Evaluation, languages: tuple[Regular, ...], size: int | None = None) -> list[Skeleton] | None:
    """Together they spell each string that is in all the languages, and is of this size if one is given."""
    language = reduce(operations.inter, languages)
    if size is not None:
        language = operations.inter(
            language,
            operations.repeated(operations.of_words(frozenset(zip(language.symbols, strict=True))), size, size),
        )
    found: list[Skeleton] | None = attempted(ev.certificate, "skeletons", list[Skeleton], language.minimal)
    left = reduce(operations.minus, map(language_of, found or ()), language)
    return None if found is None or left.minimal.count else found


class Exponents(Reader):
    def __init__(self, ev: Evaluation) -> None:
        super().__init__(ev)
        self.of = cache(self._formula)

    def _formula(self, formula: Term) -> Term:
        """An equivalent formula."""
        if not has_strings(formula):
            return formula
        variables, parts = self.block(formula)
        if variables or parts != [formula]:
            return self._some(variables, parts)
        if (cases := options(formula)) is not None:
            return connected("or", list(map(self.of, cases)))
        if formula.op in ("not", "forall"):
            return negated(self.of(denied(formula)))
        with suppress(Outside):
            if is_about_strings(formula):
                return self._of_strings(formula)
            lengths = [each for each in subterms(formula) if built_in(each) == "len" and each.args[1].type == STRING]
            return replaced(formula, {each: written(stretches.length(self.powers(each.args[1]))) for each in lengths})
        return formula

    def _of_strings(self, atom: Term) -> Term:
        name, row = built_in(atom), self.powers(atom.args[-1])
        if atom.op == "==" or name in ("prefix", "suffix"):
            rows = [self.powers(atom.args[-2]), row]
            rows = (
                [[each._replace(word=each.word[::-1]) for each in r[::-1]] for r in rows] if name == "suffix" else rows
            )
            fits = stretches.compared("<=" if name else "==", *map(stretches.length, rows))
            return FALSE if fits is FALSE else connected("and", [fits, stretches.compatible(*rows)])
        if len(atom.args) == 2 and (value := self.ev.known(atom.args[0])) is not None:
            if (grammar := generated(self.ev, value)) is not None:
                return parikh.derived(self.ev, row, grammar.grammar)
            if (language := as_regular(self.ev, value)) is not None:
                return stretches.accepted(row, language.reduced)
        return atom

    def _some(self, variables: Sequence[Term], parts: Sequence[Term]) -> Term:
        """Some values of the variables satisfy all the parts."""
        strings = [x for x in variables if x.type == STRING and any(x in each.free for each in parts)]
        done = [self.of(each) for each in parts if each.free.isdisjoint(strings)]
        rest = [each for each in parts if not each.free.isdisjoint(strings)]
        if strings and FALSE not in done:
            done.append(self._eliminated(strings, rest))
        whole = [make("==", make("floor", x), x) for x in variables if denominator(x)]
        return exists(variables, connected("and", [*whole, *done]))

    def _eliminated(self, strings: Sequence[Term], parts: Sequence[Term]) -> Term:
        formula = make("and", *parts)

        def again(changed: Term, *numbers: Term) -> Term:
            variables, others = self.block(changed)
            return self._some([*strings, *numbers, *variables], others)

        for x in strings:
            if values := [value for each in parts if (value := other_side(x, each))]:
                return again(replaced(formula, {x: values[0]}))
        for x in strings:
            sizes = [n.data for each in parts if (n := _size(x, each)) and n.op == "number" and n.data in range(100)]
            languages = tuple(supersets(self, x, parts, {}))
            if languages and (found := _skeletons(self.ev, languages, int(sizes[0]) if sizes else None)) is not None:
                return connected("or", [again(*self._spelt(formula, x, each)) for each in found])
        for part in parts:
            if cases := options(part):
                others = [each for each in parts if each is not part]
                if len(others) < 2 or any(of_formula(self, x, each, {}) for x in strings for each in cases):
                    return connected("or", [again(make("and", each, *others)) for each in cases])
        for x, condition, language in self._bounded_conditions(strings, formula):
            if (found := _skeletons(self.ev, (language,))) is not None:
                elsewhere = denied(apply(self.ev.term_of(language, LANGUAGE), x))
                without = make("and", elsewhere, replaced(formula, {condition: negated(FALSE)}))
                return connected("or", [*(again(*self._spelt(formula, x, each)) for each in found), again(without)])
        return exists(strings, make("and", *map(self.of, parts)))

    def _bounded_conditions(self, strings: Sequence[Term], formula: Term) -> list[tuple[Term, Term, Regular]]:
        """Each variable, with a part of the formula that is true wherever that variable is outside a language."""
        universals = [each for each in subterms(formula) if each.op == "forall" and not each.loose]
        found = [(x, each, of_formula(self, x, denied(each), {})) for each in universals for x in strings]
        return [(x, condition, language) for x, condition, language in found if language]

    def _spelt(self, formula: Term, x: Term, skeleton: Skeleton) -> tuple[Term, ...]:
        """The formula with the strings of a skeleton for x, and then the variables for their exponents."""
        string, exponents = self.ev.term_of((), STRING), []
        for word, is_starred in skeleton:
            piece = self.ev.term_of(word, STRING)
            if is_starred:
                exponents.append(fresh(REAL))
                piece = applied("repeat", [piece, exponents[-1]], STRING)
            string = applied("concat", [string, piece], STRING)
        self.naturals.update(exponents)
        return make("and", *map(natural, exponents), replaced(formula, {x: string})), *exponents


def _size(x: Term, formula: Term) -> Term | None:
    return formula.args[1] if formula.op == "==" and formula.args[0] is length_of(x) else None
