"""The numberings of strings, pairs and finite sets."""

from collections.abc import Iterable
from typing import Any

from lfl.evaluator.core.arithmetic import whole
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.listings import small_listing
from lfl.kernel.data import codings
from lfl.kernel.limits import TooLarge

HANDLERS = Handlers()


def pair_code(first: int, second: int) -> int:
    """Cantor's pairing: (0,0), (1,0), (0,1), (2,0), (1,1), ..."""
    return (first + second) * (first + second + 1) // 2 + second


def set_code(numbers: Iterable[int]) -> int:
    """The number whose binary digits are 1 at these places."""
    places = set(numbers)
    if max(places, default=0) > codings.MAX_LENGTH:
        raise TooLarge("the code is too long to write out")
    return sum(1 << place for place in places)


def _natural(value: Any) -> int:
    return whole(value, "a number in a coding", 0)


@HANDLERS.operation("set_code")
def _set_code(ev: Evaluator, numbers: Any) -> Any:
    items = small_listing(ev, numbers)
    return NotImplemented if items is None else set_code(map(_natural, items))


HANDLERS.operation("string_code")(lambda ev, word, alphabet: codings.string_code(word, alphabet))
HANDLERS.operation("nth_string")(lambda ev, code, alphabet: codings.nth_string(_natural(code), alphabet))
HANDLERS.operation("pair_code")(lambda ev, first, second: pair_code(_natural(first), _natural(second)))
HANDLERS.operation("nth_pair")(lambda ev, code: codings.nth_pair(_natural(code)))
HANDLERS.operation("nth_set")(lambda ev, code: codings.nth_set(_natural(code)))
