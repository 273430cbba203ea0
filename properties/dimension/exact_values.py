"""The rules that give a measure's value, or bounds on both sides, as steps of the logic."""

import math

from lfl.kernel.checkers.dimension.searches import Shattering
from lfl.kernel.dimension.finite import is_small, listed_table, symmetries
from lfl.kernel.dimension.tabulation import tabulate
from lfl.kernel.dimension.unfolding import reached
from lfl.kernel.facts import Question
from lfl.kernel.hol.terms import Term, make
from lfl.kernel.values import Described
from lfl.logic.limits import OutOfTime, Unsettled
from lfl.properties.dimension.arguments import defined, listed
from lfl.properties.dimension.lower_bounds import labelled, rows_for
from lfl.properties.dimension.subject import Subject
from lfl.properties.dimension.upper_bounds import few_labellings
from lfl.tactics.confirmation import Confirmation


def _computed(subject: Subject, cls: Term) -> tuple[int, int] | None:
    """The measure of a class whose table the kernel can list, and the step that gives it."""
    try:
        return subject.arguments.counted(subject.measure(cls))
    except OutOfTime:
        raise
    except Unsettled:
        return None


def table(confirmation: Confirmation, question: Question) -> None:
    """Where there are too many parameters or points to list, a few of them stand for all."""
    subject = Subject(confirmation, question)
    if found := _computed(subject, subject.cls):
        subject.conclude("==", *found)
        return
    if not isinstance(question.args[0], Described):
        raise Unsettled("the members of the class cannot be listed")
    arguments, parts = subject.arguments, subject.parametrisation
    family, cells = parts.family, tabulate(parts.shape.definition)
    rows, points = listed(map(parts.parameters, cells.members), family.p.type), parts.points(cells.points)
    facts = [*parts.same(subject.size), arguments.use("representative_members", family.N, family.P, rows, points)]
    few = defined("_family", family.N, rows)
    if not (found := _computed(subject, few)):
        facts += arguments.definition(arguments.use("representative_points", few, points, subject.size))
        found = arguments.counted(subject.measure(defined("restrict", few, points)))
    subject.conclude("==", *found, *facts)


def large_list(confirmation: Confirmation, question: Question) -> None:
    """For a long list of sets, a few points or the number of members may settle a comparison."""
    ev, sets = confirmation.ev, question.args[0]
    if not isinstance(sets, frozenset) or is_small(sets) or not question.cuts:
        raise Unsettled("the class is no long list")
    subject, cells = Subject(confirmation, question), listed_table(ev, sets)
    arguments, count = subject.arguments, len(cells.members)
    if question.op == "growth":
        labelled(subject, [cells.points[each] for each in cells.splitters[: subject.size]], subject.cls)
        facts = [arguments.use("growth_below_size", subject.cls, subject.size)]
        subject.conclude("<=", count, *facts, arguments.counted(defined("size", subject.cls))[1])
        return
    facts = [
        arguments.use("halving_bound", subject.cls, count.bit_length()),
        arguments.use("vc_below_littlestone", subject.cls),
    ]
    subject.conclude("<", count.bit_length(), *facts)
    search = Shattering(cells.splits, symmetries(ev, cells))
    for cut in sorted(each for each in question.cuts if 0 <= each < count.bit_length()):
        if (found := search.find(cut)) is not None:
            labelled(subject, [cells.points[cells.splitters[each]] for each in found], subject.cls)


def unfolding(confirmation: Confirmation, question: Question) -> None:
    subject = Subject(confirmation, question)
    arguments, parts = subject.arguments, subject.parametrisation
    for cut in sorted(each for each in question.cuts if -1 < each < math.inf):
        if question.op == "growth":
            if (rows := reached(parts.shape.definition, question, cut)) is None:
                return few_labellings(subject, cut - 1)
            chosen = list(map(parts.shape.point, rows))
            labelled(subject, chosen, *parts.members(rows_for(subject, chosen)))
        elif cut or question.op == "littlestone":
            depth = cut - (question.op == "teaching")
            same = arguments.use(f"_{question.op}_unfolded", parts.family.term, depth)
            unfolded = arguments.steps.formula(same).args[1]
            written = [arguments.steps.step("unfold", unfolded)] if question.op == "littlestone" else []
            unfolded = arguments.steps.formula(written[0]).args[1] if written else unfolded
            decided = arguments.steps.step("decide", unfolded)
            facts = same, *written, decided, arguments.use(f"_{question.op}_range", subject.cls), *parts.same(0)
            if arguments.steps.formula(decided) is make("not", unfolded):
                return subject.conclude("<", cut, *facts)
            subject.conclude(">=", cut, *facts)
    return None
