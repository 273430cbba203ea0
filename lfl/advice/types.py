"""Mistakes in types, in the writer's terms and with the likely fix."""

from collections.abc import Sequence

from lfl.advice.sentences import error
from lfl.claims.operators import is_tuple
from lfl.claims.syntax import Node, SourceError
from lfl.kernel.typed.signatures import Builtin
from lfl.kernel.typed.terms import Term
from lfl.kernel.typed.types import (
    HIERARCHY,
    NUMBER,
    NUMERIC,
    STRING,
    Bindings,
    Type,
    fits,
    is_comparable,
    join,
    resolved,
)
from lfl.logic.describing import describe

_MISTAKEN_FOR = {"len": "a set has size(S)", "size": "a string or a tuple has len(w)"}
_MISPLACED = {
    "star": "`*` stands for all the indices of a class at once, as in Reversible[*]",
    "by": "`by` belongs after a claim, or after a lemma inside `steps(...)`",
}
_USE_IN = "to say that it is an element, use `in`"


def mismatch(node: Node, role: str, wanted: Type | str, found: Term, hint: str = "") -> SourceError:
    wanted = wanted if isinstance(wanted, str) else describe(wanted)
    if found.type == HIERARCHY:
        return missing_index(node, found)
    if found.op == "lambda" and node.kind == "name":
        sizes = ", ".join("2" for _ in found.args[:-1])
        return error(node, f"{node.value} is a template, which needs its sizes, as in {node.value}[{sizes}]")
    if found.op == "definition" and node.kind == "name" and not wanted.startswith("a function"):
        parameters = ", ".join(each.data for each in found.args[0].args[1:-1])
        return error(node, f"{node.value} needs its arguments, as in {node.value}({parameters})")
    return error(node, f"{role} must be {wanted}, but this is {describe(found.type)}{hint and '; ' + hint}")


def not_addable(node: Node, first: Term, found: Term) -> SourceError:
    return mismatch(node, "like the first operand, this one", first.type, found)


def not_of_numbers(node: Node, found: Term) -> SourceError:
    return mismatch(node, "in arithmetic, a tuple", "one of numbers", found)


def missing_index(node: Node, found: Term) -> SourceError:
    return error(node, f"{found.op} needs an index, as in {found.op}[2] or {found.op}[*]")


def not_a_number(node: Node, operator: str, found: Term) -> SourceError:
    hints = {"+": "use `union`", "*": "use concat(L, M), or D^2 for pairs"} if found.type.is_set else {}
    if found.type == STRING:
        hints = {"+": "use concat(u, v)", "^": "write a power of a string as word(a^3)"}
    elif is_tuple(found):
        hints = {"*": "the inner product is dot(v, w)"}
    return mismatch(node, f"an operand of `{operator}`", "a number", found, hints.get(operator, ""))


def not_a_set(node: Node, operator: str, found: Term) -> SourceError:
    hint = "write one number as {3}, and a range in brackets, as (1..3)" if fits(found.type, NUMBER, {}) else ""
    return mismatch(node, f"an operand of `{operator}`", "a set or a class", found, hint)


def not_a_class(node: Node, found: Term) -> SourceError:
    if node.kind == "generator":
        return error(node.children[0], f"a member of a class must be a set, but this is {describe(found.type.element)}")
    hint = "list its parameters after it, as in `for t in Real`, or use `let`"
    return mismatch(node, "what `class` defines", "a class", found, hint)


def not_a_formula(node: Node, found: Term) -> SourceError:
    return mismatch(node, "a claim", "true or false", found, "compare it with something, or use `show`")


def not_an_element(node: Node, element: Type) -> SourceError:
    """The message names the innermost part that is at fault."""
    for part in element.args if element.name in ("tuple", "vector", "list") else ():
        if not is_comparable(part):
            return not_an_element(node, part)
    return error(node, f"a set cannot hold {describe(element, plural=True)}")


def unfit_names(names: Node, element: Type) -> SourceError:
    count = len(names.children)
    return error(names, f"this is a tuple of {count} names, but each element of the domain is {describe(element)}")


def not_ordered(left_node: Node, operator: str, sides: tuple[Term, Term], right_node: Node) -> SourceError:
    left, right = sides
    if right.type.is_set and join(left.type, right.type.element):
        return mismatch(left_node, f"the left side of `{operator}`", "a set", left, _USE_IN)
    if left.type not in NUMERIC:
        return not_a_number(left_node, operator, left)
    return not_a_number(right_node, operator, right)


def not_compared(left_node: Node, operator: str, sides: tuple[Term, Term], right_node: Node) -> SourceError:
    left, right = sides
    if not is_comparable(left.type):
        return mismatch(left_node, f"the left side of `{operator}`", "a number, a string, a tuple or a set", left)
    hint = _USE_IN if right.type.is_set and join(left.type, right.type.element) else ""
    return mismatch(right_node, f"like the left side of `{operator}`, the right", left.type.plain, right, hint)


def not_a_member(left_node: Node, operator: str, sides: tuple[Term, Term], right_node: Node) -> SourceError:
    left, right = sides
    if not right.type.is_set:
        is_pair = right.op in ("list", "tuple") and len(right.args) == 2 and fits(left.type, NUMBER, {})
        hint = "write a <= x <= b for an interval, or a..b for its whole numbers" if is_pair else ""
        return mismatch(right_node, "the right side of `in`", "a set or a class", right, hint)
    hint = "to say that it is a subset, use `<=`" if join(left.type, right.type) else ""
    return mismatch(left_node, f"an element of {describe(right.type.plain)}", right.type.element, left, hint)


def wrong_argument(node: Node, form: Builtin, index: int, count: int, known: Bindings, found: Term) -> SourceError:
    wanted = resolved(form.parameters[min(index, len(form.parameters) - 1)], known)
    if form.name == "call":  # its first argument is what is called, and users never write its name
        role = "this argument"
    else:
        role = f"argument {index + 1} of {form.usage}" if count > 1 else f"the argument of {form.usage}"
    return mismatch(node, role, wanted, found, _MISTAKEN_FOR.get(form.name, ""))


def argument_count(node: Node, forms: Sequence[Builtin], count: int) -> SourceError:
    usages = " or ".join(dict.fromkeys(form.usage for form in forms))
    return error(node, f"{forms[0].name} is written {usages}, but here it has {count} argument{'s' * (count != 1)}")


def parameter_count(node: Node, op: str, callee: Term, given: Sequence[Node]) -> SourceError:
    head, wanted = node.children[0], len(callee.type.args) - (op != "member")
    what = head.value if head.kind == "name" else "this"
    if op == "apply" and callee.type.args[-1].name == "family":
        return error(node, f"{what} is a template: give its sizes first, as in {what}[2](...)")
    return error(node, f"{what} has {wanted} parameter{'s' * (wanted != 1)}, not {len(given)}")


def name_count(node: Node, count: int) -> SourceError:
    return error(node, f"this function should take {count} argument{'s' * (count != 1)}")


def several_indices(node: Node, found: Type) -> SourceError:
    if found.name == "list":
        return error(node, "a list takes one index, as in t[1]")
    return error(node, "a tuple takes one index; for a tuple of tuples write x[i][j]")


def not_a_value(node: Node) -> SourceError:
    return error(node, _MISPLACED.get(node.kind, "a value is expected here"))


def too_many_values(node: Node, name: str, variables: Sequence[Term]) -> SourceError:
    listed = ", ".join(each.data for each in variables)
    takes = f"values only for {listed}" if variables else "no values, as it does not start with `forall`"
    return error(node, f"{name} takes {takes}")


def takes_no_arguments(node: Node, found: Type) -> SourceError:
    hint = "; only a class defined with `for` has parameters" if found.is_class else ""
    hint = "; to multiply, write `*`" if fits(found, NUMBER, {}) else hint
    return error(node, f"this is {describe(found)}, which takes no arguments{hint}")


def takes_no_index(node: Node, found: Type) -> SourceError:
    if found.name == "function":
        return error(node, f"`*` joins the classes of a template, but this is {describe(found)}")
    hint = "; a member is picked with round brackets" if found.name == "family" else ""
    return error(node, f"this is {describe(found)}, which takes no index{hint}")
