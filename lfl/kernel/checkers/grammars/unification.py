"""Most general unifiers of categories, by merging the nodes of one shared graph (Huet's algorithm)."""

from collections.abc import Callable, Iterable

from lfl.kernel.data.categories import MAX_DEPTH, START, Category, Slash
from lfl.kernel.limits import NoValue, TooLarge, check_deadline

MAX_CATEGORY_SIZE = 100_000


class NotUnifiable(NoValue):
    """No substitution makes the categories equal."""


class Unifier:
    """Categories as numbered nodes. Sharing keeps it small where the unified categories are exponentially long."""

    def __init__(self) -> None:
        self._parent: list[int] = []
        self._shape: list[tuple[int, int, bool] | None] = []
        self.start = self.variable()
        self.named = {START: self.start}

    def variable(self) -> int:
        self._parent.append(len(self._parent))
        self._shape.append(None)
        return len(self._parent) - 1

    def slash(self, result: int, argument: int, rightward: bool) -> int:
        node = self.variable()
        self._shape[node] = (result, argument, rightward)
        return node

    def add(self, category: Category) -> int:
        if isinstance(category, Slash):
            return self.slash(self.add(category.result), self.add(category.argument), category.rightward)
        if category not in self.named:
            self.named[category] = self.variable()
        return self.named[category]

    def find(self, node: int) -> int:
        parent = self._parent
        while parent[node] != node:
            parent[node] = parent[parent[node]]
            node = parent[node]
        return node

    def unify(self, first: int, second: int) -> None:
        """Merge two nodes. The occurs check waits until `read`."""
        pending = [(first, second)]
        while pending:
            kept, merged = map(self.find, pending.pop())
            if kept == merged:
                continue
            if merged == self.start or (kept != self.start and self._shape[kept] is None and self._shape[merged]):
                kept, merged = merged, kept
            self._parent[merged] = kept
            shape, other = self._shape[kept], self._shape[merged]
            if other is None:
                continue
            if shape is None:
                raise NotUnifiable(f"{START} would have to take an argument")
            if shape[2] != other[2]:
                raise NotUnifiable("one category would have to take its argument on both sides")
            pending += [(shape[0], other[0]), (shape[1], other[1])]

    def read(self, nodes: Iterable[int], name: Callable[[int], str]) -> list[Category]:
        """Write the nodes out. `name` is asked once for each free variable, in order of appearance."""
        done: dict[int, tuple[Category, int, int]] = {self.start: (START, 1, 0)}
        open_nodes: set[int] = set()

        def visit(node: int) -> tuple[Category, int, int]:
            node = self.find(node)
            if node in done:
                return done[node]
            if node in open_nodes:
                raise NotUnifiable("a category would have to contain itself")
            check_deadline()
            shape = self._shape[node]
            if shape is None:
                return done.setdefault(node, (name(node), 1, 0))
            open_nodes.add(node)
            _check_size(0, len(open_nodes))
            result, argument = visit(shape[0]), visit(shape[1])
            open_nodes.remove(node)
            size, depth = result[1] + argument[1], 1 + max(result[2], argument[2])
            _check_size(size, depth)
            return done.setdefault(node, (Slash(result[0], argument[0], shape[2]), size, depth))

        return [visit(node)[0] for node in nodes]


def _check_size(size: int, depth: int) -> None:
    if size > MAX_CATEGORY_SIZE or depth > MAX_DEPTH:
        raise TooLarge(f"a category would have more than {MAX_CATEGORY_SIZE:,} parts or {MAX_DEPTH} levels")


def most_general_unifier(pairs: Iterable[tuple[Category, Category]]) -> dict[str, Category]:
    """The substitution of which every unifier of the pairs is an instance. Raises `NotUnifiable`."""
    unifier = Unifier()
    roots = []
    for first, second in pairs:
        roots.append(unifier.add(first))
        unifier.unify(roots[-1], unifier.add(second))
    names = {node: name for name, node in unifier.named.items()}
    values = unifier.read([*names, *roots], names.__getitem__)
    return {name: value for name, value in zip(unifier.named, values, strict=False) if value != name}
