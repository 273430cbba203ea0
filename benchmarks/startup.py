"""Whole runs of `lfl check`, beside the bare imports: python benchmarks/startup.py

Times are CPU seconds of the command and its workers, the least of several runs.
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

RUNS = 7


def cpu_seconds(arguments: list[str], runs: int = RUNS) -> float:
    # The command turns off idle BLAS threads, so the baseline does too. Bytecode is kept, as after `pip install`.
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1", "PYTHONDONTWRITEBYTECODE": ""}

    def children() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    times = []
    for _ in range(runs):
        before = children()
        subprocess.run([sys.executable, *arguments], env=environment, stdout=subprocess.DEVNULL, check=True)
        times.append(children() - before)
    return min(times)


def regular_claims(count: int) -> str:
    bits = (format(number, "014b").translate({48: "x", 49: "y"}) for number in range(count))
    return "alphabet x y\n" + "".join(f"claim /{each}(xy)*/ <= /.*(x|y)/\n" for each in bits)


def main() -> None:
    baseline = cpu_seconds(["-c", "import numpy, lark, click"])
    print(f"{'import numpy, lark, click':38}{baseline:7.3f} s")
    files = {
        "one claim about a regular language": ("alphabet x y\nclaim /(xy)*x/ == /x(yx)*/", RUNS),
        "one claim of reversibility": ("alphabet x y\nclaim /x+y/ in Reversible[1]", RUNS),
        "one claim that needs the solver": ("claim forall x in Real: x*x + 1 > x", RUNS),
        "1,000 claims": (regular_claims(1_000), 3),
        "10,000 claims": (regular_claims(10_000), 2),
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "claims.lfl")
        for name, (text, runs) in files.items():
            path.write_text(text)
            seconds = cpu_seconds(["-m", "lfl", "check", str(path)], runs)
            print(f"{name:38}{seconds:7.3f} s {seconds / baseline:6.1f}x")


if __name__ == "__main__":
    main()
