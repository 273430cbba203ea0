"""Candidates from beyond the layers that can be listed: seeded random ones, Hypothesis's, and landmarks."""

import random
import tempfile
from collections.abc import Callable, Sequence
from itertools import cycle, islice, product
from typing import Any

from lfl.search.conjectures.ordered import Candidate, Listing, Steps, Variable

_TRIES = 8
_SCALES = (0, 1, 0, 0, 2, 0, 1, 0, 0, 3, 0, 1, 0, 2, 0, 5)
# Hypothesis favours the constants of whichever modules are loaded. None lies this far out, so its choices are stable.
_OFFSET = 7_391_046_528_113


def random_steps(variables: Sequence[Variable]) -> Steps:
    choose = random.Random(0).randrange
    latest: dict[int, Any] = {}
    for scale in cycle(_SCALES):
        fresh = False
        for place, variable in enumerate(variables):
            for _ in range(_TRIES):
                value = variable.space.draw(choose, scale)
                if value is not None and variable.admits(value):
                    latest[place], fresh = value, True
                    break
                yield None
        if fresh and len(latest) == len(variables):
            yield tuple(latest[place] for place in range(len(variables)))


def landmark_steps(variables: Sequence[Variable], numbers: Sequence[int]) -> Steps:
    """Each landmark of each variable, with the first few values of the others, and with itself where it fits."""
    few = [
        [step[0] for step in islice(filter(None, islice(Listing([each], False, 4).steps, 200)), 3)]
        for each in variables
    ]
    for place, variable in enumerate(variables):
        for value in variable.space.landmarks(numbers):
            yield None
            if variable.admits(value):
                alike = [type(each.space) is type(variable.space) and each.admits(value) for each in variables]
                options = [[value] * same + values for same, values in zip(alike, few, strict=True)]
                yield from islice(product(*options[:place], [value], *options[place + 1 :]), 16)


def by_hypothesis(
    variables: Sequence[Variable], is_witness: Callable[[Candidate], bool], examples: int, seed: int
) -> Candidate | None:
    """Hypothesis repeats and splices its choices, which gives the equal parts that uniform draws seldom have."""
    import hypothesis
    from hypothesis import configuration, strategies

    found: list[Candidate] = []
    stopped: list[BaseException] = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=examples,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(strategies.data())
    def attempt(data: strategies.DataObject) -> None:
        def choose(limit: int) -> int:
            return data.draw(strategies.integers(_OFFSET, _OFFSET + limit - 1)) - _OFFSET

        candidate = tuple(variable.space.draw(choose, 1) for variable in variables)
        if found or stopped or any(value is None for value in candidate):
            return
        try:
            admitted = all(each.admits(value) for each, value in zip(variables, candidate, strict=True))
            if admitted and is_witness(candidate):
                found.append(candidate)
        except BaseException as error:  # Hypothesis would replay it as a failure of its own.
            stopped.append(error)

    # Hypothesis keeps caches in the current folder, which is the user's.
    home = configuration.storage_directory(intent_to_write=False).home_directory
    with tempfile.TemporaryDirectory() as folder:
        configuration.set_hypothesis_home_dir(folder)
        try:
            attempt()
        finally:
            configuration.set_hypothesis_home_dir(home)
    if stopped:
        raise stopped[0]
    return found[0] if found else None
