"""Settling, once, the parts of a sheet's claims that no answer affects, such as `vc(Rectangles)`."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from lfl.advice.vetting import Checker
from lfl.claims.scope import Scope
from lfl.claims.syntax import Node, SourceError
from lfl.evaluator.values import is_plain, literal
from lfl.grading.sheet import Exercise
from lfl.grading.trees import free_names
from lfl.kernel.limits import time_limit
from lfl.kernel.typed.terms import Term
from lfl.kernel.typed.types import BOOL, INT, NUMBER, REAL
from lfl.properties.prover import Prover
from lfl.runner.settling import Settler

# A constant can stand anywhere under these. Elsewhere it could change how a set is read.
_TRANSPARENT = frozenset(
    {"and", "or", "not", "implies", "iff", "if", "comparison", "sum", "product", "power", "negative", "call", "tuple"}
)


class Constant(NamedTuple):
    """A closed number or formula to work out. With a proof, it is a named claim of the sheet."""

    term: Term
    alphabet: tuple[str, ...] | None
    seconds: float
    proof: Term | None = None
    established: tuple[Term, ...] = ()


def work_out(constant: Constant) -> Term | None:
    """On a worker: the exact value, or None if lfl cannot find it."""
    settler = Settler(Prover())
    with time_limit(constant.seconds):
        if constant.term.type == BOOL:
            outcome = settler.settle(constant.term, constant.proof, constant.alphabet, constant.established)
            return literal(outcome.verdict == "proved") if outcome.verdict in ("proved", "refuted") else None
        shown = settler.show(constant.term, constant.alphabet).value
    return literal(shown.values["value"]) if shown and is_plain(shown.values["value"]) else None


def constants_of(exercise: Exercise) -> list[Term]:
    found: list[Term] = []
    with_constants(exercise, found.append)
    return found


def with_constants(exercise: Exercise, value_of: Callable[[Term], Term | None]) -> Exercise:
    """The exercise with each largest constant part replaced by its value, where that is known."""
    asked = frozenset(ask.name for ask in exercise.asks)

    def statements(nodes: tuple[Node, ...]) -> Iterator[Node]:
        for node in nodes:
            formula, *proof = node.children
            # A proof is about the claim as it is written.
            yield node if proof else node._replace(children=(_folded(formula, exercise.scope, asked, value_of),))

    return exercise._replace(
        requirements=tuple(statements(exercise.requirements)), claims=tuple(statements(exercise.claims))
    )


def _folded(node: Node, scope: Scope, open_names: frozenset[str], value_of: Callable[[Term], Term | None]) -> Node:
    if open_names.isdisjoint(free_names(node)):
        try:
            term = Checker(scope).term(node)
        except SourceError:  # the name of a function, or a choice such as `locking_sequence(...)`
            return node
        is_constant = term.type in (BOOL, NUMBER, INT, REAL) and term.args
        value = value_of(term) if is_constant else None
        return node if value is None else Node("term", node.start, node.end, (), value)
    if node.kind in ("forall", "exists"):
        *binders, body = node.children
        inner = open_names | {name.value for binder in binders for name in binder.children[:-1]}
        return node._replace(children=(*binders, _folded(body, scope, inner, value_of)))
    if node.kind not in _TRANSPARENT or (node.kind == "comparison" and "~=" in node.value):
        return node
    return node._replace(children=tuple(_folded(child, scope, open_names, value_of) for child in node.children))
