"""The rules `ramsey` and `thickness`."""

from collections.abc import Callable
from functools import partial
from typing import Any

from lfl.claims.meaning.formulas import meaning
from lfl.claims.meaning.numbers import finite_part
from lfl.evaluator.facts import Question
from lfl.evaluator.findings import require
from lfl.evaluator.flat.classes import flat_class
from lfl.kernel.hol.cases import fresh
from lfl.kernel.hol.terms import Term, apply, function, make
from lfl.kernel.limits import Unsettled
from lfl.kernel.typed import terms as written
from lfl.properties.elasticity.evaluation.ramsey import elasticity_problem, thickness_problem
from lfl.properties.learnability.cliques import no_clique
from lfl.properties.learnability.lines import TIME, lines
from lfl.properties.learnability.parts import Part, parts_of
from lfl.properties.learnability.scales import Scaling
from lfl.properties.learnability.telltales import stated
from lfl.tactics.confirmation import Confirmation
from lfl.tactics.reasoning import attempt, defined, first, union


def ramsey(confirmation: Confirmation, question: Question) -> None:
    if question.op == "finite_thickness":
        return thickness(confirmation, question)
    scaling = Scaling(confirmation, question.term)

    def prove(goal: Term) -> int:
        collection, *member = (goal if question.expected else goal.args[0]).args[1:]
        if question.op == "infinite_elasticity":
            return _elastic(scaling, question, collection) if question.expected else _inelastic(scaling, collection)
        return _limit(scaling, question, collection) if question.expected else _no_limit(scaling, collection, *member)

    is_outsider = question.op == "limit_point" and not scaling.ev.contains(*question.args)
    if is_outsider:
        confirmation.use("_outsider", *question.term.args)
    else:
        place = scaling.after_rewriting(meaning(stated(question)), scaling.with_parameters, prove)
        confirmation.know(stated(question), place)
    return None


def _in_each_part(scaling: Scaling, collection: Term, prove: Callable[[Part], int], joins: str, monotone: str) -> int:
    parts = parts_of(scaling, collection)
    for each in parts:
        prove(each)
    return scaling.use(monotone, collection, scaling.joined(joins, [each.members for each in parts]))


def _single_is_thin(scaling: Scaling, part: Part) -> int:
    scaling.use("_finitely_many_members", part.parameters, part.member)
    return scaling.use("finite_class_thickness", part.members)


def _without_clique(scaling: Scaling, part: Part, theorem: str) -> int:
    """The denial of the last premise of a theorem that gives a clique of points and parameters."""
    x, p = fresh(part.member.type.args[1].args[0]), fresh(part.member.type.args[0])
    z = fresh((node := make("tuple", x, p)).type)
    projections = [function([z], make("project", z, data=place)) for place in (0, 1)]
    definition = scaling.steps.step("unfold", pairing := defined("_is_pairing", *projections))
    of_x = apply(scaling.formula(definition).args[1].args[0], x)
    of_p = apply(of_x.args[1].args[0], p)
    place = scaling.steps.step("solve", of_p, scaling.steps.instance(of_p.args[1].args[0], node))
    place = scaling.steps.step("solve", of_x, scaling.steps.step("generalise", p, place))
    scaling.follows(pairing, scaling.steps.step("generalise", x, place), definition)
    universe = scaling.universe(x.type)
    implication = scaling.instance(theorem, part.parameters, part.member, universe, *projections)
    if not _succeeds(partial(scaling.fact, scaling.formula(implication).args[0].args[1])):
        universe = scaling.universe(x.type, whole=False)
        implication = scaling.instance(theorem, part.parameters, part.member, universe, *projections)
    premise, clique = scaling.formula(implication).args
    facts = [scaling.fact(each) for each in premise.args[:-1]]
    return scaling.follows(make("not", premise.args[-1]), implication, no_clique(scaling, clique), *facts)


def _succeeds(prove: Callable[[], int]) -> bool:
    with attempt():
        prove()
        return True
    return False


def _inelastic(scaling: Scaling, collection: Term) -> int:
    def prove(part: Part) -> int:
        if not part.is_single:
            return _without_clique(scaling, part, "_elasticity_clique")
        _single_is_thin(scaling, part)
        return scaling.use("thickness_elasticity", part.members)

    return _in_each_part(scaling, collection, prove, "elasticity_union", "elasticity_monotone")


def _elastic(scaling: Scaling, question: Question, collection: Term) -> int:
    def without_sample(sets: Term) -> int:
        return scaling.use("_elastic_by_scale", *scaling.scale_for(collection), collection, sets)

    points = scaling.points_of(collection)
    candidates = make("set", points, data=points.type), collection
    return first(*(partial(without_sample, each) for each in candidates), partial(_along_a_line, scaling, question))


def _no_limit(scaling: Scaling, collection: Term, *member: Term) -> int:
    limits = make("set", *member, data=member[0].type) if member else collection

    def by_parts() -> int:
        """The links cannot come from a part that has no chain, nor from one that each limit escapes."""
        chainless, escaped = [make("set", data=collection.type.args[0])], [make("set", data=collection.type.args[0])]
        scaling.use("finite_class_thickness", chainless[0])
        scaling.use("thickness_elasticity", chainless[0])
        scaling.use("elasticity_no_chain", chainless[0])
        scaling.use("_escape_finite_elasticity", limits, escaped[0])
        for part in (parts := parts_of(scaling, collection)):
            if _succeeds(partial(_has_no_chain, scaling, part)):
                chainless.append(part.members)
            else:
                scaling.decided(defined("_all_escape", limits, part.members))
                escaped.append(part.members)
        both = scaling.joined("chain_union", chainless), scaling.joined("_escape_both", escaped, limits)
        scaling.through(collection, union([each.members for each in parts]), union(both))
        return scaling.use("_no_limit_in_parts", collection, limits, *both)

    def by_links() -> int:
        return scaling.use("_no_second_link", *scaling.scale_for(collection), collection, limits)

    first(by_parts, by_links)
    return scaling.use("_no_limit_at" if member else "_no_limit_among_members", collection, *member)


def _has_no_chain(scaling: Scaling, part: Part) -> int:
    if part.is_single:
        _single_is_thin(scaling, part)
        scaling.use("thickness_elasticity", part.members)
        return scaling.use("elasticity_no_chain", part.members)
    implication = scaling.instance("_chain_clique", part.parameters, part.member)
    chain, clique = scaling.formula(implication).args
    return scaling.follows(make("not", chain), implication, no_clique(scaling, clique))


def _limit(scaling: Scaling, question: Question, collection: Term) -> int:
    written_class, *member = question.term.args
    if not member:
        require(found := scaling.ev.attempt("by ramsey", question), "the evaluator finds no limit point")
    limit = member[0] if member else found.notes[0].values["L"]
    language, scale = scaling.confirmation.value(limit, written_class.type.element), scaling.scale_for(collection)
    with attempt():
        scaling.confirmation.prove(written.make("in", limit, written_class))

    def from_part(part: Part) -> int:
        return scaling.use("_limit_of_links", *scale, collection, part.members, language)

    place = first(
        partial(scaling.use, "_limit_of_finite_links", *scale, collection, language),
        *(partial(from_part, each) for each in parts_of(scaling, collection) if not each.is_single),
    )
    return place if member else scaling.use("_has_a_limit_point", collection, language)


def thickness(confirmation: Confirmation, question: Question, *_: Any) -> None:
    scaling, goal = Scaling(confirmation, question.term), meaning(stated(question))

    def thin(part: Part) -> int:
        if part.is_single:
            return _single_is_thin(scaling, part)
        if not question.hints:
            return _without_clique(scaling, part, "_thickness_clique")
        x = written.variable("x", question.term.args[0].type.element.element)
        bound = written.function([x], confirmation.ev.value(question.hints[0]).at(x))
        levels = scaling.scale_on(part.parameters).levels
        return scaling.use("_thin_by_bound", levels, part.parameters, part.member, _real_function(meaning(bound)))

    def by_parts(goal: Term) -> int:
        return _in_each_part(scaling, goal.args[1], thin, "thickness_union", "thickness_monotone")

    ways: list[Callable[[], int]] = [partial(scaling.decided, goal)]
    if question.expected:
        ways.insert(0, partial(scaling.after_rewriting, goal, scaling.with_parameters, by_parts))
    else:
        ways.insert(0, partial(_along_a_line, scaling, question))
    confirmation.know(stated(question), first(*ways))


def _real_function(bound: Term) -> Term:
    x = fresh(bound.type.args[0])
    return function([x], finite_part(apply(bound, x)))


def _along_a_line(scaling: Scaling, question: Question) -> int:
    """Infinite thickness or elasticity, from the clique that the evaluator finds."""
    flat, (collection,) = flat_class(scaling.ev, question.args[0]), question.term.args
    pose = thickness_problem if question.op == "finite_thickness" else elasticity_problem
    for part in flat.parts:
        for times, node in lines(scaling.ev, pose(flat, part), part):
            point, member = (written.substitute(each, node) for each in (flat.point, part.term))
            with attempt():
                if pose is elasticity_problem and point.free <= {TIME}:
                    return scaling.confirmation.use(
                        "_elastic_along", collection, times, written.function([TIME], point)
                    )
                if pose is thickness_problem and point.free | member.free <= {TIME}:
                    fixed, members = (
                        written.substitute(point, {TIME: written.number(0)}),
                        written.function([TIME], member),
                    )
                    return scaling.confirmation.use("_thick_along", collection, fixed, times, members)
    raise Unsettled("no clique lies on a line")
