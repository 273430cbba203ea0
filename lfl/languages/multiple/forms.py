"""Searches through the forms that a rewriting grammar derives."""

from collections import deque
from collections.abc import Iterator

from lfl.kernel.checkers.grammars.rewriting import RewritingGrammar
from lfl.kernel.limits import TooLarge, check_deadline
from lfl.languages.words import Word

MAX_FORMS = 1_000_000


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


def _rules(grammar: RewritingGrammar) -> list[tuple[str, str]]:
    """Where no rule shrinks, the start's empty rule is left out: it gives the empty string and nothing else."""
    return [(left, right) for left, right in grammar.coded_rules if right or not grammar.never_shrinks]


def derivation_or_closed_set(grammar: RewritingGrammar, word: Word) -> list[str] | set[str]:
    """The coded forms of a derivation of a word that the grammar `writes`, or else all those reached from one end.

    The search runs from both ends. If a rule shrinks, longer and longer forms are tried, and the search may end
    only by a limit.
    """
    start, rules = grammar.encode((grammar.start,)), _rules(grammar)
    if not word and (start, "") in grammar.coded_rules:
        return [start, ""]
    max_length = max(1, len(word))
    while True:
        forward = _Search(start, rules, max_length)
        backward = _Search(grammar.encode(word), [(right, left) for left, right in rules], max_length)
        while forward.queue and backward.queue:
            near, far = (forward, backward) if len(forward.parents) <= len(backward.parents) else (backward, forward)
            for form in near.step():
                if form in far.parents:
                    return forward.path(form)[::-1] + backward.path(form)[1:]
        for search in (forward, backward):
            if not search.queue and (grammar.never_shrinks or not search.cut):
                return set(search.parents)
        max_length += 1


def derive(grammar: RewritingGrammar, word: Word) -> list[Word] | None:
    """The forms of a derivation of the word, or None if there is none."""
    found = derivation_or_closed_set(grammar, word) if grammar.writes(word) else None
    return list(map(grammar.decode, found)) if isinstance(found, list) else None


def words_found(grammar: RewritingGrammar, max_length: int) -> tuple[list[Word], bool]:
    """The strings derived through forms of at most that length, shortest first, and whether that is the language.

    If no rule shrinks, these are all the strings up to the length.
    """
    search = _Search(grammar.encode((grammar.start,)), _rules(grammar), max_length)
    found = {""} if ((grammar.start,), ()) in grammar.rules else set()
    while search.queue:
        found.update(form for form in search.step() if not form or ord(max(form)) < len(grammar.symbols))
    return [grammar.decode(form) for form in sorted(found, key=lambda form: (len(form), form))], not search.cut
