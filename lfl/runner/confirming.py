"""Having the logic's `check` confirm what the evaluator found about a fixed class."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from lfl.claims.meaning.formulas import meaning, statement
from lfl.kernel.checker import Kernel
from lfl.kernel.findings import Rejected
from lfl.kernel.hol import rules
from lfl.kernel.hol.terms import IllTyped
from lfl.logic.limits import NoValue, Unsettled
from lfl.logic.terms import Term, subterms
from lfl.properties.finders import finder
from lfl.properties.justifications import JUSTIFICATIONS
from lfl.tactics.confirmation import Confirmation


class _FoundWhenRead(Mapping[tuple[Any, ...], object]):
    """The table of certificates, each of which is found when a checker looks it up."""

    def __getitem__(self, key: tuple[Any, ...]) -> object:
        try:
            return finder(key[0])(*key[1:])
        except (NoValue, Rejected):
            raise KeyError(key[0]) from None

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        return iter(())

    def __len__(self) -> int:
        return 0


CERTIFICATES = _FoundWhenRead()


def confirmed(ev: Kernel, formula: Term, proof: Term, established: Collection[Term] = ()) -> rules.Theorem:
    """`ev` is a new evaluator that accepts the proof. Raises `Unsettled` if the logic does not."""
    confirmation = Confirmation(ev, JUSTIFICATIONS, CERTIFICATES)
    try:
        steps = confirmation.steps.proof(confirmation.follow(formula, proof))
        cited = [each.args[0] for each in subterms(proof) if each.op == "cite"]
        keys = {each.key for each in established}
        hypotheses = frozenset(meaning(each) for each in cited if each.key in keys)
    except (Rejected, IllTyped, rules.Unmet) as error:
        raise Unsettled(f"the proof could not be put into steps: {type(error).__name__} {error}") from error
    checked = rules.check(statement, rules.Sequent(hypotheses, meaning(formula)), steps)
    if isinstance(checked, rules.Rejection):
        raise Unsettled(f"the kernel rejected a step: {checked.condition}")
    return checked
