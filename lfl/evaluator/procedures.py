"""Deciding a quantified formula by flattening it and handing it to a decision procedure.

A procedure is a handler of the operation `satisfy(formula, variables)`. It gives values of the formula's free
variables that make it true, as small as it can for `variables` in order; or None, which is a proof that there are
none. Values that it gives are replayed before they settle anything: by `solution`, or by `instance` on the claim.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from lfl.evaluator.core.quantifiers import assignment_note
from lfl.evaluator.core.sets import belongs, bound_value, outside
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Question
from lfl.evaluator.findings import Finding, Note, evidence, finding, note
from lfl.evaluator.flat.alternatives import Alternative, bound_values, filled, one_by_one, ranging
from lfl.evaluator.flat.flattener import Flattener
from lfl.evaluator.flat.functions import constant
from lfl.evaluator.flat.quantifiers import case_of
from lfl.evaluator.flat.shapes import MAX_EXPANDED
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.listings import small_listing
from lfl.kernel.limits import NoValue, OutOfTime, Unsettled, check_deadline
from lfl.kernel.typed.terms import FALSE, TRUE, Term, make, substitute, subterms, variable
from lfl.kernel.typed.types import BOOL, INT, NAT_SET, REAL, STRING
from lfl.logic import formulas as f
from lfl.logic.instances import with_instances
from lfl.logic.simplest import simplest
from lfl.logic.solver import Approximate, Solver, WrongModel, solver_name
from lfl.logic.terms import for_all, for_some, quantified, variables_of

HANDLERS = Handlers()

Values = Mapping[Term, Any]

DECIDED = ("forall", "exists", "in", "subset")
_DEFAULTS: Mapping[Any, Any] = {BOOL: False, INT: 0, REAL: 0, STRING: (), NAT_SET: frozenset()}


def satisfy(ev: Evaluator, formula: Term, variables: Sequence[Term] = ()) -> Values | None:
    """None if nothing makes a flat formula true, or else unchecked values, which prove nothing. See `solution`."""
    if formula is FALSE:
        return None
    found = {} if formula is TRUE else _attempted(ev, formula, tuple(variables))
    if found is NotImplemented:
        raise Unsettled("no decision procedure covers this formula")
    return None if found is None else {**{each: _DEFAULTS[each.type] for each in variables}, **found}


def solution(ev: Evaluator, formula: Term, variables: Sequence[Term] = ()) -> Values | None:
    """Values that make a flat formula true, or None if there are none. Otherwise raises `Unsettled`."""
    found = satisfy(ev, formula, variables)
    if found is not None:
        replay(ev, formula, found)
    return found


def replay(ev: Evaluator, formula: Term, values: Values) -> None:
    """Put the values in. What that does not reduce to true is proved by showing that its negation has no solution."""
    if reads_sets(formula):
        return  # no formula can hold a set as a constant, and these values come from automata with no solver
    rest = f.instantiate(formula, {each: constant(values[each]) for each in formula.free if each in values})
    if satisfy(ev, f.not_(f.exists(variables_of(rest), rest))) is not None:
        raise WrongModel


def reads_sets(formula: Term) -> bool:
    return any(each.op == "var" and each.type == NAT_SET for each in subterms(formula))


def _attempted(ev: Evaluator, formula: Term, variables: tuple[Term, ...]) -> Any:
    """Most procedures prefer free variables, but automata can join a string to another only where it is bound."""
    opened = _witnessed(formula)
    try:
        return ev.attempt("satisfy", opened, variables)
    except Unsettled as error:
        joins = opened is not formula and any(each.op == "concat" for each in subterms(formula))
        if isinstance(error, NoValue | OutOfTime) or not joins:
            raise
    return ev.attempt("satisfy", formula, variables)


def _witnessed(formula: Term) -> Term:
    """An equally satisfiable formula, with free variables for the outer quantifiers that ask for a witness."""
    done: dict[tuple[Term, bool], Term] = {}

    def visit(term: Term, positive: bool) -> Term:
        if (term, positive) not in done:
            result = term
            if term.op in ("and", "or", "not"):
                result = f.rebuild(term, [visit(each, positive != (term.op == "not")) for each in term.args])
            elif term.op == ("exists" if positive else "forall"):
                bound, body = f.block(term)
                result = visit(substitute(body, {each: variable(each.data, each.type) for each in bound}), positive)
            done[term, positive] = result
        return done[term, positive]

    return visit(formula, True)


@HANDLERS.operation("satisfy")
def _by_solver(ev: Evaluator, formula: Term, variables: Sequence[Term]) -> Any:
    if reads_sets(formula) or any(each.type == STRING for each in subterms(formula)):
        return NotImplemented
    solver = Solver(with_instances(formula))
    model = solver.solve()
    ev.rely(solver_name())
    if model is None:
        return None
    model = simplest(solver, model, [each for each in variables if each in formula.free])
    return {each: model[each] for each in variables_of(formula)}


class Settlement(NamedTuple):
    holds: bool
    witness: tuple[Term, ...] = ()  # for the variables in order, if an `exists` holds or a `forall` fails
    notes: tuple[Note, ...] = ()


def as_formula(ev: Evaluator, question: Question) -> Term:
    """An inclusion or a membership as the quantified formula that defines it."""
    if question.op in ("forall", "exists"):
        return question.term
    left, right = map(ev.term_of, question.args)
    if question.op == "subset":
        each = variable("x", left.type.element)
        return for_all([(each, left)], make("in", each, right))
    each = variable("M", left.type)
    return for_some([(each, right)], make("==", each, left))


def instance(ev: Evaluator, formula: Term, witness: Sequence[Term]) -> Finding | Note:
    """The formula under its first quantifiers, at these values; or a note on the value that is not in its domain."""
    env: dict[Term, Any] = {}
    for value in witness:
        domain, (bound, formula) = formula.args[0], formula.args[1].args
        if not belongs(ev, value, {}, ev.value(domain, env)):
            return note("rejection", "{value} is not in {domain}", value=value, domain=ev.close(domain, env))
        env[bound] = bound_value(ev, value, {}, ev.value(domain, env))
    return ev.judge(ev.close(formula, env) if formula.op in ("forall", "exists") else formula, env)


def witnessed(ev: Evaluator, question: Question, witness: Sequence[Term], why: Finding) -> Finding:
    """The answer to a question that this witness gives, in the question's own terms."""
    values = [ev.value(each) for each in witness]
    if question.op == "subset":
        return outside(ev, values[0], question.args[0], question.args[1], why.notes)
    if question.op == "in":
        return finding(True, "member", "{set} is the member {member}", set=question.term.args[0], member=witness[0])
    names = [bound.data for bound, _ in quantified(question.term)[0]]
    shown = assignment_note(question.op == "exists", list(zip(names, values, strict=False)))
    return Finding(question.op == "exists", (shown, *why.notes))


def settle(ev: Evaluator, question: Question) -> Settlement:
    """Answer a question whose op is in `DECIDED`. For use inside a rule."""
    return ev.remembered(("settle", question.key, ev.alphabet), partial(_settle, ev, question))


def _settle(ev: Evaluator, question: Question) -> Settlement:
    """Small domains are tried element by element if need be, as for the n of `Real^n` or `x^n`."""
    formula = as_formula(ev, question)
    try:
        return _settle_split(ev, question, formula, ranging)
    except (NoValue, OutOfTime):
        raise
    except Unsettled:
        closed = (domain for _, domain in quantified(formula)[0] if not domain.free)
        if all(small_listing(ev, ev.value(each), MAX_EXPANDED) is None for each in closed):
            raise
    return _settle_split(ev, question, formula, one_by_one)


def _settle_split(ev: Evaluator, question: Question, formula: Term, split: Any) -> Settlement:
    exists, (binders, body), flattener = formula.op == "exists", quantified(formula), Flattener(ev)
    ranges, domains_defined = flattener.guarded(lambda: bound_values(flattener, binders, split))
    gaps = [(Alternative((), TRUE, TRUE, make("tuple")), domains_defined)]
    failure: Unsettled | None = None
    for each in ranges or ():
        value, defined = case_of(
            flattener, exists, each, lambda elements: flattener.flat(filled(binders, body, elements.args))
        )
        gaps.append((each, defined))
        try:
            found = satisfy(ev, f.all_of([defined, value if exists else f.not_(value)]), each.variables)
        except Approximate as error:
            failure, found = error, {bound: error.candidate[bound] for bound in each.variables}
        except Unsettled as error:
            check_deadline()
            failure, found = error, None
        if found is not None:
            witness = _elements(ev, each, found)
            replayed = instance(ev, formula, witness)
            if isinstance(replayed, Finding) and replayed.holds == exists:
                return Settlement(exists, witness, witnessed(ev, question, witness, replayed).notes)
            failure = failure or WrongModel()
    if failure:
        raise failure
    for each, defined in gaps:
        require_defined(ev, flattener, defined, each.variables)
    return Settlement(not exists, (), (evidence("core.general", claim=question.term, formula=formula),))


def _elements(ev: Evaluator, cases: Alternative, values: Values) -> tuple[Term, ...]:
    written = {each: ev.term_of(values[each], each.type) for each in cases.variables}
    terms = substitute(cases.element, written).args
    return tuple(
        each if each.type.is_set or each.op == "member" else ev.term_of(ev.value(each), each.type) for each in terms
    )


def require_defined(ev: Evaluator, flattener: Flattener, defined: Term, variables: Sequence[Term]) -> None:
    """Raise `NoValue`, with an example, unless the condition holds everywhere."""
    shown = [each for each in variables if each in defined.free]
    found = satisfy(ev, f.not_(defined), shown)
    if found is not None:
        where = [
            f"{each.data} = {found[each]}" for each in shown if each.type in (INT, REAL) and len(str(found[each])) < 30
        ]
        raise NoValue("; ".join(flattener.hazards) + (f", as at {', '.join(where)}" if 0 < len(where) < 5 else ""))


def counterexample(ev: Evaluator, formula: Term) -> tuple[Any, ...] | None:
    """For a rule: None if a closed `forall` holds, and otherwise the least values at which it fails."""
    found = settle(ev, Question("forall", (formula.key,), formula))
    return None if found.holds else tuple(ev.value(each) for each in found.witness)
