"""Numberings of strings, pairs and finite sets. Each is a bijection with the natural numbers."""

import math

from lfl.kernel.hol.values import Word
from lfl.kernel.limits import NoValue, TooLarge

MAX_LENGTH = 1_000_000


def string_code(word: Word, alphabet: Word) -> int:
    """The place of a string in shortlex order, from 0."""
    code = 0
    for symbol in word:
        if symbol not in alphabet:
            raise NoValue(f'the symbol "{symbol}" is not in the alphabet')
        code = code * len(alphabet) + alphabet.index(symbol) + 1
    return code


def nth_string(code: int, alphabet: Word) -> Word:
    """The string at this place in shortlex order, counted from 0: the number in bijective base `len(alphabet)`."""
    if code and not alphabet:
        raise NoValue("an empty alphabet has only the empty string")
    if (code if len(alphabet) == 1 else 10 * code.bit_length()) > MAX_LENGTH:
        raise TooLarge("the string is too long to write out")
    symbols = []
    while code:
        code, letter = divmod(code - 1, len(alphabet))
        symbols.append(alphabet[letter])
    return tuple(reversed(symbols))


def nth_pair(code: int) -> tuple[int, int]:
    """The inverse of Cantor's pairing."""
    diagonal = (math.isqrt(8 * code + 1) - 1) // 2
    second = code - diagonal * (diagonal + 1) // 2
    return diagonal - second, second


def nth_set(code: int) -> frozenset[int]:
    return frozenset(place for place, digit in enumerate(reversed(f"{code:b}")) if digit == "1")
