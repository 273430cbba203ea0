"""Every feature at a usual size and at ten times that, through Python, a claim file and the whole command.

Run `python -m benchmarks.sweep [PART_OF_A_NAME ...]`. With `--peers` it then runs each topic's script, which times the
same features beside other libraries. Figures are CPU seconds, workers included. Needs a POSIX system.
"""

import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

SECONDS = 60
PEER_SCRIPTS = [
    "startup",
    "automata",
    "learners",
    "contextfree",
    "probability",
    "conjectures speed",
    "grading",
    "dimension",
]
START_UP = "claim 1 < 2"
IN_PYTHON = f"import lfl, sys; sys.exit(lfl.check_file(sys.argv[1], timeout={SECONDS}).verdict == 'unknown')"


def automaton(states, weighted=False):
    chance = random.Random(states)
    weight = " : 0.4" * weighted
    arcs = [f"{q} -a-> {(q + 1) % states}{weight}; {q} -b-> {chance.randrange(states)}{weight}" for q in range(states)]
    finals = [f"final {q}" + " : 0.2" * weighted for q in range(0, states, 1 if weighted else 3)]
    return "automaton {\n  " + "\n  ".join(["start 0", *finals, *arcs]) + "\n}"


def text(count):
    chance = random.Random(count)
    return (
        "[" + ", ".join('"' + "".join(chance.choices("ab", k=chance.randint(1, 10))) + '"' for _ in range(count)) + "]"
    )


# Each feature with its usual size, and a claim file for any size.
FEATURES = {
    "arithmetic claims": (1000, lambda n: "\n".join(f"claim {i}/7 + 1 > {i}/7" for i in range(n))),
    "quantified claims": (20, lambda n: "\n".join(f"claim forall x in Real: x^2 + {i} >= 0" for i in range(n))),
    "cases of a finite domain": (10_000, lambda n: f"claim forall i in 1..{n}: (i^2 + i) % 2 == 0"),
    "equality of automata, by states": (1000, lambda n: f"let A = {automaton(n)}\nclaim A == A union (A inter /a*/)"),
    "reversibility, by states": (100, lambda n: f"show least({automaton(n)}, Reversible)"),
    "substitutability, by states": (20, lambda n: f"claim /(a{{{n}}})+/ in Substitutable"),
    "strict locality, by states": (100, lambda n: f"show least({automaton(n)}, SL)"),
    "VC dimension of half-spaces": (
        3,
        lambda n: f"claim vc({{ x in Real^{n} | dot(w, x) >= t }} for w in Real^{n}, t in Real) == {n + 1}",
    ),
    "VC dimension of a finite class, by points": (
        10,
        lambda n: f"claim vc({{ x in 1..{n} | l <= x <= r }} for l, r in 1..{n}) == 2",
    ),
    "elasticity, by coordinates": (
        2,
        lambda n: f"claim finite_elasticity({{ x in Nat^{n} | forall i in 1..{n}: x[i] >= k[i] }} for k in Nat^{n})",
    ),
    "tell-tales, by modulus": (
        3,
        lambda n: f"claim identifiable({{ x in Nat | x <= k or x % {n} == 0 }} for k in Nat)",
    ),
    "reversible learner, by sentences": (1000, lambda n: f'claim "ab" in learner(Reversible[1])({text(n)})'),
    "parsing, by length": (50, lambda n: f"claim word((ab)^{n // 2}) in grammar {{ S -> a S b S | eps }}"),
    "word powers, by exponent": (30, lambda n: f"claim {{a^i b a^i | i <= {n}}} not in Substitutable"),
    "entropy, by states": (10, lambda n: f"claim entropy({automaton(n, weighted=True)}) > 1"),
    "counterexample search, by states": (3, lambda n: f"claim exists L in Regular: states(canonical(L)) >= {n}"),
}


def cpu_seconds(*arguments):
    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, check=False)
    if done.returncode:
        raise RuntimeError(f"exit status {done.returncode}")
    return used() - before


def timed(source):
    """The whole command, and the whole of a Python script."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "claims.lfl")
        path.write_text(f"alphabet a b\n{source}\n", encoding="utf-8")
        return cpu_seconds("-m", "lfl", "check", path, "--timeout", SECONDS), cpu_seconds("-c", IN_PYTHON, path)


def main(arguments):
    wanted = [each for each in arguments if each != "--peers"]
    start_up = min(timed(START_UP) for _ in range(3))
    print("| Feature | Size | Command | Claim file, net of start-up | Python, net of start-up |\n|---|---|---|---|---|")
    for name, (usual, source) in FEATURES.items():
        for size in (usual, 10 * usual) if not wanted or any(each in name for each in wanted) else ():
            try:
                command, python = timed(source(size))
                figures = [f"{max(each, 0):.2f}" for each in (command, command - start_up[0], python - start_up[1])]
            except RuntimeError as failure:
                figures = [str(failure), "", ""]
            print(f"| {name} | {size:,} | {' | '.join(figures)} |", flush=True)
    for script in PEER_SCRIPTS if "--peers" in arguments else ():
        name, *options = script.split()
        print(f"\n{name}", flush=True)
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *options], check=True)


if __name__ == "__main__":
    main(sys.argv[1:])
