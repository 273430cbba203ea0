"""Weighted automata and grammars as distributions on strings."""

from lfl.logic.builtins.contextfree import GRAMMAR
from lfl.logic.builtins.regular import AUTOMATON
from lfl.logic.signatures import Builtin, block, constant, function, rule
from lfl.logic.types import BOOL, LANGUAGE, NUMBER, STRING, T, Type, function_of, list_of, map_of, set_of, tuple_of

TREE = Type("tree")
DISTRIBUTIONS = Type("set", (AUTOMATON,))

_MODELS = (AUTOMATON, GRAMMAR)
_TEXT = list_of(STRING)
_OPERATION = function_of((T, T), T)
_TARGET = "n, symbols, length, mu, epsilon, delta"
_GUARANTEE = (
    "reach KL divergence epsilon with probability 1 - delta, for a target with n states over so many symbols, at most "
    "that expected length from each state, and distinguishability mu."
)


def _of_one(usage: str, others: list[Type], result: Type, meaning: str) -> list[Builtin]:
    return [function(usage, [model, *others], result, meaning) for model in _MODELS]


def _of_two(usage: str, meaning: str) -> list[Builtin]:
    return [function(usage, [first, second], NUMBER, meaning) for first in _MODELS for second in _MODELS]


EXTENDS = ["series", "same_weights"]

DECLARATIONS = [
    *_of_one("prob(P, w)", [STRING], NUMBER, "The sum of the weights of the paths or derivations of w."),
    *_of_one("prob(P, L)", [LANGUAGE], NUMBER, "The sum of prob(P, w) over the language L."),
    *_of_one("mass(P)", [], NUMBER, "The sum of the weights of all strings."),
    *_of_one("consistent(P)", [], BOOL, "Whether the mass is 1."),
    *_of_one("expected_length(P)", [], NUMBER, "The mean length of a string. P must be consistent."),
    *_of_one("entropy(P)", [], NUMBER, "The sum of -P(w) * log2(P(w)) over all strings. P must be consistent."),
    *_of_two("cross_entropy(P, Q)", "The sum of -P(w) * log2(Q(w)) over all strings. P must be consistent."),
    *_of_two("kl(P, Q)", "The Kullback-Leibler divergence in bits: cross_entropy(P, Q) - entropy(P)."),
    *_of_two("l1(P, Q)", "The sum of abs(P(w) - Q(w)) over all strings."),
    *_of_two("l2(P, Q)", "The square root of the sum of (P(w) - Q(w))^2 over all strings."),
    *_of_two("linf(P, Q)", "The largest abs(P(w) - Q(w)) for any string."),
    function("distinguishability(A)", [AUTOMATON], NUMBER, "The least linf between two states; inf for one state."),
    *_of_one("likelihood(P, text)", [_TEXT], NUMBER, "The product of the probabilities of the strings of the text."),
    *(
        function("sample(P, n, seed)", [model, NUMBER, NUMBER], _TEXT, "n strings drawn from P.", only_in=())
        for model in _MODELS
    ),
    function("normalised(A)", [AUTOMATON], AUTOMATON, "A with each state's arcs and stop scaled to sum to 1."),
    function("normalised(G)", [GRAMMAR], GRAMMAR, "G with the weights of each category's rules scaled to sum to 1."),
    function(
        "fit(A, text)",
        [AUTOMATON, _TEXT],
        AUTOMATON,
        "A with the relative frequencies of its arcs and stops in the text. An unvisited state is uniform.",
    ),
    function("fit(G, text)", [GRAMMAR, _TEXT], GRAMMAR, "G with the relative frequencies of its rules in the text."),
    function(
        "smooth(A, least)",
        [AUTOMATON, NUMBER],
        AUTOMATON,
        "A with a uniform ground state, and each weight w made w * (1 - (symbols + 1) * least) + least.",
        uses_alphabet=True,
    )._replace(needs_alphabet=False),
    block('tree("(S a (S) b)")', TREE, "A derivation tree: each bracket holds a category and then its children."),
    function("treebank(trees)", [list_of(TREE)], GRAMMAR, "The rules of the trees, with their relative frequencies."),
    function(
        "inside_outside(G, text, rounds)",
        [GRAMMAR, _TEXT, NUMBER],
        GRAMMAR,
        "G after so many rounds of expectation maximisation on the text, with weights rounded to 9 digits.",
    ),
    function(
        "clark_thollard(text, mu, least, m0)",
        [_TEXT, NUMBER, NUMBER, NUMBER],
        AUTOMATON,
        "Clark and Thollard's guess for distinguishability mu. It is smoothed if a least weight is given, and judges "
        "only candidates with m0 suffixes if m0 is given.",
        optional=2,
        uses_alphabet=True,
    ),
    function(
        "castro_gavalda(text, n, delta, least)",
        [_TEXT, NUMBER, NUMBER, NUMBER],
        AUTOMATON,
        "Castro and Gavaldà's guess with at most n states, at confidence delta (0.05 if left out). It is smoothed if a "
        "least weight is given.",
        optional=2,
        uses_alphabet=True,
    ),
    function(
        f"clark_thollard_threshold({_TARGET})", [NUMBER] * 6, NUMBER, f"The m0 at which that learner will {_GUARANTEE}"
    ),
    function(f"clark_thollard_size({_TARGET})", [NUMBER] * 6, NUMBER, f"Enough strings to {_GUARANTEE}"),
    function(f"castro_gavalda_size({_TARGET})", [NUMBER] * 6, NUMBER, f"Enough strings to {_GUARANTEE}"),
    *(
        function(
            "kl_curve(P, text -> Q, sizes, seed)",
            [model, function_of((_TEXT,), AUTOMATON), list_of(NUMBER), NUMBER],
            list_of(tuple_of(NUMBER, NUMBER)),
            "For each size n, the pair of n and kl(P, Q) to six places, where Q is learned from sample(P, n, seed).",
            only_in=(),
        )
        for model in _MODELS
    ),
    constant(
        "Distribution",
        DISTRIBUTIONS,
        "The distributions with rational weights on finitely many strings, over the alphabet if one is in force.",
        uses_alphabet=True,
    )._replace(needs_alphabet=False),
    function(
        "distribution({w: p, ...})",
        [map_of(STRING, NUMBER)],
        AUTOMATON,
        "An automaton that gives these strings these weights.",
    ),
    function(
        "semiring(K, zero, one, add, multiply)",
        [set_of(T), T, T, _OPERATION, _OPERATION],
        BOOL,
        "Whether K holds zero and one, is closed under both operations, and obeys the laws of a semiring.",
    ),
    function(
        "path_sum(A, zero, one, add, multiply, star, lift)",
        [AUTOMATON, T, T, _OPERATION, _OPERATION, function_of((T,), T), function_of((NUMBER,), T)],
        T,
        "The sum over the accepting paths of A in that semiring, where lift takes each weight into it.",
    ),
    rule(
        "largest_gap",
        ["forall", "exists"],
        [],
        "Each string has the same weight in two models, or its weight or their difference is bounded, as `linf` shows.",
    ),
    rule(
        "recurrence",
        ["forall"],
        [],
        "Both sides of an equation obey one linear recurrence in each number or string, and agree in its first cases.",
    ),
    rule(
        "inequalities",
        ["forall", "exists"],
        [],
        "A claim about all distributions or events follows from additivity and the standard inequalities.",
    ),
]
