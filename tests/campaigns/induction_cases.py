"""Claims about learners of languages, against their published algorithms written out plainly."""

from functools import cache
from itertools import combinations, product

from tests.campaigns.draws import Case
from tests.campaigns.learner_cases import with_pauses

ALPHABET = "alphabet a b\n"
WORDS = ["".join(each) for length in range(7) for each in product("ab", repeat=length)]
TARGETS = {
    "{a^n b^n | n >= 1}": lambda w: w != "" and w == "a" * (len(w) // 2) + "b" * (len(w) // 2),
    "/a+b/": lambda w: len(w) > 1 and w == "a" * (len(w) - 1) + "b",
    "/(ab)+/": lambda w: w != "" and w == "ab" * (len(w) // 2),
    "grammar { S -> a S a | b }": lambda w: w == "a" * (len(w) // 2) + "b" + "a" * (len(w) // 2),
    "/a|bb|aba/": lambda w: w in ("a", "bb", "aba"),
    "{ w in String | w == reverse(w) }": lambda w: w == w[::-1],
}


def quoted(draws, text):
    return with_pauses(draws, [f'"{each}"' for each in text])


def places(sample):
    return [(w[:i], w[i:j], w[j:]) for w in sample for j in range(len(w) + 1) for i in range(j)]


def about_guess(draws, learner, text, accepts):
    """Half of the strings asked about are in the guess."""
    inside = [word for word in WORDS[:63] if accepts(word)]
    word = draws.pick(draws.pick([inside or WORDS, WORDS[:63]]))
    return f'"{word}" in {learner}({quoted(draws, text)})', accepts(word)


def reversible_guess(sample, k):
    """Merge blocks of prefixes while Angluin's conditions ask for it."""
    block = {word[:cut]: word[:cut] for word in sample for cut in range(len(word) + 1)}

    def leaders(u):
        found = {("", block[u])}
        for _ in range(k):
            found = {(v[-1] + tail, block[v[:-1]]) for tail, at in found for v in block if v and block[v] == at}
        return {tail for tail, _ in found}

    def forced(u, v):
        ones, others = ([w for w in block if block[w] == block[each]] for each in (u, v))
        finals = set(ones) & set(sample) and set(others) & set(sample)
        arcs = [{(x, block[w + x]) for w in each for x in "ab" if w + x in block} for each in (ones, others)]
        split = u and v and u[-1] == v[-1] and block[u[:-1]] == block[v[:-1]]
        return split or ((finals or arcs[0] & arcs[1]) and leaders(u) & leaders(v))

    while pair := next(((u, v) for u, v in combinations(block, 2) if block[u] != block[v] and forced(u, v)), None):
        kept, lost = (block[each] for each in pair)
        block = {prefix: kept if name == lost else name for prefix, name in block.items()}
    arcs = {(block[prefix[:-1]], prefix[-1]): block[prefix] for prefix in block if prefix}

    def accepts(word):
        state = block[""]
        for symbol in word:
            state = arcs.get((state, symbol))
        return state in {block[each] for each in sample}

    return accepts


def reversible_learners(draws):
    k, text = draws.pick([0, 1, 2]), [draws.pick(WORDS[:31]) for _ in range(draws.pick([2, 3]))]
    accepts, learner = reversible_guess(text, k), f"learner(Reversible[{k}])"
    shuffled, sample = draws.style.sample(text, len(text)), "{" + ", ".join(f'"{each}"' for each in text) + "}"
    grows = any(accepts(word) and word not in text for word in WORDS)
    needed = not reversible_guess(text[1:], k)(text[0])
    options = [
        lambda: about_guess(draws, learner, shuffled, accepts),
        lambda: (f"locking({learner}, {learner}({quoted(draws, text)}), {quoted(draws, text[1:])})", not needed),
        lambda: (f"identifies({learner}, {{{sample}}})", False if grows else None),
        lambda: (f"has_locking_sequence({learner}, {learner}({quoted(draws, text)}))", True),
    ]
    return Case(ALPHABET, *draws.pick(options)())


def substitution_guess(sample, before, after):
    """Yoshinaka's grammar, with a category for each substring and its unit rules."""
    spots = places(sample)
    units = {
        (y, other)
        for (x, y, z), (other_x, other, other_z) in product(spots, repeat=2)
        if (x, z) == (other_x, other_z) and min(len(y), len(other)) >= before + after
        if y[:before] == other[:before] and y[len(y) - after :] == other[len(other) - after :]
    }
    parts = {y for _, y, _ in spots}

    @cache
    def categories(word):
        joined = (u + v for cut in range(1, len(word)) for u in categories(word[:cut]) for v in categories(word[cut:]))
        found = parts & ({word} if len(word) == 1 else set(joined))
        while more := {head for head, body in units if body in found} - found:
            found |= more
        return found

    return lambda word: bool(categories(word) & set(sample)) if word else "" in sample


def substitution_learners(draws):
    frame = draws.pick([(0, 0), (0, 0), (1, 0), (0, 1), (1, 1)])
    text = [draws.pick(WORDS[:31]) for _ in range(draws.pick([2, 3, 4]))]
    learner, accepts, changes = f"learner(Substitutable{list(frame)})", substitution_guess([], *frame), 0
    for end, word in enumerate(text, 1):
        if not accepts(word):
            accepts, changes = substitution_guess(text[:end], *frame), changes + 1
    count = draws.pick([changes, 2])
    counted = f"mind_changes({learner}, {quoted(draws, text)}) == {count}", count == changes
    return Case(ALPHABET, *draws.pick([about_guess(draws, learner, text, accepts)] * 2 + [counted]))


def fitting(member, frames, word):
    return frozenset((x, z) for x, z in frames if member(x + word + z))


def feature_guess(member, strings, frames):
    rules = {
        tuple(fitting(member, frames, part) for part in (word, word[:cut], word[cut:]))
        for word in strings
        for cut in range(1, len(word))
    }

    @cache
    def features(word):
        if len(word) < 2:
            return fitting(member, frames, word) if word in strings else frozenset()
        splits = [(features(word[:cut]), features(word[cut:])) for cut in range(1, len(word))]
        return frozenset().union(*(head for head, u, v in rules for left, right in splits if u <= left and v <= right))

    return lambda word: ("", "") in features(word)


def iil_guess(member, text):
    strings, accepts = set(), lambda word: False
    for end in range(1, len(text) + 1):
        parts, frames = {y for _, y, _ in places(text[:end])}, {(x, z) for x, _, z in places(text[:end])}
        wrong = {member(w) for y in parts for x, z in frames if member(w := x + y + z) != accepts(w)}
        strings = parts if True in wrong else strings
        accepts = feature_guess(member, strings, frames) if wrong else accepts
    return accepts


def concept_guess(member, strings, frames, most):
    def extent(asked):
        return frozenset(word for word in strings if fitting(member, asked, word) == set(asked))

    concepts = {extent(asked) for count in range(most + 1) for asked in combinations(frames, count)}

    @cache
    def heads(first, second):
        closed = extent(set(frames).intersection(*(fitting(member, frames, u + v) for u in first for v in second)))
        return {each for each in concepts if closed <= each}

    @cache
    def categories(word):
        found = {each for each in concepts if len(word) < 2 and word in each}
        pairs = [p for cut in range(1, len(word)) for p in product(categories(word[:cut]), categories(word[cut:]))]
        while True:
            empty = categories("") if word else found
            pairs += [*product(found, empty), *product(empty, found)]
            if not (more := set().union(*(heads(*pair) for pair in pairs)) - found):
                return found
            found = found | more

    return lambda word: extent([("", "")]) in categories(word)


def lattice_guess(member, text, most):
    """None once a guess may be sound, since lfl keeps one that it shows to be."""
    strings, frames = {"", "a", "b"}, {("", "")}
    accepts = concept_guess(member, strings, frames, most)
    for end in range(1, len(text) + 1):
        if not all(map(accepts, text[:end])):
            frames = {("", "")} | {(x, z) for x, _, z in places(text[:end])}
        elif all(map(member, filter(accepts, WORDS[:31]))):
            return None
        accepts = concept_guess(member, strings | {y for _, y, _ in places(text[:end])}, frames, most)
    return accepts


def oracle_learners(draws):
    language, most = draws.pick(list(TARGETS)), draws.pick([0, 0, 1, 2])
    member = TARGETS[language]
    text = [draws.pick([word for word in WORDS[1:31] if member(word)]) for _ in range(draws.pick([1, 2, 3]))]
    accepts = lattice_guess(member, text, most) if most else None
    learner = f"lattice_learner(L, {most})" if accepts else "iil(L)"
    return Case(f"{ALPHABET}let L = {language}", *about_guess(draws, learner, text, accepts or iil_guess(member, text)))
