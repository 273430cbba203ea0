"""Finding the certificate for a first-order sentence: a counterexample, or advice with which the solver settles it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

from lfl.claims.meaning.formulas import statement
from lfl.kernel.hol import solver
from lfl.kernel.hol.decision import Advice, Plan, advised, has_quantifier, opened_once, skolemised
from lfl.kernel.hol.evaluation import Evaluation
from lfl.kernel.hol.expansions import is_linear_part
from lfl.kernel.hol.first_order import FirstOrder, negated
from lfl.kernel.hol.smtlib import WithQuantifiers
from lfl.kernel.hol.terms import FALSE, TRUE, Term, applied, make, number, replaced, subterms
from lfl.kernel.hol.types import BOOL, REAL, Type
from lfl.kernel.hol.whole_numbers import denominator
from lfl.kernel.limits import OutOfTime, Unsettled, check_deadline, seconds_left, time_limit
from lfl.properties.core.instances import instances_of
from lfl.properties.core.number_facts import advice_on, kind_of
from lfl.properties.core.sequence_facts import may_be_sequence, sequence_advice
from lfl.properties.finders import CERTIFICATES

_LONGEST = 60  # seconds that are shared out, if there is no deadline
_SHARES = (0.02, 0.15, 0.5)
_MOST_INSTANTIATED = 20
_LONG_SCRIPT = 20_000  # characters; automata would not settle a longer formula either

Adviser = Callable[[FirstOrder, Term, Term, Callable[[Term], bool]], Advice]


class _Problem:
    """A formula that is to be refuted, as the solver gets it."""

    def __init__(self, ev: Evaluation, formula: Term, advise: Adviser = advice_on) -> None:
        self.goal = skolemised(formula)
        self.advice = _advice(FirstOrder(ev), self.goal, advise)
        self.formula = advised(ev, self.goal, self.advice)
        self.script = WithQuantifiers().script([self.formula])
        self.is_open = True  # until the solver finds a model
        parts = subterms(self.formula)
        self.is_linear = all(is_linear_part(each) for each in parts if each.op in ("mul", "div"))
        self.is_quantified = any(each.op == "forall" for each in parts)

    def engines(self) -> list[str]:
        if self.is_quantified:
            return ["qsat" if self.is_linear else "nlqsat", "default", "smt", "qe"]
        return ["plain"] if self.is_linear else ["default", "smt"]


def plan(sentence: Term) -> Plan:
    """Raises `Unsettled` if there is none, or if the sentence is better left to automata."""
    if any(each.op == "forall" and each.args[0].type.args[0] not in (BOOL, REAL) for each in subterms(sentence)):
        raise Unsettled("the solver is given no quantifier over strings or sets")
    if any(each.loose and each.type.name == "string" for each in subterms(sentence)):
        raise Unsettled("the solver is given no string that varies")
    ev, seconds = Evaluation(statement, CERTIFICATES, deciding=True), min(seconds_left(), _LONGEST)
    if any(map(may_be_sequence, subterms(sentence))):
        linear = _Problem(ev, negated(sentence), sequence_advice)
        if linear.is_linear and (found := _settled(ev, linear, True, seconds, _SHARES[1:2])):
            return found
    denial = _Problem(ev, negated(sentence))
    shares = _SHARES[:1] if denial.is_quantified else (1,) if denial.is_linear else _SHARES[:2]
    if found := _settled(ev, denial, True, seconds, shares):
        return found
    problems = {True: denial, False: _Problem(ev, sentence)}
    for share in _SHARES:
        for truth, problem in problems.items():
            if found := _settled(ev, problem, truth, seconds, (share,) if not truth or share > _SHARES[0] else ()):
                return found
        if _suits_automata(denial) and len(denial.script) <= _LONG_SCRIPT:
            break
    raise Unsettled("the solver could not settle a quantified formula")


def _suits_automata(problem: _Problem) -> bool:
    """Whole numbers in linear arithmetic, or a use of strings."""
    parts = subterms(problem.goal)
    bound = [opened_once(each)[0] for each in parts if each.op == "forall" and not each.loose]
    is_whole = all(each.type == BOOL or denominator(each) for each in (*problem.goal.free, *bound))
    is_arithmetic = problem.is_linear and not any(each.op == "apply" for each in parts)
    return any(each.type.name == "string" for each in parts) or (problem.is_quantified and is_arithmetic and is_whole)


def _settled(ev: Evaluation, problem: _Problem, truth: bool, seconds: float, shares: tuple[float, ...]) -> Plan | None:
    for share in shares:
        for engine in problem.engines() if problem.is_open else ():
            try:
                with time_limit(seconds * share):
                    model = solver.model_of(problem.script, engine)
            except Unsettled:
                check_deadline()
                continue
            if model is None:
                return Plan(truth, None, problem.advice, engine)
            problem.is_open = False
            return _counterexample(ev, problem, engine, seconds * _SHARES[1]) if truth else None
    return None


def _counterexample(ev: Evaluation, problem: _Problem, engine: str, seconds: float) -> Plan | None:
    for values in _candidates(problem, engine, seconds) if problem.goal.free else ():
        try:
            if ev.result(replaced(problem.goal, values)) is TRUE:
                return Plan(False, values)
        except Unsettled:
            check_deadline()
    return None


def _candidates(problem: _Problem, engine: str, seconds: float) -> Iterator[dict[Term, Term]]:
    """Values from a model. The first model keeps away from where a part has no value, such as division by zero."""
    guards = [guard for each in subterms(problem.goal) if not each.loose and (guard := _has_value(each))]
    for extra in [guards, []] if guards else [[]]:
        translation = WithQuantifiers()
        texts = {x: translation.name(x) for x in problem.goal.free}
        script = translation.script([problem.formula, *extra])
        with suppress(OutOfTime, Unsettled):
            with time_limit(seconds):
                model = solver.model_of(script, engine)
            if model is not None:
                found = {each.name(): model[each] for each in model.decls()}
                names = {x: next((e for e in text.strip(")").split()[-1:]), text) for x, text in texts.items()}
                yield {x: _value(found.get(name), x.type) for x, name in names.items()}


def _has_value(term: Term) -> Term | None:
    if term.op == "div":
        return make("not", make("==", term.args[1], number(0)))
    if term.op in ("sqrt", "ln") or (term.op == "apply" and kind_of(term) == "_pow"):
        return make("<=" if term.op == "sqrt" else "<", number(0), term.args[term.op == "apply"])
    return None


def _value(value: Any, kind: Type) -> Term:
    z3 = solver.backend()
    if kind == BOOL:
        return TRUE if value is not None and z3.is_true(value) else FALSE
    if isinstance(value, z3.AlgebraicNumRef):
        ends = (z3.Z3_get_algebraic_number_lower, z3.Z3_get_algebraic_number_upper)
        low, high = (z3.RatNumRef(end(value.ctx_ref(), value.as_ast(), 3), value.ctx) for end in ends)
        coefficients = make(
            "sequence", *(_value(each, REAL) for each in value.poly()), data=(Type("list", (REAL,)), ())
        )
        return applied("root", [coefficients, _value(low, REAL), _value(high, REAL)], REAL)
    with suppress(ValueError):  # a number that is too long to read
        if isinstance(value, z3.IntNumRef | z3.RatNumRef):
            return number(Fraction(z3.Z3_get_numeral_string(value.ctx_ref(), value.as_ast())))
    return number(0)


def _advice(reduction: FirstOrder, goal: Term, advise: Adviser) -> Mapping[Term, Advice]:
    """The facts about a part stand just inside the innermost quantifier whose variable it has."""
    advice: dict[Term, Advice] = {}
    pending, seen, instantiated = [goal], set[Term](), 0
    while pending:
        if (formula := pending.pop()) in seen or not has_quantifier(formula):
            continue
        seen.add(formula)
        if formula.op != "forall":
            pending += formula.args
            continue
        x, body = opened_once(formula)
        inside = advise(reduction, body, goal, lambda term, x=x: x in term.free)  # type: ignore[misc]
        advice[body] = inside._replace(instances=advice.get(body, Advice()).instances)
        pending.append(body)
        if instantiated < _MOST_INSTANTIATED and (instances := instances_of(formula)):
            advice[formula] = advice.get(formula, Advice())._replace(instances=instances)
            instantiated += 1
    outer = advise(reduction, advised(reduction.ev, goal, advice), goal, lambda _: True)
    advice[goal] = outer._replace(instances=advice.get(goal, Advice()).instances)
    return {formula: each for formula, each in advice.items() if any(each)}
