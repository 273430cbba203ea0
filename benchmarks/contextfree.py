"""Grammars, word powers and distributional learners, in CPU time. Run: python benchmarks/contextfree.py"""

import random
import resource
import time
from pathlib import Path

from pyformlang.cfg import CFG

from lfl.claims.blocks import grammar as block
from lfl.claims.program import read_program
from lfl.claims.sources import source_from_text
from lfl.classes.families import Family
from lfl.kernel.checker import Kernel
from lfl.languages.contextfree.binary import binary_form
from lfl.languages.contextfree.chart import accepts
from lfl.languages.contextfree.enumeration import words_up_to
from lfl.learners.features import IIL
from lfl.learners.lattice import LatticeLearner
from lfl.learners.oracle import Target
from lfl.learners.standard import standard_learner
from lfl.logic.limits import Unsettled, time_limit
from lfl.properties.prover import Prover

GRAMMARS = {
    "brackets": "S -> a S b S | epsilon",
    "ambiguous brackets": "S -> S S | a S b | a b",
    "palindromes": "S -> a S a | b S b | a | b | epsilon",
    "arithmetic": "S -> S p T | T\nT -> T m F | F\nF -> a S b | x",
    "equal counts": "S -> a S b S | b S a S | epsilon",
}
ENGLISH = """S -> D N V D N | D N V D N P D N | D N V that S
D -> the | a | every\nN -> dog | cat | bird | old N\nV -> sees | hears | knows\nP -> near | with"""


def seconds(work, repeats=1):
    best = float("inf")
    for _ in range(repeats):
        binary_form.cache_clear()
        start = time.process_time()
        result = work()
        best = min(best, time.process_time() - start)
    return best, result


def read(text):
    words = text.replace("epsilon", "").split()
    return block.read(text.replace("epsilon", "eps"), 0, tuple(dict.fromkeys(w for w in words if w.islower())))


def sentence(grammar, chance, shortest, longest):
    while True:
        word, pending = [], [0]
        while pending and len(word) <= longest and len(pending) <= 4 * longest:
            item = pending.pop()
            if isinstance(item, str):
                word.append(item)
            else:
                pending += reversed(chance.choice(grammar.by_left[item]).right)
        if not pending and shortest <= len(word) <= longest:
            return tuple(word)


def against_pyformlang(chance):
    print(f"{'':44}{'lfl ms':>10}{'pyformlang':>12}{'ratio':>8}")
    for name, text in GRAMMARS.items():
        grammar = read(text)
        half = tuple(chance.choices("ab", k=100))
        special = {"palindromes": half + half[::-1], "equal counts": tuple(chance.sample("ab" * 100, 200))}
        word = special.get(name) or sentence(grammar, chance, 195, 205)
        for work, ours, theirs in [
            (
                "length 200",
                lambda g=grammar, w=word: accepts(g, w),
                lambda t=text, w=word: CFG.from_text(t).contains(w),
            ),
            (
                "all to length 12",
                lambda g=grammar: len(words_up_to(g, 12)),
                lambda t=text: len(list(CFG.from_text(t).get_words(12))),
            ),
        ]:
            (mine, result), (peer, expected) = seconds(ours, 5), seconds(theirs)
            assert result == expected
            print(f"{name + ', ' + work:44}{mine * 1000:10.2f}{peer * 1000:12.1f}{peer / mine:8.0f}")


POWER_CLAIMS = [
    "{b^n c a^(2*n) | n >= 0} in Substitutable",
    "{b^n c a^n | n != 250} not in Substitutable",
    "{(ab)^n c (ba)^n | n >= 0} in Substitutable",
    "{a^n b^m c a^m b^n | n >= 0} in Substitutable[1, 1]",
    "{a^n b^m a^m b^n | n >= 0} == grammar { S -> a S b | T; T -> b T a | eps }",
    "{a^n b^m | m <= n and n <= 3*m} not in Regular",
    "{a^n b^m | n + m < 900} in Regular",
    "{a^n b^m c^k | n < m and m < k} not in ContextFree",
    "vc(Reversible[1]) == inf",
    "vc(Substitutable) == inf",
]


def word_powers():
    print(f"\n{'claim':80}{'seconds':>8}")
    for claim in ["{a^n b^n | n >= 0} not in Regular", *POWER_CLAIMS]:
        (statement,) = read_program(source_from_text("claim", f"alphabet a b c\nclaim {claim}"), Path()).statements
        with time_limit(60):
            taken, outcome = seconds(
                lambda s=statement: Kernel().settle(s.formula, None, s.scope.alphabet, (), Prover())
            )
        print(f"{claim:80}{taken:8.2f}  {outcome.verdict}")


def learners(chance):
    english, brackets = read(ENGLISH), read(GRAMMARS["ambiguous brackets"])
    vocabulary = [f"w{rank}" for rank in range(1, 2001)]
    weights = [1 / rank for rank in range(1, 2001)]
    texts = {
        "English": (english, [sentence(english, chance, 1, 20) for _ in range(1000)]),
        "brackets": (brackets, [sentence(brackets, chance, 1, 20) for _ in range(1000)]),
        "Zipf noise": (
            None,
            [tuple(chance.choices(vocabulary, weights, k=chance.randint(4, 20))) for _ in range(1000)],
        ),
    }
    texts |= {
        f"{name}, short first": (grammar, sorted(text, key=len)) for name, (grammar, text) in texts.items() if grammar
    }
    print(f"\n{'1,000 sentences':44}{'distinct':>10}{'seconds':>10}{'peak MB':>8}")
    for name, (grammar, text) in texts.items():
        symbols = grammar.symbols if grammar else tuple(vocabulary)
        runs = {f"Substitutable[{k}, {k}]": standard_learner(Family("Substitutable", (k, k), symbols)) for k in (0, 1)}
        if grammar:
            runs |= {"IIL": IIL(Target.of(grammar)), "lattice": LatticeLearner(Target.of(grammar))}
        for label, learner in runs.items():
            try:
                with time_limit(30):
                    taken, _ = seconds(lambda learner=learner, text=text: learner(text))
            except Unsettled as error:
                print(f"{label + ', ' + name:44}{len(set(text)):10}  {error}")
                continue
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
            print(f"{label + ', ' + name:44}{len(set(text)):10}{taken:10.2f}{peak / 1e6:8.0f}")


if __name__ == "__main__":
    against_pyformlang(random.Random(7))
    word_powers()
    learners(random.Random(7))
