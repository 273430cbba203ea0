"""Turning what the evaluator finds about a fixed class into steps of the logic.

The evaluator is only asked which way a formula goes, and what the lemmas are about. Everything here works on closed
formulas of the claim language, and gives the place of a step whose formula is their meaning.
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, islice, product
from typing import NamedTuple

from lfl.claims import library
from lfl.claims.meaning.formulas import meaning, statement
from lfl.claims.meaning.numbers import finite_part
from lfl.claims.meaning.types import is_number
from lfl.evaluator import procedures
from lfl.evaluator.checker import EVALUATION, ClaimEvaluator
from lfl.evaluator.core.comparisons import is_measure, measured
from lfl.evaluator.core.listing import assignments
from lfl.evaluator.evaluator import NO_VARIABLES
from lfl.evaluator.facts import Question
from lfl.evaluator.findings import Rejected
from lfl.evaluator.lemmas import subjects
from lfl.evaluator.theorems import Argument, Use, reduced
from lfl.evaluator.values import literal
from lfl.kernel import hol
from lfl.kernel.hol.casts import cast
from lfl.kernel.hol.evaluation import Certificates
from lfl.kernel.hol.rules import Unmet, rewritten
from lfl.kernel.hol.values import merge_alphabets
from lfl.kernel.limits import OutOfTime, TooLarge, Unsettled, check_deadline, seconds_left, time_limit
from lfl.kernel.typed.terms import Term, apply, make, substitute, subterms, with_args
from lfl.kernel.typed.types import (
    ANY,
    AUTOMATON,
    BOOL,
    FEATURES,
    LANGUAGE,
    MINIMALIST,
    MULTIPLE,
    REWRITING,
    STRING,
    Type,
    as_compared,
    join,
)
from lfl.logic import builtins
from lfl.logic.terms import universals
from lfl.tactics.derivation import Derivation
from lfl.tactics.equalities import computed, respelt, solved
from lfl.tactics.theorem_instances import theorem_instance

# Gets the confirmation, the question, and for a rule the values of its hints. It proves facts about the question
# with `prove`, `use` and `know`, or raises `Unsettled`.
Justification = Callable[..., None]

_CONNECTIVES = ("not", "and", "or", "implies", "iff")
_COMPARISONS = ("<", "<=", "==", ">=", ">", "approx")
_LITERALS = ("number", "inf", "neg", "bool", "string", "tuple", "set", "list", "pause")
# These test many strings for membership, which a grammar does faster than word powers.
_ASKING = ("iil", "lattice_learner", "feature_grammar", "lattice_language", "concepts", "size")
_MOST_CASES = 300
_SECONDS_TO_DECIDE = 0.4
_FEW_LEMMAS, _SECONDS_PER_LEMMA = 12, 0.02
_TELLING = re.compile("certificate|cvc5|weighted objects")
_FAILURES = (Unsettled, Rejected, hol.IllTyped, Unmet)


class Unconfirmed(Unsettled):
    """Each way to prove a formula failed. The message is for users, and `attempts` for whoever adds a way."""

    def __init__(self, failures: Sequence[Exception]) -> None:
        self.causes: list[Exception] = [e for each in failures for e in getattr(each, "causes", [each])]
        telling = (each for each in self.causes if isinstance(each, TooLarge) or _TELLING.search(str(each)))
        super().__init__(str(next(telling, "no step that lfl tried gives the claim")))

    @property
    def attempts(self) -> str:
        return "; ".join(dict.fromkeys(str(each) or type(each).__name__ for each in self.causes))


class Justifications(NamedTuple):
    of_rule: Callable[[str], Justification | None]
    of_notion: Callable[[str], Sequence[Justification]]  # where the evaluator uses a theorem with no rule named


def negation(formula: Term) -> Term:
    return formula.args[0] if formula.op == "not" else make("not", formula)


def _has_powers(term: Term) -> bool:
    return any(each.op == "powers" and not each.free for each in subterms(term))


def has_stand_in(term: Term) -> bool:
    """Whether it is a language that the evaluator may know an automaton or a grammar for, where the kernel has none."""
    return not term.free and (term.op == "powers" or term.type in (MULTIPLE, MINIMALIST, FEATURES, REWRITING))


class Confirmation:
    """`ev` is the evaluator, which is given each lemma once that is confirmed."""

    def __init__(self, ev: ClaimEvaluator, justifications: Justifications, certificates: Certificates) -> None:
        self.ev, self.steps = ev, Derivation(certificates)
        self._justifications = justifications
        self._places: dict[hol.Term, int] = {}
        self._known: dict[Term, int] = {}
        self._open: set[Term] = set()

    # What a justification uses

    def prove(self, formula: Term) -> int:
        """Raises `Unsettled` if the formula was not proved. Afterwards it is known."""
        goal = meaning(formula)
        if goal in self._places:
            return self._places[goal]
        if formula in self._open:
            raise Unsettled("the proof of a formula needs the formula itself")
        self._open.add(formula)
        failures = []
        try:
            for way in self._ways(formula):
                try:
                    return self.know(formula, way(formula))
                except OutOfTime:
                    raise
                except _FAILURES as error:
                    failures.append(error)
        finally:
            self._open.remove(formula)
        raise Unconfirmed(failures)

    def use(self, theorem: str, *values: Term, denying: int | None = None, at_once: bool = False) -> int:
        """Prove the premises of `forall x in D, ...: P and Q implies R` at these values, and know R.

        With `denying`, the place of a premise, prove `not R` and the other premises, and know that this one fails.
        With `at_once`, a premise that is a `forall` is decided, even if its cases could be listed.
        """
        formula, general = theorem_instance(theorem, [each.type for each in values]), statement(theorem)
        if formula is None or general is None or len(universals(formula)) != len(values):
            raise Unsettled(f"the library has no theorem {theorem} with such variables")
        typing: dict[hol.Type, hol.Type] = {}
        for pair in zip(_leading_types(general), _leading_types(meaning(formula)), strict=False):
            hol.matches(*pair, typing)
        place = self.steps.theorem(theorem, tuple(typing.items()))
        for value in values:
            domain, (bound, body) = formula.args[0], formula.args[1].args
            place = self.steps.step("instantiate", self.value(value, bound.type), place)
            place = self._detached(place, lambda: self.prove(make("in", value, domain)))  # noqa: B023
            formula = substitute(body, {bound: value}, reduced)
        if formula.op == "implies":
            premise, formula = formula.args
            premises = list(premise.args if premise.op == "and" else [premise])
            for each in (each for each in premises if at_once and each.op == "forall"):
                self.know(each, self._by_decision(each))
            if denying is not None:
                premises[denying], formula = negation(formula), negation(premises[denying])
                return self.know(formula, self._contraposed(place, premises, denying))
            parts = _parts(self.steps.formula(place).args[0], len(premises))
            facts = [self._matched(each, part) for each, part in zip(premises, parts, strict=True)]
            place = self._detached(place, lambda: computed(self.steps, self.steps.formula(place).args[0], facts))
        return self._with_parts(formula, self.know(formula, place))

    def know(self, formula: Term, place: int) -> int:
        """Record a step whose formula is the meaning of this one, or another spelling of that."""
        place = respelt(self.steps, place, meaning(formula))
        self._places[self.steps.formula(place)] = self._known[formula] = place
        return place

    def place_of(self, goal: hol.Term) -> int | None:
        return self._places.get(goal)

    def record(self, place: int) -> int:
        """Keep a step for later use, where the claim language has no formula for it."""
        self._places[self.steps.formula(place)] = place
        return place

    def _with_parts(self, formula: Term, place: int) -> int:
        for part in formula.args if formula.op == "and" else ():
            if meaning(part) not in self._places:
                self._with_parts(part, self.know(part, self.steps.step("solve", meaning(part), place)))
        return place

    def follows(self, goal: hol.Term, *facts: int) -> int:
        """The goal from the facts, by connectives, equality and arithmetic."""
        return solved(self.steps, goal, facts)

    def argue(self, argument: Argument) -> None:
        for each in argument.uses:
            if isinstance(each, Use):
                self.use(each.theorem, *each.values, denying=each.denying, at_once=each.at_once)
            else:
                self.prove(each)

    def value(self, term: Term, kind: Type = ANY) -> hol.Term:
        """The meaning of a value for a variable of this type."""
        wanted = join(term.type, kind) or term.type
        value = meaning(term, None, kind if kind == AUTOMATON else as_compared(wanted))
        return finite_part(value) if is_number(term.type) else value

    def holds(self, formula: Term) -> bool | None:
        """What the evaluator takes the formula to be, if it can tell."""
        try:
            with self.ev.mode(inside_rule=True):
                return self.ev.holds(formula)
        except OutOfTime:
            raise
        except Unsettled:
            return None

    # Proofs as they are written

    def follow(self, formula: Term, proof: Term) -> int:
        """`formula by proof`, which the evaluator has accepted."""
        lemmas, failure = proof.args if proof.op == "steps" else (), None
        if len(lemmas) > _FEW_LEMMAS:  # they are often the cases of a finite domain, which the kernel can just compute
            with suppress(*_FAILURES):
                return self.know(formula, _briefly(self._by_evaluation, _SECONDS_PER_LEMMA * len(lemmas), formula))
        for lemma in lemmas:
            try:
                self._follow_lemma(lemma)
            except OutOfTime:
                raise
            except _FAILURES as error:  # the kernel may do without it
                failure = failure or error
            self.ev.admit_step(lemma)
        if proof.op == "rule" and (justify := self._justifications.of_rule(proof.data)):
            about = {op for form in builtins.rules()[proof.data] for op in form.about}
            with self.ev.mode(inside_rule=True):
                hints = self.ev.arguments(proof, NO_VARIABLES)[: len(proof.args)]
                for question in self._subjects(formula, about):
                    try:
                        justify(self, replace(question, hints=proof.args), *hints)
                    except OutOfTime:
                        raise
                    except _FAILURES as error:
                        failure = failure or error
        try:
            return self.prove(formula)
        except Unsettled as error:
            raise Unconfirmed([failure, error]) if failure else error from None

    def _follow_lemma(self, lemma: Term) -> None:
        if lemma.op == "cite":
            place = self.know(lemma.args[0], self.steps.step("assume", meaning(lemma.args[0])))
        else:
            place = self.follow(*(lemma.args if lemma.op == "by" else (lemma, EVALUATION)))
        self._with_parts(lemma.args[0] if lemma.op in ("cite", "by") else lemma, place)

    def _subjects(self, formula: Term, about: Collection[str]) -> list[Question]:
        """A measure of a listed set keeps its spelling, as comparing two long lists may be slow."""
        written, found = _measures(formula), list(subjects(self.ev, formula, NO_VARIABLES, about, as_written=True))
        is_listed = len(written) == len(found) == 1 and found[0].args and isinstance(found[0].args[0], frozenset)
        return [replace(found[0], term=written[0])] if is_listed and self._is_same(written[0], found[0].term) else found

    # The ways to prove a formula

    def _ways(self, formula: Term) -> Iterator[Callable[[Term], int]]:
        atom = formula.args[0] if formula.op == "not" else formula
        if self._about(atom):
            yield self._from_known
        if atom.op in ("forall", "exists") and self._has_known_measure(atom):
            yield self.by_cases  # as computing a measure may take far longer than its lemmas did
        if atom.op in _COMPARISONS and any(self._justifications.of_notion(f"large {e.op}") for e in _measures(atom)):
            yield partial(self._by_notions, prefix="large ")
        if self._as_written(atom):
            yield self._by_written
        if any(each.op in _ASKING and _has_powers(each.args[0]) for each in subterms(atom)):
            yield partial(_briefly, partial(self._by_written, notion="with powers"), seconds_left() / 2)
        ways = list(self._other_ways(atom))
        ways.insert(len(ways) if self._may_be_slow(atom) else 0, self._by_evaluation)
        yield from ways

    def _may_be_slow(self, atom: Term) -> bool:
        """Whether it has a notion that is "large", apart from the measures that it compares."""
        own = _measures(atom) if atom.op in _COMPARISONS else []
        notions = (each for each in subterms(atom) if each.args and each.args[0].type.is_class and each not in own)
        return any(not each.free and self._justifications.of_notion(f"large {each.op}") for each in notions)

    def _other_ways(self, atom: Term) -> Iterator[Callable[[Term], int]]:
        if atom.op in _CONNECTIVES:
            yield self.by_parts
            return
        if atom.op == "proper_subset" or (atom.op == "==" and atom.args[0].type.is_set and self._has_inclusion(atom)):
            yield self.by_inclusions
        if _defined_by_measures(atom):
            yield self._by_definitions
        yield self._by_notions
        if _measures(atom) and not self._about(atom):
            yield self._from_known  # the range of the measure may be enough
        if self._valued_parts(atom):
            yield self._by_values
        is_quantified = atom.op in ("forall", "exists")
        if is_quantified and any(self._justifications.of_notion(each.op) for each in subterms(atom.args[1])):
            yield self.by_cases
        if atom.op == "forall" and any(each.type.name == "learner" for each in subterms(atom)):
            yield partial(self._by_notions, prefix="learners ")
        if atom.op in ("==", "subset") and atom.args[0].type.plain == LANGUAGE:
            yield self._by_element
        with_stand_ins = partial(self._by_written, notion="with powers")
        if _has_powers(atom) and atom.op in ("==", "subset") and atom.args[0].type.is_set:
            # Deciding may take very long beside a large grammar, where a grammar for the powers settles it at once.
            yield partial(_briefly, self._by_decision, _SECONDS_TO_DECIDE)
            yield partial(_briefly, with_stand_ins, seconds_left() / 2)
            yield from [self.by_inclusions] * (atom.op == "==")
        yield self._by_decision
        yield from [with_stand_ins] * any(map(has_stand_in, subterms(atom)))
        if is_quantified:
            yield self.by_cases
        if atom.op == "==" and atom.args[0].type.is_set:
            yield self.by_inclusions

    def _has_known_measure(self, formula: Term) -> bool:
        ops = {each.op for each in subterms(formula) if is_measure(each)}
        return bool(ops) and any(part.op in ops for each in self._known for part in _measures(each))

    def _as_written(self, atom: Term) -> Sequence[Justification]:
        is_defined = atom.op == "apply" and atom.args[0].op == "definition"
        return self._justifications.of_notion(f"written {atom.args[0].data[0] if is_defined else atom.op}")

    def _by_written(self, formula: Term, notion: str = "") -> int:
        atom, failure = formula.args[0] if formula.op == "not" else formula, None
        for justify in self._justifications.of_notion(notion) or self._as_written(atom):
            try:
                with self.ev.mode(inside_rule=True):
                    justify(self, Question(atom.op, (), atom, expected=formula is atom))
                if (place := self.place_of(meaning(formula))) is not None:
                    return place
            except OutOfTime:
                raise
            except _FAILURES as error:
                failure = failure or error
        raise failure or Unsettled("none")

    def _by_evaluation(self, formula: Term) -> int:
        return computed(self.steps, meaning(formula))

    def _by_decision(self, formula: Term) -> int:
        goal = meaning(formula)
        return computed(self.steps, goal, self._exact_facts(), "decide")

    def _exact_facts(self) -> list[int]:
        """The known truth values, and the known values of measures and other functions."""
        return [
            place
            for fact, place in self._places.items()
            if fact.op != "==" or (fact.args[0].op == "apply" and fact.args[1].op != "apply")
        ]

    def _valued_parts(self, atom: Term) -> list[Term]:
        """The largest closed parts whose values may take a theorem, unless the formula is just about such a value."""
        found: list[Term] = []
        pending = [] if _is_value_of(atom) else list(atom.args)
        pending += atom.args[0].args if _is_value_of(atom) else ()
        while pending:
            part = pending.pop()
            is_notion = is_measure(part) or self._justifications.of_notion(part.op)
            if is_notion and not part.free and not part.type.is_class:
                found.append(part)
            elif part.op != "definition":
                pending += part.args
        return list(dict.fromkeys(found))

    def _by_values(self, formula: Term) -> int:
        """The formula, once each part that takes a theorem is shown to have the value that the evaluator gives it."""
        facts = []
        for part in self._valued_parts(formula.args[0] if formula.op == "not" else formula):
            with self.ev.mode(inside_rule=True):
                value = self.ev.value(part)
            equation = make("==", part, literal(value, part.type))
            facts.append(self.prove(equation if part.type != BOOL else part if value else negation(part)))
        return computed(self.steps, meaning(formula), facts, "decide")

    def by_parts(self, formula: Term) -> int:
        """A part that the evaluator cannot tell is left out, as the others may settle the whole."""
        whole, facts, failure = formula.args[0] if formula.op == "not" else formula, [], None
        for part in whole.args:
            try:
                if (truth := self.holds(part)) is not None:
                    facts.append(self.prove(part if truth else negation(part)))
                    if whole.op == ("or" if truth else "and"):
                        break
            except OutOfTime:
                raise
            except _FAILURES as error:
                failure = failure or error
        try:
            return computed(self.steps, meaning(formula), facts)
        except Unsettled as error:
            raise failure or error from None

    def _by_definitions(self, formula: Term) -> int:
        """Such as `finite(C)` or `break_point(C) == 3`, from what it says of a measure."""
        use = _defined_by_measures(formula.args[0] if formula.op == "not" else formula)[0]
        _, *parameters, packed = use.args[0].args[0].args
        body = substitute(packed.args[-1], dict(zip(parameters, use.args[1:], strict=True)), reduced)

        def written_out(term: Term) -> Term:
            return (
                body
                if term is use
                else term
                if term.op == "definition"
                else with_args(term, [*map(written_out, term.args)])
            )

        definition = self.steps.step("unfold", meaning(use))
        goal = rewritten(meaning(formula), [self.steps.formula(definition)])
        return self.steps.step("replace", meaning(formula), self._matched(written_out(formula), goal), definition)

    def _by_element(self, formula: Term) -> int:
        """That one language is not another, or not within it, by a short string that is in just one of them."""
        atom = formula.args[0] if formula.op == "not" else formula
        symbols = merge_alphabets(self.ev.alphabet or (), *(each.alphabet or () for each in subterms(atom)))
        words = chain.from_iterable(product(symbols, repeat=length) for length in range(12))
        with self.ev.mode(inside_rule=True):
            languages = [] if formula is atom else [self.ev.as_set(self.ev.value(each)) for each in atom.args]
            for word in islice(words, _MOST_CASES if languages else 0):
                first, second = (bool(self.ev.contains(each, word)) for each in languages)
                if first != second and (first or atom.op == "=="):
                    sides = atom.args if first else atom.args[::-1]
                    self.use("_outside", *sides, literal(word, STRING))
                    self.use("_unequal_sets", *sides)
                    return self._places.get(meaning(formula)) or self._from_known(formula)
        raise Unsettled("no short string tells the languages apart")

    def _has_inclusion(self, equation: Term) -> bool:
        return bool(self._about(make("subset", *equation.args)))

    def by_inclusions(self, formula: Term) -> int:
        """An equation of sets, or a proper inclusion, from the inclusions both ways."""
        atom = formula.args[0] if formula.op == "not" else formula
        left, right = atom.args
        up, down = make("subset", left, right), make("subset", right, left)
        if atom.op == "proper_subset":
            both = make("and", up, negation(down))
            fact = self.prove(both if formula is atom else negation(both))
            return self.steps.step("solve", meaning(formula), *self._unfolded(meaning(atom), fact))
        if formula is atom:
            return self.use("_equal_sets", left, right)
        self.use("_unequal_sets", *((left, right) if self.holds(up) is False else (right, left)))
        return self._places.get(meaning(formula)) or self._from_known(formula)

    def _unfolded(self, use: hol.Term, fact: int) -> tuple[int, int]:
        """The definition of a formula, and a fact about its body, spelt as the definition spells it."""
        definition = self.steps.step("unfold", use)
        body = self.steps.formula(definition).args[1]
        return definition, respelt(
            self.steps, fact, hol.make("not", body) if self.steps.formula(fact).op == "not" else body
        )

    def _about(self, atom: Term) -> list[Term]:
        """The known formulas about its measures or those compared with them, or the known decisions of its kind."""
        ops = {each.op for each in _measures(atom)}
        if ops:
            compared = [{part.op for part in _measures(each)} for each in self._known]
            ops = ops.union(*(each for each in compared if not ops.isdisjoint(each)))
            return [each for each, own in zip(self._known, compared, strict=True) if not ops.isdisjoint(own)]
        alike = (each for each in self._known if (each.args[0] if each.op == "not" else each).op == atom.op != "not")
        return [each for each in alike if not _measures(each)]

    def _from_known(self, formula: Term) -> int:
        atom, goal = formula.args[0] if formula.op == "not" else formula, meaning(formula)
        known = self._about(atom)
        if not _measures(atom):
            for fact in known:
                other = fact.args[0] if fact.op == "not" else fact
                if (fact is other) == (formula is atom) and self._is_same(other, atom):
                    return respelt(self.steps, self._known[fact], goal)
            raise Unsettled("no lemma states this")
        facts = [self._known[each] for each in known]
        measures = list(dict.fromkeys(part for each in (atom, *known) for part in _measures(each)))
        for place, measure in enumerate(measures):
            facts += self._range_of(measure)
            for other in (each for each in measures[:place] if self._is_same(each, measure)):
                facts.append(self.equal(meaning(measure), meaning(other)))
        return self.follows(goal, *facts)

    def equal(self, left: hol.Term, right: hol.Term) -> int:
        same = self.steps.step("solve", hol.make("==", right, right))
        return respelt(self.steps, same, hol.make("==", left, right))

    def _is_same(self, left: Term, right: Term) -> bool:
        if left.op != right.op or len(left.args) != len(right.args):
            return False
        if left.key is right.key or left.op in ("forall", "exists", *_CONNECTIVES):
            return left.key is right.key
        with suppress(Unsettled):
            return bool(measured(self.ev, left, NO_VARIABLES) == measured(self.ev, right, NO_VARIABLES))
        return False

    def _range_of(self, measure: Term) -> list[int]:
        """That a measure is a whole number or inf, which the library's `_NAME_range` states."""
        name = f"_{measure.op}_range"
        return [self.use(name, *measure.args)] if library.theorem(name) else []

    def _by_notions(self, formula: Term, prefix: str = "") -> int:
        atom, failure = formula.args[0] if formula.op == "not" else formula, None
        ops = [each.op for each in _measures(atom)] or [atom.op]
        with self.ev.mode(inside_rule=True):
            if _is_value_of(atom) and not is_measure(valued := atom.args[0]):
                for justify in self._justifications.of_notion(valued.op):
                    with suppress(*_FAILURES):
                        justify(self, Question(valued.op, (), valued))
                        return computed(self.steps, meaning(formula), self._exact_facts(), "decide")
            for op in dict.fromkeys(ops):
                for justify in self._justifications.of_notion(prefix + op):
                    try:
                        for question in self._subjects(formula, [op]):
                            justify(self, question)
                        return self._places.get(meaning(formula)) or self._from_known(formula)
                    except OutOfTime:
                        raise
                    except _FAILURES as error:
                        failure = failure or error
        raise failure or Unsettled("none")

    def by_cases(self, formula: Term) -> int:
        """A witness for a quantifier that needs one, and otherwise each element of a finite domain."""
        atom = formula.args[0] if formula.op == "not" else formula
        domain, body = atom.args
        cases = assignments(self.ev, [(body.args[0], domain)], NO_VARIABLES)
        is_listed = cases is not None and cases.most <= _MOST_CASES
        values = [self.ev.close(body.args[0], each) for each in cases] if cases and is_listed else []
        if (atom.op == "exists") == (formula is atom):
            wanted = [each for each in values if self.holds(apply(body, each)) == (formula is atom)]
            if not wanted:
                with self.ev.mode(inside_rule=True):
                    wanted = list(procedures.settle(self.ev, Question(atom.op, (atom.key,), atom)).witness)
                return self.witnessed(formula, wanted)
            return self.witnessed(formula, wanted[:1])
        if not is_listed:
            raise Unsettled("the domain is not a short list")
        return self.exhausted(formula, values)

    def witnessed(self, formula: Term, values: Sequence[Term]) -> int:
        """An `exists`, or the denial of a `forall`, from values for its first variables."""
        if not values:
            raise Unsettled("there is no witness")
        atom, goal = formula.args[0] if formula.op == "not" else formula, meaning(formula)
        domain, body = atom.args
        rest = apply(body, values[0]) if formula is atom else negation(apply(body, values[0]))
        if len(values) > 1:
            self.know(rest, self.witnessed(rest, values[1:]))
        value = self.value(values[0], body.args[0].type)
        instance = self.steps.instance(goal.args[0], cast(value, goal.args[0].args[0].type.args[0]))
        guard, claim = self.steps.formula(instance).args[1].args
        facts = [self._matched(make("in", values[0], domain), guard), self._matched(rest, hol.make("not", claim))]
        return self.steps.step("solve", goal, instance, *facts)

    def exhausted(self, formula: Term, values: Sequence[Term]) -> int:
        """A `forall`, or the denial of an `exists`, from a list that has every element of its domain."""
        atom, goal = formula.args[0] if formula.op == "not" else formula, meaning(formula)
        body, (x,), opened = atom.args[1], *hol.opened(goal.args[0])
        (guard, claim), terms = opened.args, [self.value(each, atom.args[1].args[0].type) for each in values]
        covered = computed(self.steps, hol.for_all(x, hol.make("implies", guard, hol.is_among(x, terms))), (), "decide")
        facts = [self.steps.step("instantiate", x, covered)]
        for value, term in zip(values, terms, strict=True):
            case = apply(body, value) if formula is atom else negation(apply(body, value))
            proved, equation = self._matched(case, hol.replaced(claim, {x: term})), hol.make("==", x, term)
            at_x = self.steps.step("replace", claim, proved, self.steps.step("assume", equation))
            facts.append(self.steps.step("discharge", equation, at_x))
        return self.steps.step("generalise", x, self.steps.step("solve", opened, *facts))

    # Implications

    def _matched(self, formula: Term, goal: hol.Term) -> int:
        """The goal, which is the formula's meaning as an instance of a general statement spells it."""
        try:
            return respelt(self.steps, self.prove(formula), goal)
        except OutOfTime:
            raise
        except _FAILURES as error:
            if goal is meaning(formula):
                raise
            with suppress(Unsettled):
                return computed(self.steps, goal, (), "decide")
            raise error

    def _detached(self, implication: int, prove_premise: Callable[[], int]) -> int:
        premise = self.steps.formula(implication).args[0]
        fact = computed(self.steps, premise) if premise is hol.TRUE else respelt(self.steps, prove_premise(), premise)
        return self.steps.step("detach", premise, implication, fact)

    def _contraposed(self, implication: int, premises: Sequence[Term], denied: int) -> int:
        premise, conclusion = self.steps.formula(implication).args
        parts = list(_parts(premise, len(premises)))
        goal, parts[denied] = hol.make("not", parts[denied]), hol.make("not", conclusion)
        facts = [self._matched(each, part) for each, part in zip(premises, parts, strict=True)]
        return self.steps.step("solve", goal, implication, *facts)


def _briefly(way: Callable[[Term], int], seconds: float, formula: Term) -> int:
    try:
        with time_limit(seconds):
            return way(formula)
    except OutOfTime:
        check_deadline()
        raise Unsettled("one way took too long") from None


def _parts(premise: hol.Term, count: int) -> Sequence[hol.Term]:
    return premise.args if count > 1 else [premise]


def _leading_types(universal: hol.Term) -> Iterator[hol.Type]:
    while universal.op == "forall" and universal.args[0].op == "lambda":
        yield universal.args[0].data[0]
        universal = universal.args[0].args[0].args[-1]


@lru_cache(maxsize=4096)
def _defined_by_measures(formula: Term) -> list[Term]:
    """The uses of definitions that are not recursive and speak of a measure, where `_measures` would look."""
    if formula.op == "apply" and formula.args[0].op == "definition" and not formula.free:
        is_plain = formula.args[0].data[1] is None and len(formula.args[0].args[0].args) == len(formula.args) + 1
        return [formula] if is_plain and any(map(is_measure, subterms(formula.args[0].args[0]))) else []
    is_open = formula.op in _COMPARISONS or (is_number(formula.type) and not is_measure(formula))
    return list({each: None for part in formula.args for each in _defined_by_measures(part)}) if is_open else []


def _is_value_of(formula: Term) -> bool:
    """Whether the formula says that a function has a value which is written out."""
    return (
        formula.op == "=="
        and formula.args[0].op in builtins.names()
        and all(each.op in _LITERALS for each in subterms(formula.args[1]))
    )


@lru_cache(maxsize=4096)
def _measures(formula: Term) -> list[Term]:
    """The measures that a formula compares, as `vc(C)` in `vc(C) + 1 <= 4`."""
    if is_measure(formula):
        return [formula]
    is_open = formula.op in (*_CONNECTIVES, *_COMPARISONS) or (is_number(formula.type) and formula.op != "apply")
    parts = formula.args if is_open else ()
    return list(dict.fromkeys(each for part in parts for each in _measures(part) if not each.free))
