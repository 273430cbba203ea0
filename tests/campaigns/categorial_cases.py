"""Claims about categorial grammars and Kanazawa's learner, against reducing structures one by one.

A category is a name or (result, argument, "<" or ">"), and a structure is a symbol or (function, argument, the same).
"""

from functools import cache
from itertools import count, permutations, product

from tests.campaigns.draws import Case

ALPHABET = "alphabet a b c\n"
NAMES = ["s", "s", "x", "y"]


@cache
def structures(size):
    if size == 1:
        return ["a", "b", "c"]
    return [each for cut in range(1, size) for each in product(structures(cut), structures(size - cut), "<>")]


SMALL = [each for size in (1, 2, 3) for each in structures(size)]


def in_order(tree):
    return tree[:2] if tree[2] == "<" else tree[1::-1]


def leaves(structure):
    return structure if isinstance(structure, str) else "".join(map(leaves, in_order(structure)))


def structure_text(structure):
    def inner(part):
        return part if isinstance(part, str) else f"({part[2]} {' '.join(map(inner, in_order(part)))})"

    return f'structure("{inner(structure)}")'


def category_text(category):
    if isinstance(category, str):
        return category
    return "(" + ("/" if category[2] == "<" else "\\").join(map(category_text, in_order(category))) + ")"


def grammar_text(draws, entries):
    shuffled = draws.style.sample(sorted(entries, key=str), len(entries))
    return "categorial { " + "; ".join(f"{symbol}: {category_text(each)}" for symbol, each in shuffled) + " }"


def reduced(entries, structure):
    if isinstance(structure, str):
        return {category for symbol, category in entries if symbol == structure}
    functions, arguments = (reduced(entries, part) for part in structure[:2])
    return {f[0] for f in functions if not isinstance(f, str) and f[2] == structure[2] and f[1] in arguments}


def substituted(category, values):
    if isinstance(category, str):
        return values.get(category, category)
    return substituted(category[0], values), substituted(category[1], values), category[2]


def occurs(name, category):
    return name == category if isinstance(category, str) else any(occurs(name, part) for part in category[:2])


def unifier(pairs):
    """Robinson's algorithm, as a list of steps; or None."""
    if not pairs:
        return []
    (one, other), *rest = pairs
    if one == other:
        return unifier(rest)
    for name, value in ((one, other), (other, one)):
        if isinstance(name, str) and name != "s":
            later = None if occurs(name, value) else unifier([[substituted(c, {name: value}) for c in p] for p in rest])
            return None if later is None else [{name: value}, *later]
    if isinstance(one, str) or isinstance(other, str) or one[2] != other[2]:
        return None
    return unifier([(one[0], other[0]), (one[1], other[1]), *rest])


def rigid_guess(sample):
    fresh = (f"v{each}" for each in count())

    def typed(structure, category):
        if isinstance(structure, str):
            return [(structure, category)]
        argument = next(fresh)
        return typed(structure[0], (category, argument, structure[2])) + typed(structure[1], argument)

    entries = [entry for structure in sample for entry in typed(structure, "s")]
    steps = unifier([(dict(entries)[symbol], category) for symbol, category in entries])
    for step in steps or ():
        entries = [(symbol, substituted(category, step)) for symbol, category in entries]
    return None if steps is None else set(entries)


def category(draws, depth):
    if not depth:
        return draws.pick(NAMES)
    return category(draws, depth - 1), category(draws, draws.pick([0, 0, 0, depth - 1])), draws.pick("<>")


def categorial_grammars(draws):
    entries = {(symbol, category(draws, depth)) for symbol, depth in [("a", 1), ("b", 0), (draws.pick("bcc"), 2)]}
    entries.add(("c", category(draws, draws.pick([0, 1]))))
    own = [each for each in SMALL if "s" in reduced(entries, each)]
    structure = draws.pick(draws.pick([own or SMALL, SMALL]))
    word, spelled = leaves(structure), structure_text(structure)
    renamed = {"x": draws.pick("xyy"), "y": draws.pick("xxy")}
    image = {(symbol, substituted(each, renamed)) for symbol, each in entries}
    swaps = (dict(zip("xy", order, strict=True)) for order in permutations("xy"))
    alike = any({(symbol, substituted(each, swap)) for symbol, each in entries} == image for swap in swaps)
    pair = category(draws, 2), category(draws, draws.pick([1, 2]))
    lost = any("s" in reduced(image, each) and each not in own for each in SMALL)
    options = [
        (f'"{word}" in G', word in map(leaves, own)),
        (f"{spelled} in structures(G)", structure in own),
        ("rigid(G)", len(entries) == len(dict(entries))),
        (f"variants(G, {grammar_text(draws, image)})", alike),
        (f"structures(G) <= structures({grammar_text(draws, image)})", True),
        (f"structures({grammar_text(draws, image)}) <= structures(G)", False if lost else True if alike else None),
        (
            "unifiable(" + ", ".join(f"category {{ {category_text(c)} }}" for c in pair) + ")",
            unifier([pair]) is not None,
        ),
    ]
    return Case(f"{ALPHABET}let G = {grammar_text(draws, entries)}", *draws.pick(options))


def rigid_learner(draws):
    sample = []
    for _ in range(6):
        longer = [*sample, draws.pick(draws.pick([SMALL[:21], SMALL]))]
        sample = sample if rigid_guess(longer) is None else longer
    sample = sample or ["a"]
    guess, structure = rigid_guess(sample), draws.pick(SMALL[:21])

    def text(items):
        return "[" + ", ".join(map(structure_text, draws.style.sample(items, len(items)))) + "]"

    needed = "s" not in reduced(rigid_guess(sample[1:]), sample[0])
    options = [
        (f"variants(phi({text(sample)}), G)", True),
        (f"{structure_text(structure)} in structures(phi({text(sample)}))", "s" in reduced(guess, structure)),
        (f"locking(phi, G, {text(sample[1:])})", not needed),
        ("has_locking_sequence(phi, G)", True),
    ]
    definitions = f"{ALPHABET}let phi = learner(Rigid)\nlet G = {grammar_text(draws, guess)}"
    return Case(definitions, *draws.pick(options))
