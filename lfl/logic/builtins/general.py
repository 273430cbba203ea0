"""The domains of general statements, and the parts of a finite text."""

from lfl.logic.builtins.learners import learner_of
from lfl.logic.signatures import function
from lfl.logic.types import T, Type, U, class_of, function_of, list_of, set_of

EXTENSIONAL = Type("extensional")  # the state of a learner that is only a function from texts to sets

_SET, _TEXT = set_of(T), list_of(T)

DECLARATIONS = [
    function("powerset(S)", [_SET], class_of(T), "All subsets of S, finite or not."),
    function("Classes(S)", [_SET], set_of(class_of(T)), "All classes over S: `powerset(powerset(S))`."),
    function("Functions(A, B)", [_SET, set_of(U)], set_of(function_of((T,), U)), "All functions from A to B."),
    function(
        "Learners(S)",
        [_SET],
        set_of(learner_of(T, EXTENSIONAL)),
        "All functions from `texts(S)` to `powerset(S)`, computable or not. They may react to pauses, and two guesses "
        "are the same when they are equal sets.",
    ),
    function("choice(S)", [_SET], T, "Some fixed element of the non-empty set S, about which nothing else is known."),
    function("content(text)", [_TEXT], _SET, "The set of a text's items, without its pauses."),
    function("concat(text, text, ...)", [_TEXT, _TEXT], _TEXT, "The texts, one after another.", repeats=True),
]
