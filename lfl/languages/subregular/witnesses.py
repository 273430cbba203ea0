"""Why a language is outside a class: strings, or families of strings, that the class cannot tell apart."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from lfl.languages.words import Word


@dataclass(frozen=True)
class Splice:
    """`left shared right` and `other_left shared other_right` are members, and `left shared other_right` is not.

    If `repeats`, the same holds with any power of `shared`.
    """

    left: Word
    right: Word
    other_left: Word
    other_right: Word
    shared: Word
    repeats: bool

    def sharing(self, length: int) -> "Splice":
        """The same failure, with a shared part of just this length."""
        shared = self.shared * -(-length // len(self.shared)) if self.repeats else self.shared
        extra = shared[length:]
        return replace(
            self, shared=shared[:length], right=extra + self.right, other_right=extra + self.other_right, repeats=False
        )

    def strings(self) -> tuple[Word, Word, Word]:
        head, other_head = self.left + self.shared, self.other_left + self.shared
        return head + self.right, other_head + self.other_right, head + self.other_right


@dataclass(frozen=True)
class MissingPiece:
    """A member, and a subsequence of it that is not one."""

    member: Word
    piece: Word


@dataclass(frozen=True)
class Pattern:
    """The strings `parts[0] parts[1]^n parts[2] parts[3]^n ...`. A part may itself be a pattern."""

    parts: "tuple[Word | Pattern, ...]"

    def at(self, n: int) -> Word:
        words = [part.at(n) if isinstance(part, Pattern) else part for part in self.parts]
        return tuple(symbol for place, word in enumerate(words) for symbol in word * (n if place % 2 else 1))


@dataclass(frozen=True)
class Twins:
    """For all large n, `member` is in the language and `outsider` is not, yet they pass the same tests of the class.

    `values` has strings for e, f, x, y and z at which an identity of the class fails. One that is absent is empty.
    """

    member: Pattern
    outsider: Pattern
    values: Mapping[str, Word] = field(compare=False)


@dataclass(frozen=True)
class Counter:
    """`before loop^n after` is a member exactly when n modulo `period` is among `residues`, which some are not."""

    before: Word
    loop: Word
    after: Word
    period: int
    residues: tuple[int, ...]


@dataclass(frozen=True)
class Lookalikes:
    """A member and a string outside the language that have the same factors, or pieces, of one length."""

    member: Word
    outsider: Word


@dataclass(frozen=True)
class Outsider:
    """A string outside the language, all of whose proper subsequences are inside."""

    word: Word
