"""Elasticity, thickness and limit points."""

from lfl.logic.signatures import function, rule
from lfl.logic.types import BOOL, NUMBER, T, class_of, function_of, set_of

_CLASS, _SET = class_of(T), set_of(T)
_MEMBERS = function_of((NUMBER,), _SET)

_EVALUATED = ("finite", "countable", "has_countable_members", "_is_cut_from", "_in_the_end")
EXTENDS = [f"definition {each}" for each in _EVALUATED]

# What a failure of each kind settles, from the weakest up.
FROM_ELASTICITY = ["infinite_elasticity", "finite_thickness"]
FROM_RIVALS = [*FROM_ELASTICITY, "identifiable", "self_monitoring", "has_telltale"]
FROM_LIMIT = [*FROM_RIVALS, "limit_point", "has_limit_point"]

DECLARATIONS = [
    function(
        "infinite_elasticity(C)",
        [_CLASS],
        BOOL,
        "Whether there are elements s(0), s(1), ... and members L(0), L(1), ... such that each L(n) holds the "
        "elements before s(n) and lacks s(n).",
    ),
    function(
        "finite_elasticity(C)", [_CLASS], BOOL, "The opposite of infinite_elasticity(C).", negates="infinite_elasticity"
    ),
    function("finite_thickness(C)", [_CLASS], BOOL, "Whether each element is in only finitely many members."),
    function(
        "limit_point(C, L)",
        [_CLASS, _SET],
        BOOL,
        "Whether L is a member, and the union of a strictly growing chain of members.",
    ),
    function("has_limit_point(C)", [_CLASS], BOOL, "Whether some member is a limit point."),
    rule(
        "sequences(n -> s, n -> L)",
        FROM_ELASTICITY,
        [function_of((NUMBER,), T), _MEMBERS],
        "For all n: L(n) is a member, s(n) is not in L(n), and s(0), ..., s(n) are in L(n + 1).",
        textbook=True,
    ),
    rule(
        "limit(L, n -> M)",
        FROM_LIMIT,
        [_SET, _MEMBERS],
        "The members M(n) grow strictly, and their union is the member L.",
        textbook=True,
    ),
    rule(
        "ramsey",
        [*FROM_ELASTICITY, "limit_point", "has_limit_point"],
        [],
        "An endless sequence exists only if a uniform one does (Ramsey's theorem), which linear arithmetic or "
        "automata decide.",
    ),
    rule(
        "wright",
        FROM_ELASTICITY,
        [],
        "Finite elasticity passes to `C union D` and to `unions(C, D)` (Wright's theorem), and finite thickness to "
        "`C union D`.",
    ),
]
