"""Claims about all distributions that follow from the standard inequalities between their measures.

Each measure becomes a real variable, bound by these facts (Cover and Thomas 1991): linf <= l2 <= l1 <= 2;
2 linf <= l1; l2^2 <= linf l1; the three are metrics; entropy >= 0; cross-entropy is entropy plus kl; kl is 0 just
when l1 is (Gibbs); and l1^2 <= 2 ln(2) kl (Pinsker). Each way for the divergences to be infinite is a case.
"""

from fractions import Fraction
from functools import reduce
from itertools import combinations, permutations, product
from typing import Any

from lfl.kernel import procedures
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.facts import Question
from lfl.kernel.findings import Finding, Rejected, finding, note, require
from lfl.kernel.registry import proof_rule
from lfl.logic import formulas as f
from lfl.logic.terms import TRUE, Term, boolean, make, number, quantified, subterms, variable
from lfl.logic.types import REAL

MAX_DISTRIBUTIONS = 4
MAX_DIVERGENCES = 6

_METRICS = ("linf", "l2", "l1")
_ZERO, _ONE, _TWO = number(0), number(1), number(2)


class _Case:
    """Translates a claim, given which divergences are infinite. None stands for `inf`."""

    def __init__(self, ev: Evaluator, distributions: list[Term], infinite: dict[tuple[Term, ...], bool]) -> None:
        self.ev = ev
        self.distributions = distributions
        self.infinite = infinite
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

    def formula(self, term: Term) -> Term:
        op = term.op
        if op in ("<", "<=", "==", ">", ">="):
            left, right = map(self.number, term.args[:: -1 if op[0] == ">" else 1])
            if left is None or right is None:
                both = left is None and right is None
                return boolean("=" in op if both else op != "==" and right is None)
            return (f.equal if op == "==" else f.at_most if "=" in op else f.less)(left, right)
        if op in ("and", "or"):
            return (f.all_of if op == "and" else f.any_of)(map(self.formula, term.args))
        if op in ("implies", "iff"):
            return (f.implies if op == "implies" else f.iff)(*map(self.formula, term.args))
        if op == "not":
            return f.not_(self.formula(term.args[0]))
        if op == "consistent" and term.args[0] in self.distributions:
            return TRUE
        raise _beyond(term)

    def number(self, term: Term) -> Term | None:
        if term.op in ("number", "inf"):
            return term if term.op == "number" else None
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
            return f.neg(first) if op == "neg" else f.ite(f.less(first, _ZERO), f.neg(first), first)
        if op in ("min", "max"):
            return reduce(lambda x, y: f.ite(f.less(x, y), *((x, y) if op == "min" else (y, x))), parts)
        if op == "pow":
            if parts[1].op != "number" or parts[1].data not in range(9):
                raise _beyond(term)
            return f.mul(_ONE, *[first] * parts[1].data)
        result = self.unknown(op, *parts)
        if op == "div":
            self.require(f.not_(f.equal(parts[1], _ZERO)), term)
            self.facts.append(f.equal(f.mul(result, parts[1]), first))
        else:
            self.require(f.at_most(_ZERO, first), term)
            self.facts += [f.at_most(_ZERO, result), f.equal(f.mul(result, result), first)]
        return result

    def follows(self, formula: Term) -> bool:
        return formula is TRUE or procedures.satisfy(self.ev, f.all_of([*self.facts, f.not_(formula)])) is None

    def require(self, condition: Term, term: Term) -> None:
        require(self.follows(condition), "{part} may have no value", part=term)


def _beyond(term: Term) -> Rejected:
    return Rejected(note("rejection", "the standard inequalities say nothing of {part}", part=term))


@proof_rule("inequalities", basis="the inequalities of Gibbs and Pinsker, and those between norms")
def inequalities(ev: Evaluator, question: Question) -> Finding:
    binders, body = quantified(question.term)
    require(all(domain.op == "Distribution" for _, domain in binders), "each variable must range over Distribution")
    distributions, holds = [bound for bound, _ in binders], question.op == "forall"
    body = body if holds else make("not", body)
    parts = list(subterms(body))
    divergences = [each.args for each in parts if each.op in ("kl", "cross_entropy")]
    pairs = [pair for pair in dict.fromkeys(divergences) if pair[0] is not pair[1] and {*pair} <= {*distributions}]
    require(
        len(distributions) <= MAX_DISTRIBUTIONS and len(pairs) <= MAX_DIVERGENCES,
        "the rule takes at most {variables} distributions and {pairs} divergences",
        variables=MAX_DISTRIBUTIONS,
        pairs=MAX_DIVERGENCES,
    )
    for infinite in product((False, True), repeat=len(pairs)):
        case = _Case(ev, distributions, dict(zip(pairs, infinite, strict=True)))
        case.assume_theorems([name for name in _METRICS if any(each.op == name for each in parts)])
        require(case.follows(case.formula(body)), "the claim does not follow from the standard inequalities")
    return finding(holds, "theorem", "the standard inequalities between entropies and distances settle it")
