"""`category { (x\\s)/y }`."""

from lfl.claims.blocks.categorial import read_category
from lfl.claims.blocks.entries import Piece
from lfl.languages.categorial.categories import Basic, Category, category_text
from lfl.languages.words import Alphabet


def read(text: str, offset: int, alphabet: Alphabet) -> Category:
    category = read_category(Piece(text, offset))
    return Basic(category) if isinstance(category, str) else category


def write(category: Category, alphabet: Alphabet) -> str:
    return category_text(category)
