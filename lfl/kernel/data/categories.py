"""Categories and function-argument structures, with their written forms."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from lfl.kernel.hol.values import Plain

START = "s"
MAX_DEPTH = 200


@dataclass(frozen=True)
class Slash(Plain):
    """`result/argument` if the argument stands on the right, and otherwise `argument\\result`."""

    result: "Category"
    argument: "Category"
    rightward: bool


@dataclass(frozen=True)
class Application(Plain):
    """`(< function argument)` if the argument stands on the right, and otherwise `(> argument function)`."""

    function: "Structure"
    argument: "Structure"
    rightward: bool

    @property
    def in_order(self) -> tuple["Structure", "Structure"]:
        return (self.function, self.argument) if self.rightward else (self.argument, self.function)


class Basic(str, Plain):
    """A basic category that stands alone as a value."""


class Leaf(str, Plain):
    """A structure of one symbol that stands alone as a value."""


Category = str | Slash
Structure = str | Application


def category_text(category: Category, inner: bool = False) -> str:
    if isinstance(category, str):
        return category
    result, argument = category_text(category.result, True), category_text(category.argument, True)
    text = f"{result}/{argument}" if category.rightward else f"{argument}\\{result}"
    return f"({text})" if inner else text


def words(structure: Structure) -> tuple[str, ...]:
    """The string that a structure spells."""
    if isinstance(structure, str):
        return (str(structure),)
    left, right = structure.in_order
    return words(left) + words(right)


def structures_of(word: Sequence[str]) -> Iterator[Structure]:
    """Every structure that spells the string."""
    if len(word) == 1:
        yield word[0]
    for cut in range(1, len(word)):
        for left in structures_of(word[:cut]):
            for right in structures_of(word[cut:]):
                yield from (Application(left, right, True), Application(right, left, False))


def results(category: Category) -> Iterator[Category]:
    """The category, then what is left of it after each argument that it takes."""
    while isinstance(category, Slash):
        yield category
        category = category.result
    yield category


def substitute(category: Category, substitution: Mapping[str, Category]) -> Category:
    """Replace basic categories, all at once. The start category is a constant."""
    if isinstance(category, str):
        return category if category == START else substitution.get(category, category)
    result, argument = substitute(category.result, substitution), substitute(category.argument, substitution)
    return Slash(result, argument, category.rightward)
