"""A class as a member N(p) for each tuple p of scalars in a set P, with the steps that show the two to be the same.

The scalars are those of the evaluator's flat description of the class, so its formulas can be read at p.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from lfl.claims.meaning.formulas import meaning, statement
from lfl.claims.meaning.types import logical_type
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Question
from lfl.evaluator.values import literal
from lfl.kernel.hol import listing
from lfl.kernel.hol.cases import fresh
from lfl.kernel.hol.casts import cast, exists
from lfl.kernel.hol.definitions import is_use, unfolded
from lfl.kernel.hol.evaluation import Evaluation
from lfl.kernel.hol.solver import is_contradictory
from lfl.kernel.hol.terms import (
    FALSE,
    TRUE,
    Term,
    apply,
    conjuncts,
    for_all,
    function,
    is_whole,
    item_of,
    length_of,
    make,
    number,
    replaced,
)
from lfl.kernel.hol.types import BOOL, REAL, STRING, Type
from lfl.kernel.limits import Unsettled
from lfl.kernel.typed import terms as claims
from lfl.kernel.typed.types import INT
from lfl.properties.dimension.arguments import Arguments, defined, listed, vector
from lfl.properties.dimension.evaluation.described import described
from lfl.properties.dimension.families import Family, component
from lfl.properties.dimension.respelling import respelt


class _Branch(NamedTuple):
    """One way to meet a condition on x: x is `value`, for some values of the binders that meet the conditions."""

    value: Term
    binders: tuple[tuple[Term, Term], ...] = ()  # each parameter with its guard
    conditions: tuple[Term, ...] = ()
    members: tuple[tuple[Term, Term], ...] = ()  # each variable for a member of another class, with its value
    trail: tuple[tuple[Term, Term | None], ...] = ()  # each use that is unfolded, and each `forall` with its variable
    tests: tuple[tuple[Term, Term], ...] = ()  # each equation for a member, with a condition on that member


def _branches(x: Term, formula: Term) -> list[_Branch] | None:
    if (value := listing.other_side(x, formula)) is not None:
        return [_Branch(value)]
    if is_use(formula) and formula.args[1:] == (x,) and x not in formula.args[0].free:
        found = _branches(x, unfolded(formula))
        return found and [each._replace(trail=((formula, None), *each.trail)) for each in found]
    if formula.op == "or":
        options = [_branches(x, each) for each in formula.args]
        return None if None in options else [branch for each in options for branch in each or ()]
    for part in conjuncts(formula) if formula.op == "and" else ():
        if (found := _branches(x, part)) is not None:
            rest = [each for each in conjuncts(formula) if each is not part]
            return [
                each._replace(
                    conditions=(*each.conditions, *(replaced(test, {x: each.value}) for test in rest)),
                    tests=(*each.tests, *((make("==", x, each.value), test) for test in rest)),
                )
                for each in found
            ]
    if (witnessed := listing.witnessed(formula)) is None or (inner := _branches(x, witnessed[2])) is None:
        return None
    p, guard, _ = witnessed
    outer = _branches(p, guard) if p.type.name == "function" else None
    found = []
    for first in [_Branch(p, ((p, guard),))] if outer is None else outer:
        member = () if outer is None else ((p, first.value),)
        for then in inner:
            parts = first.binders + then.binders, first.conditions + then.conditions
            trail = ((formula.args[0], p), *first.trail, *then.trail)
            found.append(
                _Branch(then.value, *parts, first.members + member + then.members, trail, first.tests + then.tests)
            )
    return found


def _shape(x: Term, guard: Term) -> Any:
    """The components of x that are scalars, nested in lists as they are in x."""
    if x.type.name == "tuple":
        return [_shape(make("project", x, data=place), guard) for place in range(len(x.type.args))]
    if x.type.name != "vector":
        return x
    for part in conjuncts(guard):
        if (
            part.op == "=="
            and part.args[0] is length_of(x)
            and type(n := Evaluation(statement).known(part.args[1])) is int
        ):
            return [_shape(item_of(x, number(place + 1)), guard) for place in range(n)]
    raise Unsettled("the length of a parameter is not known")


def _is_length(formula: Term) -> bool:
    side = formula.args[0] if formula.op == "==" else formula
    return side.op == "apply" and side.args[1].type.name == "vector" and side is length_of(side.args[1])


def _leaves(shape: Any) -> list[Any]:
    return [leaf for each in shape for leaf in _leaves(each)] if isinstance(shape, list) else [shape]


def _assembled(shape: Any, kind: Type, scalars: Iterator[Term]) -> Term:
    if not isinstance(shape, list):
        return next(scalars)
    if kind.name == "tuple":
        return make("tuple", *(_assembled(*each, scalars) for each in zip(shape, kind.args, strict=True)))
    return vector([_assembled(each, kind.args[0], scalars) for each in shape], kind.args[0])


def _any_value(kind: Type) -> Term:
    if kind == STRING:
        return make("literal", data=((), STRING))
    return FALSE if kind == BOOL else number(0) if kind == REAL else listed([], kind.args[0])


class Parametrisation:
    def __init__(self, arguments: Arguments, ev: Evaluator, question: Question) -> None:
        self._arguments, self._steps = arguments, arguments.steps
        self.shape, self.cls = described(ev, question.args[0]), meaning(question.term).args[1]
        flat = self.shape.flat
        # A last component that nothing restricts keeps the kernel from going through the parameters one by one.
        self._p = p = fresh(Type("tuple", (*(logical_type(each.type) for each in flat.whole.parameters), REAL)))
        self._env = {each: make("project", p, data=place) for place, each in enumerate(flat.whole.parameters)}
        self._member = fresh(self.cls.type.args[0])
        self._branches = self._matching_branches()
        if self._branches is None:
            members = [
                cast(meaning(e.term, self._env, question.term.args[0].type.element), self._member.type)
                for e in flat.parts
            ]
            whole = [is_whole(self._env[each]) for each in self._env if each.type == INT]
            valid = make("and", *whole, meaning(flat.whole.valid, self._env))
        else:
            values = [self._at_parameters(place) for place in range(len(flat.parts))]
            members = [replaced(branch.value, each) for branch, each in zip(self._branches, values, strict=True)]
            valid = make("or", *(self._valid(place, each) for place, each in enumerate(values)))
        member = members[0] if members else listed([], self._member.type.args[0])
        for place, each in enumerate(members[1:], 1):
            member = make("if", self._is_part(place), each, member)
        self.N, self.P = function([p], member), function([p], valid.args[0] if len(valid.args) == 1 else valid)

    def _is_part(self, place: int) -> Term:
        flat = self.shape.flat
        return make("==", self._env[flat.whole.term], number(place)) if len(flat.parts) > 1 else TRUE

    def _matching_branches(self) -> list[_Branch] | None:
        """The class's own quantifiers, if their scalars are those of the flat description."""
        branches = _branches(self._member, apply(self.cls, self._member))
        try:
            own = [
                [leaf.type for each in branch.binders for leaf in _leaves(_shape(*each))] for branch in branches or ()
            ]
        except Unsettled:
            return None
        return (
            branches
            if own and own == [[self._env[e].type for e in part.parameters] for part in self.shape.flat.parts]
            else None
        )

    def _at_parameters(self, place: int) -> dict[Term, Term]:
        """Each variable of a branch, in terms of p."""
        branch = (self._branches or [])[place]
        scalars = (self._env[each] for each in self.shape.flat.parts[place].parameters)
        values = {x: _assembled(_shape(x, guard), x.type, scalars) for x, guard in branch.binders}
        for x, value in branch.members:
            values[x] = replaced(value, values)
        return values

    def _valid(self, place: int, values: Mapping[Term, Term]) -> Term:
        branch = (self._branches or [])[place]
        conditions = make("and", self._is_part(place), *(guard for _, guard in branch.binders), *branch.conditions)
        return make("and", *conjuncts(replaced(conditions, values)))

    def parameters(self, row: Sequence[Any]) -> Term:
        """The p for these values of the flat parameters."""
        values = (
            meaning(literal(value, each.type), None, each.type) for value, each in zip(row, self._env, strict=True)
        )
        return make("tuple", *values, number(0))

    def points(self, rows: Sequence[Sequence[Any]]) -> Term:
        """The set of the points of `family` that have these flat coordinates."""
        pattern, coordinates = self.shape.flat.point, self.shape.definition.point

        def point(part: claims.Term, values: Mapping[claims.Term, Any]) -> Term:
            if part.op == "tuple":
                return make("tuple", *(point(each, values) for each in part.args))
            return meaning(literal(values[part], part.type), None, part.type)

        return listed(
            (point(pattern, dict(zip(coordinates, row, strict=True))) for row in rows), self._on_tuples.x.type
        )

    def members(self, rows: Sequence[Sequence[Any]]) -> tuple[Term, int]:
        """The class of the members at these parameters, and the step that it is part of the whole."""
        chosen = listed(map(self.parameters, rows), self._p.type)
        within = self._arguments.use("_family_within", self.cls, self.N, self.P, chosen, given=[self._are_members])
        return defined("_family", self.N, chosen), within

    @cached_property
    def _are_members(self) -> int:
        """forall p in P: N(p) in C"""
        body = make("implies", apply(self.P, self._p), apply(self.cls, apply(self.N, self._p)))
        if self._branches is None:
            return self._arguments.decided(for_all(self._p, body))
        facts = []
        for place, branch in enumerate(self._branches):
            values = {**self._at_parameters(place), self._member: apply(self.N, self._p)}
            for part, x in branch.trail:
                at_values = replaced(part, values)
                facts.append(self._steps.instance(at_values, values[x]) if x else self._steps.step("unfold", at_values))
        return self._for_all(self._p, body, facts)

    @cached_property
    def _are_all(self) -> int:
        """forall M in C: exists p in P: M == N(p)"""
        some = exists(self._p, apply(self.P, self._p), make("==", self._member, apply(self.N, self._p)))
        body = make("implies", apply(self.cls, self._member), some)
        if self._branches is None:
            return self._arguments.decided(for_all(self._member, body))
        facts = []
        for place, branch in enumerate(self._branches):
            chosen: dict[Term, Term] = {}
            for part, x in branch.trail:
                at_chosen = replaced(part, chosen)
                facts.append(self._steps.counterexample(at_chosen) if x else self._steps.step("unfold", at_chosen))
                if x:
                    chosen[x] = make("choice", function([x], make("not", apply(at_chosen.args[0], x))))
            witness = self._witness(place)
            facts += [self._steps.instance(some.args[0], replaced(witness, chosen))]
            facts += self._witness_fits(branch, witness, chosen)
            tests = [(each, test) for each, test in branch.tests if each.args[0] in test.free]
            facts += [self._carried(replaced(each, chosen), replaced(test, chosen)) for each, test in tests]
        return self._for_all(self._member, body, facts)

    def _for_all(self, x: Term, body: Term, facts: Sequence[int]) -> int:
        if not is_contradictory([*map(self._steps.formula, facts), make("not", body)]):
            return self._arguments.decided(for_all(x, body))
        return self._steps.step("generalise", x, self._steps.step("solve", body, *facts))

    def _carried(self, equation: Term, test: Term) -> int:
        """M == value implies (not test(value) implies not test(M)). The solver does not see inside a set."""
        steps, denial = self._steps, make("not", test)
        at_value = replaced(denial, {equation.args[0]: equation.args[1]})
        place = steps.step("replace", denial, steps.step("assume", at_value), steps.step("assume", equation))
        return steps.step("discharge", equation, steps.step("discharge", at_value, place))

    def _witness(self, place: int) -> Term:
        """The p for the variables of a branch."""
        flat, branch = self.shape.flat, (self._branches or [])[place]
        own = (leaf for each in branch.binders for leaf in _leaves(_shape(*each)))
        values = dict(zip(flat.parts[place].parameters, own, strict=True))
        values |= {flat.whole.term: number(place)} if len(flat.parts) > 1 else {}
        return make("tuple", *(values.get(x) or _any_value(each.type) for x, each in self._env.items()), number(0))

    def _witness_fits(self, branch: _Branch, witness: Term, chosen: Mapping[Term, Term]) -> list[int]:
        """It takes a decision that a vector or a tuple is the sequence of its components."""
        if not branch.members:
            return [each for x, guard in branch.binders for each in self._is_its_components(x, guard, chosen[x])]
        spare, binders = fresh(REAL), [*branch.binders, *((x, make("==", x, value)) for x, value in branch.members)]
        fits = make("and", apply(self.P, witness), make("==", branch.value, apply(self.N, witness)))
        claim = make("implies", make("and", *branch.conditions), make("or", fits, make("<", spare, spare)))
        for x, guard in reversed(binders):
            claim = for_all(x, make("implies", guard, claim))
        lemma = self._steps.step("instantiate", number(0), self._arguments.decided(for_all(spare, claim)))
        return [lemma, *self._steps.instances(self._steps.formula(lemma), [chosen[x] for x, _ in binders])]

    def _is_its_components(self, x: Term, guard: Term, value: Term) -> list[int]:
        if not (lengths := [each for each in conjuncts(guard) if _is_length(each)]):
            return []
        shape = _shape(x, guard)
        same = make("implies", make("and", *lengths), make("==", x, _assembled(shape, x.type, iter(_leaves(shape)))))
        return [self._steps.step("instantiate", value, self._arguments.decided(for_all(x, same)))]

    @cached_property
    def whole(self) -> Term:
        return defined("_family", self.N, self.P)

    @cached_property
    def covers(self) -> int:
        return self._arguments.use("_family_covers", self.cls, self.N, self.P, given=[self._are_all])

    @property
    def family(self) -> Family:
        """A family with the same measures as `whole`, in the form that the theorems are used on."""
        return self._respelt[0]

    @cached_property
    def _respelt(self) -> tuple[Family, list[int]]:
        return respelt(self._arguments, self._on_tuples, self.shape)

    @cached_property
    def _on_tuples(self) -> Family:
        """On points whose vectors are renamed as tuples, so that a quantifier over all points is first-order."""
        pattern, kind = self.shape.flat.point, self._member.type.args[0]
        x = fresh(_without_vectors(pattern, kind))
        members = function([self._p], function([x], apply(apply(self.N, self._p), _renamed(pattern, x, kind))))
        env = {**self._env, **dict(_coordinates(pattern, x))}
        return Family(self.N if x.type == kind else members, self.P, x, self._p, env)

    def alike(self, size: int) -> list[int]:
        """The steps that `whole` and `family` have the same measures, with the growth function at this size."""
        family, pattern, point = self._on_tuples, self.shape.flat.point, fresh(self._member.type.args[0])
        if family.N is self.N:
            return self._respelt[1]
        f = family.of_point(_renamed(pattern, family.x, point.type))
        g = function([point], _renamed(pattern, point, family.x.type))
        alike = self._arguments.use("renamed_points", self.N, family.N, self.P, f, g, size)
        return [*self._arguments.definition(alike), *self._respelt[1]]

    def same(self, size: int) -> list[int]:
        """The steps that the class and `family` have the same measures."""
        arguments = self._arguments
        within = arguments.use("_family_within", self.cls, self.N, self.P, self.P, given=[self._are_members])
        equal = arguments.use("_equal_sets", self.cls, self.whole, given=[self.covers, within])
        return [equal, *self.alike(size)]


def _kinds(pattern: claims.Term, kind: Type) -> Sequence[Type]:
    return kind.args if kind.name == "tuple" else kind.args * len(pattern.args)


def _without_vectors(pattern: claims.Term, kind: Type) -> Type:
    if pattern.op != "tuple":
        return kind
    return Type("tuple", tuple(map(_without_vectors, pattern.args, _kinds(pattern, kind))))


def _renamed(pattern: claims.Term, point: Term, kind: Type) -> Term:
    if pattern.op != "tuple":
        return point
    pairs = enumerate(zip(pattern.args, _kinds(pattern, kind), strict=True))
    parts = [_renamed(each, component(point, place), part) for place, (each, part) in pairs]
    return make("tuple", *parts) if kind.name == "tuple" else vector(parts, kind.args[0])


def _coordinates(pattern: claims.Term, point: Term) -> Iterator[tuple[claims.Term, Term]]:
    if pattern.op != "tuple":
        yield pattern, point
    for place, each in enumerate(pattern.args if pattern.op == "tuple" else ()):
        yield from _coordinates(each, component(point, place))
