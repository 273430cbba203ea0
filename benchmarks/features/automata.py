"""Regular languages beside automata-lib, and transducers beside pynini, whose work OpenFst does in C++."""

from importlib.util import find_spec

import numpy as np
from automata.base import config
from automata.fa.dfa import DFA
from automata.fa.nfa import NFA

import lfl
from benchmarks.work import Feature, Work, nothing
from lfl import RegularLanguage
from lfl.languages.dfa import Dfa

AB = ("a", "b")
HAS_PYNINI = find_spec("pynini") is not None  # it has wheels for Linux only
config.should_validate_automata = False  # the peer's fastest setting


def ours(dfa):
    return RegularLanguage.from_table(dfa.table, dfa.accepting, AB)


def theirs(dfa):
    return DFA(
        states=set(range(dfa.size)),
        input_symbols=set(AB),
        transitions={state: dict(zip(AB, row, strict=True)) for state, row in enumerate(dfa.table.tolist())},
        initial_state=0,
        final_states=set(np.flatnonzero(dfa.accepting).tolist()),
    )


def their_regex(text):
    return DFA.from_nfa(NFA.from_regex(text, input_symbols=set(AB)))


def in_pynini(arcs, finals):
    import pynini

    fst = pynini.Fst()
    fst.add_states(len(arcs) // len(AB))
    fst.set_start(0)
    for source, reads, writes, target in arcs:
        fst.add_arc(source, pynini.Arc(ord(reads), ord(writes), 0, target))
    for state in finals:
        fst.set_final(state)
    return fst


def written(dfa):
    arcs = (f"{state} -a-> {a}; {state} -b-> {b}" for state, (a, b) in enumerate(dfa.table.tolist()))
    finals = (f"final {state}" for state in np.flatnonzero(dfa.accepting))
    return "automaton {\n  " + "\n  ".join(["start 0", *finals, *arcs]) + "\n}"


def numbers(chance):
    return np.random.default_rng(chance.getrandbits(32))


def random_dfa(chance, size):
    """Minimal, and of about that size."""
    rng, drawn = numbers(chance), size * 5 // 4
    return ours(Dfa(rng.integers(drawn, size=(drawn, 2)), rng.random(drawn) < 0.5)).dfa


def inflated(chance, dfa, size):
    """The same language, with each arc going to a random copy of its target."""
    copies = size // dfa.size
    table = np.tile(dfa.table, (copies, 1))
    return Dfa(table + dfa.size * numbers(chance).integers(copies, size=table.shape), np.tile(dfa.accepting, copies))


def chain(size, final):
    following = np.minimum(np.arange(size) + 1, size - 1)
    return Dfa(np.stack([following, np.full(size, size - 1)], axis=1), np.arange(size) == final)


def determinise(states, chance):
    text = f"(a|b)*{chance.choice(AB)}(a|b){{{states.bit_length() - 2}}}"
    return Work(
        f"claim states(canonical(/{text}/)) == {states}",
        answer=states,
        python=(nothing, lambda _: RegularLanguage.from_regex(text, AB).dfa.size),
        peers={"automata-lib": (nothing, lambda _: len(their_regex(text).states))},
    )


def minimising(dfa):
    states = ours(dfa).dfa.size
    return Work(
        f"claim states(canonical(A)) <= {states}",
        {"A": written(dfa)},
        answer=states,
        python=(nothing, lambda _: ours(dfa).dfa.size),
        peers={"automata-lib": (lambda: theirs(dfa), lambda peer: len(peer.minify().states))},
    )


def minimise(size, chance):
    dfa = inflated(chance, random_dfa(chance, size // 100), size)
    work = minimising(dfa)
    if HAS_PYNINI:
        arcs = [
            (state, x, x, to) for state, row in enumerate(dfa.table.tolist()) for x, to in zip(AB, row, strict=True)
        ]
        finals = np.flatnonzero(dfa.accepting).tolist()
        work.peers["pynini"] = (lambda: in_pynini(arcs, finals), lambda fst: fst.minimize().num_states())
    return work


def minimise_chain(size, chance):
    return minimising(chain(size, size - chance.randrange(2, 20)))


def differing(first, second):
    def their_length(pair):
        difference = pair[0].symmetric_difference(pair[1], minify=False)
        return difference.minimum_word_length()

    def our_length(_):
        return len(ours(first).shortest_difference(ours(second)))

    return Work(
        "claim A != B",
        {"A": written(first), "B": written(second)},
        answer=our_length(None),
        python=(nothing, our_length),
        peers={"automata-lib": (lambda: (theirs(first), theirs(second)), their_length)},
    )


def counterexample(size, chance):
    first = random_dfa(chance, size)
    return differing(first, Dfa(first.table, first.accepting ^ (np.arange(first.size) == first.size - 1)))


def two_chains(size, chance):
    final = size - chance.randrange(2, 20)
    return differing(chain(size, final), chain(size, final - 1))


def inclusion(size, chance):
    base = random_dfa(chance, 10)
    fewer = Dfa(base.table, base.accepting & (numbers(chance).random(base.size) < 0.7))
    small, big = inflated(chance, fewer, size), inflated(chance, base, size)
    return Work(
        "claim A <= B",
        {"A": written(small), "B": written(big)},
        python=(nothing, lambda _: ours(small) <= ours(big)),
        peers={"automata-lib": (lambda: (theirs(small), theirs(big)), lambda pair: pair[0] <= pair[1])},
    )


def random_regex(chance, leaves):
    if leaves == 1:
        text = chance.choice(AB)
    else:
        cut = chance.randrange(1, leaves)
        text = chance.choice(["{}{}", "({}|{})"]).format(random_regex(chance, cut), random_regex(chance, leaves - cut))
    return text if chance.random() < 0.75 else f"({text})*" if leaves > 1 else f"{text}*"


def regex_pairs(count, chance, read=lambda text: RegularLanguage.from_regex(text, AB)):
    """A quarter of the pairs are equal languages."""
    drawn = [[random_regex(chance, chance.randint(2, 6)) for _ in range(2)] for _ in range(count)]
    pairs = [(f"({one})*", f"({one}|{one})*") if chance.random() < 0.25 else (one, other) for one, other in drawn]

    def compare_with(reader):
        return lambda _: [bool(reader(one) == reader(other)) for one, other in pairs]

    equal = compare_with(their_regex)(None)
    claims = (f"claim /{a}/ {'==' if same else '!='} /{b}/" for (a, b), same in zip(pairs, equal, strict=True))
    peers = {"automata-lib": (nothing, compare_with(their_regex))}
    return Work("\n".join(claims), answer=equal, python=(nothing, compare_with(read)), peers=peers)


def checked_pairs(count, chance):
    return regex_pairs(count, chance, lambda text: lfl.regex(text, "a b"))


def least(family):
    return lambda size, chance: Work(f"claim least(A, {family}) >= 0", {"A": written(random_dfa(chance, size))})


def substitutability(size, chance):
    return Work(f"claim /({chance.choice(AB)}{{{size}}})+/ in Substitutable")


def random_transducer(size, chance):
    """Its source text, and a way to make it in pynini."""
    arcs = [(state, x, chance.choice(AB), chance.randrange(size)) for state in range(size) for x in AB]
    entries = ["start 0", *(f"final {state}" for state in range(size)), *("{} -{}:{}-> {}".format(*a) for a in arcs)]
    return "transducer {\n  " + "\n  ".join(entries) + "\n}", lambda: in_pynini(arcs, range(size))


def composition(size, chance):
    (first, make_first), (second, make_second) = (random_transducer(size, chance) for _ in range(2))
    work = Work("claim states(compose(T, U)) > 0", {"T": first, "U": second})
    if HAS_PYNINI:
        work.answer = (make_first() @ make_second()).num_states()
        work.claims = f"claim states(compose(T, U)) == {work.answer}"
        work.peers["pynini"] = (lambda: (make_first(), make_second()), lambda pair: (pair[0] @ pair[1]).num_states())
    return work


def application(length, chance):
    text, make = random_transducer(300, chance)
    word = "".join(chance.choices(AB, k=length))
    peers = {"pynini": (make, lambda fst: len((word @ fst).string()))} if HAS_PYNINI else {}
    return Work(f"claim len(T(w)) == {length}", {"T": text, "w": f'"{word}"'}, answer=length, peers=peers)


FEATURES = [
    Feature("Determinise and minimise, by states\\*", (2**14, 2**17), determinise),
    Feature("Minimise to a hundredth, by states\\*", (10_000, 100_000), minimise),
    Feature("Minimise a chain, by states\\*", (2000, 20_000), minimise_chain),
    Feature("Shortest counterexample, by states\\*", (1000, 10_000), counterexample),
    Feature("The same on two chains\\*", (2000, 20_000), two_chains),
    Feature("Inclusion that holds, by states\\*", (100, 1000), inclusion),
    Feature("Equality of small regexes, by pairs\\*", (200, 2000), regex_pairs),
    Feature("The same with `lfl.regex`", (200, 2000), checked_pairs),
    Feature("Least k of reversibility, by states", (100, 1000), least("Reversible")),
    Feature("Least k of strict locality, by states", (100, 1000), least("SL")),
    Feature("Substitutability, by states", (20, 200), substitutability),
    Feature("Compose two transducers, by states", (30, 300), composition),
    Feature("Apply a transducer, by symbols", (10_000, 100_000), application),
]
