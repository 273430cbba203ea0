"""Automata and grammars as written, changed one part at a time."""

from lfl.logic.builtins.contextfree import GRAMMAR
from lfl.logic.builtins.regular import AUTOMATON
from lfl.logic.signatures import function
from lfl.logic.types import LANGUAGE, NUMBER, STRING, set_of

DECLARATIONS = [
    function("arcs(A)", [AUTOMATON], NUMBER, "The number of distinct arcs of A; `-a,b->` is two."),
    function(
        "merge(A, L, ...)",
        [AUTOMATON, LANGUAGE],
        AUTOMATON,
        "A with the states that the strings of a regular language lead to made one, for each such language.",
        repeats=True,
    ),
    function(
        "merge(A, {p, q}, ...)",
        [AUTOMATON, set_of(NUMBER)],
        AUTOMATON,
        "A with the states that have these numbers as names made one, for each set.",
        repeats=True,
    ),
    function(
        "merge_forward(A)",
        [AUTOMATON],
        AUTOMATON,
        "A with its starts merged, and then any two states that one state leads to on one symbol, until none is left.",
    ),
    function(
        "merge_backward(A)",
        [AUTOMATON],
        AUTOMATON,
        "A with its final states merged, and then any two that lead to one state on one symbol, until none is left.",
    ),
    function(
        "graft(A, w)",
        [AUTOMATON, STRING],
        AUTOMATON,
        "A deterministic A with a branch of new states from where w leaves it, and the end of w's path final.",
    ),
    function("categories(G)", [GRAMMAR], NUMBER, "The number of categories of G. They are numbered from the start, 1."),
    function("rules(G)", [GRAMMAR], NUMBER, "The number of rules of G, as written; `S -> a | b` is two."),
    function("derived(G, i)", [GRAMMAR, NUMBER], GRAMMAR, "G with its category number i as the start."),
    function("without_category(G, i)", [GRAMMAR, NUMBER], GRAMMAR, "G without the rules that mention category i."),
    function("without_rule(G, i)", [GRAMMAR, NUMBER], GRAMMAR, "G without its rule number i."),
    function(
        "substitution_grammar(S, k, l)",
        [LANGUAGE, NUMBER, NUMBER],
        GRAMMAR,
        "The grammar with a start and a category for each of `substitution_classes(S, k, l)`, and a rule for each "
        "split of a substring. Without k and l, they are 0.",
        optional=2,
    ),
]
