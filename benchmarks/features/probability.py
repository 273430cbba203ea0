"""Weighted automata and grammars, beside AALpy's Alergia and NLTK's inside parser."""

import math
from concurrent.futures import ProcessPoolExecutor

import nltk
from aalpy.learning_algs import run_Alergia

import lfl
from benchmarks.work import Feature, Work, quoted
from lfl.properties.probability.sampling import sample
from lfl.runner.evaluators import LIBRARY

SYMBOLS = "abcd"
NOUNS = ("owl", "hill", "lens")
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


def random_automaton(chance, size):
    """Complete and deterministic, with weights in thousandths. A cycle on the first symbol joins all states."""
    entries = ["start 0"]
    for state in range(size):
        cuts = [0, *sorted(chance.sample(range(1, 1000), len(SYMBOLS))), 1000]
        entries.append(f"final {state} : {cuts[-1] - cuts[-2]}/1000")
        for place, symbol in enumerate(SYMBOLS):
            target = chance.randrange(size) if place else (state + 1) % size
            entries.append(f"{state} -{symbol}-> {target} : {cuts[place + 1] - cuts[place]}/1000")
    return "automaton {\n  " + "\n  ".join(entries) + "\n}"


def approximately(expression, alphabet):
    return float(lfl.parse(expression, alphabet=alphabet).value())


def divergence(size, chance):
    """The claim states six digits."""
    given, alphabet = {name: random_automaton(chance, size) for name in "PQ"}, " ".join(SYMBOLS)
    with ProcessPoolExecutor(1) as elsewhere:  # or the timed run would inherit the caches
        value = elsewhere.submit(approximately, "kl({P}, {Q})".format(**given), alphabet).result()
    return Work(f"claim kl(P, Q) ~= {value:.6f}", given, alphabet)


def entropy(size, chance):
    return Work("claim entropy(P) > 0", {"P": random_automaton(chance, size)}, " ".join(SYMBOLS))


def learning(guess):
    """Alergia learns a Markov chain from the same strings, with marks at both ends."""

    def work(count, chance):
        source, alphabet = random_automaton(chance, 5), " ".join(SYMBOLS)
        text = sample(LIBRARY.certificate, lfl.parse(source, alphabet=alphabet).value(), count, seed=1)
        alergia = (
            lambda: [["start", *word, "end"] for word in text],
            lambda marked: run_Alergia(marked, automaton_type="mc") is not None,
        )
        return Work(f"claim states({guess}) >= 1", {"t": quoted(text)}, alphabet, peers={"AALpy": alergia})

    return work


def string_probabilities(length, chance):
    def phrases():
        return [word for _ in range((length - 4) // 3) for word in ("on", "a", chance.choice(NOUNS))]

    text = [["she", "saw", "the", chance.choice(NOUNS), *phrases()] for _ in range(20)]

    def log_likelihood(parser):
        return sum(math.log(sum(tree.prob() for tree in parser.parse(word))) for word in text)

    def make_parser():
        return nltk.InsideChartParser(nltk.PCFG.fromstring(ENGLISH))

    answer = log_likelihood(make_parser())
    return Work(
        f"claim ln(likelihood(G, t)) ~= {answer:.6f}",
        {"G": 'load("english.pcfg")', "t": quoted(text)},
        "she the a owl hill lens saw drew on with",
        answer=answer,
        peers={"NLTK": (make_parser, log_likelihood)},
        files={"english.pcfg": ENGLISH},
    )


FEATURES = [
    Feature("Entropy, by states", (10, 100), entropy),
    Feature("KL divergence to six digits, by states", (5, 50), divergence),
    Feature("Probabilities of 20 sentences, by length", (4, 19), string_probabilities),
    Feature("Clark and Thollard's learner, by strings", (10_000, 100_000), learning("clark_thollard(t, 1/10)")),
    Feature("Castro and Gavaldà's learner, by strings", (10_000, 100_000), learning("castro_gavalda(t, 10)")),
]
