"""Regular languages, and automata as written."""

from lfl.logic.signatures import block, constant, function
from lfl.logic.types import BOOL, LANGUAGE, NUMBER, STRING, Type, map_of

AUTOMATON = Type("automaton", denotes=LANGUAGE)
_HOMOMORPHISM = map_of(STRING, STRING)

EXTENDS = ["regex", "as_regular"]

DECLARATIONS = [
    constant("String", LANGUAGE, "All strings over the alphabet in force.", uses_alphabet=True),
    block(
        "automaton { start 0; final 1; 0 -a,b-> 1; 1 -eps-> 0 }",
        AUTOMATON,
        "A finite automaton as written. As a set, it is the strings that it accepts.",
    ),
    function("textbook(text)", [STRING], LANGUAGE, 'A regular expression in which + is union: `textbook("(a+b)*")`.'),
    function("language(A)", [AUTOMATON], LANGUAGE, "The strings that A accepts."),
    function(
        "complement(L)",
        [LANGUAGE],
        LANGUAGE,
        "The strings over the alphabet in force that L lacks.",
        uses_alphabet=True,
    ),
    function("concat(L, M, ...)", [LANGUAGE, LANGUAGE], LANGUAGE, "A member of each, one after another.", repeats=True),
    function("concat(u, L, ...)", [STRING, LANGUAGE], LANGUAGE, "The string u, then a member of each.", repeats=True),
    function("concat(L, v)", [LANGUAGE, STRING], LANGUAGE, "A member of L, then the string v."),
    function("concat(u, L, v)", [STRING, LANGUAGE, STRING], LANGUAGE, "A member of L between u and v."),
    function("concat(L, u, M)", [LANGUAGE, STRING, LANGUAGE], LANGUAGE, "The string u between members of L and M."),
    function("reverse(L)", [LANGUAGE], LANGUAGE, "The members of L, read backwards."),
    function("star(L)", [LANGUAGE], LANGUAGE, "Any number of members of L, one after another."),
    function("prefixes(L)", [LANGUAGE], LANGUAGE, "The strings that some member of L starts with."),
    function("tails(L, u)", [LANGUAGE, STRING], LANGUAGE, "The strings v such that u v is in L."),
    function(
        "image(L, h)",
        [LANGUAGE, _HOMOMORPHISM],
        LANGUAGE,
        'The members of L with symbols replaced by strings, as in `image(L, {"b": "aa"})`. Other symbols stay.',
    ),
    function(
        "preimage(L, h)",
        [LANGUAGE, _HOMOMORPHISM],
        LANGUAGE,
        "The strings over the alphabet in force whose image under h is in L.",
        uses_alphabet=True,
    ),
    function("canonical(L)", [LANGUAGE], AUTOMATON, "The minimal deterministic automaton of L, with no dead state."),
    function("prefix_tree(S)", [LANGUAGE], AUTOMATON, "The automaton with a state for each prefix of a finite set."),
    function("states(A)", [AUTOMATON], NUMBER, "The number of states of A, as written."),
    function(
        "deterministic(A)",
        [AUTOMATON],
        BOOL,
        "Whether A has at most one start, no empty arc, and at most one arc from each state on each symbol.",
    ),
    function(
        "minimal(A)",
        [AUTOMATON],
        BOOL,
        "Whether A is deterministic, reaches all its states, and has no two that accept the same strings. It may have "
        "a dead state.",
    ),
    function(
        "reversible(A, k)",
        [AUTOMATON, NUMBER],
        BOOL,
        "Whether A is deterministic, and no string of length k leads to two states that are both final or that move "
        "on one symbol to one state. Without k, it is 0.",
        optional=1,
    ),
    function(
        "isomorphic(A, B)",
        [AUTOMATON, AUTOMATON],
        BOOL,
        "Whether renaming the states of A gives B, with the same starts, final states, arcs and weights.",
    ),
]
