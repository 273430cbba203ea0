"""The properties as formulas, for claims about all members, all parameters or all indices at once."""

from collections.abc import Sequence
from typing import Any

from lfl.classes.families import Family
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.flat.classes import Part, flat_class
from lfl.evaluator.flat.flattener import Flattener
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.procedures import counterexample
from lfl.evaluator.values import Described
from lfl.kernel.typed.terms import NAT, TRUE, Term, apply, boolean, make, number, variable
from lfl.kernel.typed.types import LANGUAGES
from lfl.logic import builtins
from lfl.logic import formulas as f
from lfl.logic.terms import for_all
from lfl.properties.elasticity.evaluation.classes import is_discrete, operands
from lfl.properties.elasticity.evaluation.countable import need_countable_universe
from lfl.properties.elasticity.evaluation.members import always_rivalled, is_bounded, renamed
from lfl.properties.identification.evaluation.built_in import FINITE_CLASSES

HANDLERS = Handlers()

_SETTLED_BY_FINITENESS = ("identifiable", "finite_thickness", "infinite_elasticity", "has_limit_point")


@HANDLERS.operation("flatten")
def _definition(ev: Evaluator, flattener: Flattener, term: Term, args: Sequence[Term]) -> Any:
    if term.op not in ("telltale", "has_telltale") or args[0].free:
        return NotImplemented
    collection, target, *given = args
    flat = renamed(flat_class(ev, ev.value(collection)))

    def holds_point(members: Term) -> Term:
        holds, defined = flattener.formula(lambda: flattener.member(flat.point, members))
        flattener.need(f.forall(flat.coordinates, defined))
        return holds

    whole = Part((), TRUE, holds_point(target), target)
    if given and given[0].op != "telltale_of":
        (sample,), rival = given, variable("M", collection.type.element)
        if sample.op != "set" and not is_discrete(*flat.coordinates):
            return NotImplemented
        holds_point(sample)  # it must have a value even where no rival depends on it
        between = make("and", make("subset", sample, rival), make("proper_subset", rival, target))
        unrivalled = for_all([(rival, collection)], make("not", between))
        finite = TRUE if sample.op == "set" else is_bounded(sample, flat.point)
        parts = [make("in", target, collection), make("subset", sample, target), finite, unrivalled]
        return f.all_of([flattener.flat(each) for each in parts])
    rivalled = f.any_of([always_rivalled(flat, whole, each) for each in flat.parts])
    return f.all_of([flattener.flat(make("in", target, collection)), f.not_(rivalled)])


def telltale_formulas(ev: Evaluator, collection: Any, family: Term, samples: Term) -> list[Term]:
    """That each sample is within its member, is bounded, and has no rival. Both families have one set of parameters."""
    parameters = [variable(each.data, each.type) for each in family.args[0].args[:-1]]
    *domains, where, member = apply(family.args[0], *parameters).args
    sample, rival = apply(samples.args[0], *parameters).args[-1], variable("M", member.type.plain)
    binders = list(zip(parameters, domains, strict=True))
    between = make("and", where, make("subset", sample, rival), make("proper_subset", rival, member))
    finite = TRUE if sample.op == "set" else is_bounded(sample, flat_class(ev, collection).point)
    first = [for_all(binders, make("implies", where, each)) for each in (make("subset", sample, member), finite)]
    return [*first, for_all([*binders, (rival, ev.term_of(collection))], make("not", between))]


@HANDLERS.operation("definition _have_telltales", object, Described, Described)
def _by_samples(ev: Evaluator, collection: Any, family: Described, samples: Described) -> Any:
    if not (family.op == samples.op == "family" and family in operands(collection)):
        return NotImplemented
    need_countable_universe(ev, family)  # a bounded part of each member is then finite
    formulas = telltale_formulas(ev, collection, family.term, samples.term)
    return all(counterexample(ev, each) is None for each in formulas) or NotImplemented


@HANDLERS.operation("flatten")
def _at_every_index(ev: Evaluator, flattener: Flattener, term: Term, args: Sequence[Term]) -> Any:
    """Theorems that do not depend on the k of a built-in class."""
    if term.op not in _SETTLED_BY_FINITENESS or args[0].type != LANGUAGES or len(args[0].args) != 1:
        return NotImplemented
    name, declared = args[0].op, builtins.names().get(args[0].op, ())
    if not declared or declared[0].kind != "indexed":
        return NotImplemented
    if Family(name, (1,), ()).is_finite:
        ev.rely(FINITE_CLASSES)
    elif name in ("Reversible", "Co") and term.op in ("identifiable", "has_limit_point"):
        ev.rely("Angluin's theorem" + " on reversible languages" * (name == "Reversible"))
    else:
        return NotImplemented
    index, least = flattener.flat(args[0].args[0]), declared[0].least or 0
    valid = flattener.flat(make("and", make("in", index, NAT), make("<=", number(least), index)))
    flattener.need(valid, f"the index of {name} must be a whole number, at least {least}")
    return boolean(term.op in ("identifiable", "finite_thickness"))
