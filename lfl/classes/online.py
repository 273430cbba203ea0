"""Littlestone's dimension and the teaching dimension of a table, by complete search."""

from dataclasses import dataclass

from lfl.classes.table import Table, bitsets
from lfl.logic.limits import check_deadline


@dataclass(frozen=True)
class MistakeTree:
    """Ask about `point`; whichever answer comes, members remain for the whole subtree. A leaf is None."""

    point: int
    outside: "MistakeTree | None"
    inside: "MistakeTree | None"


def littlestone(table: Table) -> tuple[int, MistakeTree | None]:
    """The depth of the deepest complete mistake tree (-1 for the empty class), and such a tree."""
    if not table.members:
        return -1, None
    columns = dict(zip(table.splitters.tolist(), bitsets(table.holds[:, table.splitters].T), strict=True))
    known: dict[tuple[int, int], MistakeTree | None] = {}

    def grow(members: int, depth: int, points: list[int]) -> MistakeTree | None:
        if (members, depth) in known:
            return known[members, depth]
        check_deadline()
        size, least = members.bit_count(), 1 << depth - 1
        splits = {members & columns[point]: point for point in reversed(points)}
        points = sorted(point for part, point in splits.items() if part and part != members)
        tree = None
        for part in sorted(splits, key=lambda part: abs(2 * part.bit_count() - size)):
            if not least <= part.bit_count() <= size - least:
                break
            if depth == 1:
                tree = MistakeTree(splits[part], None, None)
                break
            # The smaller side is the likelier to fail.
            small, large = sorted((part, members ^ part), key=int.bit_count)
            if (first := grow(small, depth - 1, points)) and (second := grow(large, depth - 1, points)):
                tree = MistakeTree(splits[part], *((second, first) if small == part else (first, second)))
                break
        known[members, depth] = tree
        return tree

    depth, best = 0, None
    while deeper := grow((1 << len(table.members)) - 1, depth + 1, list(columns)):
        depth, best = depth + 1, deeper
    return depth, best


def hardest_to_teach(table: Table) -> tuple[int, tuple[int, ...]] | None:
    """A member whose least teaching set is largest, and that set, by position. None for the empty class."""
    if not table.members:
        return None
    holds = table.holds[:, table.splitters]
    rows, columns = bitsets(holds), bitsets(holds.T)
    everyone = (1 << len(rows)) - 1
    hardest: tuple[int, list[int]] = (0, [])
    for member, row in enumerate(rows):
        agreeing = [column if row >> point & 1 else everyone ^ column for point, column in enumerate(columns)]
        lesson = _Lesson(row, rows, agreeing)
        rivals, size = everyone ^ 1 << member, len(hardest[1])
        if len(lesson.greedy(rivals)) <= size:
            continue
        while (examples := lesson.within(rivals, size)) is None:
            size += 1
        if len(examples) > len(hardest[1]):
            hardest = (member, examples)
    return hardest[0], tuple(sorted(int(table.splitters[point]) for point in hardest[1]))


class _Lesson:
    """Teaching one member is a hitting-set problem: each rival must differ from it on an example."""

    def __init__(self, row: int, rows: list[int], agreeing: list[int]) -> None:
        self._agreeing = agreeing
        self._differences = [row ^ other for other in rows]
        self._nearest = sorted(range(len(rows)), key=lambda rival: self._differences[rival].bit_count())

    def greedy(self, rivals: int) -> list[int]:
        examples = []
        while rivals:
            check_deadline()
            examples.append(self._choices(rivals, 0)[0])
            rivals &= self._agreeing[examples[-1]]
        return examples

    def within(self, rivals: int, size: int) -> list[int] | None:
        """At most `size` examples that rule out the rivals."""
        stack: list[tuple[int, list[int], int]] = [(rivals, [], 0)]
        while stack:
            check_deadline()
            rivals, examples, tried = stack.pop()
            if not rivals:
                return examples
            if len(examples) + self._needed(rivals) > size:
                continue
            branches = []
            for point in self._choices(rivals, tried):
                branches.append((rivals & self._agreeing[point], [*examples, point], tried))
                tried |= 1 << point
            stack.extend(reversed(branches))
        return None

    def _choices(self, rivals: int, tried: int) -> list[int]:
        """The untried points that rule out the nearest rival, those that rule out most others first."""
        open_points = self._differences[next(rival for rival in self._nearest if rivals >> rival & 1)] & ~tried
        points = []
        while open_points:
            points.append((open_points & -open_points).bit_length() - 1)
            open_points &= open_points - 1
        return sorted(points, key=lambda point: (rivals & self._agreeing[point]).bit_count())

    def _needed(self, rivals: int) -> int:
        """Rivals that differ from the member on disjoint sets need an example each."""
        count = used = 0
        for rival in self._nearest:
            if not self._differences[rival] & used and rivals >> rival & 1:
                count, used = count + 1, used | self._differences[rival]
        return count
