"""Comparisons rewritten without the root, logarithm, exponential or fraction that stands around point and parameters.

Where one of these has no value, the class's definition guards it, so what the comparison says there does not matter.
The evaluator checks that the whole formula is equivalent.
"""

from collections.abc import Callable
from fractions import Fraction

from lfl.kernel.typed.terms import TRUE, Term, make, subterms
from lfl.kernel.typed.types import REAL
from lfl.logic import formulas as f
from lfl.properties.dimension.evaluation.conditions import COMPARISONS, atoms, replaced
from lfl.properties.dimension.evaluation.definition import Definition
from lfl.properties.dimension.evaluation.polynomials import as_term, expand

Compare = Callable[[Term, Term], Term]

_RISING = ("sqrt", "exp", "ln")
_WRAPPERS = (*_RISING, "div")


def isolated(definition: Definition, formula: Term) -> Term:
    """An equivalent formula, for points of the universe and valid parameters."""
    return replaced(formula, {atom: _unwrapped(definition, atom) for atom in atoms(formula)})


def _is_wrapper(definition: Definition, term: Term) -> bool:
    return term.op in _WRAPPERS and definition.mixed(term.args[-1])


def _unwrapped(definition: Definition, atom: Term) -> Term:
    if atom.op not in COMPARISONS or not any(_is_wrapper(definition, each) for each in subterms(atom)):
        return atom
    if atom.args[0].op == atom.args[1].op and atom.args[0].op in _RISING:
        return isolated(definition, f.rebuild(atom, [each.args[0] for each in atom.args]))
    polynomial = expand(f.sub(*atom.args), lambda _: False, opaque=lambda term: _is_wrapper(definition, term))
    holding = [monomial for monomial in polynomial if any(_is_wrapper(definition, each) for each in monomial)]
    if len(holding) != 1 or len(holding[0]) != 1:
        return atom
    (wrapper,), slope = holding[0], polynomial.pop(holding[0])
    other = as_term({monomial: -Fraction(value) / slope for monomial, value in polynomial.items()})
    below, at_most = (_compared(definition, wrapper, other, compare) for compare in (f.less, f.at_most))
    if below is None or at_most is None:
        return atom
    if atom.op == "==":
        result = _compared(definition, wrapper, other, f.equal)
    elif slope > 0:
        result = below if atom.op == "<" else at_most
    else:
        result = f.not_(at_most if atom.op == "<" else below)
    return atom if result is None else isolated(definition, result)


def _compared(definition: Definition, wrapper: Term, other: Term, compare: Compare) -> Term | None:
    """`compare(wrapper, other)`, which is `<`, `<=` or `==`, with the wrapper taken off."""
    inner = wrapper.args[0]
    if wrapper.op == "sqrt":
        return f.all_of([_unless_known(definition, f.at_most(f.ZERO, other)), compare(inner, f.mul(other, other))])
    if wrapper.op == "div":
        divisor = wrapper.args[1]
        if definition.impossible(definition.universe, definition.valid, f.at_most(divisor, f.ZERO)):
            return compare(inner, f.mul(other, divisor))
        return None
    if definition.mixed(other):
        return None
    if wrapper.op == "ln":
        return compare(inner, f.ONE if other is f.ZERO else make("exp", other, type=REAL))
    logarithm = f.ZERO if other is f.ONE else make("ln", other, type=REAL)
    return f.all_of([_unless_known(definition, f.less(f.ZERO, other)), compare(inner, logarithm)])


def _unless_known(definition: Definition, condition: Term) -> Term:
    return TRUE if definition.impossible(definition.universe, definition.valid, f.not_(condition)) else condition
