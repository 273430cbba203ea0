"""Learning from corpora of words, and checking sentences against what was learned.

Run `python -m benchmarks.corpora`. Times are CPU times of whole processes, with their workers.
"""

import os
import random
import subprocess
import sys
import tempfile
from itertools import accumulate
from pathlib import Path

ROOT = Path(__file__).parents[1]
CLASSES = ("SL[2]", "Precedence", "Reversible[1]", "Finite")
CLAIMS = 20_000


def zipfian(sentences, vocabulary=30_000):
    rng = random.Random(sentences)
    words = [f"word{rank}" for rank in range(vocabulary)]
    weights = list(accumulate(1 / rank for rank in range(1, vocabulary + 1)))
    return (" ".join(rng.choices(words, cum_weights=weights, k=rng.randint(3, 12))) for _ in range(sentences))


def using_every_word(vocabulary):
    rng = random.Random(vocabulary)
    words = [f"word{rank}" for rank in rng.sample(range(vocabulary), vocabulary)]
    return [" ".join([*words[at : at + 4], rng.choice(words[:100])]) for at in range(0, vocabulary, 4)]


def run(output, *arguments):
    """Seconds of CPU, and the largest process's megabytes."""
    with open(output, "w") as printed:
        process = subprocess.Popen([sys.executable, "-m", "lfl", *arguments], stdout=printed, cwd=ROOT)
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def write_lines(path, lines):
    with open(path, "w") as file:
        file.writelines(f"{line}\n" for line in lines)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        corpus, guess, claims = (Path(scratch, name) for name in ("corpus.txt", "guess.lfl", "claims.lfl"))
        for size in (10**3, 10**4, 10**5, 10**6):
            write_lines(corpus, zipfian(size))
            for name in CLASSES if size < 10**6 else CLASSES[:1]:
                seconds, megabytes = run(guess, "learn", name, corpus)
                print(f"learn {name:14} {size:9,} sentences: {seconds:5.1f} s, {megabytes:4.0f} MB", flush=True)
        sentences = using_every_word(10**5)
        write_lines(corpus, sentences)
        for name in CLASSES:
            run(guess, "learn", name, corpus)
            times = []
            for count in (1, 1 + CLAIMS):
                write_lines(claims, [guess.read_text(), *(f'claim "{each}" in Learned' for each in sentences[:count])])
                times.append(run(os.devnull, "check", claims)[0])
            each = 1000 * (times[1] - times[0]) / CLAIMS
            print(f"check {name:14} 100,000 words: {times[0]:.1f} s for one sentence, then {each:.2f} ms", flush=True)


if __name__ == "__main__":
    main()
