"""The reversible learner beside AALpy's passive learner, and the learners of grammars, which have no peer."""

from aalpy.learning_algs import run_RPNI

from benchmarks.features.grammars import parsed, sentence
from benchmarks.work import Feature, Work, quoted

SYMBOLS, STATES = "abcd", 30
MOST_FOR_RPNI = 10**5
ENGLISH = """S -> D N V D N | D N V D N P D N | D N V that S
  D -> the | a | every; N -> dog | cat | bird | old N; V -> sees | hears | knows; P -> near | with"""
WORDS = "that the a every dog cat bird old sees hears knows near with"


def walks(chance, moves, symbols, member):
    words = []
    while symbols > 0:
        word, state = [], 0
        while len(word) < 5 or (state == 0) != member or (not member and chance.random() > 1 / STATES):
            word.append(chance.choice(SYMBOLS))
            state = moves[word[-1]][state]
        words.append(tuple(word))
        symbols -= len(word)
    return words


def reversible(k):
    """The strings are walks in a 0-reversible automaton. RPNI gets as many symbols, half in strings outside it."""

    def work(symbols, chance):
        moves = {symbol: chance.sample(range(STATES), STATES) for symbol in SYMBOLS}

        def labelled():
            return [(word, member) for member in (True, False) for word in walks(chance, moves, symbols // 2, member)]

        rpni = (labelled, lambda data: run_RPNI(data, "dfa", print_info=False) is not None)
        text = walks(chance, moves, symbols, True)
        return Work(
            f'claim "{" ".join(text[0])}" in learner(Reversible[{k}])(t)',
            {"t": quoted(text)},
            " ".join(SYMBOLS),
            peers={"AALpy": rpni} if symbols <= MOST_FOR_RPNI else {},
        )

    return work


def on_english(learner):
    def work(count, chance):
        grammar = parsed(ENGLISH, WORDS)
        text = [sentence(grammar, chance, 1, 20) for _ in range(count)]
        oracle = {"G": f"grammar {{ {ENGLISH} }}"} if "(G)" in learner else {}
        return Work(f'claim "{" ".join(text[0])}" in {learner}(t)', {"t": quoted(text), **oracle}, WORDS)

    return work


def kanazawa(count, chance):
    def phrase():
        noun = f"n{chance.randrange(300)}"
        for _ in range(chance.randrange(4)):
            noun = f"(< j{chance.randrange(100)} {noun})"
        return f"(< d{chance.randrange(5)} {noun})"

    text = ", ".join(f'structure("(> {phrase()} (< v{chance.randrange(100)} {phrase()}))")' for _ in range(count))
    words = " ".join(f"{kind}{n}" for kind, most in {"n": 300, "j": 100, "d": 5, "v": 100}.items() for n in range(most))
    return Work("claim rigid(learner(Rigid)(t))", {"t": f"[{text}]"}, words)


FEATURES = [
    Feature("2-reversible learner, by symbols", (10**4, 10**5, 10**6), reversible(2)),
    Feature("8-reversible learner, by symbols", (10**4, 10**5, 10**6), reversible(8)),
    Feature("Clark and Eyraud's learner, by sentences", (100, 1000), on_english("learner(Substitutable)")),
    Feature("Yoshinaka's learner, by sentences", (10, 30), on_english("learner(Substitutable[1, 1])")),
    Feature("IIL, by sentences", (2, 4), on_english("iil(G)")),
    Feature("Kanazawa's learner, by structures", (1000, 10_000), kanazawa),
]
