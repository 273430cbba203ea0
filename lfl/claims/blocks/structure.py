"""`structure("(< (< the moon) shines)")`."""

from lfl.claims.blocks.categorial import read_structure
from lfl.claims.blocks.entries import Piece, name_source
from lfl.languages.categorial.categories import Leaf, Structure
from lfl.languages.words import Alphabet


def read(text: str, offset: int, alphabet: Alphabet) -> Structure:
    structure = read_structure(Piece(text, offset), alphabet)
    return Leaf(structure) if isinstance(structure, str) else structure


def write(structure: Structure, alphabet: Alphabet) -> str:
    if isinstance(structure, str):
        return name_source(structure)
    left, right = structure.in_order
    return f"({'<' if structure.rightward else '>'} {write(left, alphabet)} {write(right, alphabet)})"
