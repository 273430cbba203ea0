"""The rule `laws`, as steps of the logic: element by element, or by putting languages for symbols."""

from collections.abc import Iterator, Sequence
from functools import reduce

from lfl.claims.meaning.formulas import meaning
from lfl.classes.families import Family
from lfl.evaluator.facts import Question
from lfl.kernel import hol
from lfl.kernel.hol.values import LANGUAGE as SET_OF_STRINGS
from lfl.kernel.typed.terms import Term, make, string, variable
from lfl.kernel.typed.types import BOOL, LANGUAGE, STRING
from lfl.properties.families.evaluation.laws import (
    BOOLEAN,
    RATIONAL,
    Venn,
    bounded_variables,
    fixed,
    inclusions,
    leaves,
)
from lfl.properties.families.inclusions import strings
from lfl.properties.families.reasoning import Reasoning, all_strings, name_of, singleton
from lfl.tactics.confirmation import Confirmation


def laws(confirmation: Confirmation, question: Question) -> None:
    reasoning, ev = Reasoning(confirmation, question.term), confirmation.ev
    bounded = bounded_variables(ev, reasoning.binders)
    for left, right in inclusions(reasoning.body):
        venn = Venn(ev, bounded, [left, right])
        if venn.is_within(left, right):
            word = reasoning.outsider(_subset(reasoning.language(left), reasoning.language(right)))
            _at_word(reasoning, venn, [left, right], word)
        else:
            unknowns = [each for each in leaves([left, right], RATIONAL) if each.free]
            _Spelling(reasoning, Venn(ev, bounded, unknowns), unknowns, [left, right]).include(left, right)
    for part in _comparisons(reasoning.body):
        _from_inclusions(reasoning, part)
    reasoning.conclude()


def _operation(name: str, *languages: hol.Term) -> hol.Term:
    if name in ("concat", "star", "reverse"):
        return hol.applied(name, languages, SET_OF_STRINGS)
    variables = [variable(str(place), LANGUAGE) for place in range(len(languages))]
    kind = BOOL if name == "subset" else LANGUAGE
    return meaning(make(name, *variables, type=kind), dict(zip(variables, languages, strict=True)))


def _subset(left: hol.Term, right: hol.Term) -> hol.Term:
    return _operation("subset", left, right)


def _comparisons(formula: Term) -> Iterator[Term]:
    if formula.op in ("and", "implies"):
        yield from (each for part in formula.args for each in _comparisons(part))
    elif formula.op in ("subset", "==") and {LANGUAGE, STRING} & {each.type.plain for each in formula.args}:
        yield formula


def _from_inclusions(reasoning: Reasoning, comparison: Term) -> None:
    """Ties a premise or a conclusion to the inclusions that were proved, in which `A <= B` has made B `A union B`."""
    one, other = map(reasoning.language, comparison.args)
    is_equation = comparison.op == "=="
    if comparison.args[0].type == STRING:
        reasoning.cite("operations_on_strings", u=one.args[0], v=other.args[0])
    reasoning.cite("_by_inclusions", A=one, B=other, C=other)
    for left, right in [(one, other), (other, one)][: 1 + is_equation]:
        pending = [right]
        while pending:
            if name_of(part := pending.pop()) == "_inter":
                reasoning.cite("_by_inclusions", A=left, B=part.args[1], C=part.args[2])
                pending += part.args[1:]


def _at_word(reasoning: Reasoning, venn: Venn, terms: Sequence[Term], word: hol.Term) -> None:
    """What the Venn diagram knows of a string."""
    ev = reasoning.confirmation.ev
    everything = strings(reasoning, ev.alphabet)
    for each in terms:
        reasoning.spell_out(hol.apply(reasoning.language(each), word))
    for bound, domain in reasoning.binders:
        if bound in venn.bounded:
            family = ev.value(domain)
            assert isinstance(family, Family)
            reasoning.within(reasoning.of(bound), meaning(domain), word)
            reasoning.compute(inclusion := _subset(strings(reasoning, family.alphabet), everything))
            reasoning.at_element(inclusion, word)
    for part in (each for each in venn.parts if not each.free):
        for known in (make("set", type=LANGUAGE), all_strings(ev.alphabet)):
            if fixed(ev, part) == fixed(ev, known):
                for pair in ((part, known), (known, part)):
                    reasoning.compute(inclusion := _subset(*map(reasoning.language, pair)))
                    reasoning.at_element(inclusion, word)


class _Spelling:
    """Names each unknown language, or each region of their Venn diagram, and each reverse of one, by a new symbol."""

    def __init__(self, reasoning: Reasoning, venn: Venn, unknowns: Sequence[Term], sides: Sequence[Term]) -> None:
        self._reasoning, ev = reasoning, reasoning.confirmation.ev
        self._unions: dict[hol.Term, hol.Term] = {}
        atoms = list(map(reasoning.language, unknowns))
        if any(each.op in BOOLEAN for each in unknowns):
            atoms = self._regions(venn, unknowns)
        named = [*atoms, *(_operation("reverse", each) for each in atoms)]
        self._symbols = {each: meaning(string((f"unknown {place}",))) for place, each in enumerate(named)}
        constants = [fixed(ev, each) for each in leaves(sides, RATIONAL) if not each.free]
        self._kept = strings(reasoning, sorted({symbol for each in constants if each for symbol in each.symbols}))
        x, body = reasoning.fresh(hol.STRING), self._kept
        for language, symbol in self._symbols.items():
            body = hol.make("if", hol.make("==", x, symbol), language, body)
        self._values = {"S": self._kept, "f": hol.function([x], body)}

    def _regions(self, venn: Venn, unknowns: Sequence[Term]) -> list[hol.Term]:
        """Those of the languages' own diagram that may have a string, with the facts that they make up each one."""
        reasoning, x = self._reasoning, self._reasoning.fresh(hol.STRING)
        languages, insides = list(map(reasoning.language, unknowns)), list(map(venn.regions, unknowns))
        regions = {}
        for signs in (tuple(each >> at & 1 for each in insides) for at in range(max(insides).bit_length())):
            tests = [hol.apply(language, x) for language in languages]
            signed = (test if sign else hol.make("not", test) for test, sign in zip(tests, signs, strict=True))
            if any(signs):
                regions[signs] = hol.function([x], hol.make("and", *signed))
        nothing = reasoning.language(make("set", type=LANGUAGE))
        for place, language in enumerate(languages):
            own = (region for signs, region in regions.items() if signs[place])
            self._unions[language] = reduce(lambda *pair: _operation("union", *pair), own, nothing)
            _at_word(reasoning, venn, unknowns, reasoning.equate(language, self._unions[language]))
        return list(regions.values())

    def include(self, left: Term, right: Term) -> None:
        small, large = (self._spelled(self._reasoning.language(each), False) for each in (left, right))
        self._reasoning.compute(_subset(small, large))
        self._reasoning.cite("substitution_laws", A=small, B=large, **self._values)

    def _spelled(self, language: hol.Term, is_reversed: bool) -> hol.Term:
        """A fixed language that the substitution turns into this one, or into its reverse."""
        reasoning, name = self._reasoning, name_of(language)
        whole = _operation("reverse", language) if is_reversed else language
        if language in self._symbols and (symbol := self._symbols.get(whole)):
            reasoning.compute(hol.make("not", hol.apply(self._kept, symbol)))
            reasoning.compute(hol.make("==", hol.length_of(symbol), hol.number(1)))
            reasoning.cite("substituted_symbols", A=self._kept, a=symbol, **self._values)
            return singleton(symbol)
        if not language.free and language not in self._unions:
            reasoning.compute(_subset(whole, self._kept))
            reasoning.cite("substituted_symbols", A=whole, a=meaning(string(())), **self._values)
            return whole
        if language in self._unions or language.op == "set":
            return self._spelled(self._unions.get(language) or self._taken_apart(language), is_reversed)
        parts = language.args[1:]
        if is_reversed:
            reasoning.cite("reversal_laws", A=parts[0], B=parts[-1])
        spelled = [self._spelled(each, is_reversed != (name == "reverse")) for each in parts]
        if name == "reverse":
            return spelled[0]
        spelled = spelled[::-1] if is_reversed and name == "concat" else spelled
        reasoning.cite("substitution_laws", A=spelled[0], B=spelled[-1], **self._values)
        return _operation(name.lstrip("_"), *spelled)

    def _taken_apart(self, listed: hol.Term) -> hol.Term:
        """A list of strings as a union, and the set of a concatenation or a reverse as that of sets."""
        if len(listed.args) > 1:
            union = reduce(lambda *pair: _operation("union", *pair), map(singleton, listed.args))
            self._reasoning.equate(listed, union)
            return union
        words = listed.args[0].args[1:]
        self._reasoning.cite("operations_on_strings", u=words[0], v=words[-1])
        return _operation(name_of(listed.args[0]), *map(singleton, words))
