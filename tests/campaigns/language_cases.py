"""Claims about languages. The oracle knows each language's short strings, so it can often only refute."""

from collections import defaultdict
from itertools import combinations, product

from tests.campaigns.class_cases import ORDERS, measured
from tests.campaigns.draws import Case

LONGEST = 7
WORDS = ["".join(each) for length in range(LONGEST + 1) for each in product("ab", repeat=length)]
SHORT = WORDS[:15]
KNOWN = f"/.{{0,{LONGEST}}}/"  # cut down to these strings, a claim has a truth that the oracle knows either way
ALPHABET = "alphabet a b\n"


def concatenation(left, right):
    by_length = defaultdict(list)
    for each in right:
        by_length[len(each)].append(each)
    return {u + v for u in left for length in range(LONGEST - len(u) + 1) for v in by_length[length]}


def star(words):
    found = set()
    for word in WORDS:
        if not word or any(word[:cut] in found and word[cut:] in words for cut in range(len(word))):
            found.add(word)
    return found


def regex(draws, depth):
    kind = draws.pick(["a", "b", "ab", ".", "eps"] + ["|", "", "", "*", "*", "+", "?"] * 2 * (depth > 0))
    if kind in ("|", ""):
        (left, first), (right, second) = regex(draws, depth - 1), regex(draws, depth - 1)
        if kind == "|":
            return "({}|{})".format(*draws.style.sample([left, right], 2)), first | second
        return f"({left} {right})", concatenation(first, second)
    if kind in ("*", "+", "?"):
        text, words = regex(draws, depth - 1)
        spellings = {"*": ["({0})*", "(({0})+)?"], "+": ["({0})+", "(({0})({0})*)"], "?": ["({0})?", "({0}|eps)"]}
        words = words | {""} if kind == "?" else star(words) if kind == "*" else concatenation(words, star(words))
        return draws.style.choice(spellings[kind]).format(text), words
    return kind, {".": {"a", "b"}, "eps": {""}}.get(kind, {kind})


def regular(draws):
    kind = draws.pick(["regex"] * 4 + ["set", "union", "inter", "-", "complement", "reverse"])
    if kind == "set":
        words = {draws.pick(SHORT) for _ in range(draws.pick([1, 2, 3]))}
        return "{" + ", ".join(f'"{each}"' for each in draws.style.sample(sorted(words), len(words))) + "}", words
    text, words = regex(draws, 2)
    if kind in ("complement", "reverse"):
        return f"{kind}(/{text}/)", set(WORDS) - words if kind == "complement" else {each[::-1] for each in words}
    if kind == "regex":
        return f"/{text}/", words
    other, more = regex(draws, 1)
    return f"(/{text}/ {kind} /{other}/)", {"union": words | more, "inter": words & more, "-": words - more}[kind]


def powers(draws):
    first, middle, last = draws.pick(["a", "b", "ab"]), draws.pick(["", "", "a", "b"]), draws.pick(["a", "b", "ba"])
    op, factor, shift = draws.pick(list(ORDERS)), draws.pick([1, 1, 2]), draws.pick([0, 0, 1])
    n, m = draws.names(2)
    exponents = [(i, j) for i, j in product(range(LONGEST + 1), repeat=2) if ORDERS[op](i, factor * j + shift)]
    words = {word for i, j in exponents if len(word := first * i + middle + last * j) <= LONGEST}
    return f"{{({first})^{n} {middle} ({last})^{m} | {draws.compared(n, op, f'{factor}*{m} + {shift}')}}}", words


def grammar(draws):
    sides = ["", "a", "b", "aSb", "aS", "Tb", "SS", "T", "bTa", "aT"]
    rules = {left: sorted({draws.pick(sides) for _ in range(draws.pick([2, 3]))}) for left in "ST"}
    derived, changed = {"a": {"a"}, "b": {"b"}, "S": set(), "T": set()}, True
    while changed:
        changed = False
        for left, rights in rules.items():
            for right in rights:
                words = {""}
                for symbol in right:
                    words = concatenation(words, derived[symbol])
                changed |= not words <= derived[left]
                derived[left] |= words
    lines = (
        f"{left} -> " + " | ".join(" ".join(each) or "eps" for each in draws.style.sample(rights, len(rights)))
        for left, rights in rules.items()
    )
    return f"grammar {{ {'; '.join(lines)} }}", derived["S"]


def breaks_substitution(words, k, l, tails_only):  # noqa: E741
    """Whether two pieces share one context and not another, within the strings that the oracle knows."""
    contexts = defaultdict(set)
    for word in words:
        for start, end in (
            [(0, cut) for cut in range(len(word) + 1)] if tails_only else combinations(range(len(word) + 1), 2)
        ):
            if end - start >= k + l:
                contexts[word[start:end]].add((word[:start], word[end:]))
    pieces = [each for each in contexts if len(each) <= 4]
    return any(
        len(before + other + after) <= LONGEST and before + other + after not in words
        for piece, other in product(pieces, repeat=2)
        if piece[:k] == other[:k] and piece[len(piece) - l :] == other[len(other) - l :]
        if not contexts[piece].isdisjoint(contexts[other])
        for before, after in contexts[piece]
    )


def about_languages(draws, language):
    (text, words), (other, more) = language(draws), draws.pick([language, regular])(draws)
    word, k, l = draws.pick(WORDS[:63]), draws.pick([0, 1]), draws.pick([0, 1])  # noqa: E741

    def unless(counterexample):
        return False if counterexample else None

    options = [
        lambda: (f'"{word}" in L', word in words),
        lambda: (draws.style.choice(["L <= M", "M >= L"]), unless(words - more)),
        lambda: (draws.style.choice(["L == M", "M == L"]), unless(words ^ more)),
        lambda: (f"L inter {KNOWN} <= M", words <= more),
        lambda: measured(draws, f"size(L inter {KNOWN})", len(words)),
        lambda: (f"L in TailClosed[{k}]", unless(breaks_substitution(words, 0, k, True))),
        lambda: (f"L in Substitutable[{k}, {l}]", unless(breaks_substitution(words, k, l, False))),
    ]
    return Case(f"{ALPHABET}let L = {text}\nlet M = {other}", *draws.pick(options)())


def regular_languages(draws):
    return about_languages(draws, regular)


def word_powers(draws):
    return about_languages(draws, powers)


def grammars(draws):
    return about_languages(draws, grammar)


def factors(word, k):
    marked = f">{word}<"
    return {marked[start : start + k] for start in range(max(1, len(marked) - k + 1))}


def pieces(word, k):
    return {"".join(each) for length in range(k + 1) for each in combinations(word, length)}


def collecting_learners(draws):
    name, features = draws.pick([("SL", factors), ("SP", pieces)])
    k, sample, word = draws.pick([1, 2, 3]), [draws.pick(WORDS[:31]) for _ in range(3)], draws.pick(WORDS[:63])
    allowed = set().union(*(features(each, k) for each in sample))
    text = "[" + ", ".join(draws.style.sample([*(f'"{each}"' for each in sample), "pause"], 4)) + "]"
    listed = "{" + ", ".join(f'"{each}"' for each in sample) + "}"
    grows = any(features(each, k) <= allowed and each not in sample for each in WORDS)
    options = [
        (f'"{word}" in learner({name}[{k}])({text})', features(word, k) <= allowed),
        (f"{listed} in {name}[{k}]", False if grows else None),
        (f"locking(learner({name}[{k}]), {listed}, {text})", False if grows else None),
    ]
    return Case(ALPHABET, *draws.pick(options))
