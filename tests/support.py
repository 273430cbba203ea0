"""Checking claims in this process, with the kernel's verdict and the explanation."""

from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from lfl.advice.program import Claim, Show
from lfl.advice.reading import read_program
from lfl.advice.sources import position, source_from_text
from lfl.advice.wording import worded
from lfl.claims.syntax import SourceError
from lfl.evaluator.checker import EVALUATION, ClaimEvaluator
from lfl.evaluator.findings import Rejected
from lfl.kernel.hol.evaluation import forget
from lfl.kernel.limits import Unsettled, time_limit
from lfl.printing.explaining import explain
from lfl.printing.printer import source
from lfl.properties.prover import Prover
from lfl.runner.citing import Citations
from lfl.runner.confirming import confirmed
from lfl.runner.evaluators import LIBRARY
from lfl.runner.settling import Settler

find = LIBRARY.certificate


class Checked(NamedTuple):
    verdict: str
    text: str
    proof: str | None
    line: int
    rests_on: tuple[str, ...]


def read(text, folder=Path()):
    return read_program(source_from_text("test.lfl", text), folder)


def check_all(text, search=True, seconds=30, folder=Path()):
    """The result of each claim and `show`. Without `search`, as `lfl verify` gives it."""
    program = read(text, folder)
    assert not program.problems, program.problems
    settler, results = Settler(Prover() if search else None), []

    def settle_cited(claim, established):
        with time_limit(seconds):
            return settler.settle(claim.formula, claim.proof, claim.scope.alphabet, established).verdict

    citations = Citations(program, settle_cited)
    for each in program.statements:
        if not isinstance(each, Claim | Show):
            continue
        established, rejection = citations.grounds(each) if isinstance(each, Claim) else ((), None)
        with time_limit(seconds):
            if isinstance(each, Show):
                outcome = settler.show(each.term, each.scope.alphabet)
            else:
                outcome = rejection or settler.settle(each.formula, each.proof, each.scope.alphabet, established)
                citations.record(each, outcome.verdict)
            outcome = settler.explained(outcome)
        notes = [outcome.value] * (outcome.value is not None) + list(outcome.notes)
        said = "\n".join(explain(note, each.scope) for note in notes)
        assert "internal error" not in said, said
        proof = None if outcome.proof is None else source(outcome.proof, each.scope)
        line = position(program.source, each.node.start)[0]
        results.append(Checked(outcome.verdict, said, proof, line, outcome.rests_on))
    return results


def check(text, **options):
    """The result of the last claim."""
    return check_all(text, **options)[-1]


def confirms(claim, definitions="", **options):
    """Whether the kernel gives the claim a verdict, with nothing kept from earlier claims."""
    forget()
    return check(f"{definitions}\nclaim {claim}", **options).verdict in ("proved", "refuted")


class Gullible(ClaimEvaluator):
    """Lets every lemma pass, so that only the kernel stands between a proof and its claim."""

    def admit_step(self, lemma):
        with suppress(Rejected, Unsettled):
            super().admit_step(lemma)


def kernel_accepts(text, seconds=30, folder=Path()):
    """Whether the kernel accepts the last claim, if the evaluator is taken to have accepted its proof."""
    stated, evaluator = read(text, folder).statements[-1], Gullible(LIBRARY)
    evaluator.start(stated.scope.alphabet)
    try:
        with time_limit(seconds):
            return bool(
                confirmed(lambda: evaluator, stated.formula, EVALUATION if stated.proof is None else stated.proof)
            )
    except Exception:  # a tactic may crash on hints that the evaluator would have rejected
        return False


def verdict(claim, definitions="", **options):
    """The verdict on a claim. A proof that search found must also pass with no search, as written out."""
    result = check(f"{definitions}\nclaim {claim}", **options)
    if result.verdict in ("proved", "refuted") and " by " not in claim:
        stated = claim if result.verdict == "proved" else f"not ({claim})"
        again = check(f"{definitions}\nclaim {stated} by {result.proof}", **{**options, "search": False})
        assert again.verdict == "proved", (result.proof, again)
    return result.verdict


@contextmanager
def worded_mistakes():
    """A mistake that the front end raises as data leaves this block in words."""
    try:
        yield
    except SourceError as mistake:
        raise worded(mistake) from None
