"""Having the logic's `check` confirm what the evaluator found about a fixed class."""

from collections.abc import Collection

from lfl.claims.meaning.formulas import meaning, statement
from lfl.kernel.checker import Kernel
from lfl.kernel.findings import Rejected
from lfl.kernel.hol import rules
from lfl.kernel.hol.terms import IllTyped
from lfl.logic.limits import Unsettled
from lfl.logic.terms import Term, subterms
from lfl.properties.finders import CERTIFICATES
from lfl.properties.justifications import JUSTIFICATIONS
from lfl.tactics.confirmation import Confirmation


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
