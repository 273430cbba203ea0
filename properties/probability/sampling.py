"""Seeded samples from a weighted automaton or grammar."""

import random
from bisect import bisect_right
from collections.abc import Iterable
from fractions import Fraction
from itertools import accumulate

from lfl.evaluator.certificates import Find
from lfl.kernel.checkers.weights.models import Model
from lfl.kernel.data.grammar import START, Grammar, Item
from lfl.kernel.limits import TooLarge, check_deadline
from lfl.languages.probabilistic.models import automaton_machine
from lfl.languages.words import Word
from lfl.properties.probability.evaluation.weighted.branching import branching
from lfl.properties.probability.evaluation.weighted.models import require_distribution

MAX_STEPS = 20_000_000


def sample(find: Find, model: Model, size: int, seed: int) -> list[Word]:
    """Independent strings. A larger sample with the same seed starts with the smaller one."""
    require_distribution(find, model, "sample")
    if size > MAX_STEPS:
        raise _too_long()
    choices = [_Choice(options) for options in _rules(find, model)]
    draw = random.Random(seed).random
    words = []
    steps = 0
    for _ in range(size):
        word: list[str] = []
        pending: list[Item] = [START]
        while pending:
            item = pending.pop()
            if isinstance(item, str):
                word.append(item)
                continue
            choice = choices[item]
            pending += choice.rights[bisect_right(choice.thresholds, draw())]
            steps += 1
            if not steps & 0xFFF:
                check_deadline()
                if steps + len(pending) > MAX_STEPS:
                    raise _too_long()
        words.append(tuple(word))
    return words


def _too_long() -> TooLarge:
    return TooLarge(f"the sample takes more than {MAX_STEPS:,} steps to draw")


class _Choice:
    def __init__(self, options: Iterable[tuple[tuple[Item, ...], Fraction]]) -> None:
        rights, weights = zip(*options, strict=True)
        self.rights = [right[::-1] for right in rights]
        self.thresholds = [float(total) for total in accumulate(weights[:-1])]


def _rules(find: Find, model: Model) -> list[list[tuple[tuple[Item, ...], Fraction]]]:
    """For each category, its right sides with their probabilities. An automaton's state q is category q + 1."""
    if isinstance(model, Grammar):
        return [[(rule.right, weight) for rule, weight in rules] for rules in branching(find, model).normalised]
    machine = automaton_machine(model).pushed
    rules: list[list[tuple[tuple[Item, ...], Fraction]]] = [[((q + 1,), w) for q, w in machine.starts.items()]]
    for state in range(len(machine.arcs)):
        rules.append([((symbol, target + 1), weight) for symbol, target, weight in machine.leaving(state)])
        if state in machine.finals:
            rules[-1].append(((), machine.finals[state]))
    return rules
