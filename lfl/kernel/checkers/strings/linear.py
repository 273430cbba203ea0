"""Numbers as sums of multiples of terms."""

from fractions import Fraction

from lfl.kernel.hol.terms import Term, make, number

ZERO, ONE = number(0), number(1)

Form = dict[Term, Fraction]  # the sum of these multiples of terms. The constant is a multiple of ONE


def combined(*multiples: tuple[Fraction | int, Form]) -> Form:
    total: Form = {}
    for factor, form in multiples:
        for term, weight in form.items():
            total[term] = total.get(term, 0) + factor * weight
    return {term: weight for term, weight in total.items() if weight}


def linear(term: Term) -> Form:
    """What is not a sum or a constant multiple stays as it is."""
    if term.op == "number":
        return {ONE: term.data} if term.data else {}
    if term.op == "add":
        return combined(*((1, linear(each)) for each in term.args))
    if term.op != "mul":
        return {term: Fraction(1)}
    form = {ONE: Fraction(1)}
    for factor in map(linear, term.args):
        constant, form = (factor, form) if factor.keys() <= {ONE} else (form, factor)
        if not constant.keys() <= {ONE}:
            return {term: Fraction(1)}
        form = combined((constant.get(ONE, 0), form))
    return form


def written(form: Form) -> Term:
    return make("add", *(term if weight == 1 else make("mul", number(weight), term) for term, weight in form.items()))
