"""Context-free grammars beside pyformlang, and word powers and minimalist grammars, which have no peer."""

from pyformlang.cfg import CFG

import lfl
from benchmarks.work import Feature, Work
from lfl.languages.contextfree.enumeration import words_up_to

BRACKETS = "S -> {0} S {1} S | eps"
EXPRESSIONS = "S -> S p T | T\n T -> T m F | F\n F -> {0} S {1} | x"
THREE = """minimalist { start S; c :: C -c; b :: =C B -b; a :: =B A -a; c :: =A +c C -c; b :: =C +b B -b
  a :: =B +a A -a; eps :: =A +c +b +a S }"""


def with_brackets(rules, chance):
    """Other symbols for each run, so that no table made for an earlier run serves."""
    pair = [f"{side}{chance.randrange(10**6)}" for side in "lr"]
    return rules.format(*pair), " ".join([*pair, "p m x"])


def parsed(rules, alphabet):
    return lfl.parse(f"grammar {{ {rules} }}", alphabet=alphabet).value()


def in_pyformlang(rules):
    return CFG.from_text(rules.replace("eps", "epsilon"))


def sentence(grammar, chance, shortest, longest):
    while True:
        word, pending = [], [0]
        while pending and len(word) <= longest and len(pending) <= 4 * longest:
            item = pending.pop()
            if isinstance(item, str):
                word.append(item)
            else:
                pending += reversed(chance.choice(grammar.by_left[item]).right)
        if not pending and shortest <= len(word) <= longest:
            return tuple(word)


def membership(template):
    def work(length, chance):
        rules, alphabet = with_brackets(template, chance)
        word = sentence(parsed(rules, alphabet), chance, length - 1, length + 1)
        given = {"G": f"grammar {{ {rules} }}", "w": f'"{" ".join(word)}"'}
        peers = {"pyformlang": (lambda: in_pyformlang(rules), lambda peer: peer.contains(word))}
        return Work("claim w in G", given, alphabet, peers=peers)

    return work


def listing(template):
    def work(length, chance):
        rules, alphabet = with_brackets(template, chance)
        count = len(list(in_pyformlang(rules).get_words(length)))
        return Work(
            f"claim sum(1 for w in G inter /.{{0,{length}}}/) == {count}",
            {"G": f"grammar {{ {rules} }}"},
            alphabet,
            answer=count,
            python=(lambda: parsed(rules, alphabet), lambda grammar: len(words_up_to(grammar, length))),
            peers={"pyformlang": (lambda: in_pyformlang(rules), lambda peer: len(list(peer.get_words(length))))},
        )

    return work


def word_powers(n, chance):
    return Work(f"claim {{a^i b a^i | i <= {n + chance.randrange(3)}}} not in Substitutable")


def minimalist(length, chance):
    n = length // 3 + chance.randrange(2)
    return Work(f"claim word(a^{n} b^{n} c^{n}) in Three", {"Three": THREE}, "a b c")


FEATURES = [
    Feature("Parse brackets, by length", (20, 200), membership(BRACKETS)),
    Feature("Parse expressions, by length", (20, 200), membership(EXPRESSIONS)),
    Feature("List all brackets, by length\\*", (12, 16), listing(BRACKETS)),
    Feature("List all expressions, by length\\*", (9, 12), listing(EXPRESSIONS)),
    Feature("Substitutability of word powers, by exponent", (30, 300), word_powers),
    Feature("Parse with a minimalist grammar, by length", (9, 90), minimalist),
]
