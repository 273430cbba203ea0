"""Domains that exist to be searched."""

from lfl.logic.signatures import constant, function
from lfl.logic.types import NUMBER, STRING, T, class_of, list_of, set_of

DECLARATIONS = [
    constant("FiniteClass", set_of(class_of(NUMBER)), "The finite classes of finite sets of numbers."),
    constant("Text", set_of(list_of(STRING)), "The lists of strings and pauses.", uses_alphabet=True),
    function("texts(S)", [set_of(T)], set_of(list_of(T)), "The lists of elements of S and pauses."),
]
