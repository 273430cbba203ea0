"""Comparing two built-in classes by named theorems."""

from typing import Any

from lfl.classes.families import Family
from lfl.classes.inclusions import holds_irregular, inclusion
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.findings import Finding, Note, finding, note
from lfl.kernel.registry import operation


def only_regular(family: Family) -> bool:
    return inclusion(family, Family("Regular", (), family.alphabet)) is not None


def why_included(small: Family, large: Family) -> list[Note] | None:
    chain = inclusion(small, large)
    if chain is None:
        return None
    return [note("theorem", "{small} <= {large}: {reason}", **link._asdict()) for link in chain]


@operation("subset", Family, Family, basis="inclusion theorems")
def _by_theorem(ev: Evaluator, small: Family, large: Family) -> Any:
    """The theorems are in `lfl.classes.inclusions`.

    {a^n b a^n} is context-free and substitutable, and two of its prefixes with a common tail have the same tails.
    It is not regular (Myhill and Nerode).
    """
    steps = why_included(small, large)
    if steps is not None:
        return Finding(True, tuple(steps) or (note("theorem", "the two classes are the same"),))
    if holds_irregular(small) and only_regular(large) and set(small.alphabet) <= set(large.alphabet):
        a, b = small.alphabet[:2]
        template = "{language} is in {small} and is not regular, so it is not in {large}"
        return finding(False, "theorem", template, language=f"{{{a}^n {b} {a}^n | n >= 0}}", small=small, large=large)
    return NotImplemented
