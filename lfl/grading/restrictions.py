"""What an answer may contain. It is written out: lfl must not be made to compute it."""

from collections.abc import Callable, Collection

from lfl.advice.sentences import error
from lfl.claims import library
from lfl.claims.definitions import has_parameters
from lfl.claims.names import builtin_name
from lfl.claims.syntax import Node
from lfl.grading.trees import Use, walk
from lfl.kernel.typed.terms import Term, subterms
from lfl.logic import builtins

# With the arithmetic and string functions of the core, these are the only functions that spell a value out.
_SPELLING = frozenset({"iterative", "structure"})
_COMPUTING = frozenset({"size", "unions", "over"})
_ARITHMETIC = frozenset({"number", "inf", "add", "mul", "neg", "div", "pow"})
_DEFINING = frozenset({"comprehension", "generator", "lambda", "powers"})


def check_written_out(value: Node, is_own: Callable[[str], bool], classes: Collection[str], is_proof: bool) -> None:
    """`classes` are the sheet's; a name that is neither those, the submission's own nor built in is left to fail."""
    if has_parameters(value):
        raise error(value, "an answer is written out, so it cannot be or use a definition with parameters")
    rules, statements = _proof_parts(value.children[1]) if is_proof else ([], [])
    exempt = {id(node) for node in (*rules, *statements)}
    for use in walk(value):
        node = use.node
        if id(node) in exempt or any(id(each) in exempt for each in use.around):
            continue
        if node.kind in ("forall", "exists") and _DEFINING.isdisjoint(each.kind for each in use.around):
            raise error(node, "an answer is written out, so it cannot be a formula for lfl to decide")
        if node.kind == "name" and node.value not in use.bound and not is_own(node.value):
            _check_name(use, classes)


def _proof_parts(proof: Node) -> tuple[list[Node], list[Node]]:
    """The names of a proof's rules, and the statements of its lemmas, which have to speak of `vc` and of classes."""
    head, *hints = proof.children if proof.kind == "call" else (proof,)
    allowed = [name for name, forms in builtins.rules().items() if forms[0].textbook and name != "evaluation"]
    if head.kind != "name" or head.value not in allowed or not hints:
        raise error(head, f"a proof in an answer is one of these rules, with its hints: {', '.join(allowed)}")
    rules, statements = [head], list[Node]()
    for lemma in hints if head.value == "steps" else ():
        if lemma.kind != "by":
            raise error(lemma, "in an answer, each lemma needs its own proof after `by`")
        inner = _proof_parts(lemma.children[1])
        rules, statements = [*rules, *inner[0]], [*statements, lemma.children[0], *inner[1]]
    return rules, statements


def _check_name(use: Use, classes: Collection[str]) -> None:
    name = builtin_name(use.node.value)
    declared = None if use.node.value in classes else builtins.names().get(name, (None,))[0]
    if declared is None and use.node.value not in classes and library.entry(name):
        raise error(use.node, f"an answer is written out, so it cannot call {name}")
    if declared and declared.kind == "function":
        if name not in _SPELLING and (
            name in _COMPUTING or not any(each.topic == "core" for each in builtins.names()[name])
        ):
            raise error(use.node, f"an answer is written out, so it cannot call {name}")
    elif (name in classes or (declared and declared.result.is_class)) and not _picks_member(use):
        raise error(use.node, f"an answer may name the class {name} only to pick a member, as in {name}(...)")


def _picks_member(use: Use) -> bool:
    node, around = use.node, list(use.around)
    if around[-1].kind == "index" and around[-1].children[0] is node:
        node = around.pop()
    call = around[-1]
    return call.kind == "call" and call.children[1 if call.children[0].value == "iterative" else 0] is node


def check_lemmas(node: Node, proof: Term, proved: Term) -> None:
    """A rule need only bear on part of a lemma, and lfl computes the rest, which could be the claim itself."""
    for lemma in (each.args[0] for each in subterms(proof) if each.op == "by"):
        if lemma.key is not proved.key and not _states_one_thing(lemma):
            raise error(node, "in an answer, each lemma states one thing, such as `vc(C) >= 2`, for its rule to prove")


def _states_one_thing(formula: Term, holds: bool = True) -> bool:
    if formula.op == "not":
        return _states_one_thing(formula.args[0], not holds)
    if formula.op in ("forall", "exists"):
        return holds == (formula.op == "exists")
    if formula.op in ("<", "<=", ">", ">=", "==") and not formula.args[0].type.is_set:
        return any(all(each.op in _ARITHMETIC for each in subterms(side)) for side in formula.args)
    return formula.op not in ("and", "or", "implies", "iff", "if")


def check_operations(node: Node, term: Term, given: Collection[Term]) -> None:
    """What only the types show. `given` are the sheet's classes, whose definitions may use anything."""
    theirs = {each for definition in given for each in subterms(definition)}
    for each in subterms(term):
        if each.op in ("concat", "reverse") and each.type.is_set and each not in theirs:
            raise error(node, f"an answer is written out, so it cannot call {each.op} on a language")
    if term.type.name == "bool" and term.op != "bool":
        raise error(node, "an answer is written out, so it is true or false, not a formula for lfl to decide")
