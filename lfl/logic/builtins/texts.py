"""Infinite texts, written `n -> item`, and what a learner does on one in the limit."""

from lfl.logic.builtins.learners import learner_of
from lfl.logic.signatures import function, rule
from lfl.logic.types import BOOL, NUMBER, T, class_of, function_of, list_of, set_of, type_variable

_H = type_variable("H")
_LEARNER, _TEXT = learner_of(T, _H), function_of((NUMBER,), T)
_LIMITS = ["converges", "eventually_in"]

DECLARATIONS = [
    function(
        "take(n -> s, k)", [_TEXT, NUMBER], list_of(T), "The first k items of a text: those for n from 0 to k - 1."
    ),
    function("text_for(n -> s, L)", [_TEXT, set_of(T)], BOOL, "Whether the items are just the elements of L."),
    function(
        "converges(phi, n -> s, L)",
        [_LEARNER, _TEXT, set_of(T)],
        BOOL,
        "Whether phi changes its guess only finitely often on the text, and the last guess is L, if L is given.",
        optional=1,
    ),
    function(
        "eventually_in(phi, n -> s, C)",
        [_LEARNER, _TEXT, class_of(T)],
        BOOL,
        "Whether all but finitely many of phi's guesses on the text are, as sets, members of C.",
    ),
    rule("settles(k)", _LIMITS, [NUMBER], "No item after the first k changes the guess that those give."),
    rule(
        "trajectory(k, n -> h)",
        _LIMITS,
        [NUMBER, function_of((NUMBER,), _H)],
        "For each n from k on, an iterative learner has the parameters h after n items, which decide the claim.",
    ),
    rule(
        "outgrows",
        ["converges"],
        [],
        "Each guess of the learner is a finite language that holds the data, and the text has ever longer strings.",
    ),
]
