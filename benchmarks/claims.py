"""The CPU time and memory that the claims of some files take, each in a fresh kernel.

Run `python -m benchmarks.claims FILE...`.
"""

import resource
import statistics
import sys
import time
from pathlib import Path

from lfl.advice.program import Claim
from lfl.advice.reading import read_program
from lfl.advice.sources import position, source_from_text
from lfl.kernel.limits import time_limit
from lfl.properties.prover import Prover
from lfl.runner.settling import Settler


def timings(path: Path) -> list[tuple[float, str, str]]:
    """The seconds, the place and the verdict of each claim."""
    program = read_program(source_from_text(path.name, path.read_text(encoding="utf-8")), path.parent)
    found = []
    for claim in program.statements:
        if isinstance(claim, Claim):
            start = time.process_time()
            with time_limit(10):
                outcome = Settler(Prover()).settle(claim.formula, claim.proof, claim.scope.alphabet)
            place = f"{path.name}:{position(program.source, claim.node.start)[0]}"
            found.append((time.process_time() - start, place, outcome.verdict))
    return found


def main() -> None:
    paths = list(map(Path, sys.argv[1:])) or sys.exit(__doc__)
    for path in paths:  # loads every module
        timings(path)
    found = sorted(each for path in paths for each in timings(path))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    median = statistics.median(seconds for seconds, _, _ in found)
    print(f"{len(found)} claims: median {median:.3f} s, peak memory {megabytes:.0f} MB. The slowest:")
    for seconds, place, verdict in found[:-6:-1]:
        print(f"  {seconds:.2f} s  {place}  {verdict}")


if __name__ == "__main__":
    main()
