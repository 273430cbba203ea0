"""The rules that bound the VC dimension or the growth function from above, as steps of the logic."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

from lfl.classes.families import Family
from lfl.evaluator.facts import Question
from lfl.kernel.hol.cases import fresh
from lfl.kernel.hol.terms import TRUE, Term, apply, function, number, replaced
from lfl.kernel.hol.types import BOOL, REAL, Type, set_type
from lfl.kernel.limits import Unsettled
from lfl.kernel.typed import types
from lfl.kernel.typed.terms import variable
from lfl.logic import formulas as f
from lfl.properties.dimension.arguments import Bound, listed, vector
from lfl.properties.dimension.built_in_classes import few_members
from lfl.properties.dimension.evaluation.conditions import atoms, conditions
from lfl.properties.dimension.evaluation.conditions import replaced as with_parts
from lfl.properties.dimension.evaluation.definition import Labelling
from lfl.properties.dimension.evaluation.labelling import truth_patterns
from lfl.properties.dimension.evaluation.orientations import axes_of, half_planes
from lfl.properties.dimension.evaluation.placements import Placement, before
from lfl.properties.dimension.forms import Forms
from lfl.properties.dimension.subject import Subject
from lfl.tactics.confirmation import Confirmation

_LABELLING = Type("vector", (BOOL,))


def _forms(subject: Subject) -> Forms:
    return Forms(subject.arguments, subject.parametrisation.family, subject.parametrisation.shape.definition)


def _by_form(method: Callable[[Forms], Bound], confirmation: Confirmation, question: Question) -> None:
    subject = Subject(confirmation, question)
    subject.bounded(method(_forms(subject)))


chains, attributes, rank, polygon, subclasses, comparisons, operands, rankings = (
    partial(_by_form, each)
    for each in (
        *(Forms.chains, Forms.attributes, Forms.rank, Forms.polygon, Forms.subclasses),
        *(Forms.comparisons, Forms.operands, Forms.rankings),
    )
)


def descriptions(confirmation: Confirmation, question: Question) -> None:
    if isinstance(question.args[0], Family):
        few_members(Subject(confirmation, question))
    else:
        _by_form(Forms.descriptions, confirmation, question)


def cover(confirmation: Confirmation, question: Question) -> None:
    subject = Subject(confirmation, question)
    subject.bounded(_forms(subject).cover(subject.size))


def _written(labellings: Sequence[Labelling]) -> Term:
    return listed((vector(each, BOOL) for each in dict.fromkeys(labellings)), _LABELLING)


def _sorting(forms: Forms) -> tuple[Term, Term]:
    """The universe and its order, which is lexicographic if points are made of numbers and truth values."""
    family, point, other = forms.family, forms.definition.point, forms.definition.new_point()
    y, is_later = fresh(family.x.type), TRUE
    if all(each.type in (types.BOOL, types.INT, types.REAL) for each in point):
        coordinates = {new: replaced(family.env[old], {family.x: y}) for old, new in zip(point, other, strict=True)}
        is_later = family.read(f.not_(before(other, point)), coordinates)
    return family.universe(forms.definition), family.of_point(function([y], is_later))


def _by_sorting(subject: Subject, theorem: str, *values: Term | int) -> None:
    forms = _forms(subject)
    subject.bounded(
        subject.arguments.bound(subject.arguments.use(theorem, forms.family.term, *_sorting(forms), *values))
    )


def missing(confirmation: Confirmation, question: Question, *labellings: Labelling) -> None:
    _by_sorting(Subject(confirmation, question), "labellings_missed", len(labellings[0]), _written(labellings))


def monotone(confirmation: Confirmation, question: Question, *labellings: Labelling) -> None:
    subject = Subject(confirmation, question)
    forms = _forms(subject)
    height = forms.family.of_point(forms.family.read(forms.definition.point[1]))
    _by_sorting(subject, "monotone_labellings_missed", height, len(labellings[0]), _written(labellings))


def grouped(confirmation: Confirmation, question: Question, inside: bool, *labellings: Labelling) -> None:
    def by_conditions(side: Forms) -> Bound:
        parts = conditions(side.definition)
        values = side.family.universe(side.definition), len(parts), side.sets(parts)
        return side.use("grouped_labellings_missed", *values, len(labellings[0]), _written(labellings))

    subject = Subject(confirmation, question)
    subject.bounded(_forms(subject).of_side(not inside, by_conditions))


def orientations(confirmation: Confirmation, question: Question, *labellings: Labelling) -> None:
    subject = Subject(confirmation, question)
    forms = _forms(subject)
    family, definition = forms.family, forms.definition
    if (found := half_planes(definition)) is None:
        raise Unsettled("membership is not a Boolean combination of half-planes")
    formula, planes = found
    switches = [each for each in atoms(formula) if each not in planes]
    flags = {each: variable("flag", types.BOOL) for each in (*planes, *switches)}
    sides, settings = fresh(set_type(REAL)), fresh(set_type(REAL))
    places = [apply(sides, number(place + 1)) for place in range(len(planes))]
    places += [apply(settings, number(place + 1)) for place in range(len(switches))]
    combination = family.read(with_parts(formula, dict(flags)), dict(zip(flags.values(), places, strict=True)))
    facings = (
        vector((listed((way > 0 for way in each[axis]), BOOL) for each in planes.values()), set_type(BOOL))
        for axis in (0, 1)
    )
    values = (
        *(family.universe(definition), len(planes), len(switches)),
        *forms.planes(list(planes), axes_of(definition, planes)),
        *(*facings, family.of_parameters(vector(map(family.read, switches), BOOL))),
        *(function([sides], function([settings], combination)), len(labellings[0]), _written(labellings)),
    )
    subject.bounded(forms.use("turning_labellings_missed", *values))


def placements(confirmation: Confirmation, question: Question) -> None:
    subject = Subject(confirmation, question)
    definition = subject.parametrisation.shape.definition
    placement = Placement(definition, subject.size)
    tests = [definition.at(definition.holds, point) for point in placement.points]
    found = truth_patterns(definition.decider(placement.placed(), definition.valid), tests)
    _by_sorting(subject, "labellings_counted", subject.size, _written([labelling for labelling, _ in found]))


def few_labellings(subject: Subject, most: int) -> None:
    """No m points get more labellings than these many."""
    forms, every = _forms(subject), [vector(each, BOOL) for each in product((False, True), repeat=subject.size)]
    values = subject.size, len(every), most, vector(every, _LABELLING)
    subject.bounded(forms.use("labellings_bounded", *_sorting(forms), *values))
