"""Weights for an automaton from a text: relative frequencies, smoothing and likelihood."""

from lfl.kernel.checkers.weights.estimates import Text, relative_frequencies, tally
from lfl.kernel.data.automaton import Arc, Automaton
from lfl.kernel.limits import NoValue, check_deadline
from lfl.languages.words import Word, merge_alphabets, spell


def fit_automaton(automaton: Automaton, text: Text) -> Automaton:
    """The same arcs and final states, weighted by how often the text uses them. An unvisited state is uniform."""
    arcs = list(dict.fromkeys(arc[:3] for arc in automaton.arcs))
    if len(automaton.starts) != 1:
        raise NoValue("fit needs an automaton with one start state")
    # Stopping at state q is step number len(arcs) + q.
    counts = dict.fromkeys([*range(len(arcs)), *(len(arcs) + state for state in automaton.finals)], 0)
    paths = _Paths(automaton, arcs)
    for word, times in tally(text).items():
        check_deadline()
        for step in paths.only_path(word):
            counts[step] += times
    sources = {step: arcs[step][0] if step < len(arcs) else step - len(arcs) for step in counts}
    weights = relative_frequencies(counts, sources)
    finals = {state: weights[len(arcs) + state] for state in automaton.finals}
    weighted = [Arc(*arc, weights[step]) for step, arc in enumerate(arcs)]
    return Automaton(automaton.symbols, automaton.states, automaton.starts, finals, weighted)


_Trail = tuple[int, "_Trail"] | None


class _Paths:
    def __init__(self, automaton: Automaton, arcs: list[tuple[int, str | None, int]]) -> None:
        self.automaton = automaton
        self.stops = {state: len(arcs) + state for state in automaton.finals}
        self.moves: list[dict[str | None, list[tuple[int, int]]]] = [{} for _ in automaton.states]
        for step, (source, symbol, target) in enumerate(arcs):
            self.moves[source].setdefault(symbol, []).append((step, target))

    def only_path(self, word: Word) -> list[int]:
        """The steps of the word's one accepting path. Two paths to each state are enough to see that there are more."""
        trails: dict[int, list[_Trail]] = {self.automaton.starts[0]: [None]}
        for symbol in word:
            following: dict[int, list[_Trail]] = {}
            for state, trail in self._with_empty_arcs(trails):
                for step, target in self.moves[state].get(symbol, ()):
                    if len(known := following.setdefault(target, [])) < 2:
                        known.append((step, trail))
            trails = following
        ends = [(self.stops[state], trail) for state, trail in self._with_empty_arcs(trails) if state in self.stops]
        if len(ends) != 1:
            cause = "more than one path, so its steps cannot be counted" if ends else "no path in the automaton"
            raise NoValue(f'"{spell(word, merge_alphabets(self.automaton.symbols, word))}" has {cause}')
        steps = []
        last: _Trail = ends[0]
        while last:
            steps.append(last[0])
            last = last[1]
        return steps

    def _with_empty_arcs(self, trails: dict[int, list[_Trail]]) -> list[tuple[int, _Trail]]:
        reached = [(state, trail) for state, known in trails.items() for trail in known]
        for state, trail in reached:
            for step, target in self.moves[state].get(None, ()):
                if len(known := trails.setdefault(target, [])) < 2:
                    known.append((step, trail))
                    reached.append((target, known[-1]))
        return reached
