"""Random proofs in the logic, and altered copies of them. `check` must accept no sequent that a model falsifies.

Run as `python -m tests.campaigns.sequents FIRST_SEED COUNT`. Each seed gives one proof and its forgeries.
"""

import sys
from collections import Counter
from contextlib import suppress

from lfl.kernel.hol import rules
from lfl.kernel.hol.rules import Sequent, Step, Theorem, Unmet
from lfl.kernel.hol.terms import Term, apply, for_all, make, variable
from lfl.kernel.hol.types import BOOL, REAL, IllTyped
from lfl.kernel.limits import Unsettled, time_limit
from tests.campaigns.differential import in_a_worker
from tests.kernel.oracle import POINT, POINTS, Terms, falsified

STEPS, FORGERIES = 30, 12
_X = variable("x", POINT)
LIBRARY = {"reflexive": for_all(_X, make("==", _X, _X))}.get


def _closed_parts(term):
    inner = [part for each in term.args if term.op != "defined" for part in _closed_parts(each)]
    return inner if term.loose else [term, *inner]


def random_step(terms, derived):
    """A step that often keeps to its rule, and otherwise comes near. Its terms are mostly parts of its premises."""
    pick = terms.chance.choice
    more = ["theorem", "evaluate", "assume", "generalise", "instantiate", "solve"]
    rule = pick([*rules.RULES, *more]) if derived else "assume"
    count = rules.RULES.get(rule, (None, 0))[1]
    fitting = {"instantiate": "forall", "choose": "not"}.get(rule)
    places = [place for place, each in enumerate(derived) if each.formula.op == fitting] or range(len(derived))
    premises = tuple(pick(places) for _ in range(pick([1, 2]) if count is None else count))
    if rule == "detach":
        proved = {each.formula: place for place, each in enumerate(derived)}
        implications = [each for each in proved if each.op == "implies" and each.args[0] in proved]
        premises = pick([premises, *((proved[each], proved[each.args[0]]) for each in implications)])
    formulas = [derived[each].formula for each in premises]
    parts = [part for each in formulas for part in _closed_parts(each)]

    def near(kind):
        return pick([each for each in parts if each.type == kind] + [terms.of(kind, 1)])

    def universal():
        return Term("forall", (terms.of(POINTS, 2),))

    makers = {
        "assume": lambda: pick([terms.of(BOOL, 2), universal(), make("not", universal())]),
        "discharge": lambda: pick([*sorted(derived[premises[0]].hypotheses, key=_order), near(BOOL)]),
        "generalise": lambda: terms.variable(pick([POINT, POINT, BOOL, POINTS])),
        "instantiate": lambda: near(formulas[0].args[0].type.args[0] if formulas[0].op == "forall" else POINT),
        "extensionality": lambda: make("==", terms.of(POINTS, 2), terms.of(POINTS, 2)),
        "unfold": lambda: apply(terms.definition(), terms.of(REAL, 1), terms.of(REAL, 1)),
        "evaluate": lambda: Terms(terms.chance.random(), computable=True).of(pick([BOOL, REAL])),
        "solve": lambda: make(pick(["or", "or", "==", "implies"]), near(BOOL), near(BOOL)),
    }
    term = makers.get(rule, lambda: near(BOOL))()
    return Step(rule, premises, term, "reflexive", ((POINT, pick([POINT, BOOL, POINTS])),))


def _order(term):
    return term.op, repr(term.data), [_order(each) for each in term.args]


def _followed(proof):
    """The steps that the last one rests on."""
    wanted = {len(proof) - 1}
    for place in reversed(range(len(proof))):
        wanted.update(proof[place].premises if place in wanted else ())
    places = {old: new for new, old in enumerate(sorted(wanted))}
    return [proof[old]._replace(premises=tuple(places[each] for each in proof[old].premises)) for old in places]


def _forgery(terms, proof, derived):
    """A part of the proof with one step or its claim altered."""
    pick, last = terms.chance.choice, terms.chance.randrange(len(proof))
    steps, (hypotheses, formula) = _followed(proof[: last + 1]), derived[last]
    place = terms.chance.randrange(len(steps))
    changes = {"rule": pick(list(rules.RULES)), "term": terms.of(steps[place].term.type, 1)}
    changes["premises"] = tuple(pick(range(-1, len(steps))) for _ in steps[place].premises)
    field = pick([*changes, None, None])
    steps[place] = steps[place]._replace(**({field: changes[field]} if field else {}))
    fewer = frozenset(sorted(hypotheses, key=_order)[1:])
    return steps, pick([Sequent(fewer, formula), Sequent(hypotheses, make("not", formula)), derived[last]])


def seeded_trial(seed):
    """How often each rule was used or refused, and the sequents that were accepted and are false."""
    terms, proof, derived, tally = Terms(seed), [], [], Counter()
    for _ in range(STEPS):
        step = random_step(terms, derived)
        try:
            with time_limit(2):
                derived.append(rules.derive(LIBRARY, step, [derived[each] for each in step.premises]))
        except (Unmet, IllTyped, Unsettled):
            tally["refused steps"] += 1
        else:
            proof.append(step)
            tally[step.rule] += 1
    faults = [f"step {place}, {proof[place].rule}" for place, each in enumerate(derived) if falsified(*each)]
    for _ in range(FORGERIES):
        steps, claim = _forgery(terms, proof, derived)
        if falsified(*claim):
            tally["forgeries"] += 1
            with suppress(Unsettled), time_limit(2):
                faults += ["a forgery"] * isinstance(rules.check(LIBRARY, claim, steps), Theorem)
    return tally, faults


def main(first, count, module="sequents"):
    """Runs a campaign whose trials each give a tally and faults."""
    total = Counter(faults=0)
    for seed, (tally, faults) in in_a_worker(module, range(first, first + count), (Counter(["stopped"]), [])):
        total.update(tally, faults=len(faults))
        for each in faults:
            print(f"seed {seed}\n{each}\n", flush=True)
    print(*(f"{number} {what}" for what, number in sorted(total.items())), sep=", ")
    return int(total["faults"] > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
