"""A membership formula taken apart into conditions, however it was spelled."""

from collections.abc import Iterator
from functools import lru_cache

from lfl.kernel.dimension.definition import Definition
from lfl.logic import formulas as f
from lfl.logic.limits import TooLarge, check_deadline
from lfl.logic.terms import TRUE, Term, subterms

CONNECTIVES = ("and", "or", "not", "iff")
COMPARISONS = ("<", "<=", "==")
MAX_BRANCHES = 300
MAX_ATOMS = 80


def atoms(formula: Term) -> list[Term]:
    """The parts of which the formula is a Boolean combination."""
    found: dict[Term, None] = {}
    seen, pending = set(), [formula]
    while pending:
        current = pending.pop()
        if current.op not in CONNECTIVES:
            found[current] = None
        elif current not in seen:
            seen.add(current)
            pending.extend(reversed(current.args))
    return [atom for atom in found if atom.op != "bool"]


def replaced(term: Term, replacements: dict[Term, Term]) -> Term:
    """The term with some of its parts, outside quantifiers, exchanged. The dictionary grows as a cache."""
    if term not in replacements:
        descend = term.args and term.op not in ("forall", "exists")
        replacements[term] = f.rebuild(term, [replaced(each, replacements) for each in term.args]) if descend else term
    return replacements[term]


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


def _conjuncts(formula: Term) -> list[Term]:
    if formula.op == "not" and formula.args[0].op == "or":
        formula = f.all_of(map(f.not_, formula.args[0].args))
    return [each for part in formula.args for each in _conjuncts(part)] if formula.op == "and" else [formula]


def is_literal(formula: Term) -> bool:
    return (formula.args[0] if formula.op == "not" else formula).op not in CONNECTIVES


@lru_cache(maxsize=1024)
def conditions(definition: Definition) -> tuple[Term, ...]:
    """Formulas whose conjunction is membership, for points of the universe and valid parameters."""
    found = []
    for part in _conjuncts(without_choices(definition, definition.holds)):
        found += [part] if is_literal(part) or not definition.mixed(part) else _as_literals(definition, part)
    return tuple(dict.fromkeys(each for each in found if each is not TRUE))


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
