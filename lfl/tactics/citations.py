"""The values at which a cited claim or theorem was used, so that a proof file can list them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from lfl.claims.meaning.formulas import meaning
from lfl.kernel import hol
from lfl.kernel.limits import Unsettled
from lfl.kernel.typed.terms import Term, make, number, subterms, with_args
from lfl.kernel.typed.types import NUMBER
from lfl.logic.terms import universals
from lfl.tactics.instances import Lemma

Values = tuple[hol.Term, ...]


@dataclass
class Citation:
    lemma: Term
    values: Sequence[hol.Term]  # as written
    places: list[int] = field(default_factory=list)  # of the steps that state it
    formulas: dict[hol.Term, Values] = field(default_factory=dict)  # it and its instances, with the values so far
    used: dict[Values, None] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return str(self.lemma.data)

    def note_instances(self, lemmas: Iterable[Lemma]) -> None:
        for kind, universal, value in lemmas:
            if kind == "instance" and value is not None and universal in self.formulas:
                values = (*self.formulas[universal], value)
                if len(values) <= len(universals(self.lemma.args[0])):
                    self.used.pop(values[:-1], None)
                    self.used[values] = None
                    self.formulas[hol.apply(universal.args[0], value).args[1]] = values


def written_out(citation: Citation, env: Mapping[Term, hol.Term], vocabulary: Iterable[Term]) -> list[Term]:
    """One citation for each use. If a value has no text, as a chosen witness has none, the name stands alone."""
    texts = dict(_meanings(vocabulary, env)) if citation.used and not citation.values else {}
    uses = [[_text(value, texts) for value in values] for values in citation.used]
    if not uses or citation.values or any(each is None for values in uses for each in values):
        return [citation.lemma]
    formula = citation.lemma.args[0]
    return [with_args(citation.lemma, [formula, *(each for each in values if each is not None)]) for values in uses]


def _meanings(vocabulary: Iterable[Term], env: Mapping[Term, hol.Term]) -> Iterator[tuple[hol.Term, Term]]:
    """The parts of these terms that can be written at this place in the proof, each after its meaning."""
    for term in {part: None for each in vocabulary for part in subterms(each)}:
        is_value = term.type.name in ("number", "int", "real", "string", "set", "family", "tuple", "vector", "X", "Y")
        if is_value and term.free <= env.keys() and not (term.op == "tuple" and any(e.type.is_set for e in term.args)):
            with suppress(Unsettled):
                yield meaning(term, env), term


def _text(value: hol.Term, texts: Mapping[hol.Term, Term]) -> Term | None:
    if value.op == "number":
        return number(value.data)
    if value in texts or value.op not in ("add", "mul"):
        return texts.get(value)
    parts = [part for each in value.args if (part := _text(each, texts)) is not None]
    return make(value.op, *parts, type=NUMBER) if len(parts) == len(value.args) else None
