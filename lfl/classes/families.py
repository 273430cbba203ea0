"""The built-in classes of languages, as values."""

from dataclasses import dataclass

from lfl.languages.words import Alphabet

_FINITE_AT_EACH_SIZE = frozenset({"DFA", "SL", "SP", "TSL", "LT", "PT", "Precedence"})


@dataclass(frozen=True)
class Family:
    """A built-in class over an alphabet, such as `SL[2]`. A size of None is `*`."""

    name: str
    sizes: tuple[int | None, ...]
    alphabet: Alphabet

    @property
    def is_finite(self) -> bool:
        """Whether it is known to have finitely many members."""
        if self.name == "Co" and self.sizes == (0,):
            return True
        return self.name in _FINITE_AT_EACH_SIZE and None not in self.sizes

    def __str__(self) -> str:
        sizes = ", ".join("*" if size is None else str(size) for size in self.sizes)
        return f"{self.name}[{sizes}]" if self.sizes else self.name
