"""The rules of the logic, and `check`, which decides whether a proof keeps to them.

A proof is a list of steps. Each step derives a sequent, `hypotheses ⊢ formula`, from those of earlier steps. A sequent
says that for all values of its free variables that make the hypotheses true, the formula is true.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from lfl.kernel.hol import evaluation, solver
from lfl.kernel.hol.terms import (
    BOOL,
    FALSE,
    IllTyped,
    Term,
    Typing,
    apply,
    for_all,
    function,
    is_whole,
    make,
    number,
    variable,
    with_types,
)

Library = Callable[[str], Term | None]  # the statement of the theorem of this name


class Sequent(NamedTuple):
    hypotheses: frozenset[Term]
    formula: Term


class Step(NamedTuple):
    """`premises` are the places of earlier steps. Each rule says what it wants of the other fields."""

    rule: str
    premises: tuple[int, ...] = ()
    term: Term = FALSE
    name: str = ""
    typing: Typing = ()


class Theorem(NamedTuple):
    claim: Sequent
    theorems: tuple[str, ...]  # of the library, that the proof uses
    rules: frozenset[str]


class Rejection(NamedTuple):
    step: int
    condition: str  # the name of the condition that fails


class Unmet(Exception):
    """A step fails the condition that the message names."""


def _require(condition: bool, name: str) -> None:
    if not condition:
        raise Unmet(name)


def check(library: Library, claim: Sequent, proof: Sequence[Step]) -> Theorem | Rejection:
    """Raises `Unsettled` only if evaluation or the solver gives no answer, as when the time runs out."""
    derived: list[Sequent] = []
    try:
        for step in proof:
            _require(all(0 <= each < len(derived) for each in step.premises), "earlier premises")
            derived.append(derive(library, step, [derived[each] for each in step.premises]))
        _require(bool(derived) and derived[-1].formula is claim.formula, "ends with the claim")
        _require(derived[-1].hypotheses <= claim.hypotheses, "no other hypotheses")
    except Unmet as unmet:
        return Rejection(len(derived), str(unmet))
    except IllTyped:
        return Rejection(len(derived), "well typed")
    theorems = dict.fromkeys(step.name for step in proof if step.rule == "theorem")
    return Theorem(claim, tuple(theorems), frozenset(step.rule for step in proof))


def derive(library: Library, step: Step, premises: Sequence[Sequent]) -> Sequent:
    """The sequent that one step gives."""
    _require(not step.term.loose, "no loose variable")
    if step.rule == "theorem":
        return theorem(library, step.name, step.typing)
    _require(step.rule in RULES, "known rule")
    rule, count = RULES[step.rule]
    _require(count in (None, len(premises)), "number of premises")
    return rule(step.term, *premises)


def assume(formula: Term) -> Sequent:
    """F ⊢ F"""
    _require(formula.type == BOOL, "a formula")
    return Sequent(frozenset([formula]), formula)


def discharge(hypothesis: Term, premise: Sequent) -> Sequent:
    """From H, F ⊢ G infer H ⊢ F implies G."""
    return Sequent(premise.hypotheses - {hypothesis}, make("implies", hypothesis, premise.formula))


def generalise(free: Term, premise: Sequent) -> Sequent:
    """From H ⊢ F(x) infer H ⊢ forall x: F(x), if the variable x is not free in H."""
    _require(all(free not in each.free for each in premise.hypotheses), "not free in a hypothesis")
    return Sequent(premise.hypotheses, for_all(free, premise.formula))


def instantiate(value: Term, premise: Sequent) -> Sequent:
    """From H ⊢ forall x: F(x) infer H ⊢ F(t). As `exists` is `not forall not`, this also gives a witness."""
    _require(premise.formula.op == "forall", "a universal premise")
    return Sequent(premise.hypotheses, apply(premise.formula.args[0], value))


def choose(_: Term, premise: Sequent) -> Sequent:
    """From H ⊢ not forall x: F(x) infer H ⊢ not F(c), where c is the choice of an x such that not F(x)."""
    denial = premise.formula
    _require(denial.op == "not" and denial.args[0].op == "forall", "a denied universal premise")
    predicate = denial.args[0].args[0]
    (x,) = _new_arguments(predicate)
    fails = function([x], make("not", apply(predicate, x)))
    return Sequent(premise.hypotheses, apply(fails, make("choice", fails)))


def extensionality(equation: Term) -> Sequent:
    """⊢ f == g exactly when f(x) == g(x) for all x. For sets: when they have the same elements."""
    _require(equation.op == "==" and equation.args[0].type.name == "function", "an equation of functions")
    arguments = _new_arguments(*equation.args)
    agree = make("==", *(apply(side, *arguments) for side in equation.args))
    for each in reversed(arguments):
        agree = for_all(each, agree)
    return Sequent(frozenset(), make("==", equation, agree))


def _new_arguments(*functions: Term) -> list[Term]:
    """A variable for each parameter of the functions, which is free in none of them."""
    taken = {each.data[0] for term in functions for each in term.free}
    parameters = functions[0].type.args[:-1]
    names = [name for name in range(len(taken) + len(parameters)) if name not in taken]
    return list(map(variable, names, parameters))


def unfold(use: Term) -> Sequent:
    """⊢ f(a) == the body of f at a, for a defined f. Likewise f(a)(x), as in `x in f(a)`."""
    return Sequent(frozenset(), make("==", use, unfolded(use)))


def unfolded(use: Term) -> Term:
    """A recursive call counts only if its falling argument is a natural number below the present one.

    Any other call gives a value that does not depend on the function. So each definition has exactly one solution, by
    well-founded recursion, and none needs a proof that it terminates.
    """
    _require(use.op == "apply" and use.args[0].op in ("apply", "defined"), "a use of a definition")
    head, *arguments = use.args
    if head.op == "apply":
        return apply(unfolded(head), *arguments)
    body, falling = head.args[0], head.data[1]
    if falling is None:
        return apply(body, *arguments)
    inner = _new_arguments(head, use)
    smaller = inner[falling]
    falls = make("and", is_whole(smaller), make("<=", number(0), smaller), make("<", smaller, arguments[falling]))
    anything = make("choice", function([variable(0, use.type)], FALSE))
    return apply(body, function(inner, make("if", falls, apply(head, *inner), anything)), *arguments)


def evaluate(term: Term) -> Sequent:
    """⊢ t == v, where the closed term t computes to the truth value or the rational number v."""
    return Sequent(frozenset(), make("==", term, evaluation.value_of(term)))


def solve(formula: Term, *premises: Sequent) -> Sequent:
    """From H ⊢ F1, ..., H ⊢ Fn infer H ⊢ G, if that follows by connectives, equality and arithmetic alone."""
    denial = make("not", formula)
    _require(solver.is_contradictory([*(each.formula for each in premises), denial]), "follows from the premises")
    return Sequent(frozenset().union(*(each.hypotheses for each in premises)), formula)


def theorem(library: Library, name: str, typing: Typing) -> Sequent:
    """⊢ a theorem of the library, with any types for its type variables. Induction is one."""
    statement = library(name)
    if statement is None or statement.free or statement.loose or statement.type != BOOL:
        raise Unmet("a theorem of the library")
    return Sequent(frozenset(), with_types(statement, typing))


# Each rule but `theorem`, with its number of premises. None is any number.
RULES: Mapping[str, tuple[Callable[..., Sequent], int | None]] = {
    "assume": (assume, 0),
    "discharge": (discharge, 1),
    "generalise": (generalise, 1),
    "instantiate": (instantiate, 1),
    "choose": (choose, 1),
    "extensionality": (extensionality, 0),
    "unfold": (unfold, 0),
    "evaluate": (evaluate, 0),
    "solve": (solve, None),
}
