"""Claims against equivalent spellings of themselves. Opposite verdicts are a fault, and so is an internal error.

Run as `python -m tests.campaigns.respelling [PATH...]`; `--help` has the options. It needs no oracle, so any claim
file will do. To try another checkout's lfl, run `PYTHONPATH=OTHER:. python -P -m tests.campaigns.respelling`.
"""

import argparse
import random
import re
import sys
import time
import traceback
from collections import Counter
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from lfl.runner.pool import run_tasks
from tests.campaigns.differential import kind_of
from tests.campaigns.draws import Draws
from tests.campaigns.rewrites import REWRITES
from tests.campaigns.spellings import Spelling
from tests.support import check, read

ROOT = Path(__file__).parents[2]
CORPUS = Path(__file__).with_name("respelling.lfl")
DEFAULT_PATHS = [CORPUS, ROOT / "examples", ROOT / "README.md", ROOT / "docs"]
RULES = ("cases", "decision")
MOST_COMPOSED = 4
MOST_MISREADINGS = 8  # for one rewrite of one spelling
TRUTHS = {"proved": True, "refuted": False}


class Subject(NamedTuple):
    """`text` ends in the claim, and its paths start at `folder`."""

    origin: str
    text: str
    folder: Path = Path()


class Settings(NamedTuple):
    seed: int = 0
    respellings: int = 20
    seconds: float = 2  # for one check; a claim's respellings stop after twice this


class Answer(NamedTuple):
    """What the verdict on a file says of the original claim."""

    truth: bool
    text: str
    verdict: str


def subjects_in(path):
    """The claims of a claim file, of the examples in a page, or of all those under a folder."""
    if path.is_dir():
        for each in sorted([*path.rglob("*.lfl"), *path.rglob("*.md")]):
            yield from subjects_in(each)
        return
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    for example in _examples(text) if path.suffix == ".md" else [text]:
        for line, claim in Spelling(example).claims():
            yield Subject(f"{path}:{line}", claim, path.parent)


def _examples(page):
    """Each claim file in a page, with blank lines added so that its lines keep their numbers."""
    found = []
    for block in re.finditer(r"(?ms)^```lfl( continued)?\n(.*?)^```$", page):
        earlier = found.pop() if block[1] else ""
        found.append(earlier + "\n" * (page.count("\n", 0, block.start(2)) - earlier.count("\n")) + block[2])
    return found


def drawn(seed):
    kind = kind_of(seed)
    case = kind(Draws(seed))
    *_, (_, text) = Spelling(f"{case.definitions}\nclaim {case.claim}").claims()
    return Subject(f"{kind.__name__} {seed}", text)


def respelled(spelling, rewrite, chance, folder=Path()):
    """The spelling after the rewrite at a random place, or None if it applies nowhere."""
    misreadings = 0
    for place in chance.sample(spelling.places, len(spelling.places)):
        edits = rewrite(spelling, place, chance)
        if not edits or (text := spelling.edited(edits)) == spelling.text:
            continue
        if not read(text, folder).problems:
            return Spelling(text)
        misreadings += 1
        if misreadings == MOST_MISREADINGS:
            break
    return None


class Trial:
    """The respellings of one claim, up to the first fault."""

    def __init__(self, subject, settings):
        self.subject, self.settings = subject, settings
        self.chance = random.Random(f"{settings.seed} {subject.text}")
        self.tally = Counter()
        self.first_answer = self.fault = None

    def run(self):
        if read(self.subject.text, self.subject.folder).problems:
            self.tally["claims with a mistake"] += 1
            return self
        self.tally["claims"] += 1
        try:
            self._respell()
        except Exception:
            self.fault = f"{self.subject.text}\n-- a respelling of this failed to be made\n{traceback.format_exc(-4)}"
        return self

    def _respell(self):
        deadline = time.monotonic() + 2 * self.settings.seconds
        answer = self._answer(self.subject.text, False, "as written")
        *_, (_, unproved) = Spelling(Spelling(self.subject.text).stated()).claims()
        made = {unproved: (Spelling(unproved), answer, 0)}
        for rule in RULES:
            self._try_the_false_side(made[unproved][0], rule, answer)
        # Each round offers every rewrite once. The first rewrites the claim itself, and later ones its respellings.
        for turn in range(self.settings.respellings):
            for rewrite in self.chance.sample(REWRITES, len(REWRITES)):
                if self.fault or len(made) > self.settings.respellings or time.monotonic() > deadline:
                    return
                deepest = MOST_COMPOSED - 1 if turn or self.chance.random() < 0.3 else 0
                parent, before, depth = self.chance.choice([each for each in made.values() if each[2] <= deepest])
                spelling = respelled(parent, rewrite, self.chance, self.subject.folder)
                if spelling and spelling.text not in made:
                    self.tally.update(["respellings", rewrite.__name__])
                    negated = self.chance.random() < 0.25
                    answer = self._answer(spelling.stated(negated), negated, rewrite.__name__, before)
                    self._try_the_false_side(spelling, self.chance.choice(RULES), answer or before)
                    made[spelling.text] = spelling, answer or before, depth + 1

    def _try_the_false_side(self, spelling, rule, nearest):
        """A rule shows a fault only by accepting what is false. While the truth is not known, both sides are tried."""
        for negated in [self.first_answer.truth] if self.first_answer else [False, True]:
            self._answer(spelling.stated(negated, rule), negated, f"by {rule}", nearest, search=False)

    def _answer(self, text, negated, how, nearest=None, search=True):
        """Check a file. One that contradicts an earlier answer is reported beside the nearest."""
        if self.fault:
            return None
        try:
            verdict = check(text, search=search, seconds=self.settings.seconds, folder=self.subject.folder).verdict
        except Exception:
            self.fault = f"{text}\n-- internal error ({how})\n{traceback.format_exc(-4)}"
            return None
        self.tally[verdict] += 1
        if verdict not in TRUTHS:
            return None
        answer = Answer(TRUTHS[verdict] != negated, text, verdict)
        self.first_answer = self.first_answer or answer
        other = nearest or self.first_answer
        if answer.truth != other.truth:
            self.fault = f"{other.text}\n-- {other.verdict}, but ({how})\n{text}\n-- {verdict}"
        return answer


def trial(task):
    done = Trial(*task).run()
    return done.tally, done.fault


def _options(arguments):
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="*", type=Path, help="claim files, pages or folders; by default the project's")
    parser.add_argument("--drawn", type=int, default=0, help="how many claims to draw from the differential campaign")
    parser.add_argument("--seed", type=int, default=Settings().seed)
    parser.add_argument("--respellings", type=int, default=Settings().respellings, help="the most for one claim")
    parser.add_argument(
        "--seconds", type=float, default=Settings().seconds, help="for a check; a claim gets twice this"
    )
    parser.add_argument("--shard", type=int, nargs=2, default=(1, 1), metavar=("K", "N"), help="part K of N, from 1")
    return parser.parse_args(arguments)


def main(arguments):
    options = _options(arguments)
    settings = Settings(options.seed, options.respellings, options.seconds)
    paths = options.paths or ([] if options.drawn else DEFAULT_PATHS)
    found = [each for path in paths for each in subjects_in(path)]
    found += map(drawn, range(options.seed, options.seed + options.drawn))
    part, parts = options.shard
    subjects = list({each.text: each for each in found}.values())[part - 1 :: parts]
    # The solver may ignore its time-out, and then only killing its worker helps.
    tasks, stuck = [(each, settings) for each in subjects], (Counter(["claims stopped"]), None)
    results = run_tasks(trial, tasks, 1, 5 * settings.seconds + 10, lambda _: stuck)
    tally = Counter()
    for subject, (counts, fault) in zip(subjects, results, strict=True):
        tally.update(counts, faults=int(fault is not None))
        if fault:
            print(f"== {subject.origin}\n{fault}\n", flush=True)
    print(*(f"{tally.pop(each.__name__, 0)} {each.__name__}" for each in REWRITES), sep=", ")
    print(*(f"{number} {what}" for what, number in sorted(tally.items())), sep=", ")
    return int(tally["faults"] > 0 or not tally["respellings"])


if __name__ == "__main__":
    # A worker finds `trial` by the name of its module, which must not be `__main__`.
    sys.exit(import_module("tests.campaigns.respelling").main(sys.argv[1:]))
