"""The rule for equations and inclusions that hold of all languages."""

from collections.abc import Collection, Iterator, Sequence
from functools import reduce

from lfl.classes.families import Family
from lfl.evaluator.definedness import require_defined_sets
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Question
from lfl.evaluator.findings import Finding, note, once_each, require
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.weights import may_hold_weights, require_no_weights
from lfl.kernel.typed.terms import Term, make, substitute
from lfl.kernel.typed.types import LANGUAGE, STRING
from lfl.languages.regular import RegularLanguage
from lfl.logic.terms import quantified
from lfl.properties.regular.evaluation.languages import regular

HANDLERS = Handlers()

MAX_PARTS = 8

BOOLEAN = ("union", "inter", "minus", "complement")
RATIONAL = ("union", "set", "concat", "star", "reverse")
_TOTAL = (*BOOLEAN, *RATIONAL, "prefixes", "tails")

_BY_REGIONS = note("theorem", "it holds in each region of the Venn diagram")
_BY_LETTERS = note("theorem", "it holds with a new symbol for each unknown part, and so for all languages (Gischer)")


@HANDLERS.proof_rule("laws", basis="automata")
def laws(ev: Evaluator, question: Question) -> Finding:
    """Proves `forall L in C, ...: E <= F`, or `==`, or several. A string stands for the set of it alone.

    The languages cut the strings into regions, as in a Venn diagram. Name each region by a new symbol. Putting a
    language for each symbol commutes with union, concatenation and star, so an inclusion between the expressions in
    those symbols holds of the languages (Gischer's test).
    """
    binders, body = quantified(question.term)
    require(not any(domain.free for _, domain in binders), "a domain depends on another variable")
    require_no_weights(domain for _, domain in binders)
    bounded = bounded_variables(ev, binders)
    reasons = []
    for left, right in inclusions(body):
        for part in leaves([left, right], _TOTAL):
            require(part.op == "var" or not part.free, "the laws say nothing of {part}", part=part)
            require(part.op == "var" or fixed(ev, part) is not None, "{part} is not given as regular", part=part)
        if Venn(ev, bounded, [left, right]).is_within(left, right):
            reasons.append(_BY_REGIONS)
            continue
        venn = Venn(ev, bounded, [each for each in leaves([left, right], RATIONAL) if each.free])
        require(
            venn.spelled(left) <= venn.spelled(right), "no law of lfl puts {left} in {right}", left=left, right=right
        )
        reasons.append(_BY_LETTERS)
    return Finding(True, once_each(reasons))


def bounded_variables(ev: Evaluator, binders: Sequence[tuple[Term, Term]]) -> list[Term]:
    """Those that range over a built-in class whose symbols are in the alphabet."""
    classes = [(variable, ev.value(domain)) for variable, domain in binders]
    for _, each in classes:
        require_defined_sets(ev, each)
    return [name for name, each in classes if isinstance(each, Family) and set(each.alphabet) <= set(ev.alphabet)]


def inclusions(formula: Term) -> Iterator[tuple[Term, Term]]:
    """Pairs of languages such that the formula holds if the first of each is within the second."""
    if formula.op == "implies":
        premise, rest = formula.args
        if premise.op == "and":
            rest = reduce(lambda rest, part: make("implies", part, rest), premise.args[::-1], rest)
        elif premise.op == "==" and premise.args[1].op == "var":
            rest = substitute(rest, {premise.args[1]: premise.args[0]})
        elif premise.op == "subset" and (upper := premise.args[1]).op == "var":
            rest = substitute(rest, {upper: make("union", *premise.args, type=upper.type)})  # which equals it
        yield from inclusions(rest)
    elif formula.op == "and":
        yield from (pair for part in formula.args for pair in inclusions(part))
    else:
        compares = formula.op in ("subset", "==") and {LANGUAGE, STRING} & {each.type.plain for each in formula.args}
        require(bool(compares), "{part} is not an inclusion or an equation of languages", part=formula)
        one, other = formula.args
        if formula.op == "==" and may_hold_weights(one):
            require_no_weights([other])
        for left, right in [(one, other), (other, one)][: 1 + (formula.op == "==")]:
            yield from ((left, part) for part in leaves([right], ("inter",)))


def leaves(terms: Sequence[Term], ops: Collection[str]) -> list[Term]:
    """The fixed parts, and the largest others that none of these operations makes."""
    parts = (leaves(term.args, ops) if term.op in ops and term.free else [term] for term in terms)
    return list(dict.fromkeys(leaf for part in parts for leaf in part))


def fixed(ev: Evaluator, term: Term) -> RegularLanguage | None:
    return regular(ev, frozenset([ev.value(term)]) if term.type == STRING else ev.value(term))


class Venn:
    """A set of regions is a bit set. Bit i of a region's number says whether it lies in the i-th part.

    The last part is the strings over the claim's alphabet, within which the `bounded` variables lie.
    """

    def __init__(self, ev: Evaluator, bounded: Collection[Term], terms: Sequence[Term]) -> None:
        self._ev, self.bounded = ev, bounded
        parts = leaves(terms, BOOLEAN)
        require(len(parts) <= MAX_PARTS, "there are more than {most} unknown parts", most=MAX_PARTS)
        self._count = 2 << len(parts)
        inside = [sum(1 << at for at in range(self._count) if at >> bit & 1) for bit in range(len(parts) + 1)]
        self._strings, self.parts = inside.pop(), dict(zip(parts, inside, strict=True))
        for part in parts:
            if part in bounded:
                self.parts[part] &= self._strings
            elif not part.free and fixed(ev, part) == RegularLanguage.nothing():
                self.parts[part] = 0
            elif not part.free and fixed(ev, part) == RegularLanguage.everything(ev.alphabet):
                self.parts[part] = self._strings

    def regions(self, term: Term) -> int:
        if term in self.parts:
            return self.parts[term]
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
            language = fixed(self._ev, term)
            assert language is not None
            language = language if way == 1 else language.reverse()
            return RegularLanguage(tuple(f"symbol {each}" for each in language.symbols), language.dfa)
        if term.op not in RATIONAL:
            inside = self.regions(term)
            return RegularLanguage.from_words((f"region {at} {way}",) for at in range(self._count) if inside >> at & 1)
        parts = [self.spelled(each, -way if term.op == "reverse" else way) for each in term.args]
        joined = reduce(RegularLanguage.concat if term.op == "concat" else RegularLanguage.union, parts[::way])
        return joined.star() if term.op == "star" else joined
