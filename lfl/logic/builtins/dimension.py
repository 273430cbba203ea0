"""Shattering, the dimensions of a class, and constraint grammars."""

from lfl.logic.signatures import function, measure, prelude, rule
from lfl.logic.types import (
    ANY,
    BOOL,
    NUMBER,
    T,
    U,
    class_of,
    family_of,
    function_of,
    list_of,
    set_of,
    vector_of,
)

_CLASS, _POINTS, _LABELLING = class_of(T), set_of(T), list_of(BOOL)
_VECTOR = vector_of(NUMBER)
_GRAMMARS = function_of((NUMBER,), family_of((_VECTOR,), set_of(_VECTOR)))
_SEQUENCES = [function_of((NUMBER,), T), function_of((NUMBER,), _POINTS)]
_BELOW = ["vc", "growth", "littlestone", "shatters"]
_MONOTONE = ["vc", "growth", "littlestone"]

EXTENDS = ("size", "vc at cuts", "growth at cuts")

DECLARATIONS = [
    function(
        "shatters(C, S)",
        [_CLASS, _POINTS],
        BOOL,
        "Whether each subset of the finite set S is `M inter S` for a member M of C.",
    ),
    measure("vc(C)", [_CLASS], "The most points that C shatters, or inf; 0 for one member and -1 for none.", least=-1),
    measure("growth(C, m)", [_CLASS, NUMBER], "The most labellings that the members of C give to m points or fewer."),
    measure(
        "littlestone(C)",
        [_CLASS],
        "The most mistakes that can be forced on the best online learner of C, or inf; -1 if C has no member.",
        least=-1,
    ),
    measure(
        "teaching(C)",
        [_CLASS],
        "The most labelled examples that a member needs to be told from all others, or inf; 0 if C has no member.",
    ),
    function("pac_learnable(C)", [_CLASS], BOOL, "Whether `vc(C)` is finite, which by Blumer et al. is the same."),
    function(
        "sample_size(C, e, d)",
        [_CLASS, NUMBER, NUMBER],
        NUMBER,
        "Enough examples for any consistent learner to have error at most e with probability 1 - d: the smaller of "
        "`(ln(size(C)) + ln(1/d)) / e` and `max(4/e * log2(2/d), 8*vc(C)/e * log2(13/e))`, rounded up.",
    ),
    prelude(
        "OT[k]",
        _GRAMMARS,
        "class OT[k] = { d in Int^k | exists i in 1..k: d[i] > 0 and (forall j in 1..k: rank[j] < rank[i] implies "
        "d[j] == 0) } for rank in (1..k)^k where forall i, j in 1..k: i < j implies rank[i] != rank[j]",
        "For each ranking of k constraints, the differences (the loser's violations minus the winner's) that the "
        "winner strictly wins. `OT[3]((2, 1, 3))` ranks the second constraint highest.",
    ),
    prelude(
        "HG[k]",
        _GRAMMARS,
        "class HG[k] = { d in Int^k | dot(weight, d) > 0 } for weight in Real^k where forall i in 1..k: weight[i] > 0",
        "For each positive weighting of k constraints, the differences (the loser's violations minus the winner's) "
        "that the winner strictly wins.",
    ),
    rule(
        "points(S)",
        _BELOW,
        [_POINTS],
        "S is shattered; if it is infinite, each finite part is. For `growth`, its labellings are counted.",
        textbook=True,
    ),
    rule(
        "parameters(S, [p, ...])",
        _BELOW,
        [_POINTS, list_of(ANY)],
        "Like `points`, with the parameters of a member for each labelling, so that no solver is needed.",
    ),
    rule(
        "members([x1, x2, ...], y -> M)",
        ["vc", "littlestone", "shatters"],
        [list_of(T), function_of((vector_of(BOOL),), _POINTS)],
        "For every tuple y of truth values, M is a member that holds the i-th point exactly when y[i].",
    ),
    rule("omitted(T)", ["shatters"], [_POINTS], "No member holds T and leaves out the rest of the set."),
    rule(
        "missing([true, false, ...], ...)",
        ["vc"],
        [_LABELLING],
        "Any d + 1 points, in lexicographic order, miss one of these labellings.",
        repeats=True,
        textbook=True,
    ),
    rule(
        "grouped(inside, [true, false, ...], ...)",
        ["vc"],
        [BOOL, _LABELLING],
        "Like `missing`, with the points sorted by the first condition that leaves each out alone. If `inside` is "
        "false, all this is said of the members' complements.",
        repeats=True,
    ),
    rule(
        "monotone([true, false, ...], ...)",
        ["vc"],
        [_LABELLING],
        "Any n points of the plane that rise, or fall, from left to right miss one of these, so vc <= (n - 1)^2.",
        repeats=True,
    ),
    rule(
        "orientations([true, false, ...], ...)",
        ["vc"],
        [_LABELLING],
        "Like `missing`, for a Boolean combination of half-planes, using only the way each triple of points turns.",
        repeats=True,
    ),
    rule("chains", ["vc"], [], "Membership, or its negation, is k conditions whose sets are nested, so vc <= k."),
    rule(
        "attributes",
        ["vc"],
        [],
        "Membership, or its negation, is conditions on attributes, and one with v values adds v - 1 to the bound.",
    ),
    rule("rank", ["vc"], [], "Membership is one comparison with r free linear coefficients, so vc <= r (Dudley)."),
    rule("polygon", ["vc"], [], "A member, or its complement, is an intersection of k half-planes, so vc <= 2k + 1."),
    rule(
        "subclasses", ["vc"], [], "The parameters with finitely many values split the class, and the labellings add up."
    ),
    rule("comparisons", ["vc"], [], "Sauer's lemma counts the labellings that each comparison in the formula gives."),
    rule("operands", ["vc"], [], "Like `comparisons`, for the operands of the formula's outermost connective."),
    rule(
        "features",
        ["vc"],
        [],
        "The dimension of `SL[k]`, `SP[k]` or `Precedence`: each string needs a feature of its own.",
    ),
    rule("rankings", ["vc"], [], "The highest-ranked non-zero coordinate of k decides membership, so vc <= k - 1."),
    rule("descriptions", ["vc"], [], "The parameters, the automata or the points are too few for a larger dimension."),
    rule("halving", ["vc", "littlestone"], [], "The dimension is at most `log2(size(C))`."),
    rule(
        "table",
        ["vc", "growth", "littlestone", "teaching", "size"],
        [],
        "The class has finitely many members, and the table of members against points is searched completely.",
    ),
    rule("sauer", ["growth", "littlestone", "size"], [], "What follows from the proved bounds on `vc(C)`."),
    rule("cover", ["growth"], [], "Membership is one inequality, and Cover's formula bounds its labellings."),
    rule("placements", ["growth"], [], "The labellings that some m points in lexicographic order get are counted."),
    rule(
        "unfolding",
        ["growth", "littlestone", "teaching"],
        [],
        "The definition is written out for the claimed number, and a decision procedure settles it.",
    ),
    rule(
        "ladder(n -> x, n -> M)",
        ["littlestone"],
        _SEQUENCES,
        "x(i) is in the member M(j) exactly when i < j, so the dimension is infinite.",
    ),
    rule(
        "distinct(n -> x, n -> M)",
        ["size"],
        [function_of((NUMBER,), U), function_of((NUMBER,), T)],
        "x(i) tells the member M(i) from every later one, so there are infinitely many.",
    ),
    rule(
        "approached(M, I, t -> N)",
        ["teaching"],
        [_POINTS, set_of(NUMBER), function_of((NUMBER,), _POINTS)],
        "As t grows in I, the other members N(t) come to agree with M on each point, so no finite sample teaches M.",
    ),
    rule(
        "one_to_one",
        ["size"],
        [],
        "Different parameters give different members, or else the empty set, and the parameters are counted.",
    ),
    rule("subclass(D)", _MONOTONE, [_CLASS], "D is part of the class, so its lower bound carries over."),
    rule("superclass(D)", _MONOTONE, [_CLASS], "The class is part of D, so D's upper bound carries over."),
]
