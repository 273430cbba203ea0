"""Grammars above context-free."""

from lfl.logic.signatures import block, function
from lfl.logic.types import BOOL, LANGUAGE, STRING, Type

MULTIPLE = Type("multiple context-free grammar", denotes=LANGUAGE)
MINIMALIST = Type("minimalist grammar", denotes=LANGUAGE)
REWRITING = Type("rewriting grammar", denotes=LANGUAGE)

DECLARATIONS = [
    block(
        "mcfg { S(x y) <- A(x, y); A(a x, a y) <- A(x, y); A(eps, eps) }",
        MULTIPLE,
        "A multiple context-free grammar. The first left side is the start, and each variable is used once.",
    ),
    block(
        "minimalist { start C; who :: D -wh; eps :: =D +wh C }",
        MINIMALIST,
        "A minimalist grammar, with merge and move under the shortest move constraint.",
    ),
    block(
        "rewriting { S -> a S B | eps; a B -> B a; B -> b }",
        REWRITING,
        "A grammar whose left sides may be any strings of symbols and categories. The first is the start.",
    ),
    function("translation(G)", [MINIMALIST], MULTIPLE, "The multiple context-free grammar with G's derivations."),
    function("noncontracting(G)", [REWRITING], BOOL, "Whether no rule of G shrinks, but for a start that goes to eps."),
    *(
        function("derivation(G, w)", [kind, STRING], Type("derivation"), "A derivation of w.", only_in=())
        for kind in (MULTIPLE, MINIMALIST, REWRITING)
    ),
]
