"""Categorial grammars: their strings, their structures, and when two are the same but for names."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product

from lfl.kernel.checkers.grammars.analysis import is_finite, trim
from lfl.kernel.checkers.grammars.chart import accepts
from lfl.kernel.data import categories
from lfl.kernel.data.categories import START, Application, Category, Slash, Structure, category_text, results
from lfl.kernel.data.grammar import Category as Named
from lfl.kernel.data.grammar import Grammar
from lfl.kernel.limits import TooLarge, check_deadline

MAX_STRUCTURES = 100_000

Entry = tuple[str, Category]


@dataclass(frozen=True)
class CategorialGrammar:
    """Symbols paired with categories. A string is in the language if applications reduce it to `s`."""

    symbols: tuple[str, ...]
    entries: tuple[Entry, ...]

    @cached_property
    def lexicon(self) -> dict[str, tuple[Category, ...]]:
        grouped: dict[str, list[Category]] = defaultdict(list)
        for symbol, category in dict.fromkeys(self.entries):
            grouped[symbol].append(category)
        return {symbol: tuple(own) for symbol, own in grouped.items()}

    def ambiguous_symbol(self) -> str | None:
        """A symbol with two categories. A grammar is rigid when there is none."""
        return next((symbol for symbol, own in self.lexicon.items() if len(own) > 1), None)

    def substitute(self, substitution: Mapping[str, Category]) -> "CategorialGrammar":
        entries = ((symbol, categories.substitute(category, substitution)) for symbol, category in self.entries)
        return CategorialGrammar(self.symbols, tuple(dict.fromkeys(entries)))

    @cached_property
    def _functions(self) -> list[Slash]:
        parts = dict.fromkeys(part for _, whole in self.entries for part in results(whole))
        return [part for part in parts if isinstance(part, Slash)]

    def context_free(self) -> Grammar:
        """A grammar with the same derivation trees. Every derivable category is a result of a lexical one."""
        rules: list[tuple[Named, tuple[Named | str, ...]]] = [
            (Named(result), (Named(left), Named(right))) for result, left, right in map(_rule_names, self._functions)
        ]
        rules += [(_named(category), (symbol,)) for symbol, category in dict.fromkeys(self.entries)]
        return Grammar.build(_named(START), rules, self.symbols)

    def categories_of(self, structure: Structure) -> frozenset[Category]:
        if isinstance(structure, str):
            return frozenset(self.lexicon.get(structure, ()))
        functions, arguments = self.categories_of(structure.function), self.categories_of(structure.argument)
        return _apply(functions, arguments, structure.rightward)

    def all_structures(self) -> list[Structure] | None:
        """The structures that reduce to `s`, unless they are infinitely many."""
        useful = trim(self.context_free())
        if not is_finite(useful):
            return None

        applied = {tuple(useful.names[each] for each in (rule.left, *rule.categories)) for rule in useful.rules}

        @cache
        def reducing_to(category: Category) -> list[Structure]:
            found: list[Structure] = [symbol for symbol, own in self.entries if own == category]
            for function in self._functions:
                if function.result == category and _rule_names(function) in applied:
                    for pair in product(reducing_to(function), reducing_to(function.argument)):
                        check_deadline()
                        found.append(Application(*pair, function.rightward))
                        if len(found) > MAX_STRUCTURES:
                            raise TooLarge(f"a category has more than {MAX_STRUCTURES:,} structures")
            return list(dict.fromkeys(found))

        return reducing_to(START)

    def derives(self, word: Sequence[str]) -> bool:
        return accepts(self.context_free(), word)

    def generates(self, structure: Structure) -> bool:
        return START in self.categories_of(structure)


def _named(category: Category) -> Named:
    return Named(category_text(category))


def _rule_names(function: Slash) -> tuple[str, ...]:
    pair = (function, function.argument) if function.rightward else (function.argument, function)
    return tuple(map(category_text, (function.result, *pair)))


def _apply(functions: frozenset[Category], arguments: frozenset[Category], rightward: bool) -> frozenset[Category]:
    return frozenset(
        function.result
        for function in functions
        if isinstance(function, Slash) and function.rightward == rightward and function.argument in arguments
    )


def structure_outside(first: CategorialGrammar, second: CategorialGrammar) -> Structure | None:
    """A structure that the first grammar generates and the second does not, by the subset construction on trees."""
    found: dict[tuple[Category, frozenset[Category]], Structure] = {}
    fresh: dict[tuple[Category, frozenset[Category]], Structure] = {}
    for symbol, category in first.entries:
        fresh.setdefault((category, second.categories_of(symbol)), symbol)
    while fresh:
        for (category, others), structure in fresh.items():
            if category == START and START not in others:
                return structure
        found.update(fresh)
        fresh = {}
        by_category = defaultdict(list)
        for (category, others), structure in found.items():
            by_category[category].append((others, structure))
        for category, functions in by_category.items():
            if isinstance(category, Slash):
                for function, argument in product(functions, by_category.get(category.argument, ())):
                    check_deadline()
                    state = (category.result, _apply(function[0], argument[0], category.rightward))
                    if state not in found:
                        fresh.setdefault(state, Application(function[1], argument[1], category.rightward))
    return None


def renaming(first: CategorialGrammar, second: CategorialGrammar) -> dict[str, str] | None:
    """A one-to-one renaming of basic categories other than `s` that turns the first grammar into the second."""
    counts = [{symbol: len(own) for symbol, own in g.lexicon.items()} for g in (first, second)]
    if counts[0] != counts[1]:
        return None
    # Symbols with one category leave no choice, so they go first. A one-to-one renaming keeps entries apart.
    entries = sorted(dict.fromkeys(first.entries), key=lambda entry: counts[0][entry[0]])
    names = {START: START}
    taken = {START}

    def choices(symbol: str, category: Category) -> Iterator[bool]:
        for candidate in second.lexicon[symbol]:
            before = len(names)
            if _match(category, candidate, names, taken):
                yield True
            while len(names) > before:
                taken.remove(names.popitem()[1])

    stack: list[Iterator[bool]] = []
    while len(stack) < len(entries):
        stack.append(choices(*entries[len(stack)]))
        while not next(stack[-1], False):
            check_deadline()
            stack.pop()
            if not stack:
                return None
    del names[START]
    return names


def _match(first: Category, second: Category, names: dict[str, str], taken: set[str]) -> bool:
    """Whether `names` extends to a one-to-one renaming of basic categories that turns the first into the second."""
    if isinstance(first, Slash) and isinstance(second, Slash):
        return (
            first.rightward == second.rightward
            and _match(first.result, second.result, names, taken)
            and _match(first.argument, second.argument, names, taken)
        )
    if isinstance(first, Slash) or isinstance(second, Slash):
        return False
    if first not in names and second not in taken:
        names[first] = second
        taken.add(second)
    return names.get(first) == second
