"""A sufficient test for the inclusion of one grammar in another: the second can imitate each rule of the first."""

from lfl.languages.contextfree.analysis import trim
from lfl.languages.contextfree.binary import BinaryForm, binary_form
from lfl.languages.contextfree.chart import fill_chart
from lfl.languages.contextfree.grammar import START, Grammar, Item
from lfl.logic.limits import check_deadline


def simulates(larger: Grammar, smaller: Grammar) -> bool:
    """True only if every string of `smaller` is in `larger`.

    Each category A of `smaller` keeps the categories X of `larger` that derive the right side of every rule of A,
    once its categories are replaced by ones that they keep. By induction on derivations, X derives all that A does.
    """
    form = binary_form(larger)
    smaller = trim(smaller)
    covers = [set(range(form.count)) for _ in smaller.names]
    users: list[set[int]] = [set() for _ in smaller.names]
    for index, rule in enumerate(smaller.rules):
        for category in rule.categories:
            users[category].add(index)
    # Rules with few categories go first: they shrink the sets that make the others costly.
    pending = dict.fromkeys(sorted(range(len(smaller.rules)), key=lambda i: -len(smaller.rules[i].categories)))
    while pending and START in covers[START]:
        check_deadline()
        left, right, _ = smaller.rules[pending.popitem()[0]]
        kept = covers[left] & _deriving(form, right, covers)
        if kept != covers[left]:
            covers[left] = kept
            pending.update(dict.fromkeys(users[left]))
    return START in covers[START]


def _deriving(form: BinaryForm, right: tuple[Item, ...], covers: list[set[int]]) -> set[int]:
    if not right:
        return set(form.empty_rules)
    if any(isinstance(item, str) and item not in form.leaves for item in right):
        return set()
    tokens = [{form.leaves[item]} if isinstance(item, str) else covers[item] for item in right]
    return {category for category, starts in fill_chart(tokens, form.heads, form.parents)[-1].items() if starts & 1}
