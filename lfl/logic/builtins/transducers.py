"""Finite transducers."""

from lfl.logic.signatures import block, function
from lfl.logic.types import BOOL, LANGUAGE, NUMBER, STRING, Type

TRANSDUCER = Type("transducer")

DECLARATIONS = [
    block(
        "transducer { start 0; final 0; 0 -a:bb, b:eps, c-> 0 }",
        TRANSDUCER,
        "A finite transducer. An arc reads the string before `:` and writes the one after it; with no `:` it copies. "
        "`final 0 : b` writes b on stopping.",
    ),
    function("call(T, w)", [TRANSDUCER, STRING], STRING, "`T(w)` is the output of T on w, if there is exactly one."),
    function("image(L, T)", [LANGUAGE, TRANSDUCER], LANGUAGE, "All that T can write on reading a member of L."),
    function(
        "preimage(L, T)",
        [LANGUAGE, TRANSDUCER],
        LANGUAGE,
        "The strings over the alphabet in force on which T can write a member of L.",
        uses_alphabet=True,
    ),
    function("inputs(T)", [TRANSDUCER], LANGUAGE, "The strings on which T has an output: its domain."),
    function("outputs(T)", [TRANSDUCER], LANGUAGE, "The strings that T can write: its range."),
    function("inverse(T)", [TRANSDUCER], TRANSDUCER, "T with reading and writing exchanged."),
    function(
        "compose(T, U, ...)",
        [TRANSDUCER, TRANSDUCER],
        TRANSDUCER,
        "T first, and then U on what T wrote.",
        repeats=True,
    ),
    function("restrict(T, L)", [TRANSDUCER, LANGUAGE], TRANSDUCER, "T on only the inputs in the regular language L."),
    function("states(T)", [TRANSDUCER], NUMBER, "The number of states of a transducer, as written."),
    function(
        "deterministic(T)",
        [TRANSDUCER],
        BOOL,
        "Whether a transducer has at most one start, reads one symbol on each arc, and has at each state at most one "
        "arc for a symbol and one way to stop.",
    ),
    function("functional(T)", [TRANSDUCER], BOOL, "Whether T has at most one output on each input."),
    function(
        "equivalent(T, U)", [TRANSDUCER, TRANSDUCER], BOOL, "Whether T and U have the same outputs on each input."
    ),
]
