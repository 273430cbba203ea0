"""From flat formulas to constraints. A compound number or string gets an unknown of its own."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, reduce
from typing import NamedTuple

from lfl.kernel.limits import check_deadline
from lfl.kernel.typed.terms import Rational, Term, apply, make, string, variable, with_args
from lfl.kernel.typed.types import BOOL, INT, NAT_SET, STRING
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import Word
from lfl.logic import formulas
from lfl.properties.automatic.evaluation.constraints import (
    Constraint,
    Element,
    Ending,
    Iff,
    Mark,
    NotAutomatic,
    Shift,
    Sum,
    Unknown,
    conjunction,
    disjunction,
    existential,
    negation,
    settled,
)

# The coefficient of each unknown, with the constant under None.
Linear = dict[Unknown | None, Rational]

_OTHER_END = {"prefix": "suffix", "suffix": "prefix"}


class Power(NamedTuple):
    base: Word
    exponent: Term


Piece = list[str] | Unknown | Power | RegularLanguage


def _combined(*parts: tuple[Rational, Linear]) -> Linear:
    total: Linear = {}
    for factor, form in parts:
        for unknown, weight in form.items():
            total[unknown] = total.get(unknown, 0) + factor * weight
    return {unknown: weight for unknown, weight in total.items() if weight}


def _denominator(*forms: Linear) -> int:
    return math.lcm(*(weight.denominator for form in forms for weight in form.values()))


def _compare(form: Linear, op: str) -> Constraint:
    """`form op 0`, for one of <, <= and ==."""
    weights = {unknown: int(weight * _denominator(form)) for unknown, weight in form.items() if unknown and weight}
    bound = int(-form.get(None, 0) * _denominator(form)) - (op == "<")
    if not weights:
        return settled(bound == 0 if op == "==" else bound >= 0)
    common = math.gcd(*weights.values())
    if op == "==" and bound % common:
        return settled(False)
    return Sum(tuple(weights), tuple(weight // common for weight in weights.values()), bound // common, op == "==")


def _divisible(form: Linear, modulus: Rational) -> Constraint:
    unit = _denominator(form, {None: modulus})
    weights = {unknown: int(weight * unit) for unknown, weight in form.items() if unknown}
    if not weights:
        return settled(form.get(None, 0) % modulus == 0)
    return Sum(tuple(weights), tuple(weights.values()), int(-form.get(None, 0) * unit), modulus=int(modulus * unit))


def _element(number: Unknown, numbers: Unknown) -> Constraint:
    return conjunction([_compare({number: -1}, "<="), Element((number, numbers))])


def _first_choice(term: Term) -> Term | None:
    if term.type.is_set:
        return None
    return term if term.op == "if" else next((f for f in map(_first_choice, term.args) if f is not None), None)


def _chosen(term: Term, choice: Term, branch: Term) -> Term:
    if term is choice:
        return branch
    if not choice.free <= term.free or not term.args:
        return term
    return formulas.rebuild(term, [_chosen(each, choice, branch) for each in term.args])


def mirrored(formula: Term) -> Term:
    """The formula about the reversed strings, except that the languages in it are left for the caller to reverse."""

    @cache
    def visit(term: Term) -> Term:
        if term.op == "string":
            return string(term.data[::-1])
        if term.type.is_set or not term.args:
            return term
        args = [visit(each) for each in term.args]
        if term.op in _OTHER_END:
            return make(_OTHER_END[term.op], *args)
        return with_args(term, args[::-1] if term.op == "concat" else args)

    return visit(formula)


class Translator:
    """`language` evaluates a closed term, and `solutions` gives the strings that satisfy a formula in one variable."""

    def __init__(
        self, language: Callable[[Term], RegularLanguage], solutions: Callable[[Term, Term], RegularLanguage]
    ) -> None:
        self.language, self.solutions = language, solutions
        self.unknowns: dict[Term, Unknown] = {}
        self.absorbed: dict[Term, RegularLanguage] = {}
        self._done: dict[Term, Constraint] = {}

    def unknown(self, term: Term) -> Unknown:
        if term.type not in (BOOL, INT, STRING, NAT_SET):
            raise NotAutomatic("automata cannot read real numbers")
        return self.unknowns.setdefault(term, Unknown(term.type))

    def formula(self, term: Term) -> Constraint:
        if term not in self._done:
            check_deadline()
            self._done[term] = self._formula(term)
        return self._done[term]

    def _formula(self, term: Term) -> Constraint:
        match term.op:
            case "bool":
                return settled(term.data)
            case "var":
                return Mark((self.unknown(term),))
            case "not":
                return negation(self.formula(term.args[0]))
            case "and":
                return conjunction(map(self.formula, term.args))
            case "or":
                return disjunction(map(self.formula, term.args))
            case "iff":
                return Iff(*map(self.formula, term.args))
            case "exists":
                return self._exists(term)
            case "forall":
                return negation(self._exists(formulas.not_(term)))
        if (choice := _first_choice(term)) is not None and choice.free <= term.free:
            condition, *branches = choice.args
            return self.formula(formulas.ite(condition, *(_chosen(term, choice, each) for each in branches)))
        return _AtomTranslator(self).atom(term)

    def _exists(self, term: Term) -> Constraint:
        bound: list[Term] = []
        parts = self._absorb(bound, list(_gather(term, bound)))
        return existential([self.unknown(each) for each in bound], conjunction(map(self.formula, parts)))

    def _absorb(self, bound: list[Term], parts: list[Term]) -> list[Term]:
        """Turn `exists v in L: w == concat(u, v)` into an atom, as concatenation by itself is not automatic."""
        for each in bound:
            linking = [part for part in parts if each in part.free and len(part.free) > 1]
            if each.type == STRING and len(linking) == 1 and linking[0].op == "==":
                sides = [list(_factors(side)) for side in linking[0].args]
                uses = [factor for side in sides for factor in side if each in factor.free]
                if uses == [each] and any(len(side) > 1 and each in side for side in sides):
                    own = [part for part in parts if part.free == {each}]
                    self.absorbed[each] = self.solutions(formulas.all_of(own), each)
                    parts = [part for part in parts if part not in own]
        return parts


def _gather(term: Term, bound: list[Term]) -> Iterator[Term]:
    """The conjuncts under a run of existential quantifiers, whose variables are renamed and added to `bound`."""
    negated = term.op == "not"
    inner = term.args[0] if negated else term
    flip = formulas.not_ if negated else lambda each: each
    if inner.op == ("or" if negated else "and"):
        for part in inner.args:
            yield from _gather(flip(part), bound)
    elif inner.op == ("forall" if negated else "exists"):
        old = inner.args[1].args[0]
        bound.append(variable(old.data, old.type))
        yield from _gather(flip(apply(inner.args[1], bound[-1])), bound)
    else:
        yield term


def _factors(term: Term) -> Iterator[Term]:
    if term.op == "concat":
        for part in term.args:
            yield from _factors(part)
    else:
        yield term


class _AtomTranslator:
    """Translates one atom, collecting the unknowns that name its parts and their definitions."""

    def __init__(self, translator: Translator) -> None:
        self.translator = translator
        self.named: list[Unknown] = []
        self.definitions: list[Constraint] = []

    def atom(self, term: Term) -> Constraint:
        core = self._core(term)
        return existential(self.named, conjunction([*self.definitions, core]))

    def _core(self, term: Term) -> Constraint:
        if len(term.args) != 2:
            raise NotAutomatic(f"automata do not decide `{term.op}`")
        left, right = term.args
        if term.op == "==" and left.type == STRING:
            left, right = (right, left) if right.op == "var" else (left, right)
            return self._spells(self._string(left), self._pieces(right))
        if term.op == "prefix":
            start, word = self._string(left), self._string(right)
            return settled(True) if start is word else Ending((start, word), RegularLanguage.from_words([()]), gap=True)
        if term.op == "suffix" and left.op == "string":
            return Ending((self._string(right),), RegularLanguage.from_words([left.data]), gap=True)
        if term.op == "in" and left.type == STRING and not right.free:
            return Ending((self._string(left),), self.translator.language(right))
        if term.op == "in" and right.op == "var" and left.op == "number" and left.type == INT and left.data >= 0:
            return Mark((self.translator.unknown(right),), left.data)
        if term.op == "in" and right.op == "var":
            place = self._fresh_number()
            self.definitions.append(_compare(_combined((1, self._linear(left)), (-1, {place: 1})), "=="))
            return _element(place, self.translator.unknown(right))
        if term.op not in ("<", "<=", "==") or left.type.is_set:
            raise NotAutomatic(f"automata do not decide this use of `{term.op}`")
        if term.op == "==" and left.op == "mod" and right.op == left.args[1].op == "number":
            difference = _combined((1, self._linear(left.args[0])), (-right.data, {None: 1}))
            modulus = left.args[1].data
            return _divisible(difference, modulus) if 0 <= right.data < modulus else settled(False)
        return _compare(_combined((1, self._linear(left)), (-1, self._linear(right))), term.op)

    def _fresh_number(self) -> Unknown:
        self.named.append(Unknown(INT))
        return self.named[-1]

    def _linear(self, term: Term) -> Linear:
        match term.op:
            case "number":
                return {None: term.data}
            case "var":
                return {self.translator.unknown(term): 1}
            case "add":
                return _combined(*((1, self._linear(each)) for each in term.args))
            case "neg":
                return _combined((-1, self._linear(term.args[0])))
            case "mul" if len(term.args) == 2 and term.args[0].op == "number":
                return _combined((term.args[0].data, self._linear(term.args[1])))
            case "floor":
                whole = self._fresh_number()
                fraction = _combined((1, self._linear(term.args[0])), (-1, {whole: 1}))
                self._within(fraction, 1)
                return {whole: 1}
            case "mod" if term.args[1].op == "number":
                dividend, modulus = self._linear(term.args[0]), term.args[1].data
                remainder: Linear = {self._fresh_number(): Fraction(1, _denominator(dividend, {None: modulus}))}
                self._within(remainder, modulus)
                self.definitions.append(_divisible(_combined((1, dividend), (-1, remainder)), modulus))
                return remainder
            case "min" | "max" if term.args[0].op == "var":
                return {self._extreme(self.translator.unknown(term.args[0]), 1 if term.op == "max" else -1): 1}
            case "len" if term.args[0].type == STRING:
                return _combined(*((1, self._length(each)) for each in self._pieces(term.args[0])))
            case "len" | "size" if term.args[0].op == "var":
                return {self.translator.unknown(term.args[0]): 1}
        raise NotAutomatic("the arithmetic is not linear")

    def _extreme(self, numbers: Unknown, direction: int) -> Unknown:
        best, other = self._fresh_number(), Unknown(INT)
        beyond = conjunction([_element(other, numbers), _compare({best: direction, other: -direction}, "<")])
        self.definitions += [_element(best, numbers), negation(existential([other], beyond))]
        return best

    def _within(self, form: Linear, limit: Rational) -> None:
        self.definitions.append(_compare(_combined((-1, form)), "<="))
        self.definitions.append(_compare(_combined((1, form), (-limit, {None: 1})), "<"))

    def _length(self, piece: Piece) -> Linear:
        if isinstance(piece, Power):
            return _combined((len(piece.base), self._linear(piece.exponent)))
        assert not isinstance(piece, RegularLanguage)
        return {piece: 1} if isinstance(piece, Unknown) else {None: len(piece)}

    def _pieces(self, term: Term) -> list[Piece]:
        pieces: list[Piece] = []
        for factor in _factors(term):
            last = pieces[-1] if pieces else None
            if factor.op == "var":
                absorbed = self.translator.absorbed
                pieces.append(absorbed[factor] if factor in absorbed else self.translator.unknown(factor))
            elif factor.op == "string":
                pieces[-1:] = [last + [*factor.data]] if isinstance(last, list) else [*pieces[-1:], [*factor.data]]
            elif factor.op == "repeat" and factor.args[0].op == "string":
                base, exponent = factor.args[0].data, factor.args[1]
                if isinstance(last, Power) and last.base == base:
                    pieces[-1] = Power(base, formulas.add(last.exponent, exponent))
                else:
                    pieces.append(Power(base, exponent))
            else:
                raise NotAutomatic(f"automata do not decide `{factor.op}` of a variable string")
        return pieces

    def _string(self, term: Term) -> Unknown:
        return self._name(self._pieces(term))

    def _name(self, pieces: Sequence[Piece]) -> Unknown:
        if len(pieces) == 1 and isinstance(pieces[0], Unknown):
            return pieces[0]
        word = Unknown(STRING)
        self.named.append(word)
        self.definitions.append(self._spells(word, pieces))
        return word

    def _spells(self, word: Unknown, pieces: Sequence[Piece]) -> Constraint:
        if len(pieces) > 1 and isinstance(pieces[0], list) and isinstance(pieces[1], Unknown):
            rest = self._name(pieces[1:])
            return settled(not pieces[0]) if rest is word else Shift((rest, word), tuple(pieces[0]))
        start = [each for each in pieces[:1] if isinstance(each, Unknown)]
        tail = pieces[len(start) :]
        variable_pieces = [each for each in tail if not isinstance(each, list)]
        powers = [each for each in tail if isinstance(each, Power)]
        if any(isinstance(each, Unknown) for each in tail) or (powers and len(variable_pieces) > 1):
            raise NotAutomatic("automata cannot join two strings of unbounded length")
        tails = reduce(RegularLanguage.concat, map(_pattern, tail), RegularLanguage.from_words([()]))
        parts = [settled(() in tails) if start == [word] else Ending((*start, word), tails)]
        if powers:
            parts.append(_compare(_combined((-1, {word: 1}), *((1, self._length(each)) for each in pieces)), "=="))
        return conjunction(parts)


def _pattern(piece: Piece) -> RegularLanguage:
    if isinstance(piece, Power):
        return RegularLanguage.from_words([piece.base]).star()
    assert not isinstance(piece, Unknown)
    return RegularLanguage.from_words([tuple(piece)]) if isinstance(piece, list) else piece
