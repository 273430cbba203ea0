"""Rewrites that keep the meaning of a claim.

Each takes a spelling, a place in it and a source of chance, and gives edits, or None where it does not apply. Types are
left to the front end: the caller drops a result that does not read. A rewrite may cost a claim its value, as when it
moves `1/x` out of its guard, since that gives an unknown and not the opposite verdict.
"""

from tests.campaigns.spellings import DEFINITIONS, bound_by, free_names, free_uses

REWRITES = []
_LONGEST_LIST = 12
_QUANTIFIERS = ("forall", "exists")
_FORMULAS = ("comparison", "not", "and", "or", "implies", "iff", *_QUANTIFIERS)
# These have no weights, states or rules, so their elements are all that there is to them.
_PLAIN_SETS = ("set", "range", "comprehension", "regex", "powers", "union", "inter")
_MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
_OPPOSITE = {"==": "!=", "!=": "==", "in": "not in", "not in": "in"}
_DUAL = {"forall": "exists", "exists": "forall", "and": "or", "or": "and"}
# Built-ins that number strings, states or rules, or that choose by the order of the alphabet.
_USE_THE_ALPHABETS_ORDER = {
    *("string_code", "nth_string", "sample", "kl_curve", "clark_thollard", "castro_gavalda"),
    *("merge", "derived", "without_category", "without_rule", "iil", "lattice_learner"),
}
_ORDERLESS_LEARNERS = {"Finite", "SL", "SP", "Precedence", "Reversible", "Substitutable", "Rigid"}


def rewrite(function):
    REWRITES.append(function)
    return function


def _head(node):
    """The name that a node is, calls or indexes."""
    head = node.children[0] if node.kind in ("call", "index") else node
    return head.value.removeprefix("lfl.") if head.kind == "name" else None


def _enumerates(spelling):
    """Whether a learner may guess the first member of a class, which depends on how the class is written."""
    return any(
        node.kind == "import"
        or _head(node) == "by_enumeration"
        or (node.kind == "call" and _head(node) == "learner" and _head(node.children[-1]) not in _ORDERLESS_LEARNERS)
        for node, _, _ in spelling.places
    )


def _is_argument(place, *functions):
    parent = place.parent and place.parent.node
    return parent and parent.kind == "call" and _head(parent) in functions


def _is_movable(place):
    """`over` changes the alphabet of what it holds, and `sum(x for ...)` counts repeats only when so written."""
    node, parent = place.node, place.parent and place.parent.node
    return (
        parent
        and parent.kind not in ("alphabet", "alphabet_from", "import")
        and not (node.kind in ("name", "generator") and _is_argument(place, "sum", "product"))
        and not any(_is_argument(each, "over") for each in [place, *place.around()])
    )


def _is_only_a_set(place):
    """Whether nothing but the elements of the node can matter, if it is a set."""
    node, parent = place.node, place.parent and place.parent.node
    if not parent or node.kind in _PLAIN_SETS:
        return node.kind in _PLAIN_SETS
    if parent.kind == "comparison":
        return parent.value[0] in ("<=", ">=") or (parent.value[-1].endswith("in") and node is parent.children[-1])
    if parent.kind == "call":
        # A built-in class has a standard learner, which an equal class of another form does not share.
        return node is not parent.children[0] and not _is_argument(place, "sum", "product", "over", "learner")
    domains = [each.children[-1] for each in parent.children if each.kind == "binder"]
    return parent.kind in ("union", "inter") or node in (
        parent.children[1:2] if parent.kind == "comprehension" else domains
    )


def _compared(node, *operators):
    """The operands of one comparison by one of these operators."""
    return node.children if node.kind == "comparison" and len(node.value) == 1 and node.value[0] in operators else None


def _substituted(spelling, body, name, value):
    """The text of the body with a node in place of a variable, or None if that would capture one of its names."""
    uses = [each for each in free_uses(body) if each.node.value == name]
    if any(each.is_in_word or free_names(value) & set(each.bound) for each in uses):
        return None
    if value.kind == "generator" and any(_is_argument(each, "sum", "product") for each in uses):
        return None
    return f"({spelling.edited([(each.node, spelling[value]) for each in uses], body)})"


def _binders(node):
    """Each variable of a quantifier or a generator with its domain, or None if they cannot be written one by one."""
    binders = [each.children for each in node.children if each.kind == "binder"]
    if any(name.value in free_names(each[-1]) for each in binders for name in each[:-2]):
        return None
    return [(name, each[-1]) for each in binders for name in each[:-1]]


def _rebuilt(spelling, node, binders, body=None, condition=None):
    """A quantifier or a generator with these (name, domain text) binders."""
    listed = ", ".join(f"{name} in {domain}" for name, domain in binders)
    if node.kind != "generator":
        return [(node, f"({node.kind} {listed}: {body or spelling[node.children[-1]]})")]
    text = f"{spelling[node.children[0]]} for {listed}" + (f" where {condition}" if condition else "")
    return [(node, f"({text})" if node.start < node.children[0].start else text)]


def _written(spelling, binders):
    return [(name.value, spelling[domain]) for name, domain in binders]


def _where(spelling, node):
    condition = node.children[1]
    return spelling[condition] if node.kind == "generator" and condition.start < condition.end else None


def _whole_numbers(nodes):
    return [int(each.value) for each in nodes] if all(n.kind == "number" and n.value.isdigit() for n in nodes) else None


@rewrite
def range_as_list(spelling, place, chance):
    ends = place.node.kind == "range" and _whole_numbers(place.node.children)
    if ends and ends[1] - ends[0] < _LONGEST_LIST:
        return [(place.node, f"{{{', '.join(map(str, range(ends[0], ends[1] + 1)))}}}")]
    return None


@rewrite
def list_as_range(spelling, place, chance):
    numbers = place.node.kind == "set" and _whole_numbers(place.node.children)
    if numbers and len(set(numbers)) == max(numbers) - min(numbers) + 1:
        return [(place.node, f"({min(numbers)}..{max(numbers)})")]
    return None


@rewrite
def range_as_condition(spelling, place, chance):
    if place.node.kind != "range":
        return None
    low, high = (spelling[each] for each in place.node.children)
    return [(place.node, f"{{ {spelling.fresh} in Int | {low} <= {spelling.fresh} <= {high} }}")]


@rewrite
def condition_as_domain(spelling, place, chance):
    """`where F`, the premise of a `forall` or the first conjunct of an `exists` goes into the last domain."""
    node, body = place.node, None
    if node.kind == "generator":
        condition = _where(spelling, node)
    elif node.kind in _QUANTIFIERS and node.children[-1].kind == ("implies" if node.kind == "forall" else "and"):
        condition, *rest = (spelling[each] for each in node.children[-1].children)
        body = " and ".join(rest)
    else:
        return None
    if not (condition and (binders := _binders(node))):
        return None
    *earlier, (name, domain) = _written(spelling, binders)
    return _rebuilt(spelling, node, [*earlier, (name, f"{{ {name} in {domain} | {condition} }}")], body)


@rewrite
def domain_as_condition(spelling, place, chance):
    node = place.node
    if not (binders := _binders(node)) or binders[-1][1].kind != "comprehension":
        return None
    name, (variable, domain, condition) = binders[-1][0], binders[-1][1].children
    if variable.kind != "name" or name.value in free_names(binders[-1][1]):
        return None
    if not (moved := _substituted(spelling, condition, variable.value, name)):
        return None
    written = _written(spelling, [*binders[:-1], (name, domain)])
    if node.kind == "generator":
        return _rebuilt(spelling, node, written, condition=" and ".join(filter(None, [moved, _where(spelling, node)])))
    connective = "implies" if node.kind == "forall" else "and"
    return _rebuilt(spelling, node, written, f"{moved} {connective} {spelling[node.children[-1]]}")


@rewrite
def dummy_parameter(spelling, place, chance):
    """A first variable over one value, on which a later domain depends. `C(p)` then no longer reads."""
    if not (binders := _binders(place.node)) or _enumerates(spelling):
        return None
    written, chosen = _written(spelling, binders), chance.randrange(len(binders))
    name, domain = written[chosen]
    written[chosen] = name, f"{{ {name} in {domain} | {spelling.fresh} == 0 }}"
    return _rebuilt(spelling, place.node, [(spelling.fresh, "{0}"), *written], condition=_where(spelling, place.node))


@rewrite
def idle_condition(spelling, place, chance):
    if _is_only_a_set(place) and not _enumerates(spelling):
        return [(place.node, f"{{ {spelling.fresh} in {spelling[place.node]} | true }}")]
    return None


@rewrite
def same_elements(spelling, place, chance):
    if not _is_only_a_set(place) or _enumerates(spelling):
        return None
    whole, each = spelling[place.node], spelling.fresh
    forms = [
        f"({each} for {each} in {whole})",
        f"({whole} union {whole})",
        f"({whole} inter {whole})",
        f"({whole} - {{}})",
    ]
    return [(place.node, chance.choice(forms))]


@rewrite
def membership_as_conjunction(spelling, place, chance):
    operands = _compared(place.node, "in")
    if not operands or operands[1].kind != "comprehension" or _enumerates(spelling):
        return None
    element, (variable, domain, condition) = operands[0], operands[1].children
    holds = variable.kind == "name" and _substituted(spelling, condition, variable.value, element)
    return [(place.node, f"({spelling[element]} in {spelling[domain]} and {holds})")] if holds else None


@rewrite
def conjunction_as_membership(spelling, place, chance):
    """`x in D and F` becomes `x in {x in D | F}`."""
    operands = place.node.kind == "and" and _compared(place.node.children[0], "in")
    if not operands or _enumerates(spelling):
        return None
    element, domain = (spelling[each] for each in operands)
    variable = operands[0].value if operands[0].kind == "name" else spelling.fresh
    rest = " and ".join(spelling[each] for each in place.node.children[1:])
    return [(place.node, f"({element} in {{ {variable} in {domain} | {rest} }})")]


@rewrite
def relation_as_quantifier(spelling, place, chance):
    if not (operands := _compared(place.node, "in", "<=")):
        return None
    (left, right), each = map(spelling.__getitem__, operands), spelling.fresh
    if place.node.value[0] == "in":
        return [(place.node, f"(exists {each} in {right}: {each} == {left})")]
    return [(place.node, f"(forall {each} in {left}: {each} in {right})")]


@rewrite
def name_as_value(spelling, place, chance):
    node = place.node
    if node.kind != "name" or node.value in place.bound or not _is_movable(place):
        return None
    hiding = set(place.bound)
    for statement in reversed([each for each in spelling.statements if each.end <= node.start]):
        if statement.kind not in DEFINITIONS:  # it may change the alphabet, or hide a built-in
            return None
        name, value, *sizes = statement.children
        hiding.add(name.value)
        if name.value == node.value:
            return None if sizes or free_names(value) & hiding else [(node, spelling[value])]
    return None


@rewrite
def value_as_name(spelling, place, chance):
    node = place.node
    if node.kind == "name" or not _is_movable(place) or free_names(node) & set(place.bound):
        return None
    statement = place.around()[-1].node
    before = statement._replace(end=statement.start)
    return [(before, f"let {spelling.fresh} = {spelling[node]}\n"), (node, spelling.fresh)]


@rewrite
def value_as_variable(spelling, place, chance):
    """A formula F(VALUE) becomes `forall v in {VALUE}: F(v)`, or the same with `exists`."""
    node = place.node
    if not _is_movable(place) or (_enumerates(spelling) and node.kind not in ("number", "string")):
        return None
    names = free_names(node)
    holders = [
        each.node
        for each in place.around()
        if (each.node.kind in _FORMULAS or each.node is spelling.formula)
        and not names & set(place.bound[len(each.bound) :])
    ]
    if not holders:
        return None
    formula = chance.choice(holders)
    body = spelling.edited([(node, spelling.fresh)], formula)
    return [(formula, f"({chance.choice(_QUANTIFIERS)} {spelling.fresh} in {{{spelling[node]}}}: {body})")]


@rewrite
def alphabet_reordered(spelling, place, chance):
    node = place.node
    if node.kind != "alphabet" or _enumerates(spelling) or spelling.names & _USE_THE_ALPHABETS_ORDER:
        return None
    symbols = [spelling.text[each.start : each.end] for each in node.children]
    return list(zip(node.children, chance.sample(symbols, len(symbols)), strict=True))


@rewrite
def list_reordered(spelling, place, chance):
    """The elements of a listed set in another order, with one of them twice."""
    if place.node.kind != "set" or not place.node.children or _enumerates(spelling):
        return None
    elements = [spelling[each] for each in place.node.children]
    elements.append(chance.choice(elements))
    return [(place.node, f"{{{', '.join(chance.sample(elements, len(elements)))}}}")]


@rewrite
def operands_reversed(spelling, place, chance):
    node = place.node
    if _compared(node, *_MIRRORED):
        operator = _MIRRORED[node.value[0]]
    elif node.kind in ("and", "or", "iff") or (node.kind in ("union", "inter") and not _enumerates(spelling)):
        operator = node.kind
    else:
        return None
    return [(node, f"({f' {operator} '.join(spelling[each] for each in reversed(node.children))})")]


@rewrite
def negated_dual(spelling, place, chance):
    node = place.node
    if _compared(node, *_OPPOSITE):
        dual = f" {_OPPOSITE[node.value[0]]} ".join(spelling[each] for each in node.children)
    elif node.kind in ("and", "or"):
        dual = f" {_DUAL[node.kind]} ".join(f"not {spelling[each]}" for each in node.children)
    elif node.kind == "implies":
        dual = " and not ".join(spelling[each] for each in node.children)
    elif node.kind in _QUANTIFIERS:
        binders = spelling.text[node.children[0].start : node.children[-2].end]
        dual = f"{_DUAL[node.kind]} {binders}: not {spelling[node.children[-1]]}"
    else:
        return None
    return [(node, f"(not ({dual}))")]


@rewrite
def double_negation(spelling, place, chance):
    if place.node.kind in _FORMULAS or place.node is spelling.formula:
        return [(place.node, f"(not not {spelling[place.node]})")]
    return None


@rewrite
def variable_renamed(spelling, place, chance):
    names, scoped = bound_by(place.node)
    if not names:
        return None
    name = chance.choice(names)
    uses = [use for child, seen in scoped if name in seen for use in free_uses(child) if use.node.value == name.value]
    if any(each.is_in_word for each in uses):
        return None
    return [(each, spelling.fresh) for each in [name, *(use.node for use in uses)]]
