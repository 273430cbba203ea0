"""The bounded search beside the same search written with automata-lib, and its power on planted false conjectures.

Run `python -m benchmarks.conjectures speed`, `planted`, or `classify FOLDER` for a folder of AT&T acceptors.
"""

import re
import resource
import statistics
import subprocess
import sys
import time
from itertools import chain, islice, product
from pathlib import Path

from lfl.advice.program import Claim
from lfl.advice.reading import read_program
from lfl.advice.sources import source_from_text
from lfl.classes.enumerations import with_states
from lfl.kernel.limits import time_limit
from lfl.kernel.typed.terms import make
from lfl.logic.bound import search_bound
from lfl.logic.terms import quantified
from lfl.properties.prover import Prover
from lfl.runner.evaluators import new_evaluator
from lfl.runner.settling import Settler
from lfl.search.conjectures.languages import Languages

AB = ("a", "b")


def settle(claim: str, seconds: float, bound: int | None = None) -> tuple[str, float, int]:
    """The verdict, the CPU seconds, and the number of cases that an unsuccessful search tried."""
    program = read_program(source_from_text("benchmark.lfl", f"alphabet a b\nclaim {claim}"), Path())
    (statement,) = [each for each in program.statements if isinstance(each, Claim)]
    search_bound.set(bound)
    start = time.process_time()
    with time_limit(seconds):
        outcome = Settler(Prover()).settle(statement.formula, None, AB)
    tried = sum(each.values["count"] for each in outcome.notes if each.kind == "searched")
    return outcome.verdict, time.process_time() - start, tried


def speed() -> None:
    from automata.base import config
    from automata.fa.dfa import DFA
    from automata.fa.nfa import NFA

    config.should_validate_automata, config.allow_mutable_automata = False, True

    def peer(language):
        rows = {state: dict(zip(AB, row, strict=True)) for state, row in enumerate(language.dfa.rows)}
        finals = set(language.final_states())
        return DFA(states=set(rows), input_symbols=set(AB), transitions=rows, initial_state=0, final_states=finals)

    def star(dfa):
        return DFA.from_nfa(NFA.from_dfa(dfa).kleene_star())

    def reverse(dfa):
        return DFA.from_nfa(NFA.from_dfa(dfa).reverse())

    def concat(first, second):
        return DFA.from_nfa(NFA.from_dfa(first).concatenate(NFA.from_dfa(second)))

    laws = [
        ("L", 4, "star(star(L)) == star(L)", lambda x: star(star(x)) == star(x)),
        ("L", 4, "reverse(complement(L)) == complement(reverse(L))", lambda x: reverse(~x) == ~reverse(x)),
        ("L", 4, "concat(L, L) <= star(L)", lambda x: concat(x, x) <= star(x)),
        ("L, M", 3, "complement(L union M) == complement(L) inter complement(M)", lambda x, y: ~(x | y) == ~x & ~y),
        ("L, M", 3, "star(L inter M) <= star(L) inter star(M)", lambda x, y: star(x & y) <= star(x) & star(y)),
        (
            "L, M",
            3,
            "reverse(concat(L, M)) == concat(reverse(M), reverse(L))",
            lambda x, y: reverse(concat(x, y)) == concat(reverse(y), reverse(x)),
        ),
    ]
    print(f"{'cases per CPU second':<62}{'lfl':>9}{'automata-lib':>14}{'ratio':>7}")
    ratios = []
    for names, bound, law, holds in laws:
        _, seconds, tried = settle(f"forall {names} in Regular: {law}", 6, bound)
        # The peer gets an even sample of the very cases that lfl tried.
        layers = [list(with_states(size, AB)) for size in range(1, bound + 1)]
        firsts = [list(filter(Languages(AB).is_representative, layer)) for layer in layers]
        if names == "L":
            cases = zip(chain(*firsts))
        else:
            order = sorted(product(range(bound), repeat=2), key=lambda pair: (max(pair), sum(pair), pair))
            cases = chain.from_iterable(product(firsts[i], layers[j]) for i, j in order)
        sample = list(islice(cases, 0, tried, max(1, tried // 1000)))
        start = time.process_time()
        assert all(holds(*map(peer, case)) for case in sample)
        ours, theirs = tried / seconds, len(sample) / (time.process_time() - start)
        ratios.append(ours / theirs)
        print(f"{law:<62}{ours:>9.0f}{theirs:>14.0f}{ratios[-1]:>7.1f}")
    print(f"geometric mean of the ratios: {statistics.geometric_mean(ratios):.1f}")


TRUE_CONJECTURES = [
    "forall L in Regular: star(star(L)) == star(L)",
    "forall L in Regular: concat(L, star(L)) == concat(star(L), L)",
    "forall L in Regular: prefixes(prefixes(L)) == prefixes(L)",
    'forall L in Regular: tails(complement(L), "ab") == complement(tails(L, "ab"))',
    "forall L in Regular: L in SL[3] implies L in Reversible[2]",
    "forall L in Regular: L in SP[2] implies complement(L) in PT[2]",
    "forall L in Regular: L in LT[*] implies reverse(L) in LTT[*]",
    "forall L in Regular: L in DFA[3] implies reverse(L) in DFA[8]",
    "forall L in Reversible[1]: reverse(L) in Reversible[1]",
    "forall L in TSL[2]: prefixes(L) in StarFree",
    "forall L in Substitutable[0, 1]: reverse(L) in Substitutable[1, 0]",
    "forall L, M in Regular: star(L union M) == star(concat(star(L), star(M)))",
    "forall L, M in Regular: reverse(concat(L, M)) == concat(reverse(M), reverse(L))",
    "forall L, M in Regular: L <= M implies star(L) <= star(M)",
    "forall L, M in Reversible[0]: L inter M in Reversible[0]",
    "forall L, M in SL[3]: L inter M in SL[3]",
    "forall L, M in SP[*]: L union M in SP[*]",
    "forall L, M in StarFree: concat(L, M) in StarFree",
    "forall L, M, N in Regular: concat(L, M union N) == concat(L, M) union concat(L, N)",
]
_SWAPS = [
    ("union", "inter"),
    ("==", "<="),
    ("star", "prefixes", "reverse", "complement"),
    ("SL", "SP", "TSL", "Reversible"),
    ("LT[*]", "PT[*]", "LTT[*]", "StarFree"),
    ("L", "M"),
    ("1", "2", "3"),
    ("0", "1"),
    ("8", "7"),
]


def mutants(conjecture: str) -> list[str]:
    found = []
    for group in _SWAPS:
        for old, new in product(group, repeat=2):
            for place in re.finditer(rf"(?<!\w){re.escape(old)}(?!\w)", conjecture):
                binder = old in ("L", "M") and (place.start() < conjecture.index(" in ") or "M" not in conjecture)
                if old != new and not binder:
                    found.append(conjecture[: place.start()] + new + conjecture[place.end() :])
    return [each for each in dict.fromkeys(found) if not re.search(r"(SL|SP)\[0", each)]


def at_four_states(conjecture: str) -> str:
    """The same conjecture, with no counterexample but those in which each language needs exactly four states."""
    head, body = conjecture.split(": ", 1)
    names = head.removeprefix("forall ").split(" in ")[0].split(", ")
    return f"{head}: {' and '.join(f'{name} in DFA[4] and {name} not in DFA[3]' for name in names)} implies ({body})"


def may_have_small_counterexample(conjecture: str) -> bool:
    """By plain evaluation on all automata of up to 4 states. Tuples of them are too many, so those count as misses."""
    (statement,) = read_program(
        source_from_text("benchmark.lfl", f"alphabet a b\nclaim {conjecture}"), Path()
    ).statements
    ((name, domain), *others), formula = quantified(statement.formula)
    kernel, refuting = new_evaluator(), make("and", make("in", name, domain), make("not", formula))
    for language in () if others else chain.from_iterable(with_states(size, AB) for size in range(1, 5)):
        kernel.trace.clear()
        if kernel.holds(refuting, {name: language}):
            return True
    return bool(others)


def planted() -> None:
    conjectures = list(dict.fromkeys(each for true in TRUE_CONJECTURES for each in mutants(true)))
    for title in ("one word changed", "the false ones, at exactly four states"):
        results = {each: settle(each, 10) for each in conjectures}
        refuted = {each: seconds for each, (verdict, seconds, _) in results.items() if verdict == "refuted"}
        unknown = [each for each, (verdict, _, _) in results.items() if verdict == "unknown"]
        missed = list(filter(may_have_small_counterexample, unknown))
        times = list(refuted.values())
        print(
            f"{title}: {len(refuted)} refuted, {len(results) - len(refuted) - len(unknown)} proved, "
            f"{len(unknown) - len(missed)} with no counterexample of at most 4 states, {len(missed)} missed",
            f"CPU seconds to refute: median {statistics.median(times):.2f}, worst {max(times):.2f}",
            *missed,
            sep="\n  ",
            flush=True,
        )
        conjectures = list(map(at_four_states, refuted))


def classify(folder: str) -> None:
    times = []
    for path in sorted(Path(folder).glob("*.att")):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([sys.executable, "-m", "lfl", "classify", str(path)], check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    print(f"{len(times)} files, whole process: median {statistics.median(times):.2f} s, worst {max(times):.2f} s")
    print(f"peak memory {peak:.0f} MB")


if __name__ == "__main__":
    task, *arguments = sys.argv[1:] or ["speed"]
    {"speed": speed, "planted": planted, "classify": classify}[task](*(int(x) if x.isdigit() else x for x in arguments))
