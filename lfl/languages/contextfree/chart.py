"""A chart parser. For each category and end position, the start positions are the bits of one integer."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from lfl.languages.contextfree.binary import BinaryForm, binary_form
from lfl.languages.contextfree.derivation import Derivation
from lfl.languages.contextfree.grammar import START, Grammar
from lfl.logic.limits import TooLarge, check_deadline

LONGEST_INPUT = 50_000

Column = dict[int, int]
Span = tuple[int, int, int]


def fill_chart(
    tokens: Iterable[Iterable[int]],
    heads: Mapping[int, Mapping[int, Sequence[int]]],
    parents: Mapping[int, Sequence[int]],
) -> list[Column]:
    """Bit i of `chart[j][A]` says that A derives tokens i to j. A token is given as the categories that it has."""
    chart: list[Column] = [{}]
    ends: dict[int, int] = {}
    bit = 1
    for token in tokens:
        check_deadline()
        column: Column = {}
        pending = dict.fromkeys(token, bit)
        while pending:
            category, starts = pending.popitem()
            known = column.get(category, 0)
            starts &= ~known
            if not starts:
                continue
            column[category] = known | starts
            for parent in parents.get(category, ()):
                pending[parent] = pending.get(parent, 0) | starts
            partners = heads.get(category)
            if not partners:
                continue
            for partner in partners if len(partners) < 4 else partners.keys() & ends.keys():
                joints = starts & ends.get(partner, 0)
                reach = 0
                while joints:
                    joint = joints.bit_length() - 1
                    reach |= chart[joint][partner]
                    joints ^= 1 << joint
                if reach:
                    for head in partners[partner]:
                        pending[head] = pending.get(head, 0) | reach
        bit <<= 1
        for category in column:
            ends[category] = ends.get(category, 0) | bit
        chart.append(column)
    return chart


def _parse(form: BinaryForm, word: Sequence[str]) -> list[Column] | None:
    """The chart, if the word is in the language."""
    if not word:
        return [{}] if START in form.empty_rules else None
    if not form.leaves.keys() >= set(word):
        return None
    if len(word) > LONGEST_INPUT:
        raise TooLarge(f"the parser takes strings of up to {LONGEST_INPUT:,} symbols")
    chart = fill_chart([(form.leaves[symbol],) for symbol in word], form.heads, form.parents)
    return chart if chart[-1].get(START, 0) & 1 else None


def accepts(grammar: Grammar, word: Sequence[str]) -> bool:
    return _parse(binary_form(grammar), word) is not None


def derivation(grammar: Grammar, word: Sequence[str]) -> Derivation | None:
    """One derivation of the word in the grammar's own rules, which goes round no cycle."""
    form = binary_form(grammar)
    chart = _parse(form, word)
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
