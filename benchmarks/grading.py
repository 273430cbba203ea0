"""Grading 1, 100 and 1,000 different submissions as whole processes.

Run `python -m benchmarks.grading [SHEET]`.

The submissions answer `A` (an automaton over the sheet's first alphabet), `d`, `m`, `S`, `L` and `P`.
"""

import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]

SHEET = """
alphabet C V
exercise clusters points 2 "Give a minimal automaton for the strings with no CCC." {
  ask A in Automaton
  require deterministic(A)
  claim A == complement(/.*CCC.*/)
  claim A == complement(/.*CCC.*/) and minimal(A)
}
class Quadrants = { (x, y) in Real^2 | x <= p and y <= q } for p, q in Real
exercise quadrants points 2 "Give the VC dimension, and a shattered set." {
  ask d in Nat
  ask S in Points
  claim d == vc(Quadrants)
  claim shatters(Quadrants, S)
}
alphabet a b
exercise suffix points 1 "How many states has the minimal automaton for .*ab.{5}?" {
  ask m in Nat
  claim m == states(canonical(/.*ab.{5}/))
}
exercise reversible points 1 "Give a language that is 2-reversible and not 1-reversible." {
  ask L in Language
  claim L in Reversible[2] and L not in Reversible[1]
}
class Segments = { x in Nat | x < k } for k in Nat
exercise elastic points 1 "Prove infinite elasticity." {
  ask P in Proof
  claim infinite_elasticity(Segments) by P
}
"""


def submission(number):
    rng = random.Random(number)
    size = rng.randint(3, 7)
    arcs = "; ".join(f"{state} -{symbol}-> {rng.randrange(size)}" for state in range(size) for symbol in "CV")
    points = ", ".join(f"({rng.randint(-50, 50)}, {rng.randint(-50, 50)})" for _ in range(rng.randint(2, 4)))
    pieces = "".join(rng.choice(["a", "b", "a*", "b+", "(ab)*", "(a|bb)"]) for _ in range(rng.randint(2, 6)))
    step = number + 1
    return (
        f"let A = automaton {{ start 0; final 0 1 2; {arcs} }}\nlet d = {rng.randint(1, 5)}\nlet S = {{{points}}}\n"
        f"let m = {rng.randint(20, 130)}\nlet L = /{pieces}/\n"
        f"let P = sequences(n -> {step}*n + {rng.randint(0, 2)}, n -> Segments({step}*n))\n"
    )


def grade(sheet, folders):
    """Seconds on the clock and of CPU, and the statuses given."""
    before, start = os.times(), time.perf_counter()
    command = [sys.executable, "-m", "lfl", "grade", sheet, *folders, "--json", "--jobs", str(min(2, len(folders)))]
    printed = subprocess.run(command, capture_output=True, check=True, cwd=ROOT).stdout
    statuses = Counter(each["status"] for graded in json.loads(printed)["submissions"] for each in graded["exercises"])
    return time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4]), dict(statuses)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        sheet = Path(sys.argv[1]).resolve() if sys.argv[1:] else Path(scratch, "sheet.lfl")
        if not sys.argv[1:]:
            sheet.write_text(SHEET)
        folders = [Path(scratch, f"student{number}") for number in range(1000)]
        for number, folder in enumerate(folders):
            folder.mkdir()
            (folder / "answers.lfl").write_text(submission(number))
        for count in (1, 100, 1000):
            wall, cpu, statuses = grade(sheet, folders[:count])
            largest = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (
                2**20 if sys.platform == "darwin" else 2**10
            )
            print(f"{count:5} submissions: {wall:5.1f} s, {cpu:5.1f} s of CPU, {largest:.0f} MB a process, {statuses}")


if __name__ == "__main__":
    main()
