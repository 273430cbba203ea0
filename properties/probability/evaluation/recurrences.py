"""Equations between rational series, which finitely many cases settle.

A function of a string has rank at most d if a weighted automaton with d states computes it. If it is 0 on each string
shorter than d, it is 0 on all (Schützenberger 1961). A natural number counts as a string of that length over one
letter, where a function of rank d obeys a linear recurrence of order d. Ranks add in a sum and multiply in a product.
With several variables, the rank in each is bounded whatever the others are, so they can be freed one at a time.
"""

import math
from collections.abc import Iterable
from itertools import product
from typing import Any

from lfl.evaluator.core.quantifiers import by_cases
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Question
from lfl.evaluator.findings import Finding, Rejected, finding, note, require
from lfl.evaluator.handlers import Handlers
from lfl.kernel.typed.terms import TRUE, Term, make, number
from lfl.kernel.typed.types import INT, NUMBER, REAL, STRING
from lfl.logic.terms import quantified
from lfl.properties.probability.evaluation.weighted.models import machine_of
from lfl.properties.regular.evaluation.languages import regular

HANDLERS = Handlers()

MAX_CASES = 20_000


def _beyond(term: Term) -> Rejected:
    return Rejected(note("rejection", "{part} is not known to obey a linear recurrence", part=term))


class _Ranks:
    """Bounds on ranks in one variable. A term that gets one has a finite value whatever the variables are."""

    def __init__(self, ev: Evaluator, variable: Term) -> None:
        self.ev = ev
        self.variable = variable

    def of(self, term: Term) -> int:
        op, args = term.op, term.args
        if op == "add" and term.free:
            return sum(map(self.of, args))
        if op in ("mul", "neg") and term.free:
            return math.prod(map(self.of, args))
        if not term.free or op in ("var", "len"):
            return 1 + self.degree(term)
        if op == "div" and self.is_geometric(args[1]):
            return self.of(args[0])
        if op == "pow" and args[1].op == "number" and args[1].data in range(9):
            return int(self.of(args[0]) ** args[1].data)
        if self.is_geometric(term):
            return 1
        if op == "sum" and args[0].op == "family" and len(args[0].args[0].args) == 2:
            return self.of_partial_sums(*args[0].args[0].args)
        if op == "prob" and not args[0].free and (machine := machine_of(self.ev.find, self.ev.value(args[0]))):
            # Each use of a string would need the rank of a whole matrix of weights.
            uses = self.uses(args[1])
            if uses <= 1 or self.variable.type != STRING:
                return int(max(1, len(machine.arcs)) ** uses)
        raise _beyond(term)

    def of_partial_sums(self, index: Term, parts: Term) -> int:
        """From 0 or 1 up to a linear bound. Summing adds 1 to a rank, and taking every k-th value adds nothing."""
        domain, where, summand = parts.args
        initial = domain.op == "range" and domain.args[0] in (number(0), number(1)) and where is TRUE
        if initial and summand.free <= {index} and self.degree(domain.args[1], natural=True) <= 1:
            return 1 + _Ranks(self.ev, index).of(summand)
        raise _beyond(summand)

    def degree(self, term: Term, natural: bool = False) -> int:
        """Of a polynomial in the variable or its length. If `natural`, all its values are natural numbers."""
        if not term.free:
            value = self.ev.value(term)
            if isinstance(value, float) or (natural and not (isinstance(value, int) and value >= 0)):
                raise _beyond(term)
            return 0
        if term.op == "var" or (term.op == "len" and term.args[0].op == "var"):
            return int(self.variable in term.free)
        if term.op in ("add", "mul") or (term.op == "neg" and not natural):
            degrees = [self.degree(each, natural) for each in term.args]
            return max(degrees) if term.op == "add" else sum(degrees)
        if term.op == "div" and not natural and not term.args[1].free and self.is_geometric(term.args[1]):
            return self.degree(term.args[0])
        raise _beyond(term)

    def is_geometric(self, term: Term) -> bool:
        """Whether it is c * b^n with c and b positive, so that it and its inverse have rank 1."""
        if not term.free:
            return self.degree(term) == 0 and self.ev.holds(make("<", number(0), term))
        if term.op == "pow":
            return not term.args[0].free and self.is_geometric(term.args[0]) and self.degree(term.args[1]) <= 1
        return term.op in ("mul", "div") and all(map(self.is_geometric, term.args))

    def uses(self, word: Term) -> int:
        """How many parts of a string depend on the variable. Each is the variable, or a linear power of a string."""
        if word.type != STRING:
            raise _beyond(word)
        if not word.free:
            self.ev.value(word)
            return 0
        if word.op == "var":
            return int(word is self.variable)
        if word.op in ("concat", "reverse"):
            return sum(map(self.uses, word.args))
        if word.op == "repeat" and not word.args[0].free and (degree := self.degree(word.args[1], natural=True)) <= 1:
            return self.uses(word.args[0]) + degree
        raise _beyond(word)


def _short_values(ev: Evaluator, variable: Term, domain: Term, sides: Iterable[Term]) -> list[Any]:
    rank = sum(map(_Ranks(ev, variable).of, sides))
    values: Iterable[Any] = range(rank)
    if domain.op != "Nat":
        language = regular(ev, ev.value(domain)) if variable.type == STRING and not domain.free else None
        if language is None:
            raise Rejected(note("rejection", "{domain} is neither Nat nor a regular language", domain=domain))
        values = language.words(ev.alphabet, rank * (language.dfa.size - (language.dead is not None)) - 1)
    return [value for value, _ in zip(values, range(MAX_CASES + 1), strict=False)]


@HANDLERS.proof_rule("recurrence", basis="the equality theorem for rational series")
def recurrence(ev: Evaluator, question: Question) -> Finding:
    binders, body = quantified(question.term)
    require(body.op == "==" and body.args[0].type in (NUMBER, INT, REAL), "the claim is not an equation of numbers")
    ranges = [_short_values(ev, variable, domain, body.args) for variable, domain in binders]
    count = math.prod(map(len, ranges))
    require(count <= MAX_CASES, "it would take more than {most} cases", most=MAX_CASES)
    cases = (dict(zip([variable for variable, _ in binders], values, strict=True)) for values in product(*ranges))
    found = by_cases(ev, question.term, cases, explain=True)
    if not found or not count:
        return found
    template = "both sides obey one linear recurrence, and agree in the first {count} cases, which settle the rest"
    return finding(True, "general", template, count=count)
