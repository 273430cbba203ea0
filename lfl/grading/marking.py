"""Marking one exercise of one submission. This runs on a worker, which is killed if it overruns."""

import pickle
from functools import cache, lru_cache
from typing import NamedTuple

from lfl.advice.program import Claim, check_claim
from lfl.advice.wording import worded
from lfl.claims.scope import AlreadyReported, Scope
from lfl.claims.syntax import Node, SourceError
from lfl.evaluator.checker import EVALUATION, ClaimEvaluator, Outcome
from lfl.evaluator.facts import Question
from lfl.evaluator.findings import Note, note
from lfl.grading import feedback
from lfl.grading.answers import Answers, Missing, Reading, Unreadable
from lfl.grading.grades import ExerciseGrade, Feedback, Status
from lfl.grading.sheet import Ask, Exercise
from lfl.grading.trees import free_names, walk
from lfl.grading.vetting import foreign_symbol, loaded_parts, why_no_value
from lfl.kernel.limits import OutOfTime, Unsettled, time_limit
from lfl.kernel.typed.terms import Term, subterms
from lfl.kernel.typed.types import LANGUAGE
from lfl.properties.prover import Prover
from lfl.runner.settling import Settler
from lfl.runner.tasks import room_to_recurse


class Scheme(NamedTuple):
    """How to mark one exercise. `open_parts` are constants with no known value, which an explanation might bound."""

    exercise: Exercise
    asked: frozenset[str]
    established: tuple[Term, ...]
    open_parts: tuple[Term, ...]
    feedback: Feedback
    seconds: float
    pictures: bool = False

    @property
    def longest(self) -> float:
        """The seconds that reading the answers and checking every line may take."""
        exercise = self.exercise
        return self.seconds * (1 + len(exercise.asks) + len(exercise.requirements) + len(exercise.claims))


class Task(NamedTuple):
    """A `Scheme` and a `Submission`, pickled, so that a worker can tell that it has read them before."""

    scheme: bytes
    submission: bytes
    part: int | None = None  # the place of the only claim to check; the others then count as right


class _Mark(NamedTuple):
    status: Status
    lines: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()


_scheme = lru_cache(maxsize=200)(pickle.loads)


@cache
def _settler(searching: bool) -> Settler:
    """Kept, so that the sheet's automata are built once."""
    return Settler(_search_afresh if searching else None, general_proofs=searching)


def _search_afresh(evaluator: ClaimEvaluator, question: Question) -> tuple[Note, ...]:
    """With a prover that remembers nothing, as one student's mark must not depend on another's answer."""
    return Prover()(evaluator, question)


@lru_cache(maxsize=1)  # a submission's exercises come one after another
def _answers(submission: bytes) -> Answers:
    return Answers(pickle.loads(submission))


def mark(task: Task) -> ExerciseGrade:
    with room_to_recurse():
        return _Marker(_scheme(task.scheme), _answers(task.submission), task.part).grade()


def uniform(exercise: Exercise, status: Status, text: str) -> ExerciseGrade:
    return ExerciseGrade(exercise.name, exercise.points, (status,) * max(1, len(exercise.claims)), text)


class _Marker:
    def __init__(self, scheme: Scheme, answers: Answers, part: int | None) -> None:
        self.scheme, self.exercise, self.part = scheme, scheme.exercise, part
        self.reading = Reading(answers, scheme.exercise, scheme.asked)
        self.answers = answers
        self.terms: dict[str, Term] = {}
        self.failures: dict[str, _Mark] = {}

    def grade(self) -> ExerciseGrade:
        exercise = self.exercise
        for ask in exercise.asks:
            self._read(ask)
        gates = [self._requirement(node, number) for number, node in enumerate(exercise.requirements, 1)]
        # No claim would notice a fault in an answer that none of them uses.
        used = free_names(*exercise.claims) if exercise.claims else self.failures
        gates += [failure for name, failure in self.failures.items() if name not in used]
        if [mark.status for mark in self.failures.values()] == ["missing"] * len(exercise.asks):
            gates += self.failures.values()  # or a claim that uses no answer would give points for nothing
        closed = [gate for gate in gates if gate.status not in ("right", "undecided")]
        if closed:
            closed = [mark for mark in self.failures.values() if mark.status == "unreadable"] or closed
        marks = closed[:1] * max(1, len(exercise.claims)) or self._claims()
        if any(gate.status == "undecided" for gate in gates):
            marks = [mark._replace(status="undecided") if mark.status == "right" else mark for mark in marks]
        told = [*self.failures.values(), *gates, *marks]
        lines = dict.fromkeys([*(line for mark in told for line in mark.lines), *self._remarks()])
        graded = ExerciseGrade(exercise.name, exercise.points, tuple(mark.status for mark in marks), "\n".join(lines))
        if not self.scheme.pictures or graded.status == "right":
            return graded
        drawn = tuple(
            (name, term)
            for name, term in self.terms.items()
            if term.type.plain == LANGUAGE or term.type.name == "transducer"
        )
        notes = tuple(each for mark in (*gates, *marks) for each in mark.notes)
        written = tuple(text for ask in exercise.asks for text in self.answers.as_written(ask.name))
        return graded._replace(notes=notes, drawn=drawn, written=written)

    def _read(self, ask: Ask) -> None:
        try:
            if ask.kind == "Proof":
                self.answers.find(ask.name, self.scheme.asked)
                return
            with time_limit(self.scheme.seconds):
                answer, alphabet = self.reading.answer(ask), self.exercise.scope.alphabet
                if why := why_no_value(answer, alphabet):
                    raise Unreadable(f"{ask.name} has no value: {why}")
                self.terms[ask.name] = answer
                foreign = alphabet and foreign_symbol(_settler(searching=False), answer, alphabet)
        except Missing as absence:
            self.failures[ask.name] = _Mark("missing", (str(absence),))
        except Unreadable as mistake:
            self.failures[ask.name] = _Mark("unreadable", (str(mistake),))
        except (Unsettled, RecursionError) as obstacle:
            self.failures[ask.name] = _Mark("undecided", (f"{ask.name} could not be read: {obstacle}",))
        else:
            inside = self._check(ask.membership) if ask.membership else _Mark("right")
            if foreign:
                self.failures[ask.name] = _Mark(
                    "wrong", (f'{ask.name} uses "{foreign}", which is not in the alphabet',)
                )
            elif inside.status != "right":
                verb = "is not" if inside.status == "wrong" else "could not be shown to be"
                details = inside.lines if self.scheme.feedback == "full" else ()
                self.failures[ask.name] = _Mark(inside.status, (f"{ask.name} {verb} in {ask.domain_text}", *details))

    def _remarks(self) -> list[str]:
        loaded = (each for term in self.terms.values() for each in loaded_parts(term))
        return [f"note: {remark}" for each in loaded for remark in each.data.remarks]

    def _requirement(self, node: Node, number: int) -> _Mark:
        name = f"requirement {number}" if len(self.exercise.requirements) > 1 else "the requirement"
        return self._reported(self._check(node), name, "is not met, so the exercise scores 0")

    def _claims(self) -> list[_Mark]:
        claims = self.exercise.claims
        if not claims:
            return [*self.failures.values()][:1] or [
                _Mark("undecided", ("readable; this sheet has no claims to check",))
            ]
        names = [f"part {number}" if len(claims) > 1 else "the answer" for number in range(1, len(claims) + 1)]
        names = [
            f"the part `{node.value.value}`" if node.value else name for node, name in zip(claims, names, strict=True)
        ]
        return [
            self._reported(self._check(node), name, "is wrong") if self.part in (None, place) else _Mark("right")
            for place, (node, name) in enumerate(zip(claims, names, strict=True))
        ]

    def _reported(self, mark: _Mark, name: str, fails: str) -> _Mark:
        if mark.status not in ("wrong", "undecided") or any(mark is each for each in self.failures.values()):
            return mark
        if self.scheme.feedback == "none":
            return _Mark(mark.status)
        heading = f"{name} {fails if mark.status == 'wrong' else 'could not be decided, and is left to a person'}"
        return mark._replace(lines=(": ".join([heading, *mark.lines[:1]]), *mark.lines[1:]))

    def _check(self, node: Node) -> _Mark:
        names = free_names(node)
        if failed := [self.failures[name] for name in names if name in self.failures]:
            return min(failed, key=lambda mark: mark.status != "unreadable")
        proofs = [ask for ask in self.exercise.asks if ask.kind == "Proof" and ask.name in names]
        try:
            with time_limit(self.scheme.seconds):
                claim = self._claim(node, proofs)
                if unproved := self._unproved_citation(claim):
                    return _Mark("undecided", (f"the sheet's claim {unproved} was not proved",))
                # A student's proof is checked as `verify` would: lfl must not fill its gaps.
                settler = _settler(searching=not proofs)
                outcome = settler.settle(claim.formula, claim.proof, claim.scope.alphabet, self.scheme.established)
                if outcome.verdict == "refuted":
                    claim, outcome = _failing_part(claim, outcome)
                if outcome.verdict != "proved":
                    outcome = settler.explained(outcome)
        except Unreadable as mistake:
            return _Mark("unreadable", (str(mistake),))
        except (SourceError, AlreadyReported) as mistake:
            why = worded(mistake) if isinstance(mistake, SourceError) else mistake
            return _Mark("unreadable", (f"the answer does not fit the question: {why}",))
        except OutOfTime:
            return _Mark("undecided", ("the time ran out",))
        except (Unsettled, RecursionError):
            return _Mark("undecided")
        if proofs and outcome.proof is EVALUATION:
            outcome = Outcome("rejected", (note("rejection", "the claim does not follow from the lemmas"),))
        if outcome.verdict == "proved":
            return _Mark("right")
        if claim.proof is not None and not proofs and self.scheme.feedback != "full":
            outcome = outcome._replace(notes=())  # they would be about the teacher's proof
        return self._explained("undecided" if outcome.verdict == "unknown" else "wrong", outcome.notes, claim)

    def _unproved_citation(self, claim: Claim) -> str | None:
        """The evaluator would reject the proof, though the student is not at fault."""
        established = {each.key for each in self.scheme.established}
        cited = (each for each in subterms(claim.proof) if each.op == "cite") if claim.proof is not None else ()
        return next((each.data for each in cited if each.args[0].key not in established), None)

    def _claim(self, node: Node, proofs: list[Ask]) -> Claim:
        scope = self.exercise.scope
        for name, term in self.terms.items():
            scope = scope.define(name, term)
        for ask in proofs:
            formula = check_claim(node._replace(children=(_proved_by(node, ask.name),)), scope).formula
            scope = scope.define(ask.name, self.reading.answer(ask, formula))
        return check_claim(node, scope)

    def _explained(self, status: Status, notes: tuple[Note, ...], claim: Claim) -> _Mark:
        answers = {ask.name: claim.scope[ask.name] for ask in self.exercise.asks if ask.name in claim.scope}
        notes = tuple(each for each in notes if each.kind != "remark")
        if self.scheme.feedback == "full":
            return _Mark(status, feedback.lines(notes, claim.scope), notes)
        parts = {each.key for each in subterms(claim.formula)}
        if self.scheme.feedback != "counterexample" or any(each.key in parts for each in self.scheme.open_parts):
            return _Mark(status)
        public = Scope(claim.scope.alphabet)
        for name in [
            *sorted(self.exercise.classes),
            *(name for name, term in answers.items() if term.args or term.type.is_set),
        ]:
            public = public.define(name, claim.scope[name])
        teller = feedback.Teller(claim.formula, answers.values(), public, about_proof=claim.proof is not None)
        shown = teller.why_undecided(notes) if status == "undecided" else teller.why_wrong(notes)
        return _Mark(status, feedback.lines(shown, public), shown)


def _failing_part(claim: Claim, outcome: Outcome) -> tuple[Claim, Outcome]:
    """The first false conjunct, as what may be said depends on the kind of formula."""
    for part in claim.formula.args if claim.formula.op == "and" else ():
        found = _settler(searching=True).settle(part, None, claim.scope.alphabet)
        if found.verdict == "refuted":
            return _failing_part(claim._replace(formula=part), found)
    return claim, outcome


def _proved_by(node: Node, name: str) -> Node:
    """The formula that an asked proof follows: the claim's, or that of a lemma in its `steps`."""
    lemmas = (use for use in walk(node) if use.node.kind == "by" and use.node.children[1].value == name)
    return next((use.node for use in lemmas), node).children[0]
