"""Identification in the limit from text."""

from lfl.logic.builtins.elasticity import FROM_LIMIT, FROM_RIVALS
from lfl.logic.signatures import function, rule
from lfl.logic.terms import Term
from lfl.logic.types import BOOL, NUMBER, PARAMETERS, T, Type, class_of, function_of, parameters_of, set_of

_CLASS, _SET = class_of(T), set_of(T)

_EVALUATED = (
    *("has_finite_subsets", "finitely_approximates", "has_finite_members"),
    *("_have_telltales", "_is_telltale", "_escapes", "_all_escape"),
    *("omits_any", "has_cofinite_subsets", "omits_at_most", "omits_finitely_many"),
)
EXTENDS = ["description", "membership", "flatten", "shatters", "unions"]
EXTENDS += [f"definition {each}" for each in _EVALUATED]


def _operands(collection: Term) -> list[Term]:
    if collection.op == "instance" and collection.args[0].op == "lambda":
        return _operands(collection.args[0].args[-1])
    return [part for each in collection.args for part in _operands(each)] if collection.op == "union" else [collection]


def _one_function_each(subject: Term) -> list[Type] | None:
    """For a union of classes, each function takes the parameters of its own operand."""
    families = [each.type for each in _operands(subject.args[0]) if each.type.name == "family"]
    return [function_of((parameters_of(each),), subject.args[0].type.element) for each in families] or None


DECLARATIONS = [
    function(
        "identifiable(C)",
        [_CLASS],
        BOOL,
        "Whether some learner, computable or not, converges to each member on every text for it.",
    ),
    function(
        "self_monitoring(C)",
        [_CLASS],
        BOOL,
        "Whether some learner, on every text for a member, announces one final guess, which is right.",
    ),
    function(
        "telltale(C, L, D)",
        [_CLASS, _SET, _SET],
        BOOL,
        "Whether D is a finite subset of the member L, and no member that holds D is a proper subset of L.",
    ),
    function("has_telltale(C, L)", [_CLASS, _SET], BOOL, "Whether L is a member that has a tell-tale."),
    function("telltale_of(C, L)", [_CLASS, _SET], _SET, "A small tell-tale of the member L.", only_in=("telltale",)),
    rule(
        "telltales(k -> D, ...)",
        ["identifiable"],
        [function_of((PARAMETERS,), _SET)],
        "D is a finite tell-tale of C(k), for all parameters k (Angluin's theorem). A union takes one function for "
        "each operand that has parameters.",
        repeats=True,
        textbook=True,
        hints_for=_one_function_each,
    ),
    rule(
        "rivals(L, n -> M)",
        FROM_RIVALS,
        [_SET, function_of((NUMBER,), _SET)],
        "L is a member, and M(n) is another that holds L's numbers up to n, or its strings up to length n. Except "
        "for `not self_monitoring(C)`, M(n) is also a subset of L.",
        textbook=True,
    ),
    rule(
        "angluin(D)",
        ["identifiable", "self_monitoring", "has_telltale", "telltale"],
        [_SET],
        "The condition on tell-tales is decided: as a formula for a class that has one, and by theorems for the "
        "built-in classes. For `has_telltale`, D may give the tell-tale.",
        optional=1,
    ),
    rule(
        "thickness(x -> b)",
        ["finite_thickness"],
        [function_of((T,), NUMBER)],
        "An element x is in finitely many members when parameters below some bound give them all, which is decided. "
        "If b is given, it bounds the parameters of every member that holds x.",
        optional=1,
    ),
    rule(
        "finiteness", FROM_LIMIT, [], "A class with finitely many members has finite thickness, and all that follows."
    ),
    rule(
        "gold(L)",
        [*FROM_LIMIT, "vc"],
        [_SET],
        "L is infinite and the class has every finite language, so L is shattered, and is a limit point if it is a "
        "member (Gold's theorem). An infinite member of `SP[*]` is a limit point too.",
    ),
    rule(
        "gaps",
        ["infinite_elasticity", "self_monitoring", "limit_point", "has_limit_point", "vc"],
        [],
        "The members lack finitely many strings, and counting those settles the claim.",
    ),
    rule(
        "subsequences",
        ["vc"],
        [],
        "`SP[*]` shatters the strings of any one length, and over one symbol its members are nested.",
    ),
    rule("between(D)", ["subset"], [_SET], "The left side is included in D, and D in the right side."),
    rule(
        "hierarchy(L)",
        FROM_LIMIT,
        [_SET],
        "An earlier lemma implies the claim: a limit point has no tell-tale, a missing tell-tale gives infinite "
        "elasticity, and that gives infinite thickness. L is the member that the lemma is about, if any.",
        optional=1,
    ),
    rule(
        "each_member",
        ["forall", "exists"],
        [],
        "By an earlier lemma on the class C, each member L has a tell-tale, or none is a limit point.",
    ),
    rule(
        "monotonicity(D)",
        FROM_LIMIT,
        [_CLASS],
        "What makes a class D learnable passes to its subclasses, and what makes it unlearnable to its superclasses.",
    ),
]
