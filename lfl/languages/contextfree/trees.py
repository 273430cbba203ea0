"""Reading a derivation tree off a chart."""

from collections.abc import Iterator, Sequence

from lfl.kernel.checkers.grammars.binary import BinaryForm, binary_form
from lfl.kernel.checkers.grammars.chart import Column, member_chart
from lfl.kernel.data.grammar import START, Grammar
from lfl.kernel.data.trees import Derivation
from lfl.kernel.limits import check_deadline

Span = tuple[int, int, int]


def derivation(grammar: Grammar, word: Sequence[str]) -> Derivation | None:
    """One derivation of the word in the grammar's own rules, which goes round no cycle."""
    form = binary_form(grammar)
    chart = member_chart(form, word)
    if chart is None:
        return None
    names = form.source.names
    expansions: dict[Span, list[Span]] = {}
    built: dict[Span, tuple[Derivation | str, ...]] = {}
    root = (START, 0, len(word))
    pending = [root]
    while pending:
        span = category, start, end = pending[-1]
        if len(names) <= category < len(names) + len(form.leaves):
            built[pending.pop()] = (word[start],)
            continue
        if span not in expansions:
            check_deadline()
            expansions.update(_expand(form, chart, span))
        missing = [child for child in expansions[span] if child not in built]
        if missing:
            pending += missing
            continue
        children = tuple(node for child in expansions[span] for node in built[child])
        built[pending.pop()] = (Derivation(names[category], children),) if category < len(names) else children
    tree = built[root][0]
    assert isinstance(tree, Derivation)
    return tree


def _expand(form: BinaryForm, chart: list[Column], span: Span) -> Iterator[tuple[Span, list[Span]]]:
    """The shortest chain of unit rules from a span down to a symbol or to a split into two non-empty parts."""
    top, start, end = span
    if start == end:
        yield span, [(child, start, end) for child in form.empty_rules[top].categories]
        return
    above = {top: top}
    queue = [top]
    for category in queue:
        parts = _split(form, chart, (category, start, end))
        if parts or not (form.pairs[category] or form.units[category]):
            break
        for child in form.units[category]:
            if child not in above and chart[end].get(child, 0) >> start & 1:
                above[child] = category
                queue.append(child)
    yield (category, start, end), parts
    while category != top:
        rule, place = form.units[above[category]][category]
        category = rule.left
        yield (
            (category, start, end),
            [(child, start, end if index == place else start) for index, child in enumerate(rule.categories)],
        )


def _split(form: BinaryForm, chart: list[Column], span: Span) -> list[Span]:
    category, start, end = span
    for first, second in form.pairs[category]:
        joints = chart[end].get(second, 0) >> start + 1
        while joints:
            offset = joints.bit_length() - 1
            joint = start + 1 + offset
            if chart[joint].get(first, 0) >> start & 1:
                return [(first, start, joint), (second, joint, end)]
            joints ^= 1 << offset
    return []


def leaves(tree: Derivation) -> Iterator[str]:
    pending: list[Derivation | str] = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, str):
            yield node
        else:
            pending.extend(reversed(node.children))
