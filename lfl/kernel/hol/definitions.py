"""What a use of a definition stands for."""

from lfl.kernel.hol.terms import FALSE, Term, apply, function, is_whole, make, number, variable


def is_use(term: Term) -> bool:
    """Whether the term is f(a) or f(a)(x), for a defined f."""
    return term.op == "apply" and (term.args[0].op == "defined" or is_use(term.args[0]))


def unfolded(use: Term) -> Term:
    """A recursive call counts only if its falling argument is a natural number below the present one.

    Any other call gives a value that does not depend on the function. So each definition has exactly one solution, by
    well-founded recursion, and none needs a proof that it terminates.
    """
    head, *arguments = use.args
    if head.op == "apply":
        return apply(unfolded(head), *arguments)
    body, falling = head.args[0], head.data[1]
    if falling is None:
        return apply(body, *arguments)
    inner = new_arguments(head, use)
    smaller = inner[falling]
    falls = make("and", is_whole(smaller), make("<=", number(0), smaller), make("<", smaller, arguments[falling]))
    anything = make("choice", function([variable(0, use.type)], FALSE))
    return apply(body, function(inner, make("if", falls, apply(head, *inner), anything)), *arguments)


def new_arguments(*functions: Term) -> list[Term]:
    """A variable for each parameter of the functions, which is free in none of them."""
    taken = {each.data[0] for term in functions for each in term.free}
    parameters = functions[0].type.args[:-1]
    names = [name for name in range(len(taken) + len(parameters)) if name not in taken]
    return list(map(variable, names, parameters))
