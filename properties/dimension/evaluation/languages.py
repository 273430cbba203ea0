"""Finite classes of regular languages, and the built-in classes whose members allow a set of features."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np

from lfl.classes import enumerations
from lfl.classes.families import Family
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.listings import small_listing
from lfl.kernel.checkers.dimension.product import Product
from lfl.kernel.checkers.dimension.table import Bits
from lfl.kernel.limits import TooLarge
from lfl.kernel.typed.types import STRING
from lfl.languages import factors
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import Word, merge_alphabets
from lfl.properties.regular.evaluation.languages import regular

MAX_MEMBERS = 200_000


def features_of(collection: Any) -> Callable[[Word], frozenset[Word]] | None:
    if isinstance(collection, Family) and collection.alphabet:
        match collection.name, collection.sizes:
            case "SL", (int(width),):
                return partial(factors.factors, k=width)
            case "SP", (int(width),):
                return partial(factors.pieces_up_to, k=width)
            case "Precedence", ():
                return partial(factors.pieces, k=2)
    return None


def holding(product: Product, word: Word) -> Bits:
    """Which members hold the string."""
    if not set(word) <= set(product.alphabet):
        return np.zeros(len(product.start), dtype=bool)
    states = product.start
    for symbol in word:
        states = product.moves[product.alphabet.index(symbol)][states]
    return np.asarray(product.final[states])


def product_of(ev: Evaluator, collection: Any) -> Product | None:
    """All members as automata, if the class is a finite one of regular languages."""
    if isinstance(collection, Family):
        return _family_product(collection) if collection.is_finite else None
    if ev.term_of(collection).type.element.element != STRING:
        return None
    return ev.remembered(("product", ev.term_of(collection)), partial(_listed_product, ev, collection))


@lru_cache(maxsize=4)
def _family_product(family: Family) -> Product:
    if enumerations.count(family) > MAX_MEMBERS:
        raise TooLarge(f"{family} has more than {MAX_MEMBERS:,} members")
    members = list(enumerations.members(family))
    return _product(family.alphabet, members, members)


def _listed_product(ev: Evaluator, collection: Any) -> Product | None:
    listing = small_listing(ev, collection)
    if listing is None:
        return None
    members, languages = list(listing), []
    for member in members:
        language = regular(ev, member)
        if language is None:
            return None
        languages.append(language)
    return _product(merge_alphabets(ev.alphabet, *(each.symbols for each in languages)), languages, members)


def _product(alphabet: Word, languages: list[RegularLanguage], members: list[Any]) -> Product:
    alike = [each if each.symbols == alphabet else each.over(alphabet) for each in languages]
    return Product(alphabet, [(each.table, each.accepting) for each in alike], members)
