"""Types in a reader's words."""

from lfl.kernel.typed.types import ANY, HIERARCHY, LANGUAGE, POINT_TYPES, Type

_NOUNS = {"bool": "truth value", "int": "number", "real": "number", "any": "value", "vector": "tuple"}


def describe(described: Type, plural: bool = False) -> str:
    """The type in a reader's words, with its article: "a class of sets of numbers"."""
    shown = described.plain if described.name == "family" else described
    noun, rest = "value" if shown.name.startswith("?") else _NOUNS.get(shown.name, shown.name), ""
    if shown == LANGUAGE:
        noun = "language"
    elif shown == HIERARCHY:
        return "the name of a built-in class with an index, such as Reversible"
    elif shown in POINT_TYPES:
        noun, rest = "point", f" of {shown.name}"
    elif shown.name == "tuple":
        rest = f" of length {len(shown.args)}"
        if len(set(shown.args)) == 1 and shown.args[0] != ANY:
            rest = f" of {len(shown.args)} {describe(shown.args[0], plural=True)}"
    elif shown.name == "function":
        rest = f" that gives {describe(shown.args[-1])}"
    elif shown.name in ("set", "list", "vector"):
        noun = "class" if shown.is_class else noun
        inner = describe(shown.args[0], plural=True)
        rest = "" if inner in ("values", "sets") else f" of {inner}"
    if plural:
        return {"class": "classes", "automaton": "automata"}.get(noun, noun + "s") + rest
    return ("an " if noun[0] in "aeiou" else "a ") + noun + rest
