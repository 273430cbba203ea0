"""Sums over all paths of a graph, in any semiring with a star (Lehmann 1977)."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from heapq import heapify, heappop, heappush
from typing import Any, Generic, TypeVar

from lfl.kernel.data.automaton import Automaton, Weight
from lfl.kernel.limits import NoValue, TooLarge, check_deadline

K = TypeVar("K")
Exit = TypeVar("Exit", bound=Hashable)

INF: Any = math.inf


@dataclass(frozen=True)
class Semiring(Generic[K]):
    """`star(x)` is the sum of all powers of x, from the zeroth on. Only sums over cycles need it."""

    zero: K
    one: K
    add: Callable[[K, K], K]
    multiply: Callable[[K, K], K]
    star: Callable[[K], K] | None = None


def infinite(value: object) -> bool:
    """The only float among exact numbers is `inf`."""
    return isinstance(value, float)


def plus(left: Any, right: Any) -> Any:
    return INF if isinstance(left, float) or isinstance(right, float) else left + right


def times(left: Any, right: Any) -> Any:
    if isinstance(left, float) or isinstance(right, float):
        return INF if left and right else 0
    return left * right


def geometric(ratio: Any) -> Any:
    return 1 / (1 - Fraction(ratio)) if ratio < 1 else INF


PROBABILITY: Semiring[Any] = Semiring(Fraction(0), Fraction(1), plus, times, geometric)
"""The non-negative rationals and `inf`, with 0 * inf = 0."""


def path_sums(
    semiring: Semiring[K],
    arcs: Sequence[Mapping[int, K]],
    exits: Sequence[Mapping[Exit, K]],
    max_products: float = math.inf,
) -> list[dict[Exit, K]]:
    """For each state and exit, the sum over the paths from the state, the empty one too, that then take the exit.

    States are bypassed one at a time, as in Floyd and Warshall's algorithm, and the sums are read back in reverse.
    An absent entry is zero. Raises `TooLarge`, before any arithmetic, if that takes more than `max_products`.
    """
    plan = _plan(arcs, max_products)
    rows, sums = [dict(row) for row in arcs], [dict(row) for row in exits]
    for state, sources in plan:
        if state in rows[state]:
            if semiring.star is None:
                raise NoValue("a sum over a cycle needs a semiring with a star")
            loops = semiring.star(rows[state].pop(state))
            rows[state] = {target: semiring.multiply(loops, weight) for target, weight in rows[state].items()}
            sums[state] = {target: semiring.multiply(loops, weight) for target, weight in sums[state].items()}
        for source in sources:
            weight = rows[source].pop(state)
            _add_multiple(semiring, rows[source], weight, rows[state])
            _add_multiple(semiring, sums[source], weight, sums[state])
    for state, _ in reversed(plan):
        for target, weight in rows[state].items():
            _add_multiple(semiring, sums[state], weight, sums[target])
    return sums


def sums_to_end(
    semiring: Semiring[K], arcs: Sequence[Mapping[int, K]], ends: Mapping[int, K], max_products: float = math.inf
) -> list[K]:
    """For each state, the sum over the paths from it, each times the weight of ending where it does."""
    exits = [{None: ends[state]} if state in ends else {} for state in range(len(arcs))]
    return [found.get(None, semiring.zero) for found in path_sums(semiring, arcs, exits, max_products)]


def closure(semiring: Semiring[K], arcs: Sequence[Mapping[int, K]]) -> list[dict[int, K]]:
    """For each two states, the sum over the paths between them."""
    return path_sums(semiring, arcs, [{state: semiring.one} for state in range(len(arcs))])


def path_sum(semiring: Semiring[K], automaton: Automaton, lift: Callable[[Weight], K]) -> K:
    """The sum over the accepting paths of an automaton, with `lift` taking each weight into the semiring."""
    arcs: list[dict[int, K]] = [{} for _ in range(automaton.size)]
    for source, _, target, weight in automaton.arcs:
        _add_multiple(semiring, arcs[source], lift(weight), {target: semiring.one})
    arcs.append(dict.fromkeys(automaton.starts, semiring.one))
    arcs = [{target: weight for target, weight in row.items() if weight != semiring.zero} for row in arcs]
    ends = {state: lift(weight) for state, weight in zip(automaton.finals, automaton.final_weights, strict=True)}
    useful = reachable(arcs, [automaton.size]) & reachable(reversed_arcs(arcs), ends)
    kept = [{q: weight for q, weight in row.items() if p in useful and q in useful} for p, row in enumerate(arcs)]
    return sums_to_end(semiring, kept, ends)[-1]


def reachable(arcs: Sequence[Iterable[int]], starts: Iterable[int]) -> set[int]:
    seen = set(starts)
    pending = list(seen)
    while pending:
        for target in arcs[pending.pop()]:
            if target not in seen:
                seen.add(target)
                pending.append(target)
    return seen


def reversed_arcs(arcs: Sequence[Mapping[int, K]]) -> list[dict[int, K]]:
    rows: list[dict[int, K]] = [{} for _ in arcs]
    for source, row in enumerate(arcs):
        for target, weight in row.items():
            rows[target][source] = weight
    return rows


def _add_multiple(semiring: Semiring[K], total: dict[Exit, K], factor: K, row: Mapping[Exit, K]) -> None:
    check_deadline()
    for key, weight in row.items():
        term = semiring.multiply(factor, weight)
        total[key] = semiring.add(total[key], term) if key in total else term


def _plan(arcs: Sequence[Mapping[int, object]], max_products: float) -> list[tuple[int, list[int]]]:
    """The order of bypassing, fewest new arcs first, with the states that lead to each when its turn comes."""
    targets = [set(row) - {state} for state, row in enumerate(arcs)]
    sources = [set(row) - {state} for state, row in enumerate(reversed_arcs(arcs))]
    queue = [(len(sources[state]) * len(targets[state]), state) for state in range(len(arcs))]
    heapify(queue)
    plan: dict[int, list[int]] = {}
    # Long thin graphs are cheap at any size, so only the work beyond a few products for each state counts.
    products = -4 * len(arcs)
    while queue:
        cost, state = heappop(queue)
        if state in plan or cost != len(sources[state]) * len(targets[state]):
            continue
        check_deadline()
        products += cost
        if products > max_products:
            raise TooLarge(f"summing over the paths of {len(arcs):,} states exactly takes too long")
        plan[state] = sorted(sources[state])
        for source in sources[state]:
            targets[source] |= targets[state]
            targets[source] -= {state, source}
        for target in targets[state]:
            sources[target] |= sources[state]
            sources[target] -= {state, target}
        for neighbour in sources[state] | targets[state]:
            heappush(queue, (len(sources[neighbour]) * len(targets[neighbour]), neighbour))
    return list(plan.items())
