"""The operations under which each built-in class of languages is closed."""

from lfl.classes.families import Family

_BOOLEAN = ("union", "inter", "minus", "complement")

# At each index, and so also at `*`, as the classes grow with their indices or the operation takes one language.
_CLOSED_UNDER = {
    "Finite": ("union", "inter", "minus", "concat", "reverse", "prefixes", "tails"),
    "Cofinite": ("union", "inter", "reverse", "tails"),
    "Co": ("reverse",),
    "Regular": (*_BOOLEAN, "concat", "star", "reverse", "prefixes", "tails"),
    "ContextFree": ("union", "concat", "star", "reverse", "prefixes", "tails"),
    "DFA": ("complement", "prefixes", "tails"),
    "SL": ("inter", "reverse"),
    "SP": ("inter", "reverse", "prefixes", "tails"),
    "TSL": ("reverse",),
    "Precedence": ("inter", "reverse", "prefixes"),
    "LT": (*_BOOLEAN, "reverse"),
    "PT": (*_BOOLEAN, "reverse", "tails"),
    "LTT": (*_BOOLEAN, "reverse"),
    "StarFree": (*_BOOLEAN, "concat", "reverse", "prefixes", "tails"),
    "Reversible": ("inter", "reverse", "tails"),
    "TailClosed": ("inter", "reverse", "tails"),
    "Substitutable": ("inter", "tails"),
}
# SP[*] is the class of the languages that are closed under deleting symbols.
_CLOSED_AT_STAR = {"SP": ("union", "concat", "star")}


def is_closed(family: Family, operation: str) -> bool:
    if family.name == "Substitutable" and operation == "reverse":
        return family.sizes[0] == family.sizes[1]
    at_star = _CLOSED_AT_STAR.get(family.name, ()) if family.sizes == (None,) else ()
    return operation in (*_CLOSED_UNDER.get(family.name, ()), *at_star)
