"""Other spellings of a membership formula, in which the rules find more. Each is checked to be equivalent."""

from collections.abc import Iterator

from lfl.kernel.limits import TooLarge, check_deadline
from lfl.kernel.typed.terms import Term, subterms
from lfl.logic import formulas as f
from lfl.properties.dimension.evaluation.conditions import CONNECTIVES, atoms, conjuncts, is_literal, replaced
from lfl.properties.dimension.evaluation.definition import Definition

MAX_BRANCHES = 300
MAX_ATOMS = 80


def without_choices(definition: Definition, formula: Term) -> Term:
    """An equivalent formula in which no comparison has an `if` (or `abs`, `min`, `max`) on point and parameters."""
    branches = 0

    def lift(part: Term) -> Term:
        nonlocal branches
        if part.op in CONNECTIVES:
            return f.rebuild(part, [lift(each) for each in part.args])
        choice = next((each for each in _open_subterms(part) if each.op == "if" and definition.mixed(each)), None)
        if choice is None:
            return part
        check_deadline()
        if (branches := branches + 1) > MAX_BRANCHES:
            raise TooLarge("the formula has too many cases")
        condition, then, otherwise = choice.args
        return f.ite(lift(condition), lift(replaced(part, {choice: then})), lift(replaced(part, {choice: otherwise})))

    try:
        return lift(formula)
    except TooLarge:
        return formula


def _open_subterms(atom: Term) -> Iterator[Term]:
    if all(each.op not in ("forall", "exists") for each in subterms(atom)):
        yield from subterms(atom)


def as_conjunction(definition: Definition, formula: Term) -> Term:
    """The formula with comparisons in place of each compound condition that amounts to several."""
    parts = conjuncts(formula)
    found = [
        [each] if is_literal(each) or not definition.mixed(each) else _as_literals(definition, each) for each in parts
    ]
    return formula if found == [[each] for each in parts] else f.all_of(each for part in found for each in part)


def _as_literals(definition: Definition, formula: Term) -> list[Term]:
    """`abs(x - c) <= r` is the conjunction of those of its own comparisons that follow from it."""
    if len(atoms(formula)) > MAX_ATOMS or not definition.arithmetic:
        return [formula]
    given = (definition.universe, definition.valid)
    implied = [each for each in _literals(formula) if definition.impossible(*given, formula, f.not_(each))]
    if not implied or not definition.impossible(*given, *implied, f.not_(formula)):
        return [formula]
    for literal in list(implied):
        others = [each for each in implied if each is not literal]
        if definition.impossible(*given, *others, f.not_(literal)):
            implied = others
    return implied


def _literals(formula: Term) -> list[Term]:
    """The atoms and negated atoms that the formula is built from, once every `not` is pushed inwards."""
    if formula.op == "iff":
        return [literal for atom in atoms(formula) for literal in (atom, f.not_(atom))]
    if formula.op not in CONNECTIVES:
        return [formula]
    found = dict.fromkeys(literal for part in formula.args for literal in _literals(part))
    return [f.not_(literal) for literal in found] if formula.op == "not" else list(found)
