"""Categorial grammars and their structures."""

from lfl.logic.signatures import block, constant, function, rule
from lfl.logic.types import BOOL, LANGUAGE, LANGUAGES, NUMBER, STRING, Type, list_of, map_of, set_of

CATEGORIAL = Type("categorial grammar", denotes=LANGUAGE)
CATEGORY = Type("category")
STRUCTURE = Type("structure")
RIGID = Type("class of grammars", denotes=LANGUAGES)

_LEARNER = Type("learner from structures")
_SUBSTITUTION = map_of(CATEGORY, CATEGORY)
_TEXT = list_of(STRUCTURE)
_ARRIVES = "Whether the data are structures of G, and the guess has just the structures of G. It then never changes."

DECLARATIONS = [
    block(
        "categorial { a: s/x, (s/x)/s; b: x }",
        CATEGORIAL,
        "A categorial grammar. The start is s; x/y takes y on its right, and y\\x takes y on its left.",
    ),
    block('structure("(< f (> a g))")', STRUCTURE, "A function-argument structure: `<` puts the function first."),
    block("category { (x\\s)/y }", CATEGORY, "One category. Each basic category but s is a variable."),
    constant("Rigid", RIGID, "The languages of rigid categorial grammars.", uses_alphabet=True),
    function("learner(Rigid)", [RIGID], _LEARNER, "Kanazawa's learner, which reads structures."),
    function("call(phi, text)", [_LEARNER, _TEXT], CATEGORIAL, "The most general rigid grammar with the structures."),
    function("trace(phi, text)", [_LEARNER, _TEXT], list_of(CATEGORIAL), "The guess after each structure."),
    function("mind_changes(phi, text)", [_LEARNER, _TEXT], NUMBER, "How many structures change the guess."),
    function("convergence_point(phi, text)", [_LEARNER, _TEXT], NUMBER, "The place of the last such structure, or 0."),
    function(
        "locking_sequence(phi, G)", [_LEARNER, CATEGORIAL], _TEXT, "Structures of G that lock.", only_in=("locking",)
    ),
    function("has_locking_sequence(phi, G)", [_LEARNER, CATEGORIAL], BOOL, "Whether some structures of G lock."),
    function("locking(phi, G, text)", [_LEARNER, CATEGORIAL, _TEXT], BOOL, _ARRIVES),
    function("reverse_locking(phi, G, text)", [_LEARNER, CATEGORIAL, _TEXT], BOOL, _ARRIVES),
    function("characteristic(phi, G, S)", [_LEARNER, CATEGORIAL, set_of(STRUCTURE)], BOOL, _ARRIVES),
    function("identifies(phi, Rigid)", [_LEARNER, RIGID], BOOL, "Kanazawa's theorem, for texts of structures."),
    function("rigid(G)", [CATEGORIAL], BOOL, "Whether G gives each symbol at most one category."),
    function(
        "variants(G, H)",
        [CATEGORIAL, CATEGORIAL],
        BOOL,
        "Whether a one-to-one renaming of the basic categories other than s turns G into H.",
    ),
    function("structures(G)", [CATEGORIAL], set_of(STRUCTURE), "The structures that G reduces to s."),
    function("leaves(t)", [STRUCTURE], STRING, "The string that a structure spells."),
    function("general_form(text)", [_TEXT], CATEGORIAL, "The grammar with just these structures."),
    function("unifiable(c, d)", [CATEGORY, CATEGORY], BOOL, "Whether some substitution makes the categories equal."),
    function("unify(c, d)", [CATEGORY, CATEGORY], CATEGORY, "The most general category that is an instance of both."),
    function(
        "substitute(G, x, c)",
        [CATEGORIAL, CATEGORY, CATEGORY],
        CATEGORIAL,
        "G with c in place of the basic category x.",
    ),
    function("substitute(d, x, c)", [CATEGORY] * 3, CATEGORY, "d with c in place of the basic category x."),
    function("substitute(G, {x: c, ...})", [CATEGORIAL, _SUBSTITUTION], CATEGORIAL, "Several replacements at once."),
    function("substitute(d, {x: c, ...})", [CATEGORY, _SUBSTITUTION], CATEGORY, "Several replacements at once."),
    function("derivation(G, w)", [CATEGORIAL, STRING], Type("derivation"), "How w reduces to s.", only_in=()),
    rule("rigid_grammar(G)", ["in"], [CATEGORIAL], "G is rigid, and has the language that is said to be in Rigid."),
    rule(
        "no_rigid_grammar(S, E)",
        ["in"],
        [LANGUAGE, LANGUAGE],
        "The language holds the finite set S and none of the finite set E. Whatever structures the strings of S are "
        "given, they fit no rigid grammar, or the most general one derives a string of E.",
    ),
]
