"""Rewriting grammars, in which a rule replaces any string of symbols and categories by another."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from lfl.languages.contextfree.grammar import Category, Grammar
from lfl.logic.limits import TooLarge, check_deadline

MAX_FORMS = 1_000_000
_FEW_FORMS = 20_000
_LONGEST_OF_FEW_FORMS = 100

Word = tuple[str, ...]


@dataclass(frozen=True)
class RewritingGrammar:
    """A name that is not among the symbols is a category."""

    symbols: tuple[str, ...]
    start: str
    rules: tuple[tuple[Word, Word], ...]

    @cached_property
    def shrinking_rule(self) -> tuple[Word, Word] | None:
        """A rule that shortens a form. The start may go to the empty string if it is on no right side."""
        exempt = None if any(self.start in right for _, right in self.rules) else (self.start,)
        return next(((left, right) for left, right in self.rules if len(left) > len(right) and left != exempt), None)

    @property
    def never_shrinks(self) -> bool:
        return self.shrinking_rule is None

    def accepts(self, word: Word) -> bool:
        return derive(self, word) is not None

    def context_free(self) -> Grammar | None:
        """The same grammar, if every left side is one category."""
        if any(len(left) != 1 or left[0] in self.symbols for left, _ in self.rules):
            return None
        rules = [
            (Category(left), [name if name in self.symbols else Category(name) for name in right])
            for (left,), right in self.rules
        ]
        return Grammar.build(Category(self.start), rules, self.symbols)


class _Coded:
    """A grammar with one character for each name, so that `str.find` matches the rules."""

    def __init__(self, grammar: RewritingGrammar) -> None:
        used = [name for rule in grammar.rules for side in rule for name in side]
        self.names = list(dict.fromkeys([*grammar.symbols, grammar.start, *used]))
        self.codes = {name: chr(number) for number, name in enumerate(self.names)}
        self.start = self.codes[grammar.start]
        self.rules = [(self.encode(left), self.encode(right)) for left, right in grammar.rules]
        if grammar.never_shrinks:
            self.rules = [(left, right) for left, right in self.rules if right]

    def encode(self, form: Word) -> str:
        return "".join(self.codes[name] for name in form)

    def decode(self, form: str) -> Word:
        return tuple(self.names[ord(code)] for code in form)


class _Search:
    """Breadth-first search through the forms up to a length. `cut` says that a longer one was passed over."""

    def __init__(self, origin: str, rules: list[tuple[str, str]], max_length: int) -> None:
        self.rules = rules
        self.max_length = max_length
        self.parents: dict[str, str | None] = {origin: None}
        self.queue = deque([origin])
        self.cut = False

    def step(self) -> Iterator[str]:
        check_deadline()
        if len(self.parents) * max(1, self.max_length // 50) > MAX_FORMS:
            raise TooLarge(f"the search for a derivation passed {len(self.parents):,} forms")
        form = self.queue.popleft()
        for old, new in self.rules:
            place = form.find(old)
            if place >= 0 and len(form) - len(old) + len(new) > self.max_length:
                self.cut = True
                continue
            while place >= 0:
                following = form[:place] + new + form[place + len(old) :]
                if following not in self.parents:
                    self.parents[following] = form
                    self.queue.append(following)
                    yield following
                place = form.find(old, place + 1)

    def path(self, form: str | None) -> list[str]:
        forms = []
        while form is not None:
            forms.append(form)
            form = self.parents[form]
        return forms


def derive(grammar: RewritingGrammar, word: Word) -> list[Word] | None:
    """The forms of a derivation of the word, or None if there is certainly none.

    The search runs from both ends. If a rule shrinks, longer and longer forms are tried, and the search may end
    only by a limit.
    """
    if not word and ((grammar.start,), ()) in grammar.rules:
        return [(grammar.start,), ()]
    written = {name for _, right in grammar.rules for name in right}
    if not written.intersection(grammar.symbols).issuperset(word):
        return None
    coded = _Coded(grammar)
    max_length = len(word)
    while True:
        forward = _Search(coded.start, coded.rules, max_length)
        backward = _Search(coded.encode(word), [(right, left) for left, right in coded.rules], max_length)
        while forward.queue and backward.queue:
            near, far = (forward, backward) if len(forward.parents) <= len(backward.parents) else (backward, forward)
            for form in near.step():
                if form in far.parents:
                    return [coded.decode(step) for step in forward.path(form)[::-1] + backward.path(form)[1:]]
        if grammar.never_shrinks or any(not search.queue and not search.cut for search in (forward, backward)):
            return None
        max_length += 1


def words_found(grammar: RewritingGrammar, max_length: int) -> tuple[list[Word], bool]:
    """The strings derived through forms of at most that length, shortest first, and whether that is the language.

    If no rule shrinks, these are all the strings up to the length.
    """
    coded = _Coded(grammar)
    search = _Search(coded.start, coded.rules, max_length)
    found = {""} if ((grammar.start,), ()) in grammar.rules else set()
    while search.queue:
        found.update(form for form in search.step() if not form or ord(max(form)) < len(grammar.symbols))
    return [coded.decode(form) for form in sorted(found, key=lambda form: (len(form), form))], not search.cut


def all_words_of(grammar: RewritingGrammar) -> list[Word] | None:
    """The language, if a short search finds that the grammar has finitely many forms."""
    coded = _Coded(grammar)
    search = _Search(coded.start, coded.rules, _LONGEST_OF_FEW_FORMS)
    while search.queue:
        if search.cut or len(search.parents) > _FEW_FORMS:
            return None
        deque(search.step(), maxlen=0)
    return None if search.cut else words_found(grammar, _LONGEST_OF_FEW_FORMS)[0]
