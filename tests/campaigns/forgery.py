"""Proofs that lfl wrote, altered and attached to a claim that brute force shows to be false. None may pass.

Run as `python -m tests.campaigns.forgery FIRST_SEED COUNT`. Each seed gives one proof and up to 25 forgeries.
The evaluator rejects most, so each also goes straight to the kernel.
"""

import random
import re
import sys
import traceback
from collections import Counter

from lfl.logic import builtins
from tests.campaigns import class_cases, dimension_cases, language_cases, learner_cases
from tests.campaigns.differential import KERNEL_SECONDS, SECONDS, in_a_worker, kind_of
from tests.campaigns.draws import Draws
from tests.support import check, kernel_accepts, read

FORGERIES = 25
KINDS = {
    class_cases.quantified_arithmetic: 1,
    class_cases.finite_class: 4,
    class_cases.real_class: 4,
    class_cases.whole_number_class: 4,
    language_cases.word_powers: 2,
    language_cases.grammars: 1,
    dimension_cases.planar_class: 2,
    dimension_cases.attribute_class: 2,
    learner_cases.iterative_learners: 3,
    learner_cases.enumerating_learners: 1,
}
SWAPS = [("true", "false"), ("<=", ">="), ("<", "<="), ("==", "<="), ("+", "-"), ('a"', 'b"'), ("not ", "")]


def altered(proof, chance):
    """The proof with one number, truth value, sign, item or rule changed."""

    def at_one(pattern, replace):
        found = list(re.finditer(pattern, proof))
        match = chance.choice(found) if found else None
        return proof[: match.start()] + replace(match[0]) + proof[match.end() :] if match else proof

    def shifted(digits):
        return str(max(0, int(digits) + chance.choice([-1, 1])))

    number = chance.choice(re.findall(r"\b\d+\b", proof) or ["0"])
    old, new = chance.sample(chance.choice(SWAPS), 2)
    return chance.choice(
        [
            lambda: at_one(r"\b\d+\b", shifted),
            lambda: re.sub(rf"\b{number}\b", shifted(number), proof),
            lambda: at_one(re.escape(old or "steps("), lambda text: new if old else text + new),
            lambda: at_one(r", [^,(){}\[\]]+(?=[,})\]])", lambda _: ""),
            lambda: at_one(r"\n  .* by .*,(?=\n)", lambda _: ""),
            lambda: at_one(r"(?<=by )\w+|^\w+", lambda _: chance.choice(sorted(builtins.rules()))),
        ]
    )()


def forgeries(seed, kind):
    """Files that each end in a false claim, with a forged proof."""
    draws, chance = Draws(seed), random.Random(f"forge {seed}")
    case = kind(draws)
    result = check(f"{case.definitions}\nclaim {case.claim}", seconds=SECONDS)
    if result.proof in (None, "evaluation"):
        return
    made = set()
    for _ in range(8 * FORGERIES):
        recorded = list(draws.made)
        if chance.random() < 0.7:  # change the class's definition or the claim
            recorded[chance.randrange(len(recorded))] = chance.randrange(720)
        near = kind(Draws(seed, recorded))
        proof = result.proof
        for _ in range(chance.choice([0, 1, 1, 2])):
            proof = altered(proof, chance)
        text = f"{near.definitions}\nclaim {'not ' * bool(near.truth)}({near.claim}) by {proof}"
        if near.truth is not None and text not in made and len(made) < FORGERIES and not read(text).problems:
            made.add(text)
            yield text


def trial(seed, kind):
    """The verdict on each forgery, and those that were accepted or that broke the kernel."""
    verdicts, faults = [], []
    for text in forgeries(seed, kind):
        try:
            verdicts.append(check(text, search=False, seconds=SECONDS).verdict)
            is_accepted = kernel_accepts(text, KERNEL_SECONDS)
        except Exception:
            faults.append(f"{text}\n{traceback.format_exc()}")
        else:
            faults += [text] * (verdicts[-1] == "proved" or is_accepted)
    return verdicts, faults


def seeded_trial(seed):
    return trial(seed, kind_of(seed, KINDS))


def main(first, count):
    tally, failed = Counter(), 0
    for seed, (verdicts, faults) in in_a_worker("forgery", range(first, first + count), ([], [])):
        tally.update(verdicts)
        failed += len(faults)
        for each in faults:
            print(f"seed {seed}\n{each}\n", flush=True)
    print(f"{tally.total()} forgeries: {dict(tally)}; {failed} faults")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
