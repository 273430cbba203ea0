"""The k-reversible learner beside AALpy's passive learner. Run `python -m benchmarks.learners [SEED]`.

Samples are random walks in a 0-reversible automaton with 30 states and 4 symbols. RPNI needs negative examples, so
it gets as many symbols, half of them in strings outside the language. Times are CPU seconds.
"""

import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage

from aalpy.learning_algs import run_RPNI

from lfl.classes.families import Family
from lfl.languages.words import Word
from lfl.learners.standard import standard_learner

SYMBOLS = ("a", "b", "c", "d")
STATES = 30


def sample(rng: random.Random, moves: dict[str, list[int]], symbols: int, member: bool) -> list[Word]:
    words = []
    while symbols > 0:
        word, state = [], 0
        while len(word) < 5 or (state == 0) != member or (not member and rng.random() > 1 / STATES):
            word.append(rng.choice(SYMBOLS))
            state = moves[word[-1]][state]
        words.append(tuple(word))
        symbols -= len(word)
    return words


def seconds(run: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    run(*arguments)
    return time.process_time() - start


def command_seconds(words: list[Word], k: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "corpus.txt")
        corpus.write_text("".join(" ".join(word) + "\n" for word in words))
        before = sum(getrusage(RUSAGE_CHILDREN)[:2])
        subprocess.run(
            [sys.executable, "-m", "lfl", "learn", f"Reversible[{k}]", corpus], check=True, capture_output=True
        )
        return sum(getrusage(RUSAGE_CHILDREN)[:2]) - before


def main() -> None:
    rng = random.Random(int(sys.argv[1]) if len(sys.argv) > 1 else 0)
    moves = {symbol: rng.sample(range(STATES), STATES) for symbol in SYMBOLS}
    print("| Symbols | k = 0 | k = 2 | k = 8 | `lfl learn`, k = 2 | AALpy RPNI |\n|---|---|---|---|---|---|")
    for size in (10**3, 10**4, 10**5, 10**6):
        words = sample(rng, moves, size, True)
        times = [seconds(standard_learner(Family("Reversible", (k,), SYMBOLS)), words) for k in (0, 2, 8)]
        times.append(command_seconds(words, 2))
        if size <= 10**5:
            labelled = [(word, member) for member in (True, False) for word in sample(rng, moves, size // 2, member)]
            times.append(seconds(lambda data: run_RPNI(data, "dfa", print_info=False), labelled))
        print(f"| {size:,} | {' | '.join(f'{each:.3f}' for each in times)} |", flush=True)


if __name__ == "__main__":
    main()
