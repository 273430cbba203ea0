"""What a strategy works with: one open question, and the ways to offer the evaluator a lemma about it."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from lfl.evaluator.checker import ClaimEvaluator
from lfl.evaluator.evaluator import settles
from lfl.evaluator.facts import Bound, Bounds, Question
from lfl.evaluator.findings import Note, Rejected, reasons
from lfl.explanations.readable import readable
from lfl.kernel.limits import Unsettled, check_deadline
from lfl.kernel.typed.terms import Term, make
from lfl.kernel.typed.types import PROOF
from lfl.logic import builtins


class Strategy(NamedTuple):
    """An entry of a topic's `STRATEGIES`. `run` is "module:function" inside the topic, imported when first needed."""

    about: tuple[str, ...]
    run: str
    order: int = 50  # lower goes first
    share: float = 1  # of the time that is left; a strategy that may search in vain should leave some to others


class Settled(BaseException):
    """Ends a strategy at the lemma that settles its goal."""


class Goal:
    def __init__(self, evaluator: ClaimEvaluator, question: Question) -> None:
        self.evaluator = evaluator
        self.question = question
        self.op, self.args, self.term = question.op, question.args, question.term
        self.cuts: Mapping[Bound, bool] = question.cuts
        self.remarks: list[Note] = []
        self.refusal: tuple[Note, ...] = ()  # why the evaluator refused the last lemma that it did
        self.accepted: list[tuple[Term, Term]] = []

    @property
    def bounds(self) -> Bounds:
        """What is proved so far of a measure. With no lemma yet, `low` is -inf."""
        return self.evaluator.known_bounds(self.question)

    @property
    def settled(self) -> bool:
        if builtins.least_value(self.op) is None:
            return self.question.key in self.evaluator.facts.truths
        return settles(self.bounds, self.cuts)

    def remark(self, remark: Note) -> None:
        """Something for the explanation if the goal stays open, such as how far a search went."""
        self.remarks.append(remark)

    def proof(self, rule: str, *hints: Any) -> Term:
        """A hint is a term or a value."""
        return make("rule", *(readable(self.evaluator.term_of(each)) for each in hints), type=PROOF, data=rule)

    def lemma(self, formula: Term, proof: Term) -> bool:
        """Offer any lemma. False if the evaluator refuses it; does not return if it settles the goal."""
        try:
            self.evaluator.admit(formula, proof)
        except (Rejected, Unsettled) as error:
            check_deadline()
            self.refusal = reasons(error)
            return False
        self.accepted.append((formula, proof))
        if self.settled:
            raise Settled
        return True

    def offer(self, holds: bool, rule: str, *hints: Any) -> bool:
        return self.lemma(self.term if holds else make("not", self.term), self.proof(rule, *hints))

    def _compared(self, op: str, bound: Bound, rule: str, hints: tuple[Any, ...]) -> bool:
        return self.lemma(make(op, self.term, self.evaluator.term_of(bound)), self.proof(rule, *hints))

    def at_least(self, bound: Bound, rule: str, *hints: Any) -> bool:
        return self._compared("==" if bound == math.inf else ">=", bound, rule, hints)

    def at_most(self, bound: Bound, rule: str, *hints: Any) -> bool:
        """With `inf`, the lemma is that the measure is finite."""
        return self._compared("<" if bound == math.inf else "<=", bound, rule, hints)

    def exactly(self, value: Bound, rule: str, *hints: Any) -> bool:
        return self._compared("==", value, rule, hints)
