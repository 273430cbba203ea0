"""Counterexamples among the short strings of a language. Finding none shows nothing about the longer ones."""

from collections.abc import Callable, Iterable

from lfl.kernel.limits import check_deadline
from lfl.languages.powers.forced import Forced
from lfl.languages.words import Word


class ExchangeSearch:
    """Looks for three members that force a non-member, under `Substitutable[before, after]`.

    If `after` is None, the class is `TailClosed[before]`. It is enough to compare each filler of a context with the
    shortest one.
    """

    def __init__(self, accepts: Callable[[Word], bool], before: int, after: int | None = None) -> None:
        self._accepts = accepts
        self._frame = (0, before) if after is None else (before, after)
        self._least = before if after is None else max(1, before + after)
        self._prefixes_only = after is None
        self._shortest: dict[tuple[Word, Word], Word] = {}
        self._contexts: dict[Word, list[tuple[Word, Word]]] = {}
        self._partners: dict[Word, dict[Word, tuple[Word, Word]]] = {}
        self._answers: dict[Word, bool] = {}

    @property
    def size(self) -> int:
        return len(self._shortest) + len(self._answers)

    def add(self, members: Iterable[Word]) -> list[Forced]:
        """Take the members of the next length, and return the violations that they complete."""
        members = list(members)
        self._answers.update(dict.fromkeys(members, True))
        before, after = self._frame
        found: list[Forced] = []
        for word in members:
            check_deadline()
            for start in range(1 if self._prefixes_only else len(word)):
                for end in range(start + self._least, len(word) + 1):
                    filler, context = word[start:end], (word[:start], word[end:])
                    self._contexts.setdefault(filler, []).append(context)
                    partners = self._partners.setdefault(filler, {})
                    for partner, shared in partners.items():
                        found += self._test(shared, filler, partner, [context])
                    shortest = self._shortest.setdefault((word[: start + before], word[end - after :]), filler)
                    if shortest != filler and shortest not in partners:
                        partners[shortest] = self._partners[shortest][filler] = context
                        found += self._test(context, filler, shortest, self._contexts[filler])
                        found += self._test(context, shortest, filler, self._contexts[shortest])
        return found

    def _test(
        self, shared: tuple[Word, Word], first: Word, second: Word, others: list[tuple[Word, Word]]
    ) -> list[Forced]:
        failures = []
        for left, right in others:
            result = left + second + right
            if result not in self._answers:
                check_deadline()
                self._answers[result] = self._accepts(result)
            if not self._answers[result]:
                failures.append(Forced(shared[0], first, second, shared[1], left, right))
        return failures
