"""A grammar for a language of word powers, or a member that cannot be pumped."""

from itertools import islice

from lfl.kernel.findings import note
from lfl.kernel.powers.conversion import powers_of
from lfl.languages.powers.integers import is_linear
from lfl.languages.powers.language import Part
from lfl.logic import formulas as f
from lfl.logic.terms import function, variable
from lfl.logic.types import NUMBER
from lfl.properties.goals import Goal
from lfl.properties.powers.regularity import slices
from lfl.properties.powers.writing import with_exponents, word_term
from lfl.search.lines import fit_lines
from lfl.search.stratified import proposed_grammar

_MOST_SLICES = 2


def settle(goal: Goal) -> None:
    powers = powers_of(goal.kernel, goal.args[0])
    if powers is None:
        for stars in (3, 4):
            for part in islice(slices(goal, goal.args[0], stars), _MOST_SLICES):
                _pump(goal, part)
    elif is_linear(powers.pattern.condition):
        if (grammar := proposed_grammar(powers, goal.args[1].alphabet)) is not None:
            goal.offer(True, "generated", grammar)
        for part in powers.parts:
            _pump(goal, part)
    goal.remark(note("searched", "no grammar was found, and no member that cannot be pumped"))


def _pump(goal: Goal, part: Part) -> None:
    """The slowest line along which every exponent grows keeps closest to the edges of the language."""
    lines = fit_lines(len(part.exponents), lambda early, late: f.all_of([part.at(early), *map(f.less, early, late)]))
    if lines is not None:
        n = variable("n", NUMBER)
        pieces = with_exponents(part.skeleton, [line.written(n) for line in lines])
        goal.offer(False, "pumping", function([n], word_term(pieces)))
