"""VC dimensions: lfl beside the plain encoding, one solver query with d points and 2^d copies of the parameters.

    python -m benchmarks.dimension [--limit SECONDS] [--baseline SCRIPT] [PART_OF_A_NAME ...]

`claim` and `plain` are CPU seconds for both bounds after all imports; `plain` gets the limit for each bound, and
counts as having used it if it fails. `check` and `verify` are CPU seconds of a whole process. Needs a POSIX system.

With `--baseline`, `plain` is an outside script's time instead. `python SCRIPT NAME D`, for each name in `ROWS`, must
print `lower=SECONDS upper=SECONDS`. A bound with anything but a number there counts as the limit, which should be the
script's own.
"""

import argparse
import multiprocessing
import os
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from itertools import product
from pathlib import Path
from typing import NamedTuple

from lfl.advice.reading import read_program
from lfl.advice.sources import source_from_text
from lfl.kernel.hol.solver import backend
from lfl.kernel.limits import Unsettled, time_limit
from lfl.logic.solver import Solver
from lfl.properties.dimension.evaluation.described import described
from lfl.properties.prover import Prover
from lfl.runner.evaluators import new_evaluator
from lfl.runner.settling import Settler

ROOT = Path(__file__).resolve().parent.parent
CLASSES = """
class Tails = { x in Real | t <= x } for t in Real
class Halves = { x in Real | (t <= x) iff right } for t in Real, right in Bool
class Spans[k] = { x in Real | exists j in 1..k: a[j] <= x <= b[j] } for a, b in Real^k
class Bricks[n] = { x in Real^n | forall j in 1..n: a[j] <= x[j] <= b[j] } for a, b in Real^n
class Dice[n] = { x in Real^n | forall j in 1..n: 0 <= x[j] - a[j] <= side } for a in Real^n, side in Real
class Affine[n] = { x in Real^n | dot(a, x) >= c } for a in Real^n, c in Real
class Linear[n] = { x in Real^n | 0 <= dot(a, x) } for a in Real^n
class Spheres[n] = { x in Real^n | sum((a[j] - x[j])^2 for j in 1..n) <= s^2 } for a in Real^n, s in Real
class Trigons = { x in Real^2 | dot(a, x) >= c[1] and dot(b, x) >= c[2] and dot(e, x) >= c[3] }
  for a, b, e in Real^2, c in Real^3
class Cubics = { x in Real | a*x^3 + b*x^2 + c*x + d >= 0 } for a, b, c, d in Real
class Terms[n] = { x in Bool^n | forall j in 1..n: not (if x[j] then off[j] else on[j]) } for on, off in Bool^n
class Odd[n] = { x in Bool^n | sum((if used[j] and x[j] then 1 else 0) for j in 1..n) % 2 != 0 } for used in Bool^n
class Splits[n] = { x in Real^n | (x[j] >= t) iff above } for j in 1..n, t in Real, above in Bool
"""


class Row(NamedTuple):
    name: str  # what an outside baseline calls the class
    cls: str
    dimension: int
    alphabet: str = ""


ROWS = [
    Row("rays", "Tails", 1),
    Row("signed_rays", "Halves", 2),
    *(Row(f"intervals{k}", f"Spans[{k}]", 2 * k) for k in range(1, 6)),
    *(Row(f"boxes{n}", f"Bricks[{n}]", 2 * n) for n in range(2, 6)),
    Row("cubes2", "Dice[2]", 3),
    Row("cubes3", "Dice[3]", 5),
    *(Row(f"halfspaces{n}", f"Affine[{n}]", n + 1) for n in (2, 3, 4, 6)),
    Row("homogeneous3", "Linear[3]", 3),
    *(Row(f"balls{n}", f"Spheres[{n}]", n + 1) for n in (2, 3)),
    Row("triangles", "Trigons", 7),
    Row("cubic", "Cubics", 4),
    *(Row(f"monomials{n}", f"Terms[{n}]", n) for n in (4, 6)),
    Row("parities5", "Odd[5]", 5),
    Row("stumps2", "Splits[2]", 3),
    Row("stumps4", "Splits[4]", 4),
    *(Row(f"ot{k}", f"OT[{k}]", k - 1) for k in (3, 4, 5)),
    Row("dfa2", "DFA[2]", 4, "a b"),
    Row("sl2_2", "SL[2]", 6, "a b"),
    Row("sl2_3", "SL[2]", 12, "a b c"),
    Row("sp2_2", "SP[2]", 4, "a b"),
    Row("sp2_3", "SP[2]", 9, "a b c"),
]
SLOW_ENOUGH = 0.5


def last_statement(text: str):
    return read_program(source_from_text("benchmark.lfl", text), ROOT).statements[-1]


def by_lfl(text: str) -> bool:
    claim = last_statement(text)
    with time_limit(20):
        return Settler(Prover()).settle(claim.formula, None, claim.scope.alphabet).verdict == "proved"


def plainly(name: str, size: int, expected: bool) -> bool:
    kernel = new_evaluator()
    definition = described(kernel, kernel.value(last_statement(f"{CLASSES}show {name}").term)).definition
    points = [definition.new_point() for _ in range(size)]
    solver = Solver(*(definition.at(definition.universe, point) for point in points))
    for labelling in product((False, True), repeat=size):
        solver.add(definition.labels(points, labelling, definition.new_member()))
    try:
        return (solver.solve() is not None) == expected
    except Unsettled:
        return False


def cpu_seconds(work: Callable[[], bool], limit: int) -> float | None:
    """In a process of its own, so that nothing is cached. None if the work fails or takes too long."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def run() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (limit, limit))
        start = time.process_time()
        sender.send(time.process_time() - start if work() else None)

    child = context.Process(target=run)
    child.start()
    child.join()
    return receiver.recv() if receiver.poll() else None


def by_script(script: Path, row: Row) -> list[float | None]:
    """The seconds that an outside baseline reports for each bound, or None where it settled nothing."""
    run = subprocess.run([sys.executable, script, row.name, str(row.dimension)], capture_output=True, text=True)
    reported = re.search(r"lower=(\S+) upper=(\S+)", run.stdout)
    if run.returncode or not reported:
        sys.exit(f"{script} gave no times for {row.name}:\n{run.stdout}{run.stderr}")
    return [float(each) if re.fullmatch(r"\d+(\.\d+)?", each) else None for each in reported.groups()]


def baseline_times(row: Row, options: argparse.Namespace) -> list[float | None]:
    """Empty for a class of languages, which the plain encoding here does not cover."""
    if options.baseline:
        return by_script(options.baseline, row)
    extras = () if row.alphabet else (0, 1)
    return [cpu_seconds(partial(plainly, row.cls, row.dimension + each, not each), options.limit) for each in extras]


def whole_process(*arguments: str) -> tuple[float, float]:
    """CPU seconds and peak megabytes of a command, which must prove everything."""
    child = subprocess.Popen([sys.executable, "-m", "lfl", *arguments], cwd=ROOT, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"lfl {' '.join(arguments)} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--limit", type=int, default=20)
    parser.add_argument("--baseline", type=Path, metavar="SCRIPT")
    parser.add_argument("only", nargs="*")
    options = parser.parse_args()
    backend()
    for module in ("numpy.random", *(f"lfl.properties.dimension.{name}" for name in ("vc", "finite", "languages"))):
        import_module(module)
    by_lfl("claim vc({{1}}) == 0")  # builds the parser
    ratios = []
    print(f"{'class':18}{'claim':>8}{'plain':>9}{'check':>8}{'verify':>8}{'MB':>6}")
    for row in ROWS:
        if options.only and not any(part in row.name for part in options.only):
            continue
        text = (f"alphabet {row.alphabet}\n" if row.alphabet else CLASSES) + f"claim vc({row.cls}) == {row.dimension}\n"
        ours = cpu_seconds(partial(by_lfl, text), 20) or sys.exit(f"vc({row.cls}) was not proved")
        plain, total = "-", 0.0
        if times := baseline_times(row, options):
            total = sum(options.limit if each is None else each for each in times)
            plain = f"{'>' if None in times else ''}{total:.2f}"
        with tempfile.TemporaryDirectory() as folder:
            claim, proof = Path(folder, "claim.lfl"), Path(folder, "proof.lfl")
            claim.write_text(text, encoding="utf-8")
            checking, memory = whole_process("check", str(claim), "--proof", str(proof))
            verifying, _ = whole_process("verify", str(proof))
        ratios += [(total / ours, total / checking)] * (total >= SLOW_ENOUGH)
        print(f"{row.name:18}{ours:8.3f}{plain:>9}{checking:8.2f}{verifying:8.2f}{memory:6.0f}", flush=True)
    if ratios:
        inside, whole = map(statistics.geometric_mean, zip(*ratios, strict=True))
        print(f"Geometric means over the {len(ratios)} classes where plain needs {SLOW_ENOUGH} s or more:")
        print(f"plain / claim {inside:.0f}x, plain / check {whole:.0f}x")


if __name__ == "__main__":
    main()
