"""Each built-in at values on the edge of its types: the kernel must not accept the opposite of the evaluator's answer.

Run as `python -m tests.campaigns.built_ins SEED DRAWS [PART_OF_A_NAME]`. An argument is written out, or reached through
a definition, a template, an `if` or a tuple, since each of those is translated into the logic in its own way.
"""

import random
import re
import sys
from collections import Counter
from functools import cache
from itertools import repeat

from lfl.kernel.limits import time_limit
from lfl.kernel.typed.signatures import names
from lfl.kernel.typed.types import BOOL, HIERARCHY, NUMBER, Bindings, fits
from lfl.runner.evaluators import new_evaluator
from lfl.runner.tasks import room_to_recurse
from tests.support import kernel_accepts, read

HEAD = 'alphabet a b c\nlet foreign = "ac"\nlet Foreign = /a|c+/\nalphabet a b\n'
# Three spaces or a line break stand between values.
VALUES = """
0   1   2   3   -1   1/2   inf   -inf   true   ""   "a"   "ab"   "bab"   foreign   (0, 1)   (1, inf)   ("a", "")   {}
{0}   {-1, 1/2}   {1, inf}   1..3   Nat   Int   {""}   {"a", "ab"}   String   /a*/   /(aa)*b/   Foreign
{a^n b^n | n >= 0}   {("", ""), ("a", "")}   {(0, 1)}   {{}}   {{0}, {1}}   {{-1}, {1/2, 2}}   {{}, {inf}}
{Nat, {0}}   (0..k for k in Nat)   (0..k for k in 1..2)   {/a*/, {"b"}}   {Foreign}   SL[1]   SP[2]   Co[0]   Finite
DFA[1]   []   [0, 2]   ["a", pause, "ab"]   [foreign, ""]   [pause]   automaton { start 0 }
automaton { start 0, 1; final 1; 0 -a-> 1; 1 -eps-> 0 }   grammar { S -> S }   grammar { S -> a S b | eps }
distribution({"a": 1/2, "": 1/2})   automaton { start 0; final 0 : 1; 0 -a-> 0 : 2 }
grammar { S -> S S : 3/4 | a : 1/4 }   transducer { start 0; final 0; 0 -a:eps, b:a b-> 0 }   {"a": "", "b": "ab"}
categorial { a: s/s; b: s }   features { (eps, eps) -> {} {} }   mcfg { S(a) }   rewriting { S -> a S | b }
minimalist { start C; a :: C }   category { s/s }   structure("(> a b)")   {structure("(> a b)")}
tree("(S a (S) b)")   [tree("(S a)")]   feature_grammar(/a+/, {"aa"}, {})   learner(Finite)   learner(SL[2])
by_enumeration(0..k for k in Nat)   iterative((0..k for k in Nat), 0, (h, x) -> x)
"""
HIERARCHIES = ("SL", "SP", "TSL", "LT", "PT", "Co", "DFA", "TailClosed", "Reversible")
SECONDS = 0.3


def term_of(text):
    program = read(f"{HEAD}{text}")
    return None if program.problems else program.statements[-1]


@cache
def typed_values():
    shown = {text: term_of(f"show {text}") for text in re.split("   |\n", VALUES.strip())}
    return [*((text, each.term.type) for text, each in shown.items()), *zip(HIERARCHIES, repeat(HIERARCHY))]


def disguised(value, place, chance):
    """The definitions that are needed, and another way to write the value."""
    name = f"v{place}"
    return chance.choice(
        [
            *[("", value)] * 3,
            (f"let {name}(n in Nat) = {value}\n", f"{name}(1)"),
            (f"let {name}[n] = {value}\n", f"{name}[1]"),
            ("", f"(if 1 < 2 then {value} else {value})"),
            ("", f"({value}, 0)[1]"),
        ]
    )


def fitting(kind, chance, bindings=None):
    found = [each for each in typed_values() if fits(each[1], kind, Bindings(bindings or {}))]
    return chance.choice(found) if found else ("0", NUMBER)


def claims_on(form, chance):
    bindings, definitions, arguments = Bindings(), "", []
    for place, kind in enumerate(form.parameters):
        value, found = fitting(kind, chance, bindings)
        fits(found, kind, bindings)
        definition, argument = disguised(value, place, chance)
        definitions, arguments = definitions + definition, [*arguments, argument]
    opening, closing = "[]" if form.kind == "indexed" else "()"
    use = form.name + (f"{opening}{', '.join(arguments)}{closing}" if arguments else "")
    if (shown := term_of(f"{definitions}show {use}")) is None:
        return []
    kind = shown.term.type
    if kind == BOOL:
        formulas = [use]
    elif kind == NUMBER:
        formulas = [f"{use} {each}" for each in ("< inf", "== 0", "<= 1", "> 2")]
    else:
        draws = map(fitting, repeat(kind.plain.element if kind.plain.is_set else kind, 3), repeat(chance))
        formulas = [f"{value} {'in' if kind.plain.is_set else '=='} {use}" for value, _ in draws]
    return [(definitions, each) for each in formulas]


def outcome(definitions, formula):
    if (claim := term_of(f"{definitions}claim {formula}")) is None:
        return "ill typed"
    with time_limit(SECONDS):
        verdict = new_evaluator().settle(claim.formula, None, claim.scope.alphabet).verdict
    if verdict not in ("proved", "refuted"):
        return "unknown"
    opposite = f"not ({formula})" if verdict == "proved" else formula
    return "faults" if kernel_accepts(f"{HEAD}{definitions}claim {opposite}", SECONDS) else "settled"


def run(seed, draws, only=""):
    tally = Counter(faults=0)
    for name, forms in names().items():
        for form in (each for each in forms if each.kind in ("function", "constant", "indexed") and only in name):
            chance = random.Random(f"{seed} {form.usage}")
            for claim in dict.fromkeys(each for _ in range(draws) for each in claims_on(form, chance)):
                tally[found := outcome(*claim)] += 1
                if found == "faults":
                    print("the kernel accepts the opposite of the evaluator's answer to", *claim, flush=True)
    return tally


if __name__ == "__main__":
    with room_to_recurse():
        counts = run(int(sys.argv[1]), int(sys.argv[2]), *sys.argv[3:])
    print(", ".join(f"{count} {name}" for name, count in counts.items()))
    sys.exit(bool(counts["faults"]))
