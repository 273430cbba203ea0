"""An interpreter of the logic that shares no code with the kernel, and random terms for it.

A model has two or three points for each type variable, and draws the value of a symbol when it is first asked for.
What would need all the real numbers, or an irrational one, raises `Undecided`.
"""

import math
import random
from fractions import Fraction
from itertools import product

from lfl.kernel.hol.terms import Term, function, number, variable
from lfl.kernel.hol.types import BOOL, REAL, Type, function_type, set_type

POINT, STRING = Type("?X"), Type("string")
POINTS, PAIR = set_type(POINT), Type("tuple", (REAL, POINT))
NUMBERS = [Fraction(each) for each in ("0", "1", "2", "3", "-1", "1/2", "-3/2")]


class Undecided(Exception):
    pass


class Table(dict):
    """A function on a finite type, which can be compared and be an argument."""

    def __call__(self, *arguments):
        return self[arguments]

    def __hash__(self):
        return hash(tuple(self.values()))


def _is_finite(kind):
    return kind not in (REAL, STRING) and all(map(_is_finite, kind.args))


def _compared(value):
    if callable(value) and not isinstance(value, Table):
        raise Undecided
    if isinstance(value, Table):
        return tuple(map(_compared, value.values()))
    return tuple(map(_compared, value)) if isinstance(value, tuple) else value


class Model:
    def __init__(self, seed, given=(), points=None):
        self.seed, self.given = seed, dict(given)
        self.points = points or range(2 + seed % 2)

    def all_of(self, kind):
        if not _is_finite(kind):
            raise Undecided
        if kind.name == "tuple":
            return list(product(*map(self.all_of, kind.args)))
        if kind.name != "function":
            return [False, True] if kind == BOOL else list(self.points)
        rows, results = list(product(*map(self.all_of, kind.args[:-1]))), self.all_of(kind.args[-1])
        if len(results) ** len(rows) > 300:
            raise Undecided
        return [Table(zip(rows, column, strict=True)) for column in product(results, repeat=len(rows))]

    def _function(self, kind, compute):
        if not all(map(_is_finite, kind.args[:-1])):
            return compute
        return Table({row: compute(*row) for row in product(*map(self.all_of, kind.args[:-1]))})

    def _drawn(self, kind, key):
        if kind.name == "function":
            return self._function(kind, lambda *row: self._drawn(kind.args[-1], (key, _compared(row))))
        if kind.name == "tuple":
            return tuple(self._drawn(each, (key, place)) for place, each in enumerate(kind.args))
        options = NUMBERS if kind == REAL else "abc" if kind == STRING else self.all_of(kind)
        return random.Random(repr((self.seed, key))).choice(options)

    def _any(self, kind):
        """What is chosen from the empty set."""
        return self._drawn(kind, "any")

    def _definition(self, term):
        body, falling = self.value(term.args[0]), term.data[1]
        if falling is None:
            return body

        def defined(*outer):
            def itself(*inner):
                falls = inner[falling].denominator == 1 and 0 <= inner[falling] < outer[falling]
                if falls and inner[falling] > 12:
                    raise Undecided
                return defined(*inner) if falls else self._any(term.type.args[-1])

            return body(itself, *outer)

        return defined

    def _choice(self, predicate, holds):
        kind = predicate.type.args[0]
        if predicate.op == "lambda" and predicate.args[0] is Term("or"):
            return self._any(kind)
        return next((each for each in self.all_of(kind) if holds(each)), self._any(kind))

    def value(self, term, stack=()):
        """`stack` has the values of the bound variables, the innermost last."""
        op, data = term.op, term.data
        if op in ("variable", "constant"):
            return self.given[term] if term in self.given else self._drawn(term.type, (op, data[0]))
        if op == "lambda":
            return self._function(term.type, lambda *row: self.value(term.args[0], (*stack, *row)))
        if op == "defined":
            return self._definition(term)
        if op == "if":
            return self.value(term.args[1] if self.value(term.args[0], stack) else term.args[2], stack)
        xs = [self.value(each, stack) for each in term.args]
        meanings = {
            "number": lambda: data,
            "literal": lambda: data[0],
            "bound": lambda: stack[-1 - data[0]],
            "apply": lambda: xs[0](*xs[1:]),
            "forall": lambda: all(map(xs[0], self.all_of(term.args[0].type.args[0]))),
            "choice": lambda: self._choice(term.args[0], xs[0]),
            "tuple": lambda: tuple(xs),
            "project": lambda: xs[0][data],
            "not": lambda: not xs[0],
            "and": lambda: all(xs),
            "or": lambda: any(xs),
            "implies": lambda: xs[1] or not xs[0],
            "==": lambda: _compared(xs[0]) == _compared(xs[1]),
            "<": lambda: xs[0] < xs[1],
            "<=": lambda: xs[0] <= xs[1],
            "add": lambda: sum(xs, Fraction(0)),
            "mul": lambda: math.prod(xs, start=Fraction(1)),
            "div": lambda: xs[0] / xs[1] if xs[1] else self._drawn(REAL, ("div", xs[0])),
            "floor": lambda: Fraction(math.floor(xs[0])),
        }
        if op not in meanings:
            raise Undecided
        return meanings[op]()


def same(one, other):
    return _compared(one) == _compared(other)


def falsified(hypotheses, formula, models=10):
    """Whether one of the models makes the hypotheses true and the formula false."""
    for model in map(Model, range(models)):
        try:
            if not model.value(formula) and all(map(model.value, hypotheses)):
                return True
        except Undecided:
            pass
    return False


class Terms:
    """Random terms. They have so few names that binders often shadow or capture, and no redex is reduced for them."""

    KINDS = (BOOL, REAL, REAL, POINT, POINTS, PAIR, STRING)

    def __init__(self, seed, computable=False):
        self.chance, self._computable = random.Random(seed), computable
        self.kinds = (BOOL, REAL, REAL, Type("tuple", (REAL, BOOL))) if computable else self.KINDS

    def variable(self, kind):
        return variable(self.chance.choice([0, 1]), kind)  # the kernel's own new variables have such names

    def of(self, kind, depth=3, scope=()):
        """A `computable` term has no free variables but those of the scope."""
        pick = self.chance.choice

        def part(wanted, *bound):
            return self.of(wanted, depth - 1, (*scope, *bound))

        def binder(parameters, result):
            variables = list(dict.fromkeys(map(self.variable, parameters)))
            return function(variables, part(result, *variables))

        def applied(head):
            return Term("apply", (head, *map(part, head.type.args[:-1])))

        def several(op, wanted, counts):
            return Term(op, tuple(part(wanted) for _ in range(pick(counts))))

        if depth <= 0 or self.chance.random() < 0.15:
            return self._leaf(kind, scope)
        other, finite = pick(self.kinds), pick([POINT, POINT, BOOL, POINTS])
        forms = [
            lambda: Term("if", (part(BOOL), part(kind), part(kind))),
            lambda: applied(binder([other, pick(self.kinds)], kind)),
            lambda: Term("project", (Term("tuple", (part(other), part(kind))),), 1),
        ]
        if not self._computable:
            forms += [lambda: applied(Term("constant", (), (("f", None), function_type([other], kind))))]
            forms += [lambda: Term("choice", (binder([kind], BOOL),))] * _is_finite(kind)
            forms += [lambda: Term("project", (part(PAIR),), PAIR.args.index(kind))] * (kind in PAIR.args)
        if kind == BOOL:
            forms += [
                lambda: several("not", BOOL, [1]),
                lambda: several(pick(["and", "or"]), BOOL, [0, 1, 2, 2, 3]),
                lambda: several("implies", BOOL, [2]),
                *[lambda: several("==", other, [2]), lambda: several(pick(["<", "<="]), REAL, [2])] * 2,
            ]
            if not self._computable:
                forms += [lambda: Term("forall", (binder([finite], BOOL),)), lambda: applied(part(POINTS))] * 2
        elif kind == REAL:
            forms += [lambda: several(pick(["add", "mul"]), REAL, [0, 1, 2, 2, 2, 3])] * 3
            forms += [lambda: several("div", REAL, [2]), lambda: several("floor", REAL, [1])]
            forms += [lambda: applied(self.definition())]
        elif kind.name == "tuple":
            forms += [lambda: Term("tuple", tuple(map(part, kind.args)))] * 3
        elif kind.name == "function":
            forms += [lambda: binder(kind.args[:-1], kind.args[-1])] * 3
        return pick(forms)()

    def _leaf(self, kind, scope):
        pick = self.chance.choice
        if (bound := [each for each in scope if each.type == kind]) and self.chance.random() < 0.7:
            return pick(bound)
        if not self._computable and (kind not in (REAL, STRING) or self.chance.random() < 0.6):
            return self.variable(kind)
        if kind.name == "tuple":
            return Term("tuple", tuple(self._leaf(each, scope) for each in kind.args))
        if kind == STRING:
            return Term("literal", (), ((pick("ab"),), STRING))
        return number(pick(NUMBERS)) if kind == REAL else Term(pick(["and", "or"]))

    def definition(self):
        """A function of two numbers. If it is recursive, its calls may or may not fall."""
        pick, closed = self.chance.choice, Terms(self.chance.random(), computable=True)
        itself, m, n = (
            variable("f", function_type([REAL, REAL], REAL)),
            variable("m", REAL),
            variable("n", REAL),
        )
        falling, base = pick([None, 0, 1]), closed.of(REAL, 1, (m, n))
        if falling is None:
            return Term("defined", (function([m, n], base),), ("", None))
        steps = [Term("add", (each, number(pick([-1, -1, -1, -2, 0, Fraction(-1, 2)])))) for each in (m, n)]
        call = Term("add", (Term("apply", (itself, *steps)), closed.of(REAL, 1, (m, n))))
        body = Term("if", (Term("<=", ((m, n)[falling], number(pick([0, 0, -1])))), base, call))
        return Term("defined", (function([itself, m, n], body),), ("", falling))
