"""The one translation of the logic to SMT-LIB, and the call of the solver.

The solver sees connectives, equality, tuples and real arithmetic. Everything else is an uninterpreted symbol: a
quantifier, a definition, `exp`, and each function as a value. So its answer does not depend on its heuristics for
quantifiers. Any model of the terms gives a model of the SMT-LIB script, so if the script has none, the terms have none.
"""

from collections.abc import Hashable, Iterator, Sequence

from lfl.kernel.hol.terms import BOOL, REAL, Term, Type
from lfl.logic import second_solver
from lfl.logic.limits import OutOfTime, Unsettled, check_deadline, seconds_left
from lfl.logic.solver import backend
from lfl.logic.terms import digits

# The solver's name for each op, with the neutral arguments that let it take any number of others.
_INTERPRETED = {
    **{"not": "not", "and": "and true true", "or": "or false false", "implies": "=>", "==": "=", "if": "ite"},
    **{"add": "+ 0.0 0.0", "mul": "* 1.0 1.0", "div": "/", "<": "<", "<=": "<="},
}


def is_linear(term: Term) -> bool:
    """Whether a product or a quotient is a constant multiple of one term."""
    return _is_constant(term.args[1]) if term.op == "div" else sum(not _is_constant(each) for each in term.args) <= 1


def _is_constant(term: Term) -> bool:
    return term.op in ("number", "add", "mul", "div") and all(map(_is_constant, term.args))


class Translation:
    """Each sort, symbol and term gets a name of the translation's own, so no text of a user reaches the solver.

    If it is `linearised`, `mul` and `div` too are uninterpreted, except where they are linear.
    """

    def __init__(self, linearised: bool) -> None:
        self._linearised = linearised
        self.commands = ["(declare-fun whole (Real) Bool)"]
        self._sorts: dict[Type, str] = {BOOL: "Bool", REAL: "Real"}
        self._symbols: dict[Hashable, str] = {}
        self._names: dict[Term, str] = {}

    def name(self, term: Term) -> str:
        """The name of a term with no loose variables, after the commands that define it."""
        if term not in self._names:
            check_deadline()
            text, sort = self._text(term), self._sort(term.type)
            self._names[term] = name = f"t{len(self._names)}"
            self.commands.append(f"(define-fun {name} () {sort} {text})")
            self.commands += [f"(assert {each})" for each in self._on_whole_numbers(term, name)]
        return self._names[term]

    def _sort(self, kind: Type) -> str:
        if kind not in self._sorts:
            components = [self._sort(each) for each in kind.args] if kind.name == "tuple" else []
            self._sorts[kind] = name = f"S{len(self._sorts)}"
            fields = "".join(f"({name}_{place} {each})" for place, each in enumerate(components))
            datatype = f"(declare-datatypes (({name} 0)) ((({name}_of {fields}))))"
            self.commands.append(datatype if components else f"(declare-sort {name} 0)")
        return self._sorts[kind]

    def _text(self, term: Term) -> str:
        op = term.op
        if op == "number":
            quotient = f"(/ {digits(abs(term.data.numerator))}.0 {digits(term.data.denominator)}.0)"
            return f"(- {quotient})" if term.data < 0 else quotient
        if op == "defined":
            return self._uninterpreted(term, (), term.type)
        if op == "lambda":
            parts: list[Term] = []
            return self._uninterpreted((op, term.data, _shape(term.args[0], parts)), parts, term.type)
        names = " ".join(map(self.name, term.args))
        if op in ("mul", "div") and self._linearised:
            unknown = self._uninterpreted(op, term.args, REAL)
            if is_linear(term):
                self.commands.append(f"(assert (= {unknown} ({_INTERPRETED[op]} {names})))")
            return unknown
        if op in _INTERPRETED:
            return f"({_INTERPRETED[op]} {names})"
        if op == "tuple":
            return f"({self._sort(term.type)}_of {names})"
        if op == "project":
            return f"({self._sort(term.args[0].type)}_{int(term.data)} {names})"
        symbol = self._uninterpreted((op, term.data), term.args, term.type)
        if op == "literal":  # literals differ, as one function gives each a number of its own
            numbering = self._symbol("numbering", [term.type], REAL)
            self.commands.append(f"(assert (= ({numbering} {symbol}) {len(self.commands)}.0))")
        return symbol

    def _on_whole_numbers(self, term: Term, name: str) -> Iterator[str]:
        """True facts about which terms are whole numbers, and that two different ones are at least 1 apart.

        The solver's own whole numbers are not used: among unbounded reals, its search for them seldom ends.
        """
        op, names = term.op, [self._names[each] for each in term.args] if term.op not in ("defined", "lambda") else []
        if op == "number":
            yield f"(whole {name})" if term.data.denominator == 1 else f"(not (whole {name}))"
        elif op == "floor":
            yield f"(and (whole {name}) (<= {name} {names[0]}) (< {names[0]} (+ {name} 1.0)))"
            yield f"(= (whole {names[0]}) (= {name} {names[0]}))"
        elif op in ("add", "mul"):
            wholes = [f"(whole {each})" for each in names]
            yield f"(=> (and true true {' '.join(wholes)}) (whole {name}))"
            if op == "add" and len(names) == 2:
                yield f"(=> (whole {name}) (= {wholes[0]} {wholes[1]}))"
        elif op in ("<", "<=", "==") and term.args[0].type == REAL:
            x, y = names
            yield f"(=> (and (whole {x}) (whole {y})) (or (= {x} {y}) (<= (+ {x} 1.0) {y}) (<= (+ {y} 1.0) {x})))"

    def _uninterpreted(self, key: Hashable, args: Sequence[Term], result: Type) -> str:
        symbol = self._symbol(key, [each.type for each in args], result)
        return f"({symbol} {' '.join(map(self.name, args))})" if args else symbol

    def _symbol(self, key: Hashable, parameters: Sequence[Type], result: Type) -> str:
        signature = f"({' '.join(map(self._sort, parameters))}) {self._sort(result)}"
        if (key, signature) not in self._symbols:
            self._symbols[key, signature] = name = f"f{len(self._symbols)}"
            self.commands.append(f"(declare-fun {name} {signature})")
        return self._symbols[key, signature]


def _shape(body: Term, parts: list[Term]) -> Hashable:
    """The body of a lambda, with a gap for each largest part that has no loose variable. Those go into `parts`.

    Lambdas of one shape are one function of their parts, so the solver sees that equal parts give equal lambdas.
    """
    if not body.loose:
        parts.append(body)
        return None
    check_deadline()
    return body.op, body.data, tuple([_shape(each, parts) for each in body.args])


def is_contradictory(formulas: Sequence[Term]) -> bool:
    """True only if no values make all the formulas true. Raises `Unsettled` if the solver gives no answer."""
    z3 = backend()
    for linearised in (True, False):  # the first is quick, and mostly enough
        translation = Translation(linearised)
        assertions = [f"(assert {translation.name(each)})" for each in formulas]
        script = "".join([*translation.commands, *assertions])
        solver = z3.SimpleSolver(z3.Context())
        solver.set("timeout", max(1, int(min(seconds_left(), 4e6) * 1000)))
        solver.from_string(script)
        if (answer := solver.check()) == z3.unknown:
            raise OutOfTime() if seconds_left() < 0.01 else Unsettled("the solver gave no answer")
        if answer == z3.unsat:
            if second_solver.is_wanted():
                second_solver.confirm(script, "QF_UFDTNRA")
            return True
    return False
