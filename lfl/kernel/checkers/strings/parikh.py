"""The exponents at which a row of powers is in the language of a grammar."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from lfl.kernel.checkers.grammars.analysis import trim
from lfl.kernel.checkers.grammars.grammar import START, Grammar
from lfl.kernel.checkers.grammars.languages import AnyGrammar
from lfl.kernel.checkers.grammars.products import transduced
from lfl.kernel.checkers.grammars.transduction import transduce
from lfl.kernel.checkers.strings.supersets import Block, block_of
from lfl.kernel.checkers.strings.syntax import ONE, ZERO, Outside, Power, exists, natural
from lfl.kernel.hol.cases import fresh
from lfl.kernel.hol.evaluation import Evaluation
from lfl.kernel.hol.terms import REAL, Term, make
from lfl.kernel.hol.values import Word

Place = tuple[int, int]  # a block, and how many symbols of its word have been read


@lru_cache(maxsize=256)
def _marked(ev: Evaluation, grammar: AnyGrammar, blocks: Sequence[Block]) -> Grammar:
    """Has a string for each way in which the blocks spell a member. It has the number of a block for each copy."""
    marks = tuple(map(str, range(len(blocks))))

    def step(state: Place, symbol: str) -> Iterator[tuple[Word, Place]]:
        for index, (word, is_starred) in list(enumerate(blocks))[state[0] :]:
            if word[state[1]] == symbol:
                is_last = state[1] + 1 == len(word)
                after = (index + (not is_starred), 0) if is_last else (index, state[1] + 1)
                yield (marks[index],) * (is_last and is_starred), after
            if state[1] or not is_starred:
                break

    def is_final(state: Place) -> bool:
        return not state[1] and all(is_starred for _, is_starred in blocks[state[0] :])

    if isinstance(grammar, Grammar):
        return trim(transduce(grammar, (0, 0), step, is_final, marks))
    places = [(index, at) for index, (word, _) in enumerate([*blocks, (("",), False)]) for at in range(len(word))]
    steps = [{symbol: ways for symbol in grammar.symbols if (ways := list(step(each, symbol)))} for each in places]
    if any(len(ways) > 1 for row in steps for ways in row.values()):
        raise Outside("word powers can be read in two ways")
    moves = [{symbol: places.index(ways[0][1]) for symbol, ways in row.items()} for row in steps]
    finals = [number for number, each in enumerate(places) if is_final(each)]
    marked = transduced(ev.certificate, grammar, moves, finals, lambda at, symbol: steps[at][symbol][0][0], marks)
    return trim(marked.letter_equivalent())


def derived(ev: Evaluation, row: Sequence[Power], grammar: AnyGrammar) -> Term:
    """Some derivation uses each rule a given number of times exactly if each category is rewritten as often as it
    arises, and those that arise are reached from the start by rules that are used (Verma, Seidl and Schwentick 2005).
    """
    marked = _marked(ev, grammar, blocks := tuple(map(block_of, row)))
    uses, depths = {rule: fresh(REAL) for rule in marked.rules}, [fresh(REAL) for _ in marked.names]

    def arising(item: int | str) -> Term:
        return make(
            "add", *(n for rule, n in uses.items() for each in rule.right if each == item), *[ONE][: item == START]
        )

    parts = [make("==", row[index].times, arising(str(index))) for index, block in enumerate(blocks) if block[1]]
    for category, depth in enumerate(depths):
        rewritten = make("add", *(n for rule, n in uses.items() if rule.left == category))
        sources = ((n, depths[rule.left]) for rule, n in uses.items() if category in rule.right)
        ways = (make("and", make("<", ZERO, n), make("<", above, depth)) for n, above in sources)
        parts.append(make("==", rewritten, arising(category)))
        parts += [make("or", make("==", rewritten, ZERO), *ways)] if category != START else []
    variables = [*uses.values(), *depths]
    return exists(variables, make("and", *map(natural, variables), *parts))
