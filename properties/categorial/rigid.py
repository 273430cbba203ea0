"""A rigid grammar for a language, or strings that rule out all of them."""

from itertools import islice
from typing import Any

from lfl.classes.families import Family
from lfl.evaluator.findings import note
from lfl.properties.goals import Goal

_MOST_STRINGS = 40
_LONGEST = 8
_LOOKAHEAD = 2  # symbols past the sample, within which a guess is compared with the language


def find_grammar(goal: Goal) -> None:
    language, family = goal.args
    if isinstance(family, Family) and family.name == "Rigid":
        goal.remark(note("searched", "no rigid grammar was found for it, and its short strings do not rule one out"))
        _try_samples(goal, language, family)


def _try_samples(goal: Goal, language: Any, family: Family) -> None:
    from lfl.kernel.checkers.grammars.categorial import CategorialGrammar
    from lfl.kernel.checkers.grammars.rigid import rigid_guesses
    from lfl.languages.contextfree.enumeration import words_up_to
    from lfl.properties.learners.evaluation.statements import deciding
    from lfl.search.samples import small_elements

    evaluator, outside = goal.evaluator, set[Any]()

    def overshoots(guess: CategorialGrammar) -> bool:
        derived = words_up_to(guess.context_free(), length + _LOOKAHEAD)
        wrong = next((word for word in derived if not evaluator.contains(language, word)), None)
        outside.update([wrong] * (wrong is not None))
        return wrong is not None

    with deciding(evaluator):
        words = [word for word in islice(small_elements(evaluator, language), _MOST_STRINGS) if len(word) <= _LONGEST]
    for length in sorted({0, *map(len, words)}):
        sample = [word for word in words if len(word) <= length]
        outside.clear()
        guess = None
        for guess in rigid_guesses(sample, family.alphabet, overshoots):
            if all(map(guess.derives, words)):
                goal.offer(True, "rigid_grammar", guess)
        if guess is None:
            goal.offer(False, "no_rigid_grammar", frozenset(sample), frozenset(outside))
