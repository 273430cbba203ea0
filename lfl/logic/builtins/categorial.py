"""Categorial grammars and their structures."""

from lfl.logic.signatures import block, constant, function
from lfl.logic.types import BOOL, LANGUAGE, LANGUAGES, STRING, Type, list_of, set_of

CATEGORIAL = Type("categorial grammar", denotes=LANGUAGE)
CATEGORY = Type("category")
STRUCTURE = Type("structure")

DECLARATIONS = [
    block(
        "categorial { a: s/x, (s/x)/s; b: x }",
        CATEGORIAL,
        "A categorial grammar. The start is s; x/y takes y on its right, and y\\x takes y on its left.",
    ),
    block('structure("(< f (> a g))")', STRUCTURE, "A function-argument structure: `<` puts the function first."),
    block("category { (x\\s)/y }", CATEGORY, "One category. Each basic category but s is a variable."),
    constant("Rigid", LANGUAGES, "The languages of rigid categorial grammars.", uses_alphabet=True),
    function("rigid(G)", [CATEGORIAL], BOOL, "Whether G gives each symbol at most one category."),
    function(
        "variants(G, H)",
        [CATEGORIAL, CATEGORIAL],
        BOOL,
        "Whether a one-to-one renaming of the basic categories other than s turns G into H.",
    ),
    function("structures(G)", [CATEGORIAL], set_of(STRUCTURE), "The structures that G reduces to s."),
    function("leaves(t)", [STRUCTURE], STRING, "The string that a structure spells."),
    function("general_form(text)", [list_of(STRUCTURE)], CATEGORIAL, "The grammar with just these structures."),
    function("unifiable(c, d)", [CATEGORY, CATEGORY], BOOL, "Whether some substitution makes the categories equal."),
    function("unify(c, d)", [CATEGORY, CATEGORY], CATEGORY, "The most general category that is an instance of both."),
    function(
        "substitute(G, x, c)",
        [CATEGORIAL, CATEGORY, CATEGORY],
        CATEGORIAL,
        "G with c in place of the basic category x.",
    ),
    function("substitute(d, x, c)", [CATEGORY] * 3, CATEGORY, "d with c in place of the basic category x."),
]
