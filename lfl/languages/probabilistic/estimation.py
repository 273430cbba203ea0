"""Weights for an automaton from a text: relative frequencies, smoothing and likelihood."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction

from lfl.kernel.checkers.regular.automaton import Arc, Automaton
from lfl.languages.words import Alphabet, Word, merge_alphabets, spell
from lfl.logic.limits import NoValue, check_deadline

Text = Iterable[Word | None]


def tally(text: Text) -> Counter[Word]:
    """How often each string occurs. Pauses do not count."""
    counts: Counter[Word] = Counter(text)  # type: ignore[arg-type]
    counts.pop(None, None)  # type: ignore[call-overload]
    return counts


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


def relative_frequencies(counts: Mapping[int, int | Fraction], groups: Mapping[int, int]) -> dict[int, Fraction]:
    """Each count as a share of its group. A group with no count is shared evenly."""
    totals: dict[int, Fraction] = defaultdict(Fraction)
    sizes = Counter(groups.values())
    for key, group in groups.items():
        totals[group] += counts[key]
    return {
        key: counts[key] / totals[group] if totals[group] else Fraction(1, sizes[group])
        for key, group in groups.items()
    }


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


def smooth(automaton: Automaton, least: Fraction, alphabet: Alphabet | None = None) -> Automaton:
    """Give each symbol, and stopping, at least the weight `least` at each state of a deterministic automaton.

    A weight w becomes w * (1 - (symbols + 1) * least) + least. Missing arcs lead to a new, uniform ground state.
    """
    symbols = merge_alphabets(alphabet or (), automaton.symbols)
    kept = 1 - (len(symbols) + 1) * least
    if least <= 0 or kept < 0:
        raise NoValue(f"the least weight must be above 0 and at most 1/{len(symbols) + 1}")
    arcs = {(arc.source, arc.symbol): arc for arc in automaton.arcs}
    if len(automaton.starts) != 1 or len(arcs) < len(automaton.arcs) or any(symbol is None for _, symbol in arcs):
        raise NoValue("smooth needs a deterministic automaton")
    finals = dict(zip(automaton.finals, automaton.final_weights, strict=True))
    ground, uniform = automaton.size, Fraction(1, len(symbols) + 1)
    completed, stops = [], {}
    for state in range(ground):
        leaving = [arcs.get((state, symbol), Arc(state, symbol, ground, 0)) for symbol in symbols]
        total = sum((arc.weight for arc in leaving), finals.get(state, 0))
        if total not in (0, 1):
            name = automaton.states[state]
            raise NoValue(f"smooth needs probabilities: the weights of state {name} sum to {total}, not 1")
        completed += [arc._replace(weight=arc.weight * kept + least if total else uniform) for arc in leaving]
        stops[state] = finals.get(state, 0) * kept + least if total else uniform
    names = automaton.states
    if any(arc.target == ground for arc in completed):
        names += (next(name for name in ("ground" + "_" * n for n in range(ground + 1)) if name not in names),)
        completed += [Arc(ground, symbol, ground, uniform) for symbol in symbols]
        stops[ground] = uniform
    return Automaton(symbols, names, automaton.starts, stops, completed)
