"""Random choices that are recorded, so that a case can be made again with one choice changed."""

import random
from typing import NamedTuple


class Case(NamedTuple):
    """`truth` is None where the oracle cannot tell."""

    definitions: str
    claim: str
    truth: bool | None


class Draws:
    """`pick` decides what a case means. `style` only spells it, so cases with the same picks are equivalent."""

    def __init__(self, seed, recorded=(), spelling=0):
        self._random = random.Random(seed)
        self._recorded = list(recorded)
        self.made = []
        self.style = random.Random(f"{seed} {spelling}")

    def pick(self, options):
        place = len(self.made)
        self.made.append(self._recorded[place] if place < len(self._recorded) else self._random.randrange(720))
        return options[self.made[-1] % len(options)]

    def names(self, count):
        return self.style.sample(["p", "q", "r", "t", "u", "lo", "hi", "x1", "k2", "w"], count)

    def compared(self, left, op, right):
        mirrored = {"<": ">", "<=": ">=", "==": "==", "!=": "!=", ">=": "<=", ">": "<"}
        opposite = {"<": ">=", "<=": ">", "==": "!=", "!=": "==", ">=": "<", ">": "<="}
        return self.style.choice(
            [f"{left} {op} {right}", f"{right} {mirrored[op]} {left}", f"not ({left} {opposite[op]} {right})"]
        )

    def joined(self, op, left, right):
        left, right = self.style.sample([left, right], 2)
        dual = "or" if op == "and" else "and"
        return self.style.choice([f"({left} {op} {right})"] * 2 + [f"not (not ({left}) {dual} not ({right}))"])
