"""Languages of word powers, and the proofs about other languages that go through them."""

from lfl.logic.signatures import rule
from lfl.logic.types import LANGUAGE, NUMBER, STRING, function_of

_STRINGS = function_of((NUMBER,), STRING)
_TABLE = function_of((NUMBER, NUMBER), STRING)

EXTENDS = ["powers", "satisfy", "membership", "concat", "reverse", "prefixes", "tails"]
EXTENDS += ["definition _resists_pumping", "definition has_finite_subsets"]

DECLARATIONS = [
    rule(
        "separating(n -> u, n -> v)",
        ["in"],
        [_STRINGS, _STRINGS],
        "L is not regular: u(i) v(j) is in L exactly when i == j.",
        textbook=True,
    ),
    rule(
        "distinguishing(n -> u, (i, j) -> x, (i, j) -> z)",
        ["in"],
        [_STRINGS, _TABLE, _TABLE],
        "L is not regular: for i < j, exactly one of x u(i) z and x u(j) z is in L.",
    ),
    rule(
        "pumping(n -> w, R)",
        ["in"],
        [_STRINGS, LANGUAGE],
        "L is not context-free: w(n) is a member of length at least n, and each split u v x y z of it, with v y not "
        "empty and v x y of length at most n, leaves L when v and y are both dropped or both doubled. "
        "With a regular R, the same holds of `L inter R`.",
        optional=1,
    ),
    rule(
        "exchange(x, y, y2, z, x2, z2)",
        ["in"],
        [STRING] * 6,
        "L is not substitutable, or not tail-closed: it has x y z, x y2 z and x2 y z2, and lacks x2 y2 z2.",
    ),
    rule(
        "exponents(k, l)",
        ["in"],
        [NUMBER, NUMBER],
        "A language of word powers is in `Substitutable[k, l]`, or with one index in `TailClosed[k]`, and so in those "
        "with larger indices: no exponents give an exchange that leaves it.",
        optional=1,
    ),
    rule(
        "long_exchanges",
        ["in"],
        [],
        "A language of word powers is not in `Substitutable[*]` or `TailClosed[*]`: for each index, some exponents "
        "give an exchange that leaves it.",
    ),
    rule(
        "subsets(S)",
        ["vc", "infinite_elasticity", "limit_point", "has_limit_point"],
        [LANGUAGE],
        "The language S is infinite, and all its finite subsets are in the class. For a limit point, so is S.",
    ),
]
