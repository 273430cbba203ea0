"""What a verdict that uses theorems of the library rests on."""

from collections.abc import Collection, Iterator

from lfl.advice.proofs import proof_of
from lfl.claims import library
from lfl.kernel.typed.terms import Term, subterms


def library_grounds(names: Collection[str]) -> list[str]:
    """The theorems that were used, and the cited ones that their proofs rest on."""
    cited = cited_theorems(names)
    proved = [f"the theorem {name}" for name in names if name not in cited and library.is_public(name)]
    return [*proved, *(f"the cited theorem {name}" for name in cited)]


def cited_theorems(names: Collection[str]) -> list[str]:
    """The theorems with no proof in lfl that these rest on, themselves included."""
    found: dict[str, bool] = {}

    def visit(name: str) -> None:
        if name not in found and (entry := library.theorem(name)):
            found[name] = proof_of(entry) is None
            for each in _theorems_in(proof_of(entry)):
                visit(each)

    for name in names:
        visit(name)
    return [name for name, is_cited in found.items() if is_cited]


def _theorems_in(proof: Term | None) -> Iterator[str]:
    parts = () if proof is None else subterms(proof)
    return (each.data if each.op == "theorem" else each.op for each in parts if each.op in ("theorem", "induction"))
