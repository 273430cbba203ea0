"""Candidates from the solver: a query's conditions as constraints on unknown automata or finite classes.

The constraints only approximate the query. A relation between languages is stated for a pool of strings, which grows
with each proposal that breaks it, and a part with no encoding is left free. The evaluator tests every proposal.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

from lfl.classes import membership
from lfl.classes.families import Family
from lfl.evaluator.checker import ClaimEvaluator
from lfl.evaluator.evaluator import Env
from lfl.evaluator.listings import small_listing
from lfl.kernel.limits import Unsettled, check_deadline
from lfl.kernel.typed.terms import Term, apply, boolean, subterms
from lfl.kernel.typed.types import BOOL, LANGUAGE
from lfl.languages.subregular.local import Locality
from lfl.languages.subregular.witnesses import MissingPiece
from lfl.languages.words import Word, all_words
from lfl.logic import formulas as f
from lfl.logic.solver import Solver
from lfl.properties.conjectures.queries import Query
from lfl.properties.regular.evaluation.languages import regular
from lfl.search.conjectures import encodings
from lfl.search.conjectures.encodings import Membership, UnknownAutomaton, UnknownClass
from lfl.search.conjectures.finite_classes import FiniteClasses, subsets
from lfl.search.conjectures.languages import Languages
from lfl.search.conjectures.ordered import Candidate

_STATES = (3, 4, 5, 6, 7, 8, 10, 12, 16)
_POINTS = (3, 4, 5)
_PROPOSALS, _BLIND_PROPOSALS = 60, 6  # At each size; a blind one fails for a reason that teaches the solver nothing.
_FIRST_STRINGS = 15
_MOST_EXPANDED = 200

_CONNECTIVES: dict[str, Callable[..., Term]] = {
    "not": f.not_,
    "and": lambda *parts: f.all_of(parts),
    "or": lambda *parts: f.any_of(parts),
    "implies": f.implies,
    "iff": f.iff,
}
_SET_OPERATIONS: dict[str, Callable[..., Term]] = {
    "union": _CONNECTIVES["or"],
    "inter": _CONNECTIVES["and"],
    "minus": lambda first, *others: f.all_of([first, *map(f.not_, others)]),
}
_COMPARISONS: dict[str, Callable[[Term, Term], Term]] = {"<": f.less, "<=": f.at_most, "==": f.equal}
_MIRRORED = {">": "<", ">=": "<="}
_ARITHMETIC: dict[str, Callable[..., Term]] = {"add": f.add, "mul": f.mul, "neg": f.neg}


def synthesiser(evaluator: ClaimEvaluator, query: Query) -> Callable[[], Iterator[Candidate]] | None:
    """None where the solver has nothing to go on, as in an identity that names no string and no language."""
    spaces = list(query.spaces.values())
    if all(isinstance(space, FiniteClasses) for space in spaces):
        return partial(_synthesise, evaluator, query, _POINTS)
    parts = [part for condition in query.conditions for part in subterms(condition.formula)]
    if all(isinstance(space, Languages) for space in spaces) and any(each.op in ("string", "regex") for each in parts):
        return partial(_synthesise, evaluator, query, _STATES)
    return None


def _synthesise(evaluator: ClaimEvaluator, query: Query, sizes: tuple[int, ...]) -> Iterator[Candidate]:
    translation = _Translation(evaluator)
    for size in sizes:
        unknowns: dict[Term, Any] = {
            name: UnknownAutomaton(int(min(size, space.largest)), space.alphabet)
            if isinstance(space, Languages)
            else UnknownClass(size)
            for name, space in query.spaces.items()
        }
        solver, blind = Solver(), 0
        for _ in range(_PROPOSALS):
            wanted = translation.of(query, unknowns, size)
            for unknown in unknowns.values():
                solver.add(*unknown.pending)
                unknown.pending.clear()
            model = solver.solve(wanted)
            if model is None:
                break
            values = {name: unknown.read(model) for name, unknown in unknowns.items()}
            yield tuple(values.values())
            blind += not translation.learn(values)
            if blind == _BLIND_PROPOSALS:
                break
            solver.add(encodings.differs([each for unknown in unknowns.values() for each in unknown.flags], model))


class _Translation:
    def __init__(self, evaluator: ClaimEvaluator) -> None:
        self._evaluator = evaluator
        self._pool: dict[Word, None] = dict.fromkeys(islice(all_words(evaluator.alphabet), _FIRST_STRINGS))
        self._free: dict[Term, Term] = {}
        self._relations: dict[Term, None] = {}
        self._closures: dict[Term, list[tuple[Word, ...]]] = {}  # Members of the class with all but the last hold it.
        self._unknowns: dict[Term, Any] = {}
        self._memberships: dict[tuple[Word, Term], Term] = {}
        self._size = 0

    def of(self, query: Query, unknowns: dict[Term, Any], size: int) -> Term:
        if unknowns is not self._unknowns:
            self._unknowns, self._memberships, self._size = unknowns, {}, size
        return f.all_of(f.iff(self._formula(each.formula), boolean(each.wanted)) for each in query.conditions)

    def _formula(self, term: Term) -> Term:
        check_deadline()
        if term.op in _CONNECTIVES:
            return _CONNECTIVES[term.op](*map(self._formula, term.args))
        with suppress(Unsettled):
            return self._atom(term) if term.free else boolean(self._evaluator.holds(term))
        return self._free.setdefault(term, encodings.flag())

    def _atom(self, term: Term) -> Term:
        evaluator = self._evaluator
        if term.op in ("forall", "exists") and not term.args[0].free:
            items = small_listing(evaluator, evaluator.value(term.args[0]), _MOST_EXPANDED)
            if items is not None:
                cases = [self._formula(apply(term.args[1], evaluator.term_of(each))) for each in items]
                return f.all_of(cases) if term.op == "forall" else f.any_of(cases)
        elif term.op == "in":
            element, collection = term.args
            if not element.free and collection.type.plain == LANGUAGE:
                word = evaluator.value(element)
                self._pool[word] = None
                return self._holds(word, collection)
            if not collection.free and isinstance(evaluator.value(collection), Family):
                lessons = [
                    [self._holds(word, element) for word in each] for each in self._closures.setdefault(term, [])
                ]
                obeyed = (f.implies(f.all_of(each[:-1]), each[-1]) for each in lessons)
                return f.all_of([self._free.setdefault(term, encodings.flag()), *obeyed])
        elif term.op in ("subset", "proper_subset", "==") and term.args[0].type.is_set:
            pairs = self._side_by_side(term)
            same = f.all_of(f.iff(*pair) for pair in pairs)
            inside = f.all_of(f.implies(*pair) for pair in pairs)
            return {"==": same, "subset": inside, "proper_subset": f.all_of([inside, f.not_(same)])}[term.op]
        elif term.op in _MIRRORED:
            return _COMPARISONS[_MIRRORED[term.op]](*map(self._number, term.args[::-1]))
        elif term.op in _COMPARISONS and term.args[0].type != BOOL:
            return _COMPARISONS[term.op](*map(self._number, term.args))
        raise Unsettled

    def _side_by_side(self, relation: Term) -> list[tuple[Term, Term]]:
        left, right = relation.args
        if left.type.is_class or right.type.is_class:
            return list(zip(self._class(left).values(), self._class(right).values(), strict=True))
        if LANGUAGE not in (left.type.plain, right.type.plain):
            raise Unsettled
        if relation not in self._relations:
            self._relations[relation] = None
            self._pool.update(dict.fromkeys(each.data for each in subterms(relation) if each.op == "string"))
        return [(self._holds(word, left), self._holds(word, right)) for word in list(self._pool)]

    def _holds(self, word: Word, language: Term) -> Term:
        if (word, language) not in self._memberships:
            check_deadline()
            self._memberships[word, language] = self._membership(word, language)
        return self._memberships[word, language]

    def _membership(self, word: Word, language: Term) -> Term:
        op, args = language.op, language.args
        if not language.free:
            return boolean(self._evaluator.contains(self._evaluator.value(language), word).holds)
        if op == "var":
            return self._unknowns[language].accepts(word)  # type: ignore[no-any-return]
        if op in _SET_OPERATIONS:
            return _SET_OPERATIONS[op](*(self._holds(word, each) for each in args))
        if op == "complement":
            return f.not_(self._holds(word, args[0]))
        if op == "reverse":
            return self._holds(word[::-1], args[0])
        if op == "star" and not word:
            return boolean(True)
        if op == "star" or (op == "concat" and len(args) == 2 and all(each.type.is_set for each in args)):
            rest = language if op == "star" else args[1]
            cuts = range(op == "star", len(word) + 1)
            return f.any_of(f.all_of([self._holds(word[:cut], args[0]), self._holds(word[cut:], rest)]) for cut in cuts)
        raise Unsettled

    def _class(self, term: Term) -> Membership:
        if isinstance(self._unknowns.get(term), UnknownClass):
            return self._unknowns[term].members  # type: ignore[no-any-return]
        if term.op not in _SET_OPERATIONS:
            raise Unsettled
        parts = [self._class(each) for each in term.args]
        return {member: _SET_OPERATIONS[term.op](*(part[member] for part in parts)) for member in subsets(self._size)}

    def _number(self, term: Term) -> Term:
        if term.op == "number":
            return term
        if term.op in _ARITHMETIC:
            return _ARITHMETIC[term.op](*map(self._number, term.args))
        if term.op in ("min", "max") and len(term.args) == 2:
            left, right = map(self._number, term.args)
            return f.ite(f.less(left, right), *((left, right) if term.op == "min" else (right, left)))
        if term.op in encodings.MEASURES:
            return encodings.MEASURES[term.op](self._class(term.args[0]))
        raise Unsettled

    def learn(self, values: Env) -> bool:
        """Add the strings on which a proposal breaks a relation or a class's closure. False if none is new."""
        evaluator, known, taught = self._evaluator, len(self._pool), False
        for relation in self._relations:
            with suppress(Unsettled):
                left, right = (regular(evaluator, evaluator.value(each, values)) for each in relation.args)
                if left is not None and right is not None:
                    words = left.shortest_outside(right), right.shortest_outside(left)
                    self._pool.update(dict.fromkeys(word for word in words if word is not None))
        for atom, lessons in self._closures.items():
            with suppress(Unsettled):
                language = regular(evaluator, evaluator.value(atom.args[0], values))
                lesson = language and _closure_lesson(evaluator.value(atom.args[1]), language)
                if lesson and lesson not in lessons:
                    lessons.append(lesson)
                    taught = True
        return taught or len(self._pool) > known


def _closure_lesson(family: Family, language: Any) -> tuple[Word, ...] | None:
    """Members, and then a string that every language of the class with those members holds, and this one lacks."""
    if None in family.sizes and family.name != "SP":
        return None
    found = membership.violation(family, language)
    if isinstance(found, MissingPiece):
        return found.member, found.piece
    if isinstance(found, Locality) and found.splice and family.name == "SL":
        return found.splice.sharing((family.sizes[0] or 1) - 1).strings()
    if hasattr(found, "missing") and all(each.is_plain for each in (*found.members, found.missing)):
        return tuple(each.outline for each in (*found.members, found.missing))
    return None
