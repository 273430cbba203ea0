"""What the justifications about weights share: formulas with free variables, and facts for the solver."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from lfl.kernel import hol
from lfl.kernel.hol.definitions import is_use
from lfl.kernel.hol.terms import TRUE, Term, apply, make, number
from lfl.kernel.hol.types import REAL
from lfl.kernel.limits import Unsettled, check_deadline
from lfl.tactics.derivation import Derivation
from lfl.tactics.equalities import computed

_UNFOLDED = ("_extended", "_abs", "_log2", "sign", "_union", "_inter", "_minus", "complement")
_MOST_EXPONENT = 8
_LN2 = make("ln", number(2))


def name_of(term: Term) -> str:
    """Of the constant or the definition that the term applies, and otherwise its op."""
    head = term.args[0] if term.op == "apply" else term
    if head.op == "apply":
        return name_of(head)
    return str(head.data[0] if head.op == "defined" else head.data[0][0] if head.op == "constant" else term.op)


def generalised(steps: Derivation, goal: Term, prove: Callable[[Term, list[Term], list[int]], int], count: int) -> int:
    """`forall x in D, ...: F`, to this depth. `prove` gets F, the variables, and the steps of their domains."""

    def within(formula: Term, variables: list[Term], guards: list[int]) -> int:
        if len(variables) == count:
            return prove(formula, variables, guards)
        x = hol.variable(object(), formula.args[0].type.args[0])
        guard, body = apply(formula.args[0], x).args
        inner = within(body, [*variables, x], [*guards, steps.step("assume", guard)])
        return steps.step("generalise", x, steps.step("discharge", guard, inner))

    return within(goal, [], [])


def instance(steps: Derivation, theorem: str | int, values: Iterable[Term], facts: Sequence[int] = ()) -> int:
    """A theorem, or a universal step, at these values. Each is in its domain by computing, or else by the facts."""
    place = steps.theorem(theorem) if isinstance(theorem, str) else theorem
    for value in values:
        place = steps.step("instantiate", value, place)
        guard = steps.formula(place).args[0]
        inside = steps.step("solve", guard, *facts) if guard.free else computed(steps, guard)
        place = steps.step("detach", TRUE, place, inside)
    return place


def open_parts(formulas: Iterable[Term], seen: set[Term]) -> Iterator[Term]:
    """The parts that the solver sees, and that are not in `seen`."""
    pending = list(formulas)
    while pending:
        if (term := pending.pop()) not in seen and term.op not in ("lambda", "defined"):
            seen.add(term)
            yield term
            pending += term.args


def follows(steps: Derivation, goal: Term, facts: Iterable[int] = (), hints: Iterable[Term] = ()) -> int:
    """The goal from the facts, with the definitions of arithmetic and of the operations on sets.

    The solver is asked only by `check`. `hints` are further terms to be unfolded.
    """
    known, seen = list(facts), set[Term]()
    pending = [goal, *hints, *map(steps.formula, known)]
    while pending:
        new = [place for part in list(open_parts(pending, seen)) for place in _about(steps, part)]
        known, pending = known + new, list(map(steps.formula, new))
    return steps.step("solve", goal, *known)


def _about(steps: Derivation, term: Term) -> Iterator[int]:
    name = name_of(term)
    if name.startswith(_UNFOLDED) and is_use(term) and term.type.name != "function":
        yield steps.step("unfold", term)
    elif name == "sqrt":
        yield instance(steps, "_square_root", term.args)
    elif name == "_pow" and term.op == "apply":
        base, exponent = term.args[1:]
        yield instance(steps, "_power_bounds", (base, exponent))
        if exponent.op == "number" and exponent.data in range(1, _MOST_EXPONENT + 1):
            yield instance(steps, "_small_powers", (base, number(exponent.data - 1), exponent))
    elif term is _LN2:
        yield computed(steps, make("<", number(Fraction(693, 1000)), term))
        yield computed(steps, make("<", term, number(Fraction(694, 1000))))
    if term.op == "apply" and not term.free and term.type in (REAL, hol.EXTENDED) and not name.startswith("_extended"):
        for part in [term] if term.type == REAL else [make("project", term, data=place) for place in (0, 1)]:
            with suppress(Unsettled):
                yield steps.step("evaluate", part)
            check_deadline()
