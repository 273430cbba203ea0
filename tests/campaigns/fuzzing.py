"""Damaged input to every reader, which must accept it or refuse it: no traceback and no hang.

Run as `python -m tests.campaigns.fuzzing READER CPU_SECONDS`, with atheris installed. `mutant` needs no atheris.
"""

import os
import random
import re
import shutil
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

HANG_SECONDS = 3
_TOKEN = re.compile(r"\w+|\s+|.", re.DOTALL)
_AWKWARD = [
    *"()[]{}<>\"'\\/|*+^,;:#=.-\n\t\r “”²٣ελ∞⋊\u0301\u2028\ufeff",
    *[
        "0",
        "-1",
        "1/0",
        "0.5",
        "1e999",
        "9" * 30,
        "9" * 5000,
        "10^9",
        "inf",
        "eps",
        "->",
        "..",
        '""',
        "{}",
        "[*]",
        "()",
    ],
]


def mutant(text, others, chance):
    """The text with a few runs of tokens dropped, repeated, or replaced from elsewhere."""
    tokens, donor = _TOKEN.findall(text), _TOKEN.findall(chance.choice(others))
    for _ in range(chance.choice([1, 1, 1, 2, 3])):
        start, borrowed = chance.randrange(len(tokens) + 1), chance.randrange(len(donor))
        end = start + chance.choice([0, 1, 1, 1, 2, 5])
        if start < len(tokens) and chance.random() < 0.4:  # one word for another often gets past the parser
            alike = [each for each in donor if each.isalnum() == tokens[start].isalnum() and not each.isspace()]
            tokens[start] = chance.choice(alike or donor)
            continue
        tokens[start:end] = chance.choice(
            [
                [],
                [chance.choice(_AWKWARD)],
                [chance.choice(_AWKWARD)],
                donor[borrowed : borrowed + 1],
                donor[borrowed : borrowed + chance.randint(1, 12)],
                tokens[start:end] * chance.choice([2, 2, 2, 3, 40, 300]),
            ]
        )
    return "".join(tokens)


class Hang(BaseException):
    pass


def _ring(*ignored):
    raise Hang


def campaign(name, seconds):
    import atheris

    with atheris.instrument_imports(include=["lfl"]), tempfile.TemporaryDirectory() as corpus:
        from lfl.runner.tasks import room_to_recurse
        from tests.campaigns.readers import READERS

        reader, tally, places = READERS[name], Counter(), set()
        seeds = reader.seeds()
        for number, seed in enumerate(seeds):
            reader.read(seed.encode())
            Path(corpus, str(number)).write_text(seed, encoding="utf-8")
        end = time.process_time() + seconds

        def attempt(data):
            try:
                signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
                tally["accepted" if reader.read(data) else "refused"] += 1
            except (Exception, Hang) as fault:
                signal.setitimer(signal.ITIMER_PROF, 0)
                tally["faults"] += 1
                frames = traceback.extract_tb(fault.__traceback__)[-3:]
                if (place := (type(fault), frames[-1].filename, frames[-1].lineno)) not in places:
                    places.add(place)
                    print(f"{data!r}\n{''.join(traceback.format_list(frames))}{fault!r:.200}\n", flush=True)
            signal.setitimer(signal.ITIMER_PROF, 0)
            if time.process_time() > end:
                print(f"{name}: {tally.total()} inputs, {dict(tally)}, {len(places)} distinct faults", flush=True)
                shutil.rmtree(corpus)
                os._exit(bool(places))  # atheris never returns

        def mutate(data, longest, seed):
            chance = random.Random(seed)
            if chance.random() < 0.3:
                return atheris.Mutate(data, longest)
            text = chance.choice([data.decode(errors="replace"), chance.choice(seeds)])
            return mutant(text, seeds, chance).encode()[:longest]

        signal.signal(signal.SIGPROF, _ring)
        with room_to_recurse():
            atheris.Setup(["fuzzing", corpus, "-max_len=6000", "-verbosity=0"], attempt, custom_mutator=mutate)
            atheris.Fuzz()


if __name__ == "__main__":
    campaign(sys.argv[1], float(sys.argv[2]))
