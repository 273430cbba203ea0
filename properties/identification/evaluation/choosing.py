"""`telltale_of`, which stands for any tell-tale. The prover chooses the one that is shown."""

from typing import Any

from lfl.evaluator.evaluator import Env, Evaluator
from lfl.evaluator.facts import Question
from lfl.evaluator.findings import Finding, Open
from lfl.evaluator.handlers import Handlers
from lfl.kernel.limits import NoValue
from lfl.kernel.typed.terms import Term, make

HANDLERS = Handlers()


@HANDLERS.formula_form("telltale")
def _telltale(ev: Evaluator, term: Term, env: Env, explain: bool) -> Finding:
    """With `telltale_of` as its last argument, the claim is that a tell-tale exists."""
    collection, target = (ev.as_set(ev.value(each, env)) for each in term.args[:2])
    if term.args[2].op == "telltale_of" and [e.key for e in term.args[2].args] == [e.key for e in term.args[:2]]:
        return ev.decide("has_telltale", collection, target)
    return ev.decide("telltale", collection, target, ev.as_set(ev.value(term.args[2], env)))


@HANDLERS.operation("telltale_of")
def _telltale_of(ev: Evaluator, given: Any, member: Any) -> Any:
    """The D of a checked lemma `telltale(C, L, D)`. Asking the question makes the prover look for one."""
    subject = ev.as_set(given), ev.as_set(member)
    if (known := _stated_telltale(ev, subject)) is not None:
        return known
    start = len(ev.trace)
    if not ev.decide("has_telltale", *subject):
        raise NoValue("the set is not a member with a tell-tale")
    del ev.trace[start:]
    remarks = ev.ask(Question("telltale_of", subject, make("telltale_of", *map(ev.term_of, subject))))
    if (known := _stated_telltale(ev, subject)) is None:
        raise Open(*remarks if not isinstance(remarks, Finding) else ())
    return known


def _stated_telltale(ev: Evaluator, subject: tuple[Any, Any]) -> Any:
    for (op, args, _), (holds, _) in ev.facts.truths.items():
        if op == "telltale" and holds and args[:2] == subject and ev.decide(op, *args):
            return args[2]
    return None
