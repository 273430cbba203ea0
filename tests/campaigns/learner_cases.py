"""Claims about learners of sets of numbers, against following every text."""

from itertools import combinations

from tests.campaigns.draws import Case

UNIVERSE = range(4)
SHAPES = {"<=": int.__le__, "<": int.__lt__, "==": int.__eq__, ">=": int.__ge__, "!=": int.__ne__}


def written(items):
    return "{" + ", ".join(map(str, sorted(items))) + "}"


def with_pauses(draws, text):
    items = list(map(str, text))
    for _ in range(draws.style.randrange(2)):
        items.insert(draws.style.randrange(len(items) + 1), "pause")
    return "[" + ", ".join(items) + "]"


def reachable(start, following):
    found = [start]
    for node in found:
        found += [each for each in dict.fromkeys(following(node)) if each not in found]
    return found


class Machine:
    """A learner with finitely many states, judged by the definitions. `name` tells two guesses apart."""

    def __init__(self, first, move, guess, name=lambda state: state):
        self.first, self.move, self.guess, self.name = first, move, guess, name

    def after(self, text, state=None):
        state = self.first if state is None else state
        for item in text:
            state = self.move(state, item)
        return state

    def states(self, target, start=None):
        return reachable(self.after((), start), lambda state: [self.move(state, item) for item in target])

    def having_seen(self, target, sample):
        def following(node):
            return [(self.move(node[0], item), node[1] | {item}) for item in target]

        return [state for state, seen in reachable((self.first, frozenset()), following) if sample <= seen]

    def is_locked(self, target, state):
        return self.guess(state) == target and len(set(map(self.name, self.states(target, state)))) == 1

    def locking(self, target, text):
        return set(text) <= target and self.is_locked(target, self.after(text))

    def reverse_locking(self, target, text):
        ends = {self.name(self.after(text, state)) for state in self.states(target)}
        return set(text) <= target and self.guess(self.after(text)) == target and len(ends) == 1

    def characteristic(self, target, sample):
        return sample <= target and all(self.guess(state) == target for state in self.having_seen(target, sample))

    def identifies(self, target):
        """Pauses may follow any text, and a cycle may be gone round for ever."""
        late = self.having_seen(target, target)
        cycles = any(
            self.name(other) != self.name(state) and state in self.states(target, other)
            for state in late
            for other in self.states(target, state)
        )
        return not cycles and all(self.guess(state) == target for state in late)


def about_learner(draws, definitions, machine, members):
    target = draws.pick(members)
    text = [draws.pick(sorted(target) * 4 + [0]) for _ in range(draws.pick([1, 2, 2, 3]))]
    listed, language = with_pauses(draws, text), written(target)
    exists = draws.style.choice(["has_locking_sequence(phi, {0})", "locking(phi, {0}, locking_sequence(phi, {0}))"])
    options = [
        lambda: (f"phi({listed}) == {language}", machine.guess(machine.after(text)) == target),
        lambda: (f"locking(phi, {language}, {listed})", machine.locking(target, text)),
        lambda: (f"reverse_locking(phi, {language}, {listed})", machine.reverse_locking(target, text)),
        lambda: (f"characteristic(phi, {language}, {written(text)})", machine.characteristic(target, frozenset(text))),
        lambda: (exists.format(language), any(machine.is_locked(target, each) for each in machine.states(target))),
        lambda: (f"identifies(phi, {{{language}}})", machine.identifies(target)),
        lambda: ("identifies(phi, C)", all(map(machine.identifies, members))),
    ]
    return Case(definitions, *draws.pick(options)())


def iterative_learners(draws):
    h, x, k = draws.names(3)
    steps = [h, x, f"max({h}, {x})", f"min({h}, {x})", f"min({h} + 1, 3)", f"min({x} + 1, 3)", f"({h} + {x}) % 4", "1"]
    shape, order, first = draws.pick(list(SHAPES)), draws.pick(list(SHAPES)), draws.pick([0, 0, 3])
    then, otherwise = draws.pick(steps), draws.pick([h, h, *steps])

    def move(state, item):
        return eval(then if SHAPES[order](state, item) else otherwise, {h: state, x: item})

    members = [frozenset(each for each in UNIVERSE if SHAPES[shape](each, bound)) for bound in UNIVERSE]
    domain = draws.style.choice(["0..3", "{ z in Nat | z < 4 }"])
    definitions = f"class C = {{ {x} in {domain} | {draws.compared(x, shape, k)} }} for {k} in 0..3\n"
    body = f"if {draws.compared(h, order, x)} then {then} else {otherwise}"
    definitions += f"let phi = iterative(C, {first}, ({h}, {x}) -> {body})"
    return about_learner(draws, definitions, Machine(first, move, members.__getitem__), members)


def enumerating_learners(draws):
    subsets = [frozenset(each) for size in range(4) for each in combinations(range(3), size)]
    members, waits = [draws.pick(subsets) for _ in range(draws.pick([2, 3, 4]))], draws.pick([True, False])

    def telltale(member):
        parts = (frozenset(sorted(member)[:length]) for length in range(4))
        return next(part for part in parts if not any(part <= other < member for other in members))

    def choice(data):
        return next((each for each in members if data <= each and (not waits or telltale(each) <= data)), None)

    def move(state, item):
        data, guess = state[0] | {item}, state[1]
        return data, guess if guess is not None and item in guess else choice(data)

    machine = Machine((frozenset(), choice(frozenset())), move, lambda state: state[1] or frozenset(), lambda s: s[1])
    family = draws.style.choice([", ", "} union {"]).join(map(written, members))
    definitions = f"let C = {{{family}}}\nlet phi = {'learner' if waits else 'by_enumeration'}(C)"
    return about_learner(draws, definitions, machine, members)
