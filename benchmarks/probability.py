"""Weighted automata and grammars beside AALpy and NLTK, in CPU seconds: python -m benchmarks.probability"""

import gc
import random
import resource
import time
from fractions import Fraction

import nltk
from aalpy.learning_algs import run_Alergia

from lfl.languages.automaton import Automaton
from lfl.languages.contextfree.grammar import Category, Grammar
from lfl.languages.probabilistic import measures, models
from lfl.languages.probabilistic.sampling import sample
from lfl.learners.state_merging import castro_gavalda, clark_thollard
from lfl.logic import reals

ENGLISH = """
S -> NP VP [1.0]
VP -> V NP [0.5] | VP PP [0.3] | V [0.2]
NP -> D N [0.6] | NP PP [0.25] | 'she' [0.15]
PP -> P NP [1.0]
D -> 'the' [0.7] | 'a' [0.3]
N -> 'owl' [0.4] | 'hill' [0.35] | 'lens' [0.25]
V -> 'saw' [0.6] | 'drew' [0.4]
P -> 'on' [0.5] | 'with' [0.5]
"""


def timed(work):
    gc.collect()
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def random_automaton(rng: random.Random, size: int, symbols: str) -> Automaton:
    """Complete and deterministic, with weights in thousandths. A cycle on the first symbol joins all states."""
    arcs, finals = [], {}
    for state in range(size):
        cuts = [0, *sorted(rng.sample(range(1, 1000), len(symbols))), 1000]
        finals[state] = Fraction(cuts[-1] - cuts[-2], 1000)
        for place, symbol in enumerate(symbols):
            target = rng.randrange(size) if place else (state + 1) % size
            arcs.append((state, symbol, target, Fraction(cuts[place + 1] - cuts[place], 1000)))
    return Automaton.build([0], finals, arcs, symbols, range(size))


def divergence(size: int) -> None:
    rng = random.Random(size)
    first, second = (random_automaton(rng, size, "abcd") for _ in range(2))
    seconds, value = timed(lambda: reals.approximation(measures.kl(first, second), 7))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"kl of two {size}-state automata = {float(value):.7f}: {seconds:.2f} s, {megabytes} MB so far")


def learners(symbols: str) -> None:
    text = sample(random_automaton(random.Random(symbols), 5, symbols), 100_000, seed=1)
    marked = [["start", *word, "end"] for word in text]
    peer, _ = timed(lambda: run_Alergia(marked, automaton_type="mc"))
    for name, learn in [
        ("Clark and Thollard", lambda: clark_thollard(text, Fraction(1, 10))),
        ("Castro and Gavaldà", lambda: castro_gavalda(text, 10)),
    ]:
        seconds, learned = timed(learn)
        print(
            f"{name}, 100,000 strings over {symbols}: {learned.size} states, {seconds:.2f} s;"
            f" Alergia {peer:.2f} s; {peer / seconds:.1f}x"
        )


def string_probabilities(phrases: int) -> None:
    peer_grammar = nltk.PCFG.fromstring(ENGLISH)
    rules = [
        (
            Category(str(p.lhs())),
            [x if isinstance(x, str) else Category(str(x)) for x in p.rhs()],
            Fraction(str(p.prob())),
        )
        for p in peer_grammar.productions()
    ]
    grammar, parser = Grammar.build(Category("S"), rules), nltk.InsideChartParser(peer_grammar)
    rng = random.Random(phrases)
    nouns = ["owl", "hill", "lens"]
    text = [
        ("she", "saw", "the", rng.choice(nouns), *(x for _ in range(phrases) for x in ("on", "a", rng.choice(nouns))))
        for _ in range(20)
    ]
    seconds, own = timed(lambda: [models.prob(grammar, word) for word in text])
    peer, theirs = timed(lambda: [sum(tree.prob() for tree in parser.parse(list(word))) for word in text])
    assert all(abs(a / b - 1) < 1e-9 for a, b in zip(own, theirs, strict=True))
    print(f"20 strings of {len(text[0])} words: {seconds:.4f} s; NLTK {peer:.3f} s; {peer / seconds:.0f}x")


if __name__ == "__main__":
    for states in (50,):
        divergence(states)
    for count in (0, 2, 5):
        string_probabilities(count)
    for alphabet in ("ab", "abcd", "abcdefgh"):
        learners(alphabet)
