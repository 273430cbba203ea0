"""Numbers, strings, sets and quantifiers."""

from lfl.logic.signatures import constant, function, measure, rule
from lfl.logic.terms import Term, quantified
from lfl.logic.types import ANY, BOOL, LANGUAGE, NAT_SET, NUMBER, STRING, T, Type, class_of, list_of, set_of, vector_of

_NUMBERS = set_of(NUMBER)
_VECTOR = vector_of(NUMBER)
_QUANTIFIED = ["forall", "exists", "in", "subset", "=="]


def _witness_types(subject: Term) -> list[Type]:
    if subject.op in ("forall", "exists"):
        return [bound.type for bound, _ in quantified(subject)[0]]
    return [subject.args[0].type if subject.op == "in" else subject.args[0].type.element]


DECLARATIONS = [
    constant("true", BOOL, "The formula that holds."),
    constant("false", BOOL, "The formula that fails."),
    constant("inf", NUMBER, "Infinity, which is above every number and in no domain."),
    constant("eps", STRING, "The empty string."),
    constant("pause", ANY, "A place in a text where no data arrives."),
    constant("Bool", set_of(BOOL), "The two truth values."),
    constant("Nat", _NUMBERS, "The natural numbers, from 0."),
    constant("Int", _NUMBERS, "The whole numbers."),
    constant("Real", _NUMBERS, "The real numbers."),
    constant("NatSet", set_of(NAT_SET), "The finite sets of natural numbers."),
    function("abs(x)", [NUMBER], NUMBER, "The absolute value of x."),
    function("min(x, y, ...)", [NUMBER, NUMBER], NUMBER, "The least of the numbers.", repeats=True),
    function("min(S)", [_NUMBERS], NUMBER, "The least number of a finite set, or of `x for ...`."),
    function("min(v)", [_VECTOR], NUMBER, "The least component of a tuple."),
    function("max(x, y, ...)", [NUMBER, NUMBER], NUMBER, "The greatest of the numbers.", repeats=True),
    function("max(S)", [_NUMBERS], NUMBER, "The greatest number of a finite set, or of `x for ...`."),
    function("max(v)", [_VECTOR], NUMBER, "The greatest component of a tuple."),
    function("sum(x for i in D)", [_NUMBERS], NUMBER, "The sum over a finite domain, or of a finite set."),
    function("sum(v)", [_VECTOR], NUMBER, "The sum of a tuple's components."),
    function("product(x for i in D)", [_NUMBERS], NUMBER, "The product over a finite domain, or of a finite set."),
    function("product(v)", [_VECTOR], NUMBER, "The product of a tuple's components."),
    function("floor(x)", [NUMBER], NUMBER, "The greatest whole number that is at most x."),
    function("ceil(x)", [NUMBER], NUMBER, "The least whole number that is at least x."),
    function("sqrt(x)", [NUMBER], NUMBER, "The square root of x, for x >= 0."),
    function("exp(x)", [NUMBER], NUMBER, "e to the power x."),
    function("ln(x)", [NUMBER], NUMBER, "The natural logarithm of x, for x > 0."),
    function("log2(x)", [NUMBER], NUMBER, "The logarithm of x to base 2, for x > 0."),
    function(
        "root([c0, c1, ...], low, high)",
        [list_of(NUMBER), NUMBER, NUMBER],
        NUMBER,
        "The number between low and high at which c0 + c1*x + ... changes sign, if the polynomial has no other root "
        "there.",
    ),
    function(
        "binom(n, k)", [NUMBER, NUMBER], NUMBER, "The number of ways to choose k of n things; 0 if k is not 0..n."
    ),
    function("factorial(n)", [NUMBER], NUMBER, "The product of 1..n."),
    function("dot(v, w)", [_VECTOR, _VECTOR], NUMBER, "The inner product of two tuples of one length."),
    function("len(w)", [STRING], NUMBER, "The number of symbols in a string."),
    function("len(v)", [vector_of(ANY)], NUMBER, "The number of components of a tuple."),
    function("len(text)", [list_of(ANY)], NUMBER, "The number of items in a list, pauses included."),
    function("concat(u, v, ...)", [STRING, STRING], STRING, "The strings, one after another.", repeats=True),
    function("repeat(w, n)", [STRING, NUMBER], STRING, "The string n times over, as `^n` means inside `word(...)`."),
    function("reverse(w)", [STRING], STRING, "The string read backwards."),
    function("prefix(u, w)", [STRING, STRING], BOOL, "Whether w starts with u."),
    function("suffix(u, w)", [STRING, STRING], BOOL, "Whether w ends with u."),
    measure("size(S)", [set_of(T)], "The number of elements of a set, or of distinct members of a class."),
    function(
        "unions(C, D, ...)",
        [class_of(T), class_of(T)],
        class_of(T),
        "The unions of one member of each class.",
        repeats=True,
    ),
    function("load(path)", [STRING], ANY, "The automaton, grammar or data in a file, relative to the claim file."),
    function("textbook(text)", [STRING], LANGUAGE, 'A regular expression in which `+` is union: `textbook("(a+b)*")`.'),
    function("over(symbols, x)", [list_of(STRING), T], T, 'x, read under another alphabet: `over(["a", "b"], /.*/)`.'),
    rule("evaluation", [], [], "The claim is settled by computing it.", textbook=True),
    rule(
        "steps(F by P, earlier_claim, ...)", [], [], "The claim follows from the lemmas by evaluation.", textbook=True
    ),
    rule(
        "induction(n, steps(...))",
        [],
        [],
        "Proves `forall n in Nat, ...: F` from the case 0 and the step from n to n + 1, whose hypothesis covers all "
        "values of the other variables. The lemmas may be left out.",
    ),
    rule(
        "witness(v, ...)",
        _QUANTIFIED,
        [ANY],
        "Values for the variables of an `exists` that holds or a `forall` that fails; an element of one set that is "
        "not in another; or the member `C(p)` that a set equals.",
        repeats=True,
        textbook=True,
        hints_for=_witness_types,
        takes_texts=True,
    ),
    rule(
        "decision",
        _QUANTIFIED,
        [],
        "A decision procedure settles the formula: the solver for arithmetic, automata for strings and finite sets.",
    ),
    rule("cases", ["forall", "exists"], [], "Every case of a large finite domain is evaluated."),
    rule(
        "counting",
        ["size"],
        [],
        "The solver lists the elements of a set of points, or shows that it is unbounded or holds a segment.",
    ),
]
