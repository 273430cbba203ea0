"""Context-free grammars."""

from lfl.logic.signatures import block, constant, function, rule
from lfl.logic.types import BOOL, LANGUAGE, LANGUAGES, STRING, Type

GRAMMAR = Type("grammar", denotes=LANGUAGE)

EXTENDS = ["as_set"]

DECLARATIONS = [
    block("grammar { S -> a S b | eps }", GRAMMAR, "A context-free grammar. The first left side is the start."),
    constant("ContextFree", LANGUAGES, "The languages of context-free grammars.", uses_alphabet=True),
    function("language(G)", [GRAMMAR], LANGUAGE, "The strings that G derives, without their weights."),
    function(
        "chomsky(G)",
        [GRAMMAR],
        GRAMMAR,
        "G's language by rules `A -> B C` and `A -> a`, and perhaps `S -> eps`. Strings keep their weights if the "
        "rules' weights stay rational.",
    ),
    function("greibach(G)", [GRAMMAR], GRAMMAR, "G's language by rules `A -> a B C ...`, and perhaps `S -> eps`."),
    function("trim(G)", [GRAMMAR], GRAMMAR, "G without the rules that no derivation of a string uses."),
    function("in_chomsky_form(G)", [GRAMMAR], BOOL, "Whether G, as written, is in Chomsky normal form."),
    function("in_greibach_form(G)", [GRAMMAR], BOOL, "Whether G, as written, is in Greibach normal form."),
    function("derivation(G, w)", [GRAMMAR, STRING], Type("derivation"), "A derivation tree of w.", only_in=()),
    rule(
        "imitation",
        ["subset"],
        [],
        "Each category of the first grammar has one in the second that derives the right sides of all its rules.",
    ),
    rule(
        "side_by_side",
        ["subset"],
        [],
        "Both languages lie within word powers, and no exponents give a string of the first that the second lacks.",
    ),
    rule("generated(G)", ["in"], [LANGUAGE], "The language is context-free, as it equals the grammar G."),
]
