"""The numberings of strings, pairs and finite sets."""

from typing import Any

from lfl.kernel.core.arithmetic import whole
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.listings import small_listing
from lfl.kernel.registry import operation
from lfl.learners import codings


def _natural(value: Any) -> int:
    return whole(value, "a number in a coding", 0)


@operation("set_code")
def _set_code(ev: Evaluator, numbers: Any) -> Any:
    items = small_listing(ev, numbers)
    return NotImplemented if items is None else codings.set_code(map(_natural, items))


operation("string_code")(lambda ev, word, alphabet: codings.string_code(word, alphabet))
operation("nth_string")(lambda ev, code, alphabet: codings.nth_string(_natural(code), alphabet))
operation("pair_code")(lambda ev, first, second: codings.pair_code(_natural(first), _natural(second)))
operation("nth_pair")(lambda ev, code: codings.nth_pair(_natural(code)))
operation("nth_set")(lambda ev, code: codings.nth_set(_natural(code)))
