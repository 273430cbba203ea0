"""The laws of a semiring."""

from collections.abc import Callable
from typing import Any

Law = tuple[str, int, Callable[..., tuple[Any, Any]]]

LAWS: list[Law] = [
    ("0 + x == x", 1, lambda k, x: (k.add(k.zero, x), x)),
    ("1 * x == x", 1, lambda k, x: (k.multiply(k.one, x), x)),
    ("x * 1 == x", 1, lambda k, x: (k.multiply(x, k.one), x)),
    ("0 * x == 0", 1, lambda k, x: (k.multiply(k.zero, x), k.zero)),
    ("x * 0 == 0", 1, lambda k, x: (k.multiply(x, k.zero), k.zero)),
    ("x + y == y + x", 2, lambda k, x, y: (k.add(x, y), k.add(y, x))),
    ("(x + y) + z == x + (y + z)", 3, lambda k, x, y, z: (k.add(k.add(x, y), z), k.add(x, k.add(y, z)))),
    (
        "(x * y) * z == x * (y * z)",
        3,
        lambda k, x, y, z: (k.multiply(k.multiply(x, y), z), k.multiply(x, k.multiply(y, z))),
    ),
    (
        "x * (y + z) == x * y + x * z",
        3,
        lambda k, x, y, z: (k.multiply(x, k.add(y, z)), k.add(k.multiply(x, y), k.multiply(x, z))),
    ),
    (
        "(x + y) * z == x * z + y * z",
        3,
        lambda k, x, y, z: (k.multiply(k.add(x, y), z), k.add(k.multiply(x, z), k.multiply(y, z))),
    ),
]
"""Each law in words, with its number of variables and the two sides as a function of the semiring and of those."""
