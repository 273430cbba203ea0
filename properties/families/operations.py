"""The rule `closure`, as instances of the library's theorems on the operations."""

from itertools import accumulate

from lfl.claims.meaning.formulas import Meaning, meaning
from lfl.classes.families import Family
from lfl.evaluator.facts import Question
from lfl.evaluator.values import literal
from lfl.kernel import hol
from lfl.kernel.typed.terms import Term, make
from lfl.kernel.typed.types import LANGUAGE, STRING
from lfl.properties.families.evaluation.closure import Applied, Assumed, Fixed, Undone, derived
from lfl.properties.families.inclusions import chain, indices, strings, theorem_values
from lfl.properties.families.reasoning import Reasoning, all_strings
from lfl.tactics.confirmation import Confirmation

_THEOREMS = {"preimage without erasing": ("closed_under_preimage", "closed_without_erasing")}


def closure(confirmation: Confirmation, question: Question) -> None:
    steps = derived(confirmation.ev, question.term)
    reasoning = Reasoning(confirmation, question.term)
    for variable, domain in reasoning.binders:
        _about_variable(reasoning, variable, domain, steps.alphabet)
    for step in dict.fromkeys(steps.taken):
        match step:
            case Fixed(term, family) if term.type == STRING:
                reasoning.prove(make("in", make("set", term, type=LANGUAGE), literal(family)))
                reasoning.prove(make("in", term, all_strings(family.alphabet)))
            case Fixed(term, family):
                reasoning.prove(make("in", term, literal(family)))
                reasoning.within(reasoning.language(term), meaning(literal(family)))
            case Assumed(term, own, family):
                chain(reasoning, own, family, reasoning.language(term))
            case Undone(term, family, _):
                _undone(reasoning, term, family)
            case Applied():
                _applied(reasoning, step)
                chain(reasoning, step.result, step.family, reasoning.language(step.term))
    reasoning.conclude()


def _about_variable(reasoning: Reasoning, variable: Term, domain: Term, alphabet: tuple[str, ...]) -> None:
    """A string is over the alphabet. A class that has a name of its own is a built-in one."""
    if variable.type == STRING:
        anything, value = literal(Family("ContextFree", (), alphabet)), reasoning.of(variable)
        reasoning.within(reasoning.language(domain), meaning(anything), value)
        _one_string(reasoning, value, Family("Finite", (), alphabet))
    else:
        reasoning.as_built_in(domain)


def _one_string(reasoning: Reasoning, word: hol.Term, family: Family) -> None:
    reasoning.cite("one_string", u=word, **theorem_values(reasoning, family))


def _undone(reasoning: Reasoning, term: Term, family: Family) -> None:
    """If the reverse or the complement of L is in a class that is closed under it, then so is L."""
    values, outer, inner = theorem_values(reasoning, family), reasoning.language(term), reasoning.language(term.args[0])
    reasoning.cite(f"closed_under_{term.op}", A=outer, **values)
    if term.op == "reverse":
        return reasoning.cite("reversal_laws", A=inner, B=inner)
    twice = reasoning.language(make("complement", term, type=LANGUAGE, alphabet=term.alphabet))
    word = reasoning.difference(twice, inner)
    reasoning.spell_out(hol.apply(twice, word))
    for variable, domain in reasoning.binders:
        if variable.type != STRING:
            reasoning.within(reasoning.of(variable), meaning(domain), word)
    return None


def _applied(reasoning: Reasoning, step: Applied) -> None:
    term, values = step.term, theorem_values(reasoning, step.result)
    if term.type == STRING:
        words = list(map(reasoning.of, term.args))
        joined = accumulate(words, lambda *pair: hol.applied("concat", pair, hol.STRING))
        for u, v in zip(joined, [*words[1:], words[0]], strict=True):
            reasoning.cite("strings_over_alphabet", u=u, v=v, **values)
        _one_string(reasoning, reasoning.of(term), step.result)
        return chain(reasoning, Family("Finite", (), step.result.alphabet), step.result, reasoning.language(term))
    languages = [reasoning.language(each) for each in term.args[: len(step.classes)]]
    if term.op in ("tails", "image", "preimage"):
        values.update(dict.fromkeys("uhT", reasoning.of(term.args[1])))
    if term.op in ("image", "preimage"):
        _about_mapping(reasoning, term.args[1], step)
    if term.op == "set":
        _listed(reasoning, term, step.result)
    operation = "union" if term.op == "set" else step.operation
    op = "union" if term.op == "set" else term.op
    wholes = [
        reasoning.language(make(op, *map(_as_set, term.args[:end]), type=LANGUAGE)) for end in range(2, len(languages))
    ]
    for a, b in zip([languages[0], *wholes], languages[1:] or languages, strict=True):
        for family in {step.result, *step.classes}:
            for theorem in _THEOREMS.get(operation, (f"closed_under_{operation}",)):
                reasoning.cite(theorem, **{**values, **theorem_values(reasoning, family), "A": a, "B": b})
        if set(step.classes) != {step.result}:
            _mixed(reasoning, step, a, b)
    return None


def _as_set(term: Term) -> Term:
    return make("set", term, type=LANGUAGE) if term.type == STRING else term


def _listed(reasoning: Reasoning, term: Term, family: Family) -> None:
    for each in term.args:
        _one_string(reasoning, reasoning.of(each), family)
    if len(term.args) > 1:
        union = reasoning.language(make("union", *map(_as_set, term.args), type=LANGUAGE))
        reasoning.equate(reasoning.language(term), union)


def _mixed(reasoning: Reasoning, step: Applied, a: hol.Term, b: hol.Term) -> None:
    """The theorems whose arguments are in other classes than their result."""
    values = {"S": strings(reasoning, step.result.alphabet), "A": a, "B": b}
    sizes = [size for family in step.classes for size in indices(reasoning, literal(family))]
    match step.result.name:
        case "DFA":
            k, second = sizes[0], sizes[-2]
            reasoning.cite(
                "states_of_operations", k=k, l=second, m=indices(reasoning, literal(step.result))[0], **values
            )
        case "Substitutable":
            reasoning.cite("substitutable_reversed", k=sizes[0], l=sizes[1], **values)
        case "ContextFree":
            reasoning.cite("context_free_and_regular", **values)
        case _:
            reasoning.cite("finite_and_cofinite", **values)
            for each in (a, b):
                reasoning.within(each, meaning(literal(Family("ContextFree", (), step.result.alphabet))))


def _about_mapping(reasoning: Reasoning, mapping: Term, step: Applied) -> None:
    everything = all_strings(step.result.alphabet)
    reasoning.prove(make("subset", make("image", everything, mapping, type=LANGUAGE), everything))
    if step.operation == "preimage without erasing":
        reasoning.compute(Meaning.defined("_never_erases", meaning(everything), meaning(mapping)))
