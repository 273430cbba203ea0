"""Learners, locking sequences, and the numberings that enumeration needs."""

from lfl.logic.signatures import function, rule
from lfl.logic.types import (
    ANY,
    BOOL,
    NAT_SET,
    NUMBER,
    PARAMETERS,
    STRING,
    T,
    Type,
    class_of,
    function_of,
    list_of,
    set_of,
    tuple_of,
    type_variable,
)


def learner_of(item: Type, state: Type = ANY) -> Type:
    """A learner that reads such items. `state` is the type of an iterative learner's parameters."""
    return Type("learner", (item, state))


_H = type_variable("H")
_LEARNER, _SET, _TEXT = learner_of(T, _H), set_of(T), list_of(T)

FORMS = ["learner", "locking"]

DECLARATIONS = [
    function(
        "learner(C)",
        [class_of(T)],
        learner_of(T),
        "The standard learner of a built-in class. For a class of your own, it guesses the first member that holds the "
        "data and whose shortest initial part that is a tell-tale has been seen, or {}. It keeps a guess that fits.",
        uses_alphabet=True,
    )._replace(needs_alphabet=False),
    function(
        "by_enumeration(C)",
        [class_of(T)],
        learner_of(T),
        "The learner that guesses the first member of C that holds the data, or {}.",
        uses_alphabet=True,
    )._replace(needs_alphabet=False),
    function(
        "unordered(C, D)",
        [set_of(T), class_of(T)],
        set_of(T),
        "C as a mere set: a learner takes its members smallest first, however C is written. If C is one of the classes "
        "in D, and that one has parameters, they give the order. D may be left out.",
        optional=1,
    ),
    function(
        "iterative(C, p, (h, x) -> q)",
        [class_of(T), PARAMETERS, function_of((PARAMETERS, T), PARAMETERS)],
        learner_of(T, PARAMETERS),
        "The learner that starts at C(p), and moves from C(h) to C(q) on seeing x.",
    ),
    function("call(phi, text)", [_LEARNER, _TEXT], _SET, "`phi(text)` is the learner's guess after the text."),
    function(
        "trace(phi, text)",
        [_LEARNER, _TEXT],
        list_of(_SET),
        "The guess before the text and after each item. `show` also marks the mind changes.",
    ),
    function("mind_changes(phi, text)", [_LEARNER, _TEXT], NUMBER, "How many items of the text change the guess."),
    function(
        "convergence_point(phi, text)",
        [_LEARNER, _TEXT],
        NUMBER,
        "How many items are read before the guess stays the same to the end of the text.",
    ),
    function(
        "locking(phi, L, text)",
        [_LEARNER, _SET, _TEXT],
        BOOL,
        "Whether the text is from L, the guess after it is L, and no continuation from L changes the guess.",
    ),
    function(
        "reverse_locking(phi, L, text)",
        [_LEARNER, _SET, _TEXT],
        BOOL,
        "Whether the text is from L, the guess after it is L, and no text from L put before it changes the guess.",
    ),
    function(
        "locking_sequence(phi, L)", [_LEARNER, _SET], _TEXT, "A text on which phi locks onto L.", only_in=("locking",)
    ),
    function("has_locking_sequence(phi, L)", [_LEARNER, _SET], BOOL, "Whether phi locks onto L on some text."),
    function(
        "characteristic(phi, L, S)",
        [_LEARNER, _SET, _SET],
        BOOL,
        "Whether S is a finite subset of L, and every text from L that holds S gives the guess L.",
    ),
    function(
        "identifies(phi, C)",
        [_LEARNER, class_of(T)],
        BOOL,
        "Whether, on every infinite text for a member of C, phi settles on one guess, which is that member.",
    ),
    function("string_code(w)", [STRING], NUMBER, "The place of w in shortlex order, from 0.", uses_alphabet=True),
    function("nth_string(n)", [NUMBER], STRING, "The string whose `string_code` is n.", uses_alphabet=True),
    function("pair_code(i, j)", [NUMBER, NUMBER], NUMBER, "Cantor's number for a pair: (i + j)(i + j + 1)/2 + j."),
    function("nth_pair(n)", [NUMBER], tuple_of(NUMBER, NUMBER), "The pair whose `pair_code` is n."),
    function("set_code(S)", [NAT_SET], NUMBER, "The sum of 2^i over a finite set of natural numbers."),
    function("nth_set(n)", [NUMBER], NAT_SET, "The set whose `set_code` is n."),
    rule(
        "upset(text)",
        ["locking", "reverse_locking", "characteristic"],
        [_TEXT],
        "A text from L that changes the guess when it is put after the sequence, or before it for `reverse_locking`; "
        "or one that holds S and gives another guess than L.",
        takes_texts=True,
    ),
    rule("locks(text)", ["has_locking_sequence"], [_TEXT], "The text is a locking sequence.", takes_texts=True),
    rule(
        "never_locks(h -> I)",
        ["has_locking_sequence"],
        [function_of((_H,), BOOL)],
        "On texts from L, an iterative learner's parameters always meet I, and none that do are locked onto L.",
    ),
    rule(
        "never_locks(text)",
        ["has_locking_sequence"],
        [_TEXT],
        "The text is from L, and gives a guess that holds all of L and more to a learner that ignores order and keeps "
        "a guess that fits. For the learner that waits for tell-tales, L has none.",
        takes_texts=True,
    ),
    rule(
        "invariant(h -> I, (h, x) -> J)",
        ["reverse_locking", "characteristic"],
        [function_of((_H,), BOOL), function_of((_H, T), BOOL)],
        "On texts from L, an iterative learner's parameters always meet I, and meet J once x has been seen. These "
        "force the guess. J may be left out.",
        optional=1,
    ),
    rule(
        "convergence((L, h) -> I, (L, h, x) -> J, (L, h) -> rank)",
        ["identifies"],
        [function_of((_SET, _H), BOOL), function_of((_SET, _H, T), BOOL), function_of((_SET, _H), ANY)],
        "On texts from a member L, an iterative learner's parameters always meet I, and meet J once x has been seen. "
        "At each change of guess the rank falls: a number that is bounded below, by at least 1; a finite set, to a "
        "proper subset; a tuple of these, in lexicographic order. A guess that meets J for all x in L is L.",
    ),
    rule(
        "defeat(L, text, loop)",
        ["identifies"],
        [_SET, _TEXT, _TEXT],
        "The text and the loop cover the finite member L, and the learner fails if the loop is repeated for ever. "
        "Without a loop, pauses follow the text.",
        takes_texts=True,
        optional=1,
    ),
    rule(
        "no_lock(L, text, h -> I)",
        ["identifies"],
        [_SET, _TEXT, function_of((_H,), BOOL)],
        "The learner never settles on the member L after the text. An iterative learner's parameters meet I from then "
        "on, and are never locked; without I, its guess is wrong and only elements of the text move it. A substitution "
        "learner's guess goes beyond L. A learner that keeps a guess that fits has one that holds all of L and more.",
        takes_texts=True,
        optional=1,
    ),
    rule("unlockable(L)", ["identifies"], [_SET], "The member L is countable, and has no locking sequence."),
    rule(
        "ordering",
        ["identifies"],
        [],
        "Identification by enumeration succeeds, as no member is a proper subset of an earlier one.",
    ),
    rule(
        "identified(C)",
        ["forall"],
        [class_of(T)],
        "The learner identifies C, which holds each set that is said to have a locking sequence. Its members are "
        "countable.",
    ),
    rule("unlearnable", ["identifies"], [], "No learner at all identifies the class."),
]
