"""How many strings a word-power language has, and whether an automaton can do its counting."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import count as counting
from itertools import product
from math import prod
from operator import or_

from lfl.kernel.limits import TooLarge, Unsettled, check_deadline
from lfl.kernel.typed.terms import Term, number, variable
from lfl.kernel.typed.types import INT
from lfl.languages.powers.integers import has_quantifier, plus
from lfl.languages.powers.language import Part, Powers
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import merge_alphabets
from lfl.logic import formulas as f
from lfl.logic.solver import Solver, WrongModel, decided, solve

MOST_LISTED = 5_000
_LARGEST_BOX = 300_000
MOST_STATES = 30_000
_FAR = 10**40
_SMALL = 300

Cycle = tuple[int, int]
"""From the first number on, adding the second to an exponent changes nothing."""


def first_success(fails: Callable[[int], bool]) -> int:
    """The least natural number at which a test stops failing, which it does for good."""
    high = next(size for power in counting() if not fails(size := (1 << power) - 1))
    low = (high + 1) // 2
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if fails(middle) else (low, middle)
    return high


def least_bound(solver: Solver, term: Term) -> int | None:
    """The least number that the term stays below, or None if it goes very far."""

    def reaches(size: int) -> bool:
        return solver.solve(f.at_most(number(size), term)) is not None

    return None if reaches(_FAR) else first_success(reaches)


def is_unbounded(sizes: Sequence[Term], variables: Sequence[Term], condition: Term) -> bool:
    """Whether the variables can meet the condition with all the sizes above any bound."""
    if solve(condition, *(f.at_most(number(_FAR), each) for each in sizes)) is None:
        return False
    bound = variable("b", INT)
    return solve(f.forall(variables, f.implies(condition, f.any_of(f.at_most(each, bound) for each in sizes)))) is None


def is_infinite(part: Part) -> bool:
    return is_unbounded([plus(*part.exponents)], part.exponents, part.condition)


def solutions(part: Part) -> Iterator[tuple[int, ...]]:
    """The exponents of a finite part: by trying a small box, or else by asking the solver for one after another."""
    solver = Solver(part.condition)
    bounds = [bound for each in part.exponents if (bound := least_bound(solver, each)) is not None]
    if len(bounds) == len(part.exponents) and prod(bounds) <= _LARGEST_BOX and _can_evaluate(part.condition):
        holds = f.compiled(part.condition, part.exponents)
        yield from filter(holds, product(*map(range, bounds)))
        return
    for _ in range(MOST_LISTED):
        if (model := solver.solve()) is None:
            return
        if not decided(part.at([number(model[each]) for each in part.exponents])):
            raise WrongModel
        yield tuple(model[each] for each in part.exponents)
        solver.add(f.not_(f.all_of(f.equal(each, number(model[each])) for each in part.exponents)))
    raise TooLarge(f"the language has more than {MOST_LISTED:,} strings to count")


def _can_evaluate(condition: Term) -> bool:
    return f.is_linear(condition) and not has_quantifier(condition)


def automaton(language: Powers, all_cycles: list[list[Cycle]]) -> RegularLanguage:
    return reduce(or_, map(_automaton, language.parts, all_cycles), RegularLanguage.nothing())


def _automaton(part: Part, part_cycles: list[Cycle]) -> RegularLanguage:
    """A state is a block, with the exponents so far, each reduced by its cycle."""
    if not _can_evaluate(part.condition):
        raise Unsettled("the condition on the exponents is not linear arithmetic without quantifiers")
    if prod(map(sum, part_cycles)) > MOST_STATES:
        raise TooLarge(f"counting the exponents takes more than {MOST_STATES:,} states")
    holds = f.compiled(part.condition, part.exponents)
    moves: list[tuple[int, str | None, int]] = []
    fresh = counting(1)
    layer: dict[tuple[int, ...], int] = {(): 0}

    def after(state: int, word: tuple[str, ...], end: int) -> int:
        check_deadline()
        for symbol in word[:-1]:
            moves.append((state, symbol, state := next(fresh)))
        moves.append((state, word[-1], end))
        return end

    remaining = iter(part_cycles)
    for word, starred in part.skeleton:
        if not starred:
            layer = {counts: after(state, word, next(fresh)) for counts, state in layer.items()}
            continue
        start, step = next(remaining)
        previous, layer = layer, {}
        for counts, state in previous.items():
            layer[(*counts, 0)] = next(fresh)
            moves.append((state, None, layer[(*counts, 0)]))
            for value in range(1, start + step):
                layer[(*counts, value)] = after(layer[(*counts, value - 1)], word, next(fresh))
            after(layer[(*counts, start + step - 1)], word, layer[(*counts, start)])
    finals = [state for counts, state in layer.items() if holds(counts)]
    symbols = merge_alphabets(*(word for word, _ in part.skeleton))
    return RegularLanguage.from_moves(symbols, next(fresh), [0], finals, moves)


def is_small(part: Part) -> bool:
    return solve(part.condition, f.at_most(number(_SMALL), plus(*part.exponents))) is None
