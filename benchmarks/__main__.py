"""Every feature at two sizes, through the command, a claim file and Python, beside its peers. Prints one table.

Run `python -m benchmarks [--seed N] [PART_OF_A_NAME ...]` on an idle POSIX machine.
"""

import argparse
import os
import random
import tempfile
from pathlib import Path

from benchmarks.features import automata, files, grammars, learners, logic, probability
from benchmarks.timing import in_a_child, least_of_a_few, whole_process
from benchmarks.work import TIMEOUT

FEATURES = [each for topic in (logic, automata, grammars, learners, probability, files) for each in topic.FEATURES]
HEADINGS = ("Work", "Size", "Command", "Claim file", "Python", "Fastest peer", "Peer / file", "Peer / Python")


def command_seconds(text):
    Path("claims.lfl").write_text(text, encoding="utf-8")
    return least_of_a_few(lambda: whole_process("-m", "lfl", "check", "claims.lfl", "--timeout", TIMEOUT))


def milliseconds(seconds):
    return f"{1000 * seconds:,.{0 if seconds >= 0.01 else 1 if seconds >= 0.001 else 2}f}"


def ratio(theirs, ours):
    return f"{theirs / ours:,.{0 if theirs >= 10 * ours else 1 if theirs >= ours else 2}f}"


def row(feature, size, seed):
    warm_up = feature.work(feature.sizes[0], random.Random(seed + 1))
    work = feature.work(size, random.Random(seed))
    for name, content in {**warm_up.files, **work.files}.items():
        Path(name).write_text(content, encoding="utf-8")
    command = command_seconds(work.text())
    file = least_of_a_few(lambda: in_a_child(warm_up.in_a_file("warm.lfl"), work.in_a_file("claims.lfl")))
    python = least_of_a_few(lambda: in_a_child(warm_up.in_python, work.in_python))
    cells = [feature.name, f"{size:,}", *map(milliseconds, (command, file, python))]
    if not work.peers:
        return [*cells, "", "", ""]
    peers = {
        name: least_of_a_few(lambda name=name: in_a_child(warm_up.in_peer(name), work.in_peer(name)))
        for name in work.peers
    }
    name = min(peers, key=peers.get)
    by_file = "" if work.given else ratio(peers[name], file)  # the peer does not read such input from text
    return [*cells, f"{name} {milliseconds(peers[name])}", by_file, ratio(peers[name], python)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("only", nargs="*")
    options = parser.parse_args()
    os.environ["PYTHONPATH"] = str(Path(__file__).resolve().parents[1])
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        start_up = command_seconds("alphabet a b\nclaim /(ab)*a/ == /a(ba)*/")
        imports = least_of_a_few(lambda: whole_process("-c", "import numpy, lark, click"))
        print(f"One claim: {milliseconds(start_up)} ms. `import numpy, lark, click`: {milliseconds(imports)} ms.\n")
        print(f"| {' | '.join(HEADINGS)} |\n|{'---|' * len(HEADINGS)}")
        for feature in FEATURES:
            for size in feature.sizes if any(part in feature.name for part in options.only or [""]) else ():
                print(f"| {' | '.join(row(feature, size, options.seed))} |", flush=True)


if __name__ == "__main__":
    main()
