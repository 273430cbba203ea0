"""The built-in classes of languages and their grammars."""

from lfl.logic.signatures import constant, function, indexed, measure, rule
from lfl.logic.types import HIERARCHY, LANGUAGE, LANGUAGES, NUMBER, STRING

_PLAIN = {
    "Finite": "The finite languages.",
    "Cofinite": "The languages that lack finitely many strings.",
    "Regular": "The regular languages.",
    "Precedence": "The languages `allowing_pieces(G, 2)`. Each holds all strings shorter than 2.",
    "StarFree": "The languages built from finite ones by union, complement and concatenation.",
}
_FROM_ONE = {
    "DFA[n]": "The languages of complete deterministic automata with at most n states.",
    "SL[k]": "The strictly local languages: `allowing_factors(G, k)` for some G.",
    "SP[k]": "The strictly piecewise languages: those given by the allowed subsequences of length at most k, the empty "
    "one included.",
    "TSL[k]": "The languages that are in `SL[k]` once the symbols outside some tier are erased.",
    "LT[k]": "The locally testable languages: membership depends only on `factors(w, k)`.",
    "PT[k]": "The piecewise testable languages: membership depends only on the subsequences of length at most k.",
    "LTT[*]": "The locally threshold testable languages: membership depends only on how often each factor of some "
    "length occurs, counted up to some threshold. An index fixes the length.",
}

EXTENDS = ["indexed_membership"]

DECLARATIONS = [
    *(constant(name, LANGUAGES, meaning, uses_alphabet=True) for name, meaning in _PLAIN.items()),
    *(indexed(usage, LANGUAGES, meaning, least=1) for usage, meaning in _FROM_ONE.items()),
    indexed("Co[k]", LANGUAGES, "The languages that lack exactly k strings."),
    indexed(
        "TailClosed[k]",
        LANGUAGES,
        "The languages L such that, if u v w and u' v w are in L and v has length k, then u v and u' v have the same "
        "tails.",
    ),
    indexed("Reversible[k]", LANGUAGES, "The regular languages in `TailClosed[k]`."),
    indexed(
        "Substitutable[k, l]",
        LANGUAGES,
        "The languages L such that, if x v y u z, x v y' u z and x' v y u z' are in L, so is x' v y' u z'. Here v has "
        "length k, u has length l, and v y u and v y' u are not empty. The name alone is `Substitutable[0, 0]`.",
        defaults=(0, 0),
    ),
    measure("least(L, C)", [LANGUAGE, HIERARCHY], "The least k such that L is in C[k], or inf."),
    function(
        "factors(w, k)",
        [STRING, NUMBER],
        LANGUAGE,
        "The runs of k symbols in w, with > and < for its ends. A marked string shorter than k is its own factor.",
    ),
    function("factors(L, k)", [LANGUAGE, NUMBER], LANGUAGE, "The k-factors of the members of L."),
    function("pieces(w, k)", [STRING, NUMBER], LANGUAGE, "The subsequences of w of length exactly k."),
    function("pieces(L, k)", [LANGUAGE, NUMBER], LANGUAGE, "The pieces of length k of the members of L."),
    function(
        "allowing_factors(G, k)",
        [LANGUAGE, NUMBER],
        LANGUAGE,
        "The strings w such that `factors(w, k) <= G`.",
        uses_alphabet=True,
    ),
    function(
        "allowing_pieces(G, k)",
        [LANGUAGE, NUMBER],
        LANGUAGE,
        "The strings w such that `pieces(w, k) <= G`.",
        uses_alphabet=True,
    ),
    rule(
        "closure",
        ["forall", "exists"],
        [],
        "Named theorems on closure and inclusion put a language, built from members of built-in classes, in another.",
    ),
    rule(
        "laws",
        ["forall"],
        [],
        "An equation or inclusion holds of all languages, by the laws of sets or of regular expressions.",
    ),
    rule("indices", ["forall"], [], "Named theorems put one built-in class in another, for all values of the indices."),
    rule(
        "irregular",
        ["forall", "exists"],
        [],
        "One built-in class holds {a^n b a^n}, and another holds only regular languages.",
    ),
]

NAMES = [each.name for each in DECLARATIONS if each.result == LANGUAGES]
