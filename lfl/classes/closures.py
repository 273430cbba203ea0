"""The operations under which each built-in class of languages is closed."""

from collections.abc import Iterator
from dataclasses import replace

from lfl.classes.families import Family

_BOOLEAN = ("union", "inter", "minus", "complement")
_MAPPINGS = ("image", "preimage", "transduction")
_MOST_FACTORED = 1000

# At each index, and so also at `*`, as the classes grow with their indices or the operation takes one language.
_CLOSED_UNDER = {
    "Finite": ("union", "inter", "minus", "concat", "reverse", "prefixes", "tails", "image", "set"),
    "Cofinite": ("union", "inter", "reverse", "tails"),
    "Co": ("reverse",),
    "Regular": (*_BOOLEAN, *_MAPPINGS, "concat", "star", "reverse", "prefixes", "tails"),
    "ContextFree": (*_MAPPINGS, "union", "concat", "star", "reverse", "prefixes", "tails"),
    "DFA": ("complement", "prefixes", "tails", "preimage"),
    "SL": ("inter", "reverse", "prefixes", "tails"),
    "SP": ("inter", "reverse", "prefixes", "tails", "preimage"),
    "TSL": ("reverse", "prefixes", "tails"),
    "Precedence": ("inter", "reverse", "prefixes"),
    "LT": (*_BOOLEAN, "reverse", "tails"),
    "PT": (*_BOOLEAN, "reverse", "tails", "preimage"),
    "LTT": (*_BOOLEAN, "reverse", "tails"),
    "StarFree": (*_BOOLEAN, "concat", "reverse", "prefixes", "tails", "preimage"),
    "Reversible": ("inter", "reverse", "tails"),
    "TailClosed": ("inter", "reverse", "tails"),
    "Substitutable": ("inter", "tails"),
}
_CLOSED_WITHOUT_ERASING = ("Finite", "Cofinite", "SL", "LT", "LTT", "Reversible", "TailClosed", "Substitutable")
_HOLDING_EACH_STRING = ("Reversible", "TailClosed", "Substitutable")
_CLOSED_AT_ONE_INDEX: dict[tuple[str, tuple[int | None, ...]], tuple[str, ...]] = {
    ("SP", (None,)): ("union", "concat", "star"),  # These are the languages that are closed under deleting symbols.
    ("SL", (2,)): ("star",),  # Allow each last symbol before each first one.
    ("Reversible", (0,)): ("preimage",),
    ("TailClosed", (0,)): ("preimage",),
}

# The class of the result, the operation, and the classes of one argument and of all the others.
# ContextFree stands for any language where the theorem asks nothing of the others.
_MIXED = [
    ("Finite", "complement", "Cofinite", "Cofinite"),
    ("Cofinite", "complement", "Finite", "Finite"),
    ("Finite", "inter", "Finite", "ContextFree"),
    ("Finite", "minus", "Finite", "ContextFree"),
    ("Cofinite", "union", "Cofinite", "ContextFree"),
    ("Cofinite", "minus", "Cofinite", "Finite"),
    ("ContextFree", "inter", "ContextFree", "Regular"),
    ("ContextFree", "minus", "ContextFree", "Regular"),
]


def is_closed(family: Family, operation: str) -> bool:
    if family.name == "Substitutable" and operation == "reverse":
        return family.sizes[0] == family.sizes[1]
    if operation == "preimage without erasing":
        return family.name in _CLOSED_WITHOUT_ERASING or is_closed(family, "preimage")
    at_this_index = _CLOSED_AT_ONE_INDEX.get((family.name, family.sizes), ())
    return operation in (*_CLOSED_UNDER.get(family.name, ()), *at_this_index)


def argument_classes(family: Family, operation: str, arity: int) -> Iterator[tuple[Family, ...]]:
    """Classes for the languages that an operation takes, such that the result is in the family.

    The operation `set` lists strings, each of which counts as a finite language.
    """
    if is_closed(family, operation):
        yield (family,) * arity
    if operation == "reverse" and family.name == "Substitutable":
        yield (replace(family, sizes=family.sizes[::-1]),)
    if operation == "set" and arity == 1 and family.name in _HOLDING_EACH_STRING:
        yield (Family("Finite", (), family.alphabet),)
    if family.name == "DFA" and (states := family.sizes[0]):
        if operation == "reverse" and states > 1:  # by the subset construction
            yield (replace(family, sizes=(states.bit_length() - 1,)),)
        if operation in ("union", "inter", "minus") and arity == 2:  # by the product
            for size in range(1, min(states, _MOST_FACTORED) + 1):
                yield replace(family, sizes=(size,)), replace(family, sizes=(states // size,))
    for result, own_operation, one, others in _MIXED:
        if (result, own_operation) == (family.name, operation):
            for place in range(1 if operation == "minus" else arity):
                yield tuple(Family(one if each == place else others, (), family.alphabet) for each in range(arity))
