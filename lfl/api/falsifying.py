"""Looking for a text on which a learner written in Python misbehaves."""

import re
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from random import Random
from typing import Any, NamedTuple

import hypothesis
from hypothesis import strategies as st

from lfl.api.expression import Expression, Value, wrap
from lfl.api.strategies import as_python, class_in_kernel, in_alphabet
from lfl.evaluator.values import Text
from lfl.kernel.limits import Unsettled, time_limit
from lfl.languages.words import all_words
from lfl.learners.learner import content
from lfl.printing.explaining import describe_value
from lfl.runner.results import Undecided, Verdict
from lfl.runner.tasks import DEFAULT_SECONDS
from lfl.search import texts as drawing

PROPERTIES = ("consistent", "conservative", "order_independent", "locked")

_PROBES = 100


@dataclass(frozen=True)
class Falsification:
    """`refuted`, with a member of the class and one or two texts from it; or `unknown`. It is never `proved`."""

    verdict: Verdict
    summary: str
    broken: str | None = None
    member: Expression | None = None
    texts: tuple[list[Any], ...] = ()

    def __bool__(self) -> bool:
        if self.verdict is Verdict.UNKNOWN:
            raise Undecided(self.summary)
        return False

    def __repr__(self) -> str:
        return f"{self.verdict.value}  {self.summary}"


class _Case(NamedTuple):
    member: Any
    text: Sequence[Any]


class _Fault(NamedTuple):
    why: str
    texts: tuple[Sequence[Any], ...]


class _Predicate(NamedTuple):
    """A guess that can only be asked about single elements."""

    accepts: Callable[[Any], object]


def _not_a_guess(value: Any) -> TypeError:
    return TypeError(f"a guess must be a set, a language, an automaton or a predicate, not {value!r}")


class _Examiner:
    def __init__(self, learner: Callable[[list[Any]], Any], collection: Value) -> None:
        self.learner = learner
        self.evaluator, self.collection, self.alphabet = class_in_kernel(collection)
        self.shown = partial(describe_value, scope=wrap(collection).scope())
        self.undecided = 0

    def python(self, text: Sequence[Any]) -> list[Any]:
        return [as_python(item, self.alphabet) for item in text]

    def guess(self, text: Sequence[Any]) -> Any:
        guess = self.learner(self.python(text))
        if isinstance(guess, re.Pattern):
            return _Predicate(guess.fullmatch)
        if callable(guess) and not isinstance(guess, Expression):
            return _Predicate(guess)
        if guess is None or isinstance(guess, str):
            raise _not_a_guess(guess)
        try:
            expression = wrap(set(guess) if isinstance(guess, list | dict) else guess)
        except TypeError:
            if isinstance(guess, Container):
                return _Predicate(guess.__contains__)
            raise _not_a_guess(guess) from None
        term = Expression(expression.syntax, [expression]).typed(expression.alphabet or self.alphabet).term()
        if not term.type.is_set:
            raise _not_a_guess(guess)
        return self.evaluator.as_set(self.evaluator.value(term))

    def holds(self, guess: Any, item: Any) -> bool:
        if isinstance(guess, _Predicate):
            return bool(guess.accepts(as_python(item, self.alphabet)))
        return self.evaluator.contains(guess, item).holds

    def differ(self, one: Any, other: Any, case: _Case) -> bool:
        """True only if they surely do. Predicates are compared on the text and on small elements."""
        if not isinstance(one, _Predicate) and not isinstance(other, _Predicate):
            return not self.evaluator.equal(one, other)
        if any(isinstance(item, str) for item in self.python(case.text)):
            small = list(islice(all_words(self.alphabet), _PROBES))
        else:
            small = drawing.first_few(self.evaluator, case.member)
        return any(self.holds(one, item) != self.holds(other, item) for item in (*content(case.text), *small))

    def consistent(self, case: _Case) -> _Fault | None:
        guess = self.guess(case.text)
        for item in content(case.text):
            if not self.holds(guess, item):
                return _Fault(f"the guess after {self.shown(Text(case.text))} lacks {self.shown(item)}", (case.text,))
        return None

    def conservative(self, case: _Case) -> _Fault | None:
        def fits(guess: Any, text: Sequence[Any]) -> bool:
            return all(self.holds(guess, item) for item in content(text))

        return self._change(case, fits, "holds all the data")

    def locked(self, case: _Case) -> _Fault | None:
        def is_right(guess: Any, text: Sequence[Any]) -> bool:
            if isinstance(guess, _Predicate):
                raise Unsettled("a predicate cannot be shown to equal a language")
            return self.evaluator.equal(guess, case.member).holds

        return self._change(case, is_right, "is right")

    def _change(self, case: _Case, should_stay: Callable[[Any, Sequence[Any]], bool], merit: str) -> _Fault | None:
        """The first item that changes a guess which should stay."""
        before = self.guess([])
        for place, item in enumerate(case.text):
            earlier, text = case.text[:place], case.text[: place + 1]
            after = self.guess(text)
            if should_stay(before, text) and self.differ(before, after, case):
                why = f"the guess after {self.shown(Text(earlier))} {merit}, yet {self.shown(item)} changes it"
                return _Fault(why, (earlier, text))
            before = after
        return None

    def order_independent(self, case: _Case) -> _Fault | None:
        """Any two orders are linked by swaps of neighbours, and a swap shrinks better than a shuffle."""
        text, guess = list(case.text), self.guess(case.text)
        for place in range(1, len(text)):
            swapped = [*text[: place - 1], text[place], text[place - 1], *text[place + 1 :]]
            if swapped != text and self.differ(guess, self.guess(swapped), case):
                why = f"{self.shown(Text(text))} and {self.shown(Text(swapped))} give different guesses"
                return _Fault(why, (text, swapped))
        return None

    def fault(self, name: str, case: _Case) -> _Fault | None:
        try:
            with time_limit(DEFAULT_SECONDS):
                found: _Fault | None = getattr(self, name)(case)
                return found
        except Unsettled:
            self.undecided += 1
            return None

    def is_faulty(self, name: str, case: _Case) -> bool:
        return self.fault(name, case) is not None

    def replayed(self, name: str, case: _Case) -> _Fault | None:
        """The fault, if it comes back and the learner gives one guess for each of its texts."""
        fault = self.fault(name, case)
        varies = fault and any(self.differ(self.guess(text), self.guess(text), case) for text in fault.texts * 3)
        return None if varies or self.fault(name, case) != fault else fault


def falsify(
    learner: Callable[[list[Any]], Any],
    collection: Value,
    *properties: str,
    examples: int = 200,
    max_size: int = 8,
    pauses: bool = False,
    seed: int = 0,
) -> Falsification:
    """Search texts from members of a class for a small one on which the learner lacks one of the properties.

    | Property | Broken by |
    |---|---|
    | consistent | a guess that lacks an item of the text |
    | conservative | an item that changes a guess which held all the data, that item included |
    | order_independent | two orders of one text that give different guesses |
    | locked | an item of the member that changes a guess which was that member |

    With none named, all four are tried. The learner gets a list of `str`, numbers or tuples, and returns a set, an lfl
    language, an automaton, a compiled regular expression or a predicate. Guesses are compared as sets.
    """
    for name in set(properties) - set(PROPERTIES):
        raise ValueError(f"there is no property {name!r}; choose from {', '.join(PROPERTIES)}")
    examiner = _Examiner(learner, collection)
    members = drawing.members(examiner.evaluator, examiner.collection)

    def texts_for(member: Any) -> st.SearchStrategy[_Case]:
        return drawing.texts(drawing.elements(examiner.evaluator, member), max_size, pauses).map(partial(_Case, member))

    phases = [hypothesis.Phase.generate, hypothesis.Phase.shrink]
    settings = hypothesis.settings(
        max_examples=examples, database=None, deadline=None, derandomize=False, phases=phases
    )
    unrepeatable = Falsification(Verdict.UNKNOWN, "the learner gave different guesses on one text, so nothing replays")
    for name in properties or PROPERTIES:
        faulty = partial(examiner.is_faulty, name)
        try:
            case = hypothesis.find(members.flatmap(texts_for), faulty, settings=settings, random=Random(seed))
        except (hypothesis.errors.NoSuchExample, hypothesis.errors.Unsatisfiable):
            continue
        except hypothesis.errors.Flaky:
            return unrepeatable
        if (fault := examiner.replayed(name, case)) is None:
            return unrepeatable
        summary = f"not {name.replace('_', ' ')} on {examiner.shown(case.member)}: {fault.why}"
        member = in_alphabet(case.member, examiner.alphabet)
        return Falsification(Verdict.REFUTED, summary, name, member, tuple(map(examiner.python, fault.texts)))
    undecided = f"; {examiner.undecided} cases could not be decided" * bool(examiner.undecided)
    return Falsification(Verdict.UNKNOWN, f"no counterexample in up to {examples} texts for each property{undecided}")
