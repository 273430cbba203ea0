"""Regular languages beside automata-lib, and pynini if it is installed. Run `python -m benchmarks.automata [SEED]`.

Each figure is the least CPU time of a few runs. Every run starts from the tool's own form of the input: regex text,
or an automaton that is already in memory. The answers are compared.
"""

import random
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from typing import Any, NamedTuple

import numpy as np
from automata.base import config
from automata.fa.dfa import DFA
from automata.fa.nfa import NFA

from lfl.languages.dfa import Dfa
from lfl.languages.regular import RegularLanguage

AB = ("a", "b")
WIDE = "(a|b)*a(a|b){16}"
WIDE_ROW, PAIRS_ROW = "Determinise and minimise to 2^17 states", "2,000 pairs of small regexes"


class Row(NamedTuple):
    work: str
    target: float
    ours: Callable[[], Any]
    theirs: Callable[[], Any]
    peer: str = "automata-lib"


def timed(run: Callable[[], Any]) -> tuple[float, Any]:
    times: list[float] = []
    while len(times) < 2 or (sum(times) < 0.5 and len(times) < 9):
        start = time.process_time()
        answer = run()
        times.append(time.process_time() - start)
    return min(times), answer


def ours(dfa: Dfa) -> RegularLanguage:
    return RegularLanguage.from_table(dfa.table, dfa.accepting, AB)


def theirs(dfa: Dfa) -> DFA:
    return DFA(
        states=set(range(dfa.size)),
        input_symbols=set(AB),
        transitions={state: dict(zip(AB, row, strict=True)) for state, row in enumerate(dfa.table.tolist())},
        initial_state=0,
        final_states=set(np.flatnonzero(dfa.accepting).tolist()),
    )


def in_pynini(dfa: Dfa) -> Any:
    import pynini

    fst = pynini.Fst()
    fst.add_states(dfa.size)
    fst.set_start(0)
    for state, row in enumerate(dfa.table.tolist()):
        for letter, target in enumerate(row, 1):
            fst.add_arc(state, pynini.Arc(letter, letter, 0, target))
        if dfa.accepting[state]:
            fst.set_final(state)
    return fst


def their_regex(text: str) -> DFA:
    return DFA.from_nfa(NFA.from_regex(text, input_symbols=set(AB)))


def random_dfa(rng: np.random.Generator, size: int) -> Dfa:
    return Dfa(rng.integers(size, size=(size, 2)), rng.random(size) < 0.5)


def inflated(rng: np.random.Generator, dfa: Dfa, copies: int) -> Dfa:
    """The same language, with each arc going to a random copy of its target."""
    table = np.tile(dfa.table, (copies, 1))
    return Dfa(table + dfa.size * rng.integers(copies, size=table.shape), np.tile(dfa.accepting, copies))


def chain(size: int, final: int) -> Dfa:
    following = np.minimum(np.arange(size) + 1, size - 1)
    return Dfa(np.stack([following, np.full(size, size - 1)], axis=1), np.arange(size) == final)


def random_regex(rng: random.Random, leaves: int) -> str:
    if leaves == 1:
        text = rng.choice(AB)
    else:
        cut = rng.randrange(1, leaves)
        text = rng.choice(["{}{}", "({}|{})"]).format(random_regex(rng, cut), random_regex(rng, leaves - cut))
    return text if rng.random() < 0.75 else f"({text})*" if leaves > 1 else f"{text}*"


def regex_pairs(seed: int) -> list[tuple[str, str]]:
    """A quarter of the pairs are equal languages."""
    rng = random.Random(seed)
    pairs = [(random_regex(rng, rng.randint(2, 6)), random_regex(rng, rng.randint(2, 6))) for _ in range(2000)]
    return [(f"({one})*", f"({one}|{one})*") if rng.random() < 0.25 else (one, other) for one, other in pairs]


def counterexample_row(work: str, target: float, first: Dfa, second: Dfa) -> Row:
    one, other = theirs(first), theirs(second)

    def their_length() -> int:
        difference = one.symmetric_difference(other, minify=False)
        return int(difference.minimum_word_length())

    return Row(work, target, lambda: len(ours(first).shortest_difference(ours(second)) or ()), their_length)


def python_rows(seed: int) -> Iterator[Row]:
    rng = np.random.default_rng(seed)
    yield Row(
        WIDE_ROW,
        20,
        lambda: RegularLanguage.from_regex(WIDE, AB).dfa.size,
        lambda: len(their_regex(WIDE).states),
    )

    core = ours(random_dfa(rng, 1250)).dfa
    large = inflated(rng, core, 100_000 // core.size)
    work = f"Minimise {large.size:,} states to {core.size:,}"
    their_large = theirs(large)
    yield Row(work, 20, lambda: ours(large).dfa.size, lambda: len(their_large.minify().states))
    if find_spec("pynini"):
        fst = in_pynini(large)
        yield Row(work, 2, lambda: ours(large).dfa.size, lambda: fst.copy().minimize().num_states(), "pynini")

    long = chain(20_000, 19_998)
    their_long = theirs(long)
    yield Row("Minimise a chain of 20,000", 2, lambda: ours(long).dfa.size, lambda: len(their_long.minify().states))

    first = ours(random_dfa(rng, 12_500)).dfa
    second = Dfa(first.table, first.accepting ^ (np.arange(first.size) == first.size - 1))
    yield counterexample_row(f"Shortest counterexample, {first.size:,} states", 3, first, second)
    yield counterexample_row("The same on two chains of 20,000", 1, long, chain(20_000, 19_997))

    base = ours(random_dfa(rng, 12)).dfa
    small = inflated(rng, Dfa(base.table, base.accepting & (rng.random(base.size) < 0.7)), 1000 // base.size)
    big = inflated(rng, base, 1000 // base.size)
    their_small, their_big = theirs(small), theirs(big)
    yield Row(
        "Inclusion that holds, 1,000 states", 10, lambda: ours(small) <= ours(big), lambda: their_small <= their_big
    )

    pairs = regex_pairs(seed)
    yield Row(
        PAIRS_ROW,
        10,
        lambda: [RegularLanguage.from_regex(one, AB) == RegularLanguage.from_regex(other, AB) for one, other in pairs],
        lambda: [their_regex(one) == their_regex(other) for one, other in pairs],
    )


def process(arguments: list[str], text: str = "") -> tuple[float, str]:
    """The least CPU time of a few runs, and the output."""
    times = []
    for _ in range(3):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        output = subprocess.run(arguments, input=text, text=True, capture_output=True).stdout
        times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    return min(times), output


def command(claims: str) -> tuple[float, str]:
    return process([sys.executable, "-m", "lfl", "check", "-"], f"alphabet a b\n{claims}\n")


def report(work: str, target: float, our_time: float, peer: str, their_time: float) -> None:
    figures = f"{1000 * our_time:.1f} | {peer} {1000 * their_time:.0f} | {their_time / our_time:.1f}x"
    print(f"| {work} | {figures} | {target}x |", flush=True)


def main() -> None:
    seed = int(sys.argv[1]) if len(sys.argv) > 1 else 0
    config.should_validate_automata = False  # The peer's fastest setting.
    print("| Work | lfl, ms | Peer, ms | Ratio | Target |\n|---|---|---|---|---|")
    peers = {}
    for row in python_rows(seed):
        (our_time, our_answer), (their_time, their_answer) = timed(row.ours), timed(row.theirs)
        if our_answer != their_answer:
            raise SystemExit(f"{row.work}: the answers differ")
        peers[row.work] = their_time, their_answer
        report(row.work, row.target, our_time, row.peer, their_time)

    # Whole commands, net of start-up: reading, typing, the kernel's check and printing the explanations.
    start_up = command("claim /a/ == /a/")[0]
    wide_time, states = peers[WIDE_ROW]
    pairs = "\n".join(f"claim /{one}/ == /{other}/" for one, other in regex_pairs(seed))
    for work, target, claims, their_time, expected in [
        ("Claim file: the 2^17 states", 10, f"claim states(canonical(/{WIDE}/)) == {states}", wide_time, [True]),
        ("Claim file: the 2,000 pairs", 2, pairs, *peers[PAIRS_ROW]),
    ]:
        our_time, output = command(claims)
        if [" proved " in line for line in output.splitlines() if line.startswith("<stdin>")] != expected:
            raise SystemExit(f"{work}: the answers differ")
        report(work, target, our_time - start_up, "automata-lib", their_time)
    imports = process([sys.executable, "-c", "import numpy, lark, click"])[0]
    report("Start-up, one claim", 0.5, start_up, "`import numpy, lark, click`", imports)
    peak = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    print(f"Peak memory, the peers' included: {peak // 1024} MB")


if __name__ == "__main__":
    main()
