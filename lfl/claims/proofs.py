"""Typing what follows `by`."""

from collections.abc import Collection, Iterator, Sequence

from lfl.claims.applications import matching
from lfl.claims.expressions import Checker
from lfl.claims.syntax import Node
from lfl.claims.wording import error, mismatch, suggestion
from lfl.logic import builtins
from lfl.logic.signatures import Builtin
from lfl.logic.terms import Term, make, quantified
from lfl.logic.types import BOOL, PROOF, Bindings, Type, describe, fits, join


def check_proof(checker: Checker, node: Node, formula: Term) -> Term:
    """A proof of the formula. Its hints are typed by the part of the formula that the rule is about."""
    head, *hints = node.children if node.kind == "call" else (node,)
    if node.kind == "term" and node.value.type == PROOF:
        return node.value  # type: ignore[no-any-return]
    if head.kind != "name":
        raise error(node, "a proof is a rule with its hints, such as points({0, 1})")
    name, scope = head.value, checker.scope
    if node is head and name in scope and scope[name].type == PROOF:
        return scope[name]
    if name == "steps":
        return make("steps", *(_lemma(checker, each) for each in hints), type=PROOF)
    if name not in builtins.rules():
        if node is head and scope.has_claim(name):
            return make("steps", _lemma(checker, node), type=PROOF)
        raise error(head, f"unknown proof rule {name}{suggestion(name, [*builtins.rules(), *scope.claim_names()])}")
    forms = builtins.rules()[name]
    found = list(_subjects(formula, {op for form in forms for op in form.about}, set()))
    if name == "witness":
        return _witness(checker, node, hints, found)
    if forms[0].repeats and found and found[0].args[0].op == "union" and {each.kind for each in hints} == {"lambda"}:
        return make("rule", *_one_for_each_operand(checker, node, forms, hints, found[0]), type=PROOF, data=name)
    typed = [matching(checker, node, forms, hints, each)[1] for each in [*map(_bindings, found)] or [{}]]
    return make("rule", *typed[0], type=PROOF, data=name)


def _one_for_each_operand(
    checker: Checker, node: Node, forms: Sequence[Builtin], hints: list[Node], subject: Term
) -> Iterator[Term]:
    """For a union of classes, each function takes the parameters of its own operand."""
    families = [each for each in _operands(subject.args[0]) if each.type.name == "family"]
    if len(hints) != len(families):
        raise error(node, f"give one function for each of the {len(families)} classes with parameters in the union")
    for hint, family in zip(hints, families, strict=True):
        yield matching(checker, node, forms, [hint], _bindings(make(subject.op, family)))[1][0]


def _operands(term: Term) -> list[Term]:
    return [part for each in term.args for part in _operands(each)] if term.op == "union" else [term]


def _lemma(checker: Checker, node: Node) -> Term:
    scope = checker.scope
    if node.kind == "name" and scope.has_claim(node.value):
        return make("cite", scope.claim(node.value), data=node.value)
    if node.kind == "name" and node.value not in scope and not scope.import_broken:
        raise error(node, f"no earlier claim is named {node.value}{suggestion(node.value, scope.claim_names())}")
    if node.kind != "by":
        return checker.typed(node, BOOL, "a lemma")
    formula = checker.typed(node.children[0], BOOL, "a lemma")
    return make("by", formula, check_proof(checker, node.children[1], formula))


def _subjects(term: Term, about: Collection[str], seen: set[Term]) -> Iterator[Term]:
    if term not in seen and not term.type.is_set:
        seen.add(term)
        if term.op in about and (term.op != "==" or term.args[0].type.is_set):
            yield term
        else:
            for each in term.args:
                yield from _subjects(each, about, seen)


def _bindings(subject: Term) -> Bindings:
    for form in builtins.names().get(subject.op, ()):
        bindings: Bindings = {}
        if len(form.parameters) == len(subject.args) and all(
            fits(each.type, parameter, bindings) for each, parameter in zip(subject.args, form.parameters, strict=True)
        ):
            return bindings
    return {}


def _witness_types(subject: Term) -> list[Type]:
    if subject.op in ("forall", "exists"):
        return [bound.type for bound, _ in quantified(subject)[0]]
    return [subject.args[0].type if subject.op == "in" else subject.args[0].type.element]


def _witness(checker: Checker, node: Node, hints: list[Node], subjects: list[Term]) -> Term:
    terms = matching(checker, node, builtins.rules()["witness"], hints)[1]
    failure = None
    for types in map(_witness_types, subjects):
        nodes, given = hints, terms
        if len(terms) == 1 and terms[0].op == "tuple" and len(types) > 1 and not join(terms[0].type, types[0]):
            nodes, given = hints * len(terms[0].args), list(terms[0].args)
        wrong = [each for each in zip(nodes, given, types, strict=False) if not join(each[1].type, each[2])]
        if not wrong:
            return make("rule", *given, type=PROOF, data="witness")
        failure = failure or mismatch(wrong[0][0], "this witness", describe(wrong[0][2]), wrong[0][1])
    if failure:
        raise failure
    return make("rule", *terms, type=PROOF, data="witness")
