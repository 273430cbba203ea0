"""Which pictures go with a result or a value. A note's kind and values choose them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import islice
from typing import Any

from lfl.claims.explaining import describe_value
from lfl.claims.program import Claim
from lfl.claims.scope import Scope
from lfl.kernel.checker import Kernel
from lfl.kernel.findings import Note
from lfl.kernel.flat import sets
from lfl.kernel.flat.classes import FlatClass, Part, flat_class
from lfl.kernel.flat.flattener import Flattener
from lfl.kernel.regular import regular
from lfl.kernel.values import Function, literal
from lfl.languages.automaton import Automaton
from lfl.languages.contextfree.derivation import Derivation
from lfl.languages.lattices import Lattice
from lfl.languages.regular import RegularLanguage
from lfl.languages.structure import canonical
from lfl.languages.words import Word
from lfl.learners.substitution import SubstitutionGraph
from lfl.logic.limits import Unsettled, time_limit
from lfl.logic.solver import SolverNeeded, solver_withheld
from lfl.logic.terms import TRUE, Term, make, number
from lfl.logic.types import LANGUAGE, set_of
from lfl.reports.pictures import graphs
from lfl.reports.pictures.picture import Cell, Drawing, Picture, Table, Undrawable, shortened
from lfl.reports.pictures.points import MOST_PANELS, Panel, shattering_drawing
from lfl.runner.alarm import Overdue, alarm
from lfl.runner.results import Result

_SECONDS_EACH = 2
_MOST_AUTOMATA = 3
_MOST_ROWS = 64
_MOST_LABELLINGS = 16
_WIDEST_HEADER = 80  # characters
_ELASTIC_STEPS = 6
_SMALL_GUESS = 12  # states
# What a note may call the string that shows the point, most telling first.
_STRING_KEYS = ("missing", "spliced", "piece", "element", "string", "word")


class Illustrator:
    """Computes what its pictures need again, within a time limit and with no solver. What fails is left out."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._kernel = Kernel()
        self._kernel.reset(scope.alphabet or ())
        self.omitted: list[str] = []  # why

    def _attempt(self, compute: Callable[[], Any]) -> Any:
        try:
            with alarm(2 * _SECONDS_EACH), time_limit(_SECONDS_EACH), solver_withheld():
                return compute()
        except Undrawable as refusal:
            self.omitted.append(str(refusal))
        except (Unsettled, SolverNeeded, Overdue, OverflowError):
            pass
        return None

    def _text(self, value: Any, width: int = 80) -> str:
        return shortened(" ".join(describe_value(value, self._scope).split()), width)

    def of_value(self, value: Any, name: str | None = None, words: Sequence[Word] = ()) -> Drawing | None:
        """`value` may be a closed term. `words` have their paths marked in an automaton."""
        drawing: Drawing | None = self._attempt(partial(self._value, value, name, words))
        return drawing

    def _value(self, value: Any, name: str | None, words: Sequence[Word]) -> Drawing | None:
        alphabet = self._scope.alphabet or ()
        if isinstance(value, Derivation):
            word = tuple(value.leaves())
            return graphs.derivation_drawing(value, f"A derivation of {self._text(word)}" if word else "The derivation")
        if isinstance(value, SubstitutionGraph):
            return graphs.substitution_drawing(value, "Substrings that share a context, where □ is the gap", alphabet)
        if isinstance(value, Lattice):
            return graphs.lattice_drawing(
                value, "The concepts, each with its strings above its contexts, where □ is the gap", alphabet
            )
        written = value
        if isinstance(value, Term):
            if value.type.plain != LANGUAGE:
                return None
            value = self._kernel.value(value)
        if isinstance(value, Automaton):
            return graphs.automaton_drawing(value, name or self._text(written, 60), words)
        if written is not value and getattr(value, "weighted", False):  # its minimal automaton would drop the weights
            return None
        language = regular(self._kernel, self._kernel.as_set(value))
        if language is None:
            return None
        caption = f"The minimal automaton of {name or self._text(written, 60)}"
        return graphs.automaton_drawing(canonical(language), caption, words)

    def of_notes(self, notes: Sequence[Note], formula: Term | None = None) -> list[Picture]:
        """If the notes have no picture of their own, the languages of `formula` are drawn, with the notes' strings."""
        pictures: list[Picture | None] = []
        for each in _nested(notes):
            if each.kind in _BY_KIND:
                pictures.append(self._attempt(partial(_BY_KIND[each.kind], self, each)))
            pictures += [self.of_value(v) for v in each.values.values() if isinstance(v, SELF_DRAWING)]
        if steps := steps_of_trace(notes):
            pictures.append(self._guesses(steps))
        if not any(pictures) and formula is not None:
            pictures += self._languages(notes, formula)
        return [each for each in pictures if each is not None]

    def _languages(self, notes: Sequence[Note], formula: Term) -> list[Picture | None]:
        words = list(dict.fromkeys(_strings(notes)))
        found = [(each.values["value"], each.values["name"]) for each in _nested(notes) if each.kind == "binding"]
        bound: list[tuple[Any, str | None]]
        bound = [(v, f"{name} = {self._text(v, 60)}") for v, name in found if isinstance(v, _LANGUAGES)]
        guesses = [(each.values["guess"], "the guess") for each in notes if "guess" in each.values]
        subjects = bound or [*guesses, *((each, None) for each in dict.fromkeys(_languages_in(formula)))]
        return [self.of_value(value, name, [] if bound else words) for value, name in subjects[:_MOST_AUTOMATA]]

    def _member_formula(self, member: Any) -> FlatClass:
        term = literal(member)
        return flat_class(self._kernel, self._kernel.value(make("set", term, type=set_of(term.type))))

    def _shattering(self, note: Note) -> Picture | None:
        points, members = note.values["points"], note.values.get("members")
        if not points or not members:
            return None
        names = [self._text(each, 30) for each in points]
        placed = [each if type(each) is tuple else (each,) for each in points]
        numeric = all(type(each) in (int, Fraction) for point in placed for each in point)
        if numeric and {len(each) for each in placed} in ({1}, {2}) and len(members) <= MOST_PANELS:
            floats = [[float(each) for each in point] for point in placed]
            if len(set(map(tuple, floats))) == len(floats):
                panels = [Panel(labels, self._text(member), self._shape(member)) for labels, member in members]
                return shattering_drawing(floats, names, panels)
        rows = [
            [Cell(self._text(member)), *(_mark(inside, inside) for inside in labelling)]
            for labelling, member in members[:_MOST_LABELLINGS]
        ]
        if sum(map(len, names)) > _WIDEST_HEADER:  # the explanation lists the points, in this order
            names = [f"point {place}" for place in range(1, len(names) + 1)]
        some = "each" if len(rows) == len(members) else f"the first {len(rows)}"
        return Table(f"A member for {some} of the {len(members)} labellings", ["member", *names], rows)

    def _shape(self, member: Any) -> FlatClass | None:
        with suppress(Unsettled, SolverNeeded):
            return self._member_formula(member)
        with suppress(Unsettled, SolverNeeded):  # without asking whether it has a value everywhere, as sqrt(x) may not
            flattener, term = Flattener(self._kernel), literal(member)
            ranges = flattener.guarded(partial(sets.alternatives, flattener, term))[0]
            point = sets.point_for(flattener, ranges or (), term.type.element)
            formula = flattener.formula(partial(sets.member, flattener, point, term))[0]
            return FlatClass(point, TRUE, (Part((), TRUE, formula, term),))
        return None

    def _elasticity(self, note: Note) -> Table:
        kernel, steps = self._kernel, range(_ELASTIC_STEPS)
        element, member = Function(note.values["element"]), Function(note.values["member"])
        elements = [kernel.call(element, n) for n in steps]
        rows = []
        for n in steps:
            written = member.at(number(n))
            if written.op == "member":
                parameters = [literal(kernel.value(each), each.type) for each in written.args[1:]]
                written = make("member", written.args[0], *parameters, type=written.type)
            cells = [_mark(kernel.contains(kernel.value(written), elements[i]).holds, i == n) for i in steps]
            rows.append([Cell(f"L({n}) = {self._text(written, 50)}"), *cells])
        header = ["", *(f"s({n}) = {self._text(elements[n], 20)}" for n in steps)]
        return Table("Each L(n) holds the earlier elements and lacks s(n), and so on for all n", header, rows)

    def _guesses(self, notes: Sequence[Note]) -> Table:
        rows = []
        for each in islice(notes, _MOST_ROWS):
            guess, changed = each.values["guess"], each.values.get("changed", True)
            small = isinstance(guess, RegularLanguage | Automaton) and self._attempt(partial(_states, guess))
            drawing = self.of_value(guess) if changed and small and small <= _SMALL_GUESS else None
            item = self._text(each.values["item"], 40) if "item" in each.values else ""
            shown = Cell(self._text(guess, 120), True, drawing) if changed else Cell("no change")
            rows.append([Cell(str(each.values.get("place", "start"))), Cell(item), shown])
        some = "" if len(rows) == len(notes) else f": the first {len(rows)} of {len(notes)}"
        return Table(f"The learner's guesses{some}", ["", "item", "guess"], rows)

    def _curve(self, note: Note) -> Drawing:
        from lfl.reports.pictures.curves import curve

        return curve(note.values["points"])


_BY_KIND: dict[str, Callable[[Illustrator, Note], Picture | None]] = {
    "shattered": Illustrator._shattering,
    "elasticity": Illustrator._elasticity,
    "curve": Illustrator._curve,
}
SELF_DRAWING = (Derivation, SubstitutionGraph, Lattice)
_LANGUAGES = (RegularLanguage, Automaton)


def steps_of_trace(notes: Sequence[Note]) -> list[Note]:
    """The notes that a table of guesses stands for."""
    guesses = [each for each in notes if each.kind == "guess"]
    return guesses if any("place" in each.values for each in guesses) else []


def _states(guess: RegularLanguage | Automaton) -> int:
    return (guess if isinstance(guess, Automaton) else canonical(guess)).size


def _mark(inside: bool, marked: bool) -> Cell:
    return Cell("∈" if inside else "∉", marked)


def _nested(values: Iterable[Any]) -> Iterator[Note]:
    for each in values:
        if isinstance(each, Note):
            yield each
            yield from _nested(each.values.values())
        elif isinstance(each, list):
            yield from _nested(each)


def _strings(notes: Sequence[Note]) -> Iterator[Word]:
    """The strings of the first note that has any."""
    for each in _nested(notes):
        given = [each.values[key] for key in _STRING_KEYS if key in each.values]
        listed = [item for value in given for item in (value if isinstance(value, list) else [value])]
        if words := [w for w in listed if type(w) is tuple and all(isinstance(symbol, str) for symbol in w)]:
            yield from words
            return


def _languages_in(formula: Term) -> Iterator[Term]:
    """The largest closed parts that are languages, other than `String`."""
    seen, pending = set(), [formula]
    while pending:
        term = pending.pop()
        if term not in seen and not term.type.is_class:
            seen.add(term)
            if term.free or term.type.plain != LANGUAGE:
                pending += reversed(term.args)
            elif term.op != "String":
                yield term


def pictures_of(result: Result, words: Sequence[Word] = ()) -> tuple[list[Picture], list[str]]:
    """The pictures for a result, and the reasons for any that were left out. `words` are marked in a `show`."""
    statement, illustrator = result.statement, Illustrator(result.statement.scope)
    if isinstance(statement, Claim):
        pictures = illustrator.of_notes(result.outcome.notes, statement.formula)
    else:
        pictures = illustrator.of_notes(result.outcome.notes)
        if not pictures and result.outcome.value and statement.term.type.plain == LANGUAGE:
            drawing = illustrator.of_value(result.outcome.value.values["value"], shortened(result.text, 60), words)
            pictures = [drawing] if drawing else []
    return pictures, illustrator.omitted
