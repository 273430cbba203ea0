"""The learners that take the first suitable member of a class that the user defines (Gold 1967; Angluin 1980)."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from lfl.evaluator.evaluator import Env, Evaluator
from lfl.evaluator.flat.alternatives import ByValue
from lfl.evaluator.flat.classes import Part, flat_union
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.listings import small_listing
from lfl.evaluator.member_order import NO_ORDER, comes_from_lists, smallest_first
from lfl.evaluator.procedures import solution
from lfl.evaluator.values import Combination, Described, Function, finite_set, literal
from lfl.kernel.limits import Unsettled, check_deadline
from lfl.kernel.typed.terms import FALSE, Term, substitute, subterms, variable, with_args
from lfl.languages.words import Alphabet, merge_alphabets
from lfl.learners.learner import Run
from lfl.logic import formulas as f
from lfl.properties.learners.evaluation import order

HANDLERS = Handlers()


@dataclass(frozen=True)
class Enumerating:
    """With `cautious`, a member is guessed only once an initial part of it that is a tell-tale has been seen.

    `pieces` are classes whose union is `collection`, in the order written, which a set of sets does not keep.
    """

    collection: Any
    pieces: tuple[Any, ...]
    cautious: bool
    alphabet: Alphabet  # the order of the symbols


def enumerating(ev: Evaluator, term: Term, env: Env) -> Enumerating:
    """The value of `learner(C)` or `by_enumeration(C)`."""
    collection = ev.value(term.args[0], env)
    alphabet = _symbols_in_order(literal(collection), term.alphabet or ())
    if alphabet and any(each.op == "unordered" for each in subterms(term)):
        alphabet = merge_alphabets(term.alphabet or (), sorted(alphabet))  # a mere set has no alphabet of its own
    pieces = (piece for each in _written_parts(ev, term.args[0], env) for piece in _pieces(ev, each, alphabet))
    return Enumerating(collection, tuple(pieces), term.op == "learner", alphabet)


def _symbols_in_order(collection: Term, in_force: Alphabet) -> Alphabet:
    """A class keeps the alphabet that it was made under. One without strings needs none."""
    terms = list(subterms(collection))
    own = merge_alphabets(*(each.alphabet or () for each in terms))
    written = merge_alphabets(
        *(each.data if each.op == "string" else getattr(each.data, "symbols", ()) for each in terms)
    )
    return merge_alphabets(own, in_force, sorted(written)) if own or written else ()


def _written_parts(ev: Evaluator, term: Term, env: Env) -> Iterator[Any]:
    """The operands of each union, with a class of its own for each listed member."""
    if term.op in ("instance", "apply") and term.args[0].op == "lambda":
        yield from _written_parts(ev, Function(term.args[0]).at(*term.args[1:]), env)
    elif term.op == "union":
        for each in term.args:
            yield from _written_parts(ev, each, env)
    elif term.op == "set":
        yield from (ev.value(with_args(term, [each]), env) for each in term.args)
    else:
        yield ev.value(term, env)


def _pieces(ev: Evaluator, collection: Any, alphabet: Alphabet) -> list[Any]:
    if comes_from_lists(ev, collection):
        return [finite_set([each]) for each in smallest_first(ev, collection, alphabet)]
    if isinstance(collection, Combination) and collection.op == "union":
        return [piece for part in collection.parts for piece in _pieces(ev, part, alphabet)]
    return [collection]


@HANDLERS.value_form("unordered")
def _unordered(ev: Evaluator, term: Term, env: Env) -> Any:
    """A value for the set that keeps nothing of how it was written, as far as a learner could tell."""
    collection = ev.as_set(ev.value(term.args[0], env))
    if len(term.args) > 1:
        written = list(small_listing(ev, ev.value(term.args[1], env)) or ())
        equal = (each for each in written if ev.equal(collection, each))
        match: Any = collection if collection in written else next(equal, frozenset())
        if not comes_from_lists(ev, match):
            return match
    if term.type.is_class:
        return finite_set(smallest_first(ev, collection, (), written=False))
    listing = small_listing(ev, collection)
    if listing is None and isinstance(collection, Described) and collection.op == "family":
        raise Unsettled(NO_ORDER)
    return collection if listing is None else finite_set(listing)


class Index(NamedTuple):
    """Which member: members are ordered by the size of their parameters, then by part, then by the parameters."""

    part: int
    values: tuple[Any, ...]


class Members:
    """Flat formulas about the members of a class."""

    def __init__(self, ev: Evaluator, learner: Enumerating) -> None:
        self.ev = ev
        self.collection, self.alphabet = learner.collection, learner.alphabet
        self.flat = flat_union(ev, learner.collection, learner.pieces, ByValue(learner.alphabet))
        for part in self.flat.parts:
            order.require_countable(part.parameters, "parameters")

    def inside(self, part: Part) -> Term:
        return f.all_of([self.flat.universe, part.member])

    def holds(self, part: Part, item: Any) -> Term:
        placed = self.flat.placed(item)
        return FALSE if placed is None else f.instantiate(self.inside(part), placed)

    def copies(self) -> list[Part]:
        """The parts, with parameters of their own."""
        copies = []
        for part in self.flat.parts:
            fresh = {each: variable(each.data, each.type) for each in part.parameters}
            copies.append(Part(tuple(fresh.values()), *(substitute(each, fresh) for each in part[1:])))
        return copies

    def included(self, small: Part, large: Part) -> Term:
        return f.forall(self.flat.coordinates, f.implies(self.inside(small), large.member))

    def proper(self, small: Part, large: Part) -> Term:
        return f.all_of([self.included(small, large), f.not_(self.included(large, small))])

    def telltale_seen(self, part: Part, data: Sequence[Any]) -> Term:
        """For a member that holds the data: its longest initial part within the data is a tell-tale."""
        point = self.flat.point
        coordinates = point.args if point.op == "tuple" else (point,)
        order.require_countable(coordinates, "points")
        rows = [item if point.op == "tuple" else (item,) for item in data]
        seen = f.any_of(f.all_of(map(order.equals, coordinates, row)) for row in rows)
        gaps = [
            f.exists(
                coordinates, f.all_of([self.inside(part), order.before(coordinates, row, self.alphabet), f.not_(seen)])
            )
            for row in rows
        ]
        rivals = []
        for rival in self.copies():
            covers = f.all_of(f.any_of([self.holds(rival, item), gap]) for item, gap in zip(data, gaps, strict=True))
            rivals.append(f.exists(rival.parameters, f.all_of([rival.valid, covers, self.proper(rival, part)])))
        return f.not_(f.any_of(rivals))

    def first(self, condition: Callable[[Part], Term]) -> Index | None:
        best: Index | None = None
        for place, part in enumerate(self.flat.parts):
            wanted = f.all_of([part.valid, condition(part)])
            earlier = [] if best is None else [order.smaller(part.parameters, order.size(best.values))]
            while (found := solution(self.ev, f.all_of([wanted, *earlier]), part.parameters)) is not None:
                check_deadline()
                best = Index(place, tuple(found[each] for each in part.parameters))
                earlier = [order.before(part.parameters, best.values, self.alphabet)]
        return best

    def member(self, index: Index | None) -> Any:
        if index is None:
            return frozenset()
        part = self.flat.parts[index.part]
        values = {each: literal(value, each.type) for each, value in zip(part.parameters, index.values, strict=True)}
        return self.ev.as_set(self.ev.value(substitute(part.term, values)))


class EnumeratingRun(Run):
    def __init__(self, ev: Evaluator, learner: Enumerating, data: Sequence[Any] = ()) -> None:
        """With `data`, as if it had all come at once."""
        self._members, self._cautious = Members(ev, learner), learner.cautious
        self._data = list(data)
        self._choose()

    def _choose(self) -> None:
        members = self._members

        def suitable(part: Part) -> Term:
            fits = f.all_of(members.holds(part, item) for item in self._data)
            if fits is FALSE or not self._cautious:
                return fits
            return f.all_of([fits, members.telltale_seen(part, self._data)])

        self.state = members.first(suitable)
        self._guess = members.member(self.state)

    def see(self, item: Any) -> bool:
        if item in self._data:
            return False
        self._data.append(item)
        old = self.state
        if not self._members.ev.contains(self._guess, item):
            self._choose()
        return self.state != old

    def guess(self) -> Any:
        return self._guess
