"""Finding the word powers among whose factors a quantified string must be."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from lfl.evaluator.evaluator import Evaluator
from lfl.kernel.data.grammar import Grammar
from lfl.kernel.limits import TooLarge, check_deadline
from lfl.kernel.typed.terms import FALSE, TRUE, Term, subterms, with_args
from lfl.kernel.typed.types import BOOL, STRING
from lfl.languages.powers import language, strings
from lfl.languages.powers.integers import at_most, larger, naturals
from lfl.languages.powers.strings import Spelled
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import Word
from lfl.logic import formulas as f
from lfl.properties.contextfree.evaluation.conversions import plainly_regular

Pieces = list[tuple[Word, Term]]

MOST_COPIES = 100


class Source(NamedTuple):
    """Some strings: `string`, for the values of `variables` that meet `condition`."""

    variables: tuple[Term, ...]
    condition: Term
    string: Spelled


def pieces_of(term: Term) -> Pieces | None:
    """A string with no string variable, as given words with their exponents."""
    if term.op == "string":
        return [(term.data, f.ONE)]
    if term.op == "concat":
        parts = [pieces for each in term.args if (pieces := pieces_of(each)) is not None]
        return [piece for pieces in parts for piece in pieces] if len(parts) == len(term.args) else None
    inner = pieces_of(term.args[0]) if term.op in ("repeat", "reverse") else None
    if inner is None:
        return None
    if term.op == "reverse":
        return [(word[::-1], count) for word, count in reversed(inner)]
    if len(inner) == 1:
        return [(inner[0][0], f.mul(inner[0][1], term.args[1]))]
    return inner * term.args[1].data if term.args[1].op == "number" and term.args[1].data <= MOST_COPIES else None


def bounded_object(ev: Evaluator, value: Any) -> language.Powers | None:
    """An automaton, a finite set or a grammar that lies within a skeleton."""
    with suppress(TooLarge):
        if isinstance(value, Grammar):
            return language.from_grammar(value)
        if (special := ev.attempt("as_powers", value)) is not NotImplemented:
            return special  # type: ignore[no-any-return]
        regular = plainly_regular(ev, value)
        return None if regular is None else language.from_regular(regular)
    return None


class Sources:
    """Finds strings among which a variable must be if a formula has a truth value; None if nothing confines it."""

    def __init__(self, ev: Evaluator, spell: Callable[[Term], Spelled], bound: Term) -> None:
        self._ev = ev
        self._spell = spell
        self._bound = bound

    def of(self, term: Term, truth: bool, inner: frozenset[Term]) -> list[Source] | None:
        """`inner` has the variables that are not in scope where the string is bound."""
        check_deadline()
        if self._bound not in term.free:
            return [] if term is (FALSE if truth else TRUE) else None
        if term.op == "not":
            return self.of(term.args[0], not truth, inner)
        if term.op in ("forall", "exists"):
            variables, body = f.block(term)
            return self.of(body, truth, inner.union(variables))
        if term.op == "iff":
            left, right = term.args if truth else (term.args[0], f.not_(term.args[1]))
            return self.of(f.ite(left, right, f.not_(right)), True, inner)
        if term.op in ("and", "or"):
            found = [sources for each in term.args if (sources := self.of(each, truth, inner)) is not None]
            if (term.op == "and") == truth:
                return min(found, key=_cost, default=None)
            return [source for sources in found for source in sources] if len(found) == len(term.args) else None
        return self._of_atom(term, inner) if truth and term.type == BOOL else None

    def of_each_atom(self, body: Term, unbound: frozenset[Term]) -> tuple[list[Source], Term] | None:
        """For a body that asks nothing else of the string than to be in or outside regular languages.

        These cut the strings into cells. A cell within a skeleton gives sources, and any other has a string in none.
        """
        inner = unbound.union(*(each.args[:-1] for each in subterms(body) if each.op == "lambda"))
        atoms = [e for e in subterms(body) if self._bound in e.free and e.args and e.args[0].type == STRING]
        found = {atom: self._of_atom(atom, inner) for atom in atoms if atom.type != STRING}
        loose = [atom for atom, sources in found.items() if sources is None]
        if any(atom.op != "in" or atom.args[0] is not self._bound for atom in loose):
            return None
        ev = self._ev
        languages = [regular for atom in loose if (regular := plainly_regular(ev, ev.value(atom.args[1]))) is not None]
        if len(languages) < len(loose):
            return None
        sources = [source for sources in found.values() for source in sources or ()]
        otherwise = [_replaced(body, dict.fromkeys(found, FALSE))]  # as for a string of some further symbol
        for truths, cell in _cells(languages):
            if (bounded := language.from_regular(cell)) is None:
                otherwise.append(_replaced(body, dict.fromkeys(found, FALSE) | dict(zip(loose, truths, strict=True))))
            else:
                sources += [Source(part.exponents, part.condition, part.string) for part in bounded.parts]
        return sources, f.any_of(otherwise)

    def _of_atom(self, atom: Term, inner: frozenset[Term]) -> list[Source] | None:
        if atom.op not in ("==", "prefix", "suffix", "in") or atom.args[0].type != STRING:
            return None
        for side, other in (atom.args, atom.args[::-1])[: 2 if atom.op == "==" else 1]:
            parts = side.args if side.op == "concat" else (side,)
            wholes = self._wholes(atom.op, other, inner) if self._bound in parts else None
            if wholes is not None:
                at_start = parts[0] is self._bound and atom.op != "suffix"
                at_end = parts[-1] is self._bound and atom.op != "prefix" and (len(parts) == 1 or not at_start)
                return [_factor(whole, at_start, at_end) for whole in wholes]
        return None

    def _wholes(self, op: str, other: Term, inner: frozenset[Term]) -> list[Source] | None:
        ev = self._ev
        if op == "in":
            bounded = bounded_object(ev, ev.as_set(ev.value(other)))
            part = bounded.pattern.renamed() if bounded else None
            return None if part is None else [Source(part.exponents, part.condition, part.string)]
        if other.free.isdisjoint(inner):
            return [Source((), TRUE, self._spell(_clamped(other)))]
        pieces = pieces_of(other)
        if pieces is None:
            return None
        fresh, natural = naturals("n", len(pieces))
        powers = [
            strings.repeated(word, larger(count, f.ZERO) if count.op == "number" else free)
            for (word, count), free in zip(pieces, fresh, strict=True)
        ]
        return [Source(fresh, natural, strings.joined(powers))]


def _cells(languages: Sequence[RegularLanguage]) -> list[tuple[tuple[Term, ...], RegularLanguage]]:
    """The parts into which the languages cut their union, each with whether it is in each language."""
    cells: list[tuple[tuple[Term, ...], RegularLanguage]] = [((), reduce(or_, languages))] if languages else []
    for each in languages:
        check_deadline()
        halves = [
            half for seen, cell in cells for half in (((*seen, TRUE), cell & each), ((*seen, FALSE), cell - each))
        ]
        cells = [half for half in halves if not half[1].is_empty()]
    return cells


def _clamped(term: Term) -> Term:
    """Elsewhere a negative exponent only spoils an atom that has no value. A source must be a string regardless."""
    if term.op == "repeat":
        return with_args(term, [_clamped(term.args[0]), larger(term.args[1], f.ZERO)])
    return with_args(term, map(_clamped, term.args)) if term.type == STRING and term.args else term


def _replaced(term: Term, done: dict[Term, Term]) -> Term:
    if term not in done:
        done[term] = f.rebuild(term, [_replaced(each, done) for each in term.args])
    return done[term]


def _factor(whole: Source, at_start: bool, at_end: bool) -> Source:
    if at_start and at_end:
        return whole
    cuts, natural = naturals("cut", 2 - at_start - at_end)
    start, end = f.ZERO if at_start else cuts[0], whole.string.length if at_end else cuts[-1]
    inside = [whole.condition, natural, at_most(start, end), at_most(end, whole.string.length)]
    return Source((*whole.variables, *cuts), f.all_of(inside), whole.string.cut(start, end))


def _cost(sources: list[Source]) -> int:
    return sum(1 + len(source.variables) + len(source.string.stretches) for source in sources)
