"""The tactic for classes of cofinite languages. Over a non-empty alphabet, any k strings can be the missing ones."""

from typing import Any

from lfl.classes.families import Family
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Question
from lfl.evaluator.findings import note, require
from lfl.evaluator.theorems import Argument, Use
from lfl.kernel.typed.terms import number
from lfl.properties.elasticity.evaluation.classes import is_finite, lies_in, operands
from lfl.properties.identification.evaluation.built_in import all_strings, gaps_of, includes_class
from lfl.properties.identification.implications import inclusion, joined, outsider


def gaps(ev: Evaluator, question: Question) -> Argument:
    whole, parts, op = question.term.args[0], operands(question.args[0]), question.op
    strings = {each: ev.term_of(all_strings(each)) for each in parts if isinstance(each, Family)}
    if op in ("limit_point", "has_limit_point"):
        return outsider(ev, question) or _no_chain(ev, question, parts)
    unbounded = [each for each in strings if includes_class(each, "Cofinite")]
    counts = {each: count for each in strings if (count := gaps_of(each)) is not None}
    require(bool(unbounded or counts), "no operand of the class is Co[k], or has every cofinite language")
    widest = unbounded[0] if unbounded else max(counts, key=counts.__getitem__)
    most = 1 if unbounded else counts[widest]
    values = whole, strings[widest], number(most)
    if op == "vc" and unbounded:
        why = note("theorem", "of any finitely many strings, a member can lack just those to be rejected")
        return Argument([Use("cofinite_dimension", values[:2])], (why,))
    if op == "vc":
        why = note("theorem", "of any {k} strings, a member can lack just those that a labelling rejects", k=most)
        if len(counts) < len(set(parts)) or len({frozenset(each.alphabet) for each in parts}) > 1:
            return Argument([Use("gaps_shatter", values)], (why,))
        at_most = note("theorem", "no member lacks {k} strings", k=most + 1)
        return Argument([Use("gaps_shatter", values), Use("gaps_bound_dimension", values)], (why, at_most))
    require(most > 0, "Co[0] has a single member")
    if op == "self_monitoring":
        why = note("theorem", "after any finite sample, another member lacks a longer string instead")
        return Argument([Use("gaps_no_announcement", values)], (why,))
    why = note("theorem", "let s(n) be a string of length n, and let L(n) lack s(n) and otherwise only longer strings")
    return Argument([Use("gaps_elasticity", values)], (why,))


def _no_chain(ev: Evaluator, question: Question, parts: list[Any]) -> Argument:
    uses, terms = list[Use](), list(map(ev.term_of, parts))
    for part, term in zip(parts, terms, strict=True):
        if lies_in(part, "Cofinite"):
            uses.append(Use("cofinite_no_chain", (term, ev.term_of(all_strings(part)))))
            continue
        if is_finite(ev, part):
            uses += [Use("finite_class_thickness", (term,)), Use("thickness_elasticity", (term,))]
        else:
            require(not ev.decide("infinite_elasticity", part), "{C} may have an endless chain", C=part)
        uses.append(Use("elasticity_no_chain", (term,)))
    steps, union = joined("chain_union", terms)
    uses += [*steps, *inclusion(ev, question.args[0], ev.value(union))]
    uses.append(Use("_no_chain_no_limit", (question.term.args[0], union)))
    uses += [Use("no_limit_point", question.term.args)] if question.op == "limit_point" else []
    why = note("theorem", "a cofinite language can grow only finitely often, so every growing chain ends")
    return Argument(uses, (why,))
