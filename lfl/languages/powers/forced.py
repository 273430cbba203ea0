"""A string that substitutability forces into a language."""

from typing import NamedTuple

from lfl.languages.words import Word


class Forced(NamedTuple):
    """`left + first + right`, `left + second + right` and `other_left + first + other_right` are members."""

    left: Word
    first: Word
    second: Word
    right: Word
    other_left: Word
    other_right: Word

    @property
    def members(self) -> tuple[Word, Word, Word]:
        return (
            self.left + self.first + self.right,
            self.left + self.second + self.right,
            self.other_left + self.first + self.other_right,
        )

    @property
    def result(self) -> Word:
        return self.other_left + self.second + self.other_right
