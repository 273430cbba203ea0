"""Scales on the points and on the parameters of a class, and the formulas that they make first-order."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from lfl.claims.meaning.formulas import meaning
from lfl.kernel import hol
from lfl.kernel.hol.cases import fresh
from lfl.kernel.hol.casts import exists
from lfl.kernel.hol.terms import FALSE, TRUE, Term, apply, function, make, number
from lfl.kernel.hol.types import BOOL, REAL, STRING
from lfl.kernel.hol.values import merge_alphabets
from lfl.kernel.limits import Unsettled
from lfl.kernel.typed import terms as written
from lfl.kernel.typed.types import LANGUAGE, as_compared
from lfl.tactics.confirmation import Confirmation
from lfl.tactics.reasoning import Reasoning, attempt, defined, name_of

GAP = number(Fraction(1, 10**9))  # points that are closer than this are not tried as a discrete set

_BY_SCALE = {
    "_escapes": "_escapes_by_scale",
    "has_telltale": "_has_telltale_by_scale",
    "telltale": "_telltale_by_scale",
    "has_finite_members": "_finite_members_by_scale",
    "self_monitoring": "_self_monitoring_by_scale",
    "finite_thickness": "_thickness_by_scale",
}
_BY_LENGTH = {"Finite": "_in_finite", "Cofinite": "_in_cofinite"}
_MOST_GAPS = 3


class Scale(NamedTuple):
    levels: Term
    universe: Term


def strings_over(alphabet: tuple[str, ...]) -> Term:
    return meaning(written.make("String", type=LANGUAGE, alphabet=alphabet))


class Scaling(Reasoning):
    """Reasoning about one formula, from which the alphabet and the length of vectors are read."""

    def __init__(self, confirmation: Confirmation, about: written.Term) -> None:
        super().__init__(confirmation)
        self.about, self.ev = about, confirmation.ev
        self._scales: dict[Term, Scale] = {}

    def of(self, term: written.Term, like: written.Term | None = None) -> Term:
        """The meaning of a set, with the type of another where its own leaves a choice."""
        return self.confirmation.value(term, as_compared((term if like is None else like).type))

    def value(self, term: written.Term) -> Any:
        return self.ev.as_set(self.ev.value(term))

    @cached_property
    def strings(self) -> Term:
        parts = list(written.subterms(self.about))
        alphabets = [each.alphabet for each in parts if each.alphabet is not None] or [self.ev.alphabet or ()]
        return strings_over(merge_alphabets(*alphabets, *(each.data for each in parts if each.op == "string")))

    @cached_property
    def _length(self) -> int:
        for each in hol.subterms(meaning(self.about)):
            is_count = each.op == "==" and each.args[0].op == "apply" and each.args[1].op == "number"
            if (
                is_count
                and (items := each.args[0].args[1]).type.name == "vector"
                and each.args[0] is hol.length_of(items)
            ):
                return int(each.args[1].data)
        raise Unsettled("the vectors have no one length")

    def coordinates(self, point: Term) -> Iterator[Term]:
        if point.type.name == "tuple":
            for place in range(len(point.type.args)):
                yield from self.coordinates(make("project", point, data=place))
        elif point.type.name == "vector":
            for place in range(self._length):
                yield from self.coordinates(hol.item_of(point, number(place + 1)))
        else:
            yield point

    def _stated(self, theorem: str, *values: Term) -> Scale:
        return Scale(*self.formula(self.use(theorem, *values)).args[1:])

    def usual_scale(self, kind: hol.Type) -> Scale:
        """On the whole numbers, the strings, NatSet or the truth values."""
        if kind == BOOL:
            return self._stated("_finite_scale", make("set", FALSE, TRUE, data=BOOL))
        if kind == STRING:
            return self._stated("_string_scale", self.strings)
        if kind not in (REAL, hol.set_type(REAL)):
            raise Unsettled("values of this kind have no scale")
        return self._stated("_whole_scale" if kind == REAL else "_nat_set_scale")

    def universe(self, kind: hol.Type, whole: bool = True) -> Term:
        """All the points of a type whose coordinates have the usual scales, or are any real numbers."""

        def conditions(point: Term) -> list[Term]:
            if point.type.name == "tuple":
                parts = [make("project", point, data=place) for place in range(len(point.type.args))]
                return [each for part in parts for each in conditions(part)]
            if point.type.name == "vector":
                items = [hol.item_of(point, number(place + 1)) for place in range(self._length)]
                length = make("==", hol.length_of(point), number(self._length))
                return [length, *(each for item in items for each in conditions(item))]
            return [apply(self.usual_scale(point.type).universe, point)] if whole or point.type != REAL else []

        if kind.name not in ("tuple", "vector") and (whole or kind != REAL):
            return self.usual_scale(kind).universe
        return function([x := fresh(kind)], make("and", *conditions(x)))

    def scale_on(self, universe: Term, spaced: bool = False) -> Scale:
        x = fresh(universe.type.args[0])
        coordinates = list(self.coordinates(x))
        if coordinates == [x] and (usual := self.usual_scale(x.type)).universe is universe:
            return usual
        if x.type == REAL and spaced:
            return self._stated("_spaced_scale", universe, GAP)
        coarse = self.formula(self.use("_one_cell", universe)).args[1:]
        for each in coordinates:
            own = self.usual_scale(each.type)
            if spaced and each.type == REAL:
                taken = function([v := fresh(REAL)], exists(x, apply(universe, x), make("==", v, each)))
                own = self._stated("_spaced_scale", taken, GAP)
            coarse = self.formula(self.use("_split_cells", *coarse, *own, function([x], each))).args[1:]
        return self._stated("_single_cells", *coarse)

    def scale_for(self, collection: Term) -> Scale:
        """A scale on a set that is then known to include each member of the class."""
        if collection not in self._scales:
            member = fresh(collection.type.args[0])
            universe, spaced = self.universe(member.type.args[0]), True
            with attempt():
                self.fact(defined("_is_over", collection, universe))
                spaced = False
            universe = self.points_of(collection) if spaced else universe
            self._scales[collection] = self.scale_on(universe, spaced)
        return self._scales[collection]

    @staticmethod
    def points_of(collection: Term) -> Term:
        member, x = fresh(collection.type.args[0]), fresh(collection.type.args[0].args[0])
        return function([x], exists(member, apply(collection, member), apply(member, x)))

    def with_parameters(self, term: Term) -> int | None:
        """The rewriting that gives `Co[k]` its gaps as parameters."""
        if name_of(term) != "Co" or term.args[2].op != "number" or term.args[2].data not in range(_MOST_GAPS + 1):
            return None
        return self.parts_of(self.use("few_gaps", term.args[1]))[int(term.args[2].data)]

    def at_levels(self, term: Term) -> int | None:
        """The rewriting that puts levels for finite subsets."""
        name = name_of(term)
        if name == "_all_escape":
            return self.steps.step("unfold", term)
        if name == "telltale" and name_of(term.args[3]) == "telltale_of":
            return self.instance("_chosen_telltale", *term.args[1:3])
        if name in _BY_SCALE and not term.args[1].free and (name != "telltale" or term.args[3].op != "set"):
            return self.use(_BY_SCALE[name], *self.scale_for(term.args[1]), *term.args[1:])
        family = name_of(term.args[0]) if term.op == "apply" and not term.args[0].free else None
        if family in _BY_LENGTH:
            return self.use(_BY_LENGTH[family], term.args[0].args[1], term.args[1])
        if family == "Co" and name_of(term.args[1]) == "_minus" and term.args[1].args[1] is term.args[0].args[1]:
            return self.use("_in_co", *term.args[1].args[1:], term.args[0].args[2])
        return None

    def decided(self, goal: Term) -> int:
        """A formula about tell-tales, thickness or finite members in classes that have formulas."""
        if (known := self.confirmation.place_of(goal)) is not None:
            return known
        return self.after_rewriting(goal, self.with_parameters, lambda each: self.after_rewriting(each, self.at_levels))
