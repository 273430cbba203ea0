"""Testing candidates against a query with the evaluator, so that whatever it can evaluate can be searched."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from lfl.evaluator.checker import ClaimEvaluator
from lfl.evaluator.evaluator import Env
from lfl.evaluator.findings import Note, Open, reasons
from lfl.kernel.limits import Unsettled, check_deadline, seconds_left, time_limit
from lfl.kernel.typed.terms import Term
from lfl.properties.conjectures.queries import Condition, Query
from lfl.properties.conjectures.screening import Screen, can_screen
from lfl.search.conjectures.languages import FiniteLanguages, Languages
from lfl.search.conjectures.ordered import Candidate, Variable

_LEMMA_SHARE = 1 / 10


class Judge:
    """Keeps count of what the report needs: whether a premise was ever met, and the cases that had no verdict."""

    def __init__(self, evaluator: ClaimEvaluator, query: Query) -> None:
        self._evaluator = evaluator
        self._names = list(query.spaces)
        self.met_premise = False
        self.undecided = 0
        self.first_doubt: tuple[Note, ...] = ()
        conditions = sorted(query.conditions, key=lambda each: not each.is_premise)
        # A conclusion waits for the premises, or it would hide whether they are ever met.
        early = [each for each in conditions if each.is_premise or query.formula.op == "exists"]
        # With one variable there are no tuples to spare, and a screen is quicker.
        early = [each for each in early if len(self._names) > 1 or not can_screen(each.formula)]
        alone = {name: [each for each in early if each.formula.free == {name}] for name in self._names}
        self._shared = [each for each in conditions if not any(each in own for own in alone.values())]
        self.variables = [Variable(space, self._admitter(name, alone[name])) for name, space in query.spaces.items()]
        spaces = {name: space for name, space in query.spaces.items() if isinstance(space, Languages | FiniteLanguages)}
        self._alphabet = next((space.alphabet for space in spaces.values()), ())
        self._places = {
            name: self._names.index(name) for name, space in spaces.items() if space.alphabet == self._alphabet
        }
        self._screened = [each for each in self._shared if can_screen(each.formula)] if self._alphabet else []
        self.screen = self._screen if self._screened else None

    def _screen(self, candidates: Sequence[Candidate]) -> Sequence[Candidate]:
        self.met_premise |= not self._shared[0].is_premise
        conditions = [each for each in self._screened if each.is_premise or self.met_premise]
        return Screen(self._evaluator, self._alphabet, self._places, candidates).survivors(conditions)

    def _admitter(self, name: Term, conditions: Sequence[Condition]) -> Callable[[Any], bool]:
        return lambda value: not conditions or all(map(partial(self._meets, {name: value}), conditions))

    def is_witness(self, candidate: Candidate) -> bool:
        env = dict(zip(self._names, candidate, strict=True))
        for condition in self._shared:
            self.met_premise |= not condition.is_premise
            if not self._meets(env, condition):
                return False
        return True

    def _meets(self, env: Env, condition: Condition) -> bool:
        check_deadline()
        evaluator = self._evaluator
        start = len(evaluator.trace)
        try:
            try:
                with evaluator.mode(inside_rule=True, may_ask=False):
                    return evaluator.holds(condition.formula, env) == condition.wanted
            except Open:
                with time_limit(seconds_left() * _LEMMA_SHARE):
                    return evaluator.holds(condition.formula, env) == condition.wanted
        except Unsettled as error:
            check_deadline()
            self.undecided += 1
            self.first_doubt = self.first_doubt or reasons(error)
            return False
        finally:
            del evaluator.trace[start:]
