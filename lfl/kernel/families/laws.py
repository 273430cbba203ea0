"""The rule for equations and inclusions that hold of all languages."""

from collections.abc import Collection, Iterator, Sequence
from functools import reduce

from lfl.classes.families import Family
from lfl.kernel.definedness import require_defined_sets
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.facts import Question
from lfl.kernel.findings import Finding, note, once_each, require
from lfl.kernel.registry import proof_rule
from lfl.kernel.regular import regular
from lfl.kernel.weights import may_hold_weights, require_no_weights
from lfl.languages.regular import RegularLanguage
from lfl.logic.terms import Term, make, quantified, substitute
from lfl.logic.types import LANGUAGE, STRING

MAX_PARTS = 8

_BOOLEAN = ("union", "inter", "minus", "complement")
_RATIONAL = ("union", "set", "concat", "star", "reverse")
_TOTAL = (*_BOOLEAN, *_RATIONAL, "prefixes", "tails")

_BY_REGIONS = note("theorem", "it holds in each region of the Venn diagram")
_BY_LETTERS = note("theorem", "it holds with a new symbol for each unknown part, and so for all languages (Gischer)")


@proof_rule("laws", basis="automata")
def laws(ev: Evaluator, question: Question) -> Finding:
    """Proves `forall L in C, ...: E <= F`, or `==`, or several. A string stands for the set of it alone.

    The languages cut the strings into regions, as in a Venn diagram. Name each region by a new symbol. Putting a
    language for each symbol commutes with union, concatenation and star, so an inclusion between the expressions in
    those symbols holds of the languages (Gischer's test).
    """
    binders, body = quantified(question.term)
    require(not any(domain.free for _, domain in binders), "a domain depends on another variable")
    require_no_weights(domain for _, domain in binders)
    classes = [(variable, ev.value(domain)) for variable, domain in binders]
    for _, each in classes:
        require_defined_sets(ev, each)
    bounded = [name for name, each in classes if isinstance(each, Family) and set(each.alphabet) <= set(ev.alphabet)]
    reasons = []
    for left, right in _inclusions(body):
        for part in _leaves([left, right], _TOTAL):
            require(part.op == "var" or not part.free, "the laws say nothing of {part}", part=part)
            require(part.op == "var" or _fixed(ev, part) is not None, "{part} is not given as regular", part=part)
        if _Venn(ev, bounded, [left, right]).is_within(left, right):
            reasons.append(_BY_REGIONS)
            continue
        venn = _Venn(ev, bounded, [each for each in _leaves([left, right], _RATIONAL) if each.free])
        require(
            venn.spelled(left) <= venn.spelled(right), "no law of lfl puts {left} in {right}", left=left, right=right
        )
        reasons.append(_BY_LETTERS)
    return Finding(True, once_each(reasons))


def _inclusions(formula: Term) -> Iterator[tuple[Term, Term]]:
    """Pairs of languages such that the formula holds if the first of each is within the second."""
    if formula.op == "implies":
        premise, rest = formula.args
        if premise.op == "and":
            rest = reduce(lambda rest, part: make("implies", part, rest), premise.args[::-1], rest)
        elif premise.op == "==" and premise.args[1].op == "var":
            rest = substitute(rest, {premise.args[1]: premise.args[0]})
        elif premise.op == "subset" and (upper := premise.args[1]).op == "var":
            rest = substitute(rest, {upper: make("union", *premise.args, type=upper.type)})  # which equals it
        yield from _inclusions(rest)
    elif formula.op == "and":
        yield from (pair for part in formula.args for pair in _inclusions(part))
    else:
        compares = formula.op in ("subset", "==") and {LANGUAGE, STRING} & {each.type.plain for each in formula.args}
        require(bool(compares), "{part} is not an inclusion or an equation of languages", part=formula)
        one, other = formula.args
        if formula.op == "==" and may_hold_weights(one):
            require_no_weights([other])
        for left, right in [(one, other), (other, one)][: 1 + (formula.op == "==")]:
            yield from ((left, part) for part in _leaves([right], ("inter",)))


def _leaves(terms: Sequence[Term], ops: Collection[str]) -> list[Term]:
    """The fixed parts, and the largest others that none of these operations makes."""
    parts = (_leaves(term.args, ops) if term.op in ops and term.free else [term] for term in terms)
    return list(dict.fromkeys(leaf for part in parts for leaf in part))


def _fixed(ev: Evaluator, term: Term) -> RegularLanguage | None:
    return regular(ev, frozenset([ev.value(term)]) if term.type == STRING else ev.value(term))


class _Venn:
    """A set of regions is a bit set. Bit i of a region's number says whether it lies in the i-th part.

    The last part is the strings over the claim's alphabet, within which the `bounded` variables lie.
    """

    def __init__(self, ev: Evaluator, bounded: Collection[Term], terms: Sequence[Term]) -> None:
        self._ev = ev
        parts = _leaves(terms, _BOOLEAN)
        require(len(parts) <= MAX_PARTS, "there are more than {most} unknown parts", most=MAX_PARTS)
        self._count = 2 << len(parts)
        inside = [sum(1 << at for at in range(self._count) if at >> bit & 1) for bit in range(len(parts) + 1)]
        self._strings, self._parts = inside.pop(), dict(zip(parts, inside, strict=True))
        for part in parts:
            if part in bounded:
                self._parts[part] &= self._strings
            elif not part.free and _fixed(ev, part) == RegularLanguage.nothing():
                self._parts[part] = 0
            elif not part.free and _fixed(ev, part) == RegularLanguage.everything(ev.alphabet):
                self._parts[part] = self._strings

    def regions(self, term: Term) -> int:
        if term in self._parts:
            return self._parts[term]
        first, *others = map(self.regions, term.args)
        if term.op == "complement":
            require(set(term.alphabet or ()) == set(self._ev.alphabet), "{part} is over another alphabet", part=term)
            return self._strings & ~first
        if term.op == "inter":
            return reduce(int.__and__, others, first)
        rest = reduce(int.__or__, others, 0)
        return first | rest if term.op == "union" else first & ~rest

    def is_within(self, left: Term, right: Term) -> bool:
        return not self.regions(left) & ~self.regions(right)

    def spelled(self, term: Term, way: int = 1) -> RegularLanguage:
        """The language, reversed if `way` is -1, in new symbols for the regions and for their reversals."""
        if not term.free:
            language = _fixed(self._ev, term)
            assert language is not None
            language = language if way == 1 else language.reverse()
            return RegularLanguage(tuple(f"symbol {each}" for each in language.symbols), language.dfa)
        if term.op not in _RATIONAL:
            inside = self.regions(term)
            return RegularLanguage.from_words((f"region {at} {way}",) for at in range(self._count) if inside >> at & 1)
        parts = [self.spelled(each, -way if term.op == "reverse" else way) for each in term.args]
        joined = reduce(RegularLanguage.concat if term.op == "concat" else RegularLanguage.union, parts[::way])
        return joined.star() if term.op == "star" else joined
