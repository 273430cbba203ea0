"""Claims about transducers and the subregular classes, and conjectures about all the languages of a class."""

from collections import defaultdict
from itertools import product

from tests.campaigns.draws import Case
from tests.campaigns.language_cases import ALPHABET, SHORT, WORDS, factors, pieces, regular

FEW = frozenset(WORDS[:31])  # up to length 4


def listed(words):
    return "{" + ", ".join(f'"{each}"' for each in sorted(words)) + "}"


def transducer(draws):
    """Its source, and its outputs on a string. Each arc reads something, so these are finitely many."""
    written = ["", "a", "a", "b", "b", "ab"]
    cells = [*product([0, 1], "ab"), (draws.pick([0, 1]), draws.pick(["a", "ab", "bb"]))][: draws.pick([3, 4, 4, 5])]
    arcs = [(source, reads, draws.pick(written), draws.pick([0, 1])) for source, reads in cells]
    finals = [(state, draws.pick(["", "", "b"])) for state in draws.pick([[0], [1], [0, 1]])]
    names = draws.names(2)
    entries = [f"start {names[0]}", *(f"final {names[state]} : {word or 'eps'}" for state, word in finals)]
    entries += [f"{names[p]} -{reads}:{writes or 'eps'}-> {names[q]}" for p, reads, writes, q in arcs]

    def outputs(word, state=0):
        found = {ending for final, ending in finals if final == state and not word}
        for source, reads, writes, target in arcs:
            if source == state and word.startswith(reads):
                found |= {writes + rest for rest in outputs(word[len(reads) :], target)}
        return found

    return f"transducer {{ {'; '.join(draws.style.sample(entries, len(entries)))} }}", outputs


def transducers(draws):
    (text, first), (other, second) = transducer(draws), transducer(draws)
    name, outputs = draws.pick(
        [
            (draws.style.choice(["T", "inverse(inverse(T))"]), first),
            (
                draws.style.choice(["compose(T, U)", "inverse(compose(inverse(U), inverse(T)))"]),
                lambda word: {last for middle in first(word) for last in second(middle)},
            ),
        ]
    )
    word, result, short = draws.pick(SHORT), draws.pick(SHORT[:7]), "/.{0,3}/"
    differs = any(outputs(each) != second(each) for each in SHORT)
    options = [
        (f'image({{"{word}"}}, {name}) == {listed(outputs(word))}', True),
        (f'"{word}" in preimage({{"{result}"}}, {name})', result in outputs(word)),
        (f'"{word}" in inputs({name})', bool(outputs(word))),
        (f'"{result}" in image({short}, {name})', any(result in outputs(each) for each in SHORT)),
        (f"functional(restrict({name}, {short}))", all(len(outputs(each)) < 2 for each in SHORT)),
        (f"functional({name})", False if any(len(outputs(each)) > 1 for each in FEW) else None),
        (f"equivalent(restrict({name}, {short}), restrict(U, {short}))", not differs),
        (f"equivalent({name}, U)", False if differs else None),
    ]
    return Case(f"{ALPHABET}let T = {text}\nlet U = {other}", *draws.pick(options))


def subregular_classes(draws):
    (text, words), k = regular(draws), draws.pick([1, 2, 3])
    name, parts = draws.pick([("SL", factors), ("SP", pieces), ("LT", factors), ("PT", pieces)])
    verdicts = defaultdict(set)
    for word in WORDS:
        verdicts[frozenset(parts(word, k))].add(word in words)
    allowed = set().union(*(profile for profile, seen in verdicts.items() if True in seen))
    is_strict = name in ("SL", "SP")
    broken = any(
        False in seen and (profile <= allowed if is_strict else True in seen) for profile, seen in verdicts.items()
    )
    claim = draws.style.choice([f"L in {name}[{k}]", f"least(L, {name}) <= {k}", f"reverse(L) in {name}[{k}]"])
    return Case(f"{ALPHABET}let L = {text}", claim, False if broken else None)


def concatenated(left, right):
    return frozenset(u + v for u in left for v in right if len(u) + len(v) <= 4)


def starred(words):
    doubled = concatenated(words | {""}, words | {""})
    return concatenated(doubled, doubled)


OPERATIONS = {
    "({} union {})": frozenset.union,
    "({} inter {})": frozenset.intersection,
    "({} - {})": frozenset.difference,
    "concat({}, {})": concatenated,
    "star({})": starred,
    "complement({})": FEW.difference,
    "reverse({})": lambda words: frozenset(each[::-1] for each in words),
}


def expression(draws, names, depth):
    """Its source, and its strings up to length 4 from those of the variables."""
    form = draws.pick([0, 0, 1, "a", ""] + list(OPERATIONS) * 2 * (depth > 0))
    if form in (0, 1):
        return names[form], lambda languages: languages[form]
    if form not in OPERATIONS:
        return listed([form]), lambda languages: frozenset([form])
    texts, parts = zip(*(expression(draws, names, depth - 1) for _ in range(form.count("{}"))), strict=True)
    return form.format(*texts), lambda languages: OPERATIONS[form](*(part(languages) for part in parts))


def _accepted(table, finals):
    ends = {"": 0}
    for word in WORDS[1:31]:
        ends[word] = table[2 * ends[word[:-1]] + (word[-1] == "b")]
    return frozenset(word for word, state in ends.items() if state in finals)


TWO_STATES = sorted(
    {_accepted(table, finals) for table in product([0, 1], repeat=4) for finals in ([], [0], [1], [0, 1])}, key=sorted
)


def inclusion(draws, names):
    """Two expressions, and whether short strings and automata of two states refute that one is within the other."""
    (left, first), (right, second) = (expression(draws, names, 2) for _ in range(2))
    return left, right, any(not first(each) <= second(each) for each in product(TWO_STATES, repeat=2))


def conjectures(draws):
    names = [each.upper() for each in draws.names(2)]
    left, right, is_false = inclusion(draws, names)
    if is_false:
        domain, body = draws.pick(["Regular", "ContextFree", "DFA[9]"]), f"{left} <= {right}"
    else:
        domain, body = "DFA[2]", f"({left} inter /.{{0,4}}/) <= {right}"
    bound = f"{', '.join(draws.style.sample(names, 2))} in {domain}"
    claim = draws.style.choice([f"forall {bound}: {body}", f"not (exists {bound}: not ({body}))"])
    return Case(ALPHABET, claim, not is_false)
