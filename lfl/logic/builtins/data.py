"""Labelled samples and tableaux, from Abbadingo and OTSoft files."""

from lfl.logic.signatures import function
from lfl.logic.types import BOOL, LANGUAGE, NUMBER, STRING, Type, list_of, set_of, vector_of

SAMPLE = Type("sample", denotes=LANGUAGE)
TABLEAUX = Type("table of candidates")

EXTENDS = ["file data"]

DECLARATIONS = [
    function("positives(S)", [SAMPLE], LANGUAGE, "The strings that a sample labels in. As a set, a sample is these."),
    function("negatives(S)", [SAMPLE], LANGUAGE, "The strings that a sample labels out."),
    function("positive_text(S)", [SAMPLE], list_of(STRING), "The positive strings of a sample in order, with repeats."),
    function("agrees(L, S)", [LANGUAGE, SAMPLE], BOOL, "L has every positive string of the sample, and no negative."),
    function(
        "rankable(T)",
        [TABLEAUX],
        BOOL,
        "Under some ranking of the constraints, the winners of each tableau are exactly its most frequent candidates.",
    ),
    function(
        "ranks(T, order)",
        [TABLEAUX, list_of(NUMBER)],
        BOOL,
        "The list has each constraint's number once, highest first, and under it the most frequent candidates win.",
    ),
    function(
        "ranking(T)",
        [TABLEAUX],
        list_of(NUMBER),
        "The ranking that recursive constraint demotion finds, with each stratum in the order of the columns.",
    ),
    function(
        "differences(T)",
        [TABLEAUX],
        set_of(vector_of(NUMBER)),
        "For each winner and rival in the tableaux, the rival's violations minus the winner's.",
    ),
]
