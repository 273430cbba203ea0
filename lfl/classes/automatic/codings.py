"""How a value is written on a track: as digits, followed by zeros for ever."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from lfl.kernel.limits import TooLarge

Value = bool | int | frozenset[int] | tuple[str, ...]

MAX_DIGITS = 1_000_000
# In unary, the marks of a positive number are 1 and those of a negative one 2.
DIGIT_VALUES = (0, 1, -1)


def _trimmed(digits: Sequence[int]) -> Sequence[int]:
    end = len(digits)
    while end and not digits[end - 1]:
        end -= 1
    return digits[:end]


def _check_length(length: int) -> None:
    if length > MAX_DIGITS:
        raise TooLarge(f"beside strings or finite sets, a number may be at most {MAX_DIGITS:,}")


@dataclass(frozen=True)
class Binary:
    """A whole number, lowest digit first. Base -2 gives each signed number one spelling, with no digit for a sign."""

    signed: bool = False
    radix = 2

    @property
    def base(self) -> int:
        return -2 if self.signed else 2

    def encode(self, number: int) -> list[int]:
        assert self.signed or number >= 0
        digits = []
        while number:
            digits.append(number % 2)
            number = (number - digits[-1]) // self.base
        return digits

    def decode(self, digits: Sequence[int]) -> int:
        return sum(self.base**place for place, digit in enumerate(digits) if digit)


@dataclass(frozen=True)
class Unary:
    """A whole number as a run of `scale` marks a unit. A scale of 2 lets `2*k` be compared with a length."""

    signed: bool = False
    scale: int = 1

    @property
    def radix(self) -> int:
        return 2 + self.signed

    def encode(self, number: int) -> list[int]:
        _check_length(abs(number) * self.scale)
        return [1 if number >= 0 else 2] * (abs(number) * self.scale)

    def decode(self, digits: Sequence[int]) -> int:
        return sum(DIGIT_VALUES[digit] for digit in digits) // self.scale


@dataclass(frozen=True)
class Bits:
    """A finite set of natural numbers, with a mark at the place of each."""

    radix = 2

    def encode(self, numbers: frozenset[int]) -> list[int]:
        _check_length(max(numbers, default=0))
        return [int(place in numbers) for place in range(max(numbers, default=-1) + 1)]

    def decode(self, digits: Sequence[int]) -> frozenset[int]:
        return frozenset(place for place, digit in enumerate(digits) if digit)


@dataclass(frozen=True)
class Letters:
    """A string, with the first symbol of the alphabet written as 1. `backwards` starts at the string's end."""

    alphabet: tuple[str, ...]
    backwards: bool = False

    @property
    def radix(self) -> int:
        return len(self.alphabet) + 1

    def encode(self, word: tuple[str, ...]) -> list[int]:
        return [self.alphabet.index(symbol) + 1 for symbol in (word[::-1] if self.backwards else word)]

    def decode(self, digits: Sequence[int]) -> tuple[str, ...]:
        word = tuple(self.alphabet[digit - 1] for digit in _trimmed(digits))
        return word[::-1] if self.backwards else word


@dataclass(frozen=True)
class Flag:
    """A truth value, in the first digit."""

    radix = 2

    def encode(self, truth: bool) -> list[int]:
        return [int(truth)]

    def decode(self, digits: Sequence[int]) -> bool:
        return any(digits)


Coding = Binary | Unary | Bits | Letters | Flag


@dataclass(frozen=True, eq=False)
class Track:
    """A place for one value. Every track that is made differs from every other."""

    coding: Coding

    @property
    def radix(self) -> int:
        return self.coding.radix

    def encode(self, value: Any) -> list[int]:
        return self.coding.encode(value)
