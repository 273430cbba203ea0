"""Claims about all distributions that follow from the standard inequalities between their measures.

Each measure becomes a real variable, bound by these facts (Cover and Thomas 1991): linf <= l2 <= l1 <= 2;
2 linf <= l1; l2^2 <= linf l1; the three are metrics; entropy >= 0; cross-entropy is entropy plus kl; kl is 0 just
when l1 is (Gibbs); l1^2 <= 2 ln(2) kl (Pinsker); and entropy <= log2(size). The regions of the events have
probabilities that sum to 1, and differ by at most l1 in all. Each way for the divergences to be infinite is a case.
"""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import reduce
from itertools import combinations, permutations, product
from typing import Any

from lfl.evaluator import procedures
from lfl.evaluator.definedness import require_defined_sets
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Question
from lfl.evaluator.findings import Finding, Rejected, finding, note, require
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.weights import may_hold_weights, require_no_weights, with_weights
from lfl.kernel.typed.terms import TRUE, Term, boolean, make, number, subterms, variable
from lfl.kernel.typed.types import AUTOMATON, BOOL, INT, LANGUAGE, NUMBER, REAL, STRING
from lfl.languages.regular import RegularLanguage
from lfl.languages.structure import language_of
from lfl.logic import formulas as f
from lfl.logic.terms import quantified
from lfl.properties.probability.evaluation.regions import Regions
from lfl.properties.probability.evaluation.weighted.models import consistent

HANDLERS = Handlers()

MAX_DISTRIBUTIONS = 4
MAX_DIVERGENCES = 6

_METRICS = ("linf", "l2", "l1")
_MEASURES = (*_METRICS, "prob", "kl", "cross_entropy", "entropy", "expected_length", "mass")
_Supports = dict[Term, RegularLanguage | None]  # each distribution, with a language that holds its strings
_ZERO, _ONE, _TWO = number(0), number(1), number(2)


def _size(value: Term) -> Term:
    return f.ite(f.less(value, _ZERO), f.neg(value), value)


def _is_about_events(term: Term) -> bool:
    return term.op in ("in", "subset", "==") and LANGUAGE in (each.type for each in term.args[term.op == "in" :])


class _Case:
    """Translates a claim, given which divergences are infinite. None stands for `inf`."""

    def __init__(
        self, ev: Evaluator, distributions: _Supports, regions: Regions, infinite: dict[tuple[Term, ...], bool]
    ) -> None:
        self.ev = ev
        self.distributions = distributions
        self.regions = regions
        self.inhabited = [variable("inhabited", BOOL) for _ in regions.all]
        self.infinite = infinite
        self.premises: list[Term] = []  # of the part that is being translated, which needs a value only where they hold
        self.variables: dict[Any, Term] = {}
        self.ln2 = self.unknown("ln")
        self.facts = [f.less(number(Fraction(693, 1000)), self.ln2), f.less(self.ln2, number(Fraction(694, 1000)))]

    def unknown(self, name: str, *about: Term) -> Term:
        key = name, frozenset(about) if name in _METRICS else about
        return self.variables.setdefault(key, variable(name, REAL))

    def assume_theorems(self, metrics: list[str]) -> None:
        for p, q in combinations(self.distributions, 2):
            linf, l2, l1 = (self.unknown(name, p, q) for name in _METRICS)
            self.facts += map(f.at_most, [_ZERO, f.mul(_TWO, linf), l1], [linf, l1, _TWO])
            self.facts.append(f.iff(f.equal(l1, _ZERO), f.equal(linf, _ZERO)))
            if "l2" in metrics:
                self.facts += map(f.at_most, [linf, l2, f.mul(l2, l2)], [l2, l1, f.mul(linf, l1)])
        for name, (p, q, r) in product(metrics, permutations(self.distributions, 3)):
            self.facts.append(
                f.at_most(self.unknown(name, p, r), f.add(self.unknown(name, p, q), self.unknown(name, q, r)))
            )
        for pair, infinite in self.infinite.items():
            l1, kl = self.unknown("l1", *pair), self.unknown("kl", *pair)
            pinsker = f.at_most(f.mul(l1, l1), f.mul(_TWO, self.ln2, kl))
            gibbs = [f.at_most(_ZERO, kl), f.iff(f.equal(l1, _ZERO), f.equal(kl, _ZERO))]
            self.facts += [f.less(_ZERO, l1)] if infinite else [pinsker, *gibbs]
        for name, p in product(("entropy", "expected_length"), self.distributions):
            self.facts.append(f.at_most(_ZERO, self.unknown(name, p)))

    def assume_regions(self) -> None:
        for p, support in self.distributions.items():
            self.facts.append(f.equal(self.weight(p, self.regions.all), _ONE))
            for region in self.regions.all:
                weight = self.weight(p, [region])
                possible = support is None or self.regions.may_meet(region, support)
                positive = f.all_of([boolean(possible), self.inhabited[region], f.less(_ZERO, weight)])
                self.facts.append(f.any_of([positive, f.equal(weight, _ZERO)]))
        strings = [self.regions.of(each) for each in self.regions.circles if each.type == STRING]
        for p, q in combinations(self.distributions, 2):
            gaps = [_size(f.sub(self.weight(p, [each]), self.weight(q, [each]))) for each in self.regions.all]
            self.facts.append(f.at_most(f.add(*gaps), self.unknown("l1", p, q)))
            self.facts += [f.at_most(f.add(*(gaps[n] for n in each)), self.unknown("linf", p, q)) for each in strings]

    def weight(self, distribution: Term, regions: Iterable[int]) -> Term:
        return f.add(*(self.unknown("prob", distribution, number(region)) for region in regions))

    def formula(self, term: Term) -> Term:
        op = term.op
        if op == "==" and {*term.args} <= {*self.distributions} and all(map(self.is_weighted, term.args)):
            return f.equal(self.unknown("l1", *term.args), _ZERO) if len({*term.args}) > 1 else TRUE
        if _is_about_events(term):
            if op == "==" and may_hold_weights(term.args[0]):
                require_no_weights(term.args[1:])
            first, second = map(self.regions.of, term.args)
            outside = first ^ second if op == "==" else first - second
            return f.not_(f.any_of(self.inhabited[region] for region in sorted(outside)))
        if op in ("<", "<=", "==", ">", ">="):
            left, right = map(self.number, term.args[:: -1 if op[0] == ">" else 1])
            if left is None or right is None:
                both = left is None and right is None
                return boolean("=" in op if both else op != "==" and right is None)
            return (f.equal if op == "==" else f.at_most if "=" in op else f.less)(left, right)
        if op in ("and", "or"):
            return (f.all_of if op == "and" else f.any_of)(map(self.formula, term.args))
        if op == "implies":
            self.premises.append(self.formula(term.args[0]))
            conclusion = self.formula(term.args[1])
            return f.implies(self.premises.pop(), conclusion)
        if op == "iff":
            return f.iff(*map(self.formula, term.args))
        if op == "not":
            return f.not_(self.formula(term.args[0]))
        if op == "consistent" and term.args[0] in self.distributions:
            return TRUE
        raise _beyond(term)

    def is_weighted(self, distribution: Term) -> bool:
        return bool(distribution.free) or self.ev.value(distribution).weighted

    def number(self, term: Term) -> Term | None:
        require(term.type in (NUMBER, INT, REAL), "{part} is not a number", part=term)
        value = None if term.free else self.ev.value(term)
        if isinstance(value, int | Fraction) or value == math.inf:
            return None if value == math.inf else number(value)
        if term.op == "var":
            return self.unknown("var", term)
        if term.op == "prob" and term.args[0] in self.distributions:
            return self.weight(term.args[0], sorted(self.regions.of(term.args[1])))
        if (
            term.op == "log2"
            and (size := term.args[0]).op == "size"
            and size.args[0] in {*self.distributions} & term.free
        ):
            self.facts.append(f.at_most(self.unknown("entropy", *size.args), self.unknown("bits", *size.args)))
            return self.unknown("bits", *size.args)
        if term.op == "ln" and term.args[0] is _TWO:
            return self.ln2
        if term.args and all(each in self.distributions for each in term.args):
            return self.measure(term)
        if term.op not in ("add", "mul", "div", "neg", "pow", "sqrt", "abs", "min", "max"):
            raise _beyond(term)
        parts = [self.number(each) for each in term.args]
        finite = [part for part in parts if part is not None]
        if len(finite) == len(parts):
            return self.arithmetic(term, finite)
        if term.op == "min" and finite:
            return self.arithmetic(term, finite)
        if term.op == "neg" or (term.op in ("div", "pow") and parts[1] is None):
            raise _beyond(term)
        for part in finite if term.op in ("mul", "div", "pow") else ():
            self.require(f.less(_ZERO, part), term)
        return None

    def measure(self, term: Term) -> Term | None:
        op, args = term.op, term.args
        if op in ("entropy", "expected_length", "mass"):
            return _ONE if op == "mass" else self.unknown(op, *args)
        if op not in (*_METRICS, "kl", "cross_entropy"):
            raise _beyond(term)
        if self.infinite.get(args) and op not in _METRICS:
            return None
        apart = _ZERO if args[0] is args[1] else self.unknown("kl" if op == "cross_entropy" else op, *args)
        return f.add(self.unknown("entropy", args[0]), apart) if op == "cross_entropy" else apart

    def arithmetic(self, term: Term, parts: list[Term]) -> Term:
        op, first = term.op, parts[0]
        if op in ("add", "mul"):
            return (f.add if op == "add" else f.mul)(*parts)
        if op in ("neg", "abs"):
            return f.neg(first) if op == "neg" else _size(first)
        if op in ("min", "max"):
            return reduce(lambda x, y: f.ite(f.less(x, y), *((x, y) if op == "min" else (y, x))), parts)
        if op == "pow":
            if parts[1].op != "number" or parts[1].data not in range(9):
                raise _beyond(term)
            return f.mul(_ONE, *[first] * parts[1].data)
        result = self.unknown(op, *parts)
        if op == "div":
            defined, meaning = f.not_(f.equal(parts[1], _ZERO)), [f.equal(f.mul(result, parts[1]), first)]
        else:
            defined, meaning = (
                f.at_most(_ZERO, first),
                [f.at_most(_ZERO, result), f.equal(f.mul(result, result), first)],
            )
        self.require(defined, term)
        self.facts.append(f.implies(defined, f.all_of(meaning)))
        return result

    def follows(self, formula: Term) -> bool:
        return formula is TRUE or procedures.satisfy(self.ev, f.all_of([*self.facts, f.not_(formula)])) is None

    def require(self, condition: Term, term: Term) -> None:
        require(self.follows(f.implies(f.all_of(self.premises), condition)), "{part} may have no value", part=term)


def _beyond(term: Term) -> Rejected:
    return Rejected(note("rejection", "the standard inequalities say nothing of {part}", part=term))


def _distributions(ev: Evaluator, binders: list[tuple[Term, Term]], parts: list[Term]) -> _Supports:
    """The variables over `Distribution`, and the consistent automata. Each of these has a finite entropy."""
    found: _Supports = {}
    for bound, domain in binders:
        free_ranging = domain.op in ("Distribution", "Real", "Int", "Nat")
        require(
            not domain.free and (free_ranging or bound.type in (STRING, LANGUAGE)),
            "each variable must range over Distribution, Real, Int, Nat, or fixed strings or languages",
        )
        require_defined_sets(ev, ev.value(domain))
        if domain.op == "Distribution":
            found[bound] = None if domain.alphabet is None else RegularLanguage.everything(domain.alphabet)
        elif bound.type == LANGUAGE:
            require_no_weights([domain])
    measures = [part for part in parts if part.op in _MEASURES]
    measured = (each for part in measures for each in part.args[: 1 if part.op == "prob" else 2])
    fixed = {each: with_weights(ev.value(each)) for each in measured if each.type == AUTOMATON and not each.free}
    return found | {each: language_of(automaton) for each, automaton in fixed.items() if consistent(ev.find, automaton)}


@HANDLERS.proof_rule("inequalities", basis="the inequalities of Gibbs and Pinsker, and those between norms")
def inequalities(ev: Evaluator, question: Question) -> Finding:
    binders, body = quantified(question.term)
    holds = question.op == "forall"
    body = body if holds else make("not", body)
    parts = list(subterms(body))
    distributions = _distributions(ev, binders, parts)
    events = [each.args[1] for each in parts if each.op == "prob"]
    regions = Regions(ev, events + [side for each in parts if _is_about_events(each) for side in each.args])
    divergences = [each.args for each in parts if each.op in ("kl", "cross_entropy")]
    pairs = [pair for pair in dict.fromkeys(divergences) if pair[0] is not pair[1] and {*pair} <= {*distributions}]
    require(
        len(distributions) <= MAX_DISTRIBUTIONS and len(pairs) <= MAX_DIVERGENCES,
        "the rule takes at most {variables} distributions and {pairs} divergences",
        variables=MAX_DISTRIBUTIONS,
        pairs=MAX_DIVERGENCES,
    )
    for infinite in product((False, True), repeat=len(pairs)):
        case = _Case(ev, distributions, regions, dict(zip(pairs, infinite, strict=True)))
        case.assume_theorems([name for name in _METRICS if any(each.op == name for each in parts)])
        if events:
            case.assume_regions()
        require(case.follows(case.formula(body)), "the claim does not follow from the standard inequalities")
    return finding(holds, "theorem", "the standard laws of probabilities, entropies and distances settle it")
