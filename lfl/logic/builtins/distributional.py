"""Substrings and their contexts: substitution graphs, feature grammars, concept lattices, and their learners."""

from lfl.logic.builtins.learners import learner_of
from lfl.logic.signatures import block, function
from lfl.logic.types import BOOL, LANGUAGE, LANGUAGES, NUMBER, STRING, Type, set_of, tuple_of

FEATURES = Type("feature grammar", denotes=LANGUAGE)
CONTEXTS = set_of(tuple_of(STRING, STRING))

EXTENDS = ["characteristic"]

DECLARATIONS = [
    function("substrings(S)", [LANGUAGE], LANGUAGE, "The non-empty substrings of a finite set of strings."),
    function("contexts(S)", [LANGUAGE], CONTEXTS, "The pairs (x, z) with x y z in the finite set S and y not empty."),
    function(
        "substitution_classes(S, k, l)",
        [LANGUAGE, NUMBER, NUMBER],
        LANGUAGES,
        "The components of the substitution graph of a finite set, which links two substrings that share a context, "
        "their first k symbols and their last l. Without k and l, they are 0.",
        optional=2,
    ),
    block(
        "features { {A, C} -> a; B -> b; S -> {A, C} B; start S }",
        FEATURES,
        "A binary feature grammar. A feature is a name or a context, such as `(a, eps)`.",
    ),
    function("contexts(G, w)", [FEATURES, STRING], CONTEXTS, "The contexts that a contextual feature grammar gives w."),
    function(
        "exact(G)",
        [FEATURES],
        BOOL,
        "Whether a contextual feature grammar gives each non-empty string just those of its contexts that the string "
        "has in the grammar's language.",
    ),
    function(
        "feature_grammar(L, K, F)",
        [LANGUAGE, LANGUAGE, CONTEXTS],
        FEATURES,
        "The contextual feature grammar with a rule for each split of each string of K: the contexts of F that the "
        "whole has in L, from those of its parts. The empty context is added to F.",
        uses_alphabet=True,
    ),
    function(
        "iil(L)",
        [LANGUAGE],
        learner_of(STRING),
        "Clark, Eyraud and Habrard's learner of contextual feature grammars, which may ask what is in L.",
        uses_alphabet=True,
    ),
    function(
        "concepts(L)",
        [LANGUAGE],
        LANGUAGES,
        "The syntactic concept lattice of a regular language: each set of all the strings that fit some contexts.",
        uses_alphabet=True,
    ),
    function(
        "concepts(L, F)",
        [LANGUAGE, CONTEXTS],
        set_of(CONTEXTS),
        "The concepts of L over the finite set of contexts F, each as the contexts common to its strings.",
        uses_alphabet=True,
    ),
    function(
        "concepts(L, K, F)",
        [LANGUAGE, LANGUAGE, CONTEXTS],
        set_of(CONTEXTS),
        "The same, as far as the finite set of strings K shows them.",
        uses_alphabet=True,
    ),
    function(
        "lattice_language(L, K, F)",
        [LANGUAGE, LANGUAGE, CONTEXTS],
        LANGUAGE,
        "The strings that get the empty context when `concepts(L, K, F)` is used as a grammar. The empty context is "
        "added to F.",
        uses_alphabet=True,
    ),
    function(
        "lattice_learner(L, f)",
        [LANGUAGE, NUMBER],
        learner_of(STRING),
        "Clark's learner of grammars whose categories are concepts defined by at most f contexts, which may ask what "
        "is in L. Without f, it is 1.",
        uses_alphabet=True,
        optional=1,
    ),
]
