"""When the evaluator must load a topic although a claim uses none of the names that it declares first."""


def _definitions(*names: str) -> tuple[str, ...]:
    """The operations that evaluate these definitions of the library."""
    return tuple(f"definition {name}" for name in names)


# The operations that a topic takes part in.
EXTENDS = {
    "automatic": ("satisfy", "as_regular"),
    "contextfree": ("as_set",),
    "data": ("file data",),
    "dimension": ("size", "vc at cuts", "growth at cuts"),
    "distributional": ("characteristic",),
    "elasticity": _definitions("finite", "countable", "has_countable_members", "_is_cut_from", "_in_the_end"),
    "families": ("indexed_membership",),
    "identification": (
        *("description", "membership", "flatten", "shatters", "unions"),
        *_definitions("has_finite_subsets", "finitely_approximates", "has_finite_members"),
        *_definitions("_have_telltales", "_is_telltale", "_escapes", "_all_escape"),
        *_definitions("omits_any", "has_cofinite_subsets", "omits_at_most", "omits_finitely_many"),
    ),
    "powers": (
        *("powers", "satisfy", "membership", "concat", "reverse", "prefixes", "tails"),
        *_definitions("_resists_pumping", "has_finite_subsets"),
    ),
    "probability": ("series", "same_weights"),
    "regular": ("regex", "as_regular"),
}

# Names that another topic declares first, and that this one evaluates from their terms.
FORMS = {"learners": ("learner", "locking")}
