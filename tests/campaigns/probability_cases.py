"""Claims about weighted automata and grammars. The oracle sums over short strings in floats, and bounds the rest."""

import math
import random
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product

from tests.campaigns.class_cases import ORDERS, measured
from tests.campaigns.draws import Case
from tests.campaigns.language_cases import ALPHABET, LONGEST, WORDS, regular

ROUNDS = 60
SLACK = 1e-6  # far above the error of floats, and of the rounds left out
SPLITS = [(6, 1, 1), (6, 2, 0), (7, 1, 0), (5, 2, 1), (8, 0, 0)]  # in eighths; the first part ends the string
SLIPS = [(4, 1, 1), (7, 1, 1), (0, 8, 0)]


def automaton(draws, splits=SPLITS, labels=("a", "b", "a", "b", "eps")):
    """Its text, and the weights of its short strings. It may be ambiguous, and have empty, zero and repeated arcs."""
    names, size = draws.style.sample("pqr", 3), draws.pick([1, 2, 2, 3])
    arcs, stops = [], []
    for state in range(size):
        stop, *weights = draws.pick(splits)
        stops.append(stop / 8)
        arcs += [(state, draws.pick(labels[: 4 if w == 8 else None]), draws.pick(range(size)), w / 8) for w in weights]
    entries = [f"start {names[0]}", *(f"final {names[state]} : {stop}" for state, stop in enumerate(stops))]
    entries += [f"{names[p]} -{label}-> {names[q]} : {w}" for p, label, q, w in arcs]

    def step(vector, symbol):
        return [sum(vector[p] * w for p, label, q, w in arcs if (label, q) == (symbol, to)) for to in range(size)]

    units = [[float(state == each) for each in range(size)] for state in range(size)]
    closures = units
    for _ in range(ROUNDS):
        closures = [[x + y for x, y in zip(unit, step(row, "eps"))] for unit, row in zip(units, closures)]  # noqa: B905
    vectors = {"": closures[0]}
    for word in WORDS[1:]:
        moved = step(vectors[word[:-1]], word[-1])
        vectors[word] = [sum(moved[state] * closures[state][to] for state in range(size)) for to in range(size)]
    weights = {word: sum(x * stop for x, stop in zip(vector, stops, strict=True)) for word, vector in vectors.items()}
    return f"automaton {{ {'; '.join(draws.style.sample(entries, len(entries)))} }}", weights


def grammar(draws, splits=SPLITS, longest=LONGEST):
    """Its text, the weights of its short strings, and its rules."""
    ends, others = ["a", "b", "", "a"], ["SS", "aSb", "aS", "Tb", "T", "S", "ST", "bT"]
    rules = []
    for left in "ST":
        rights = [draws.pick(ends), draws.pick(others), draws.pick(others + ends)]
        rules += [(left, right, w / 8) for right, w in zip(rights, draws.pick(splits), strict=True)]
    inside = {symbol: {symbol: 1.0} for symbol in "ab"} | {"S": {}, "T": {}}

    def weight(right, word):
        if len(right) < 2:
            return inside[right].get(word, 0) if right else not word
        heads = ((inside[right[0]].get(word[:cut]), word[cut:]) for cut in range(len(word) + 1))
        return sum(head * weight(right[1:], rest) for head, rest in heads if head)

    for word in WORDS[: 2 ** (longest + 1) - 1]:
        for _ in range(20 * ROUNDS):
            totals = {each: sum(w * weight(right, word) for left, right, w in rules if left == each) for each in "ST"}
            if all(total - inside[each].get(word, 0) <= total * 1e-12 for each, total in totals.items()):
                break
            for each, total in totals.items():
                inside[each][word] = total
    other = draws.style.choice("TUV")
    lines = [f"{left} -> {' '.join(right) or 'eps'} : {w}".replace("T", other) for left, right, w in rules]
    text = f"grammar {{ {'; '.join([lines[0], *draws.style.sample(lines[1:], len(lines) - 1)])} }}"
    return text, defaultdict(float, inside["S"]), rules


def enclosed(draws, term, low, high):
    """A comparison with a number just outside the oracle's bounds."""
    op, above = draws.pick(list(ORDERS)), draws.pick([True, False])
    if low == math.inf:
        return measured(draws, term, low)
    target = high + 2 * SLACK if above and high < math.inf else low - 2 * SLACK
    return draws.compared(term, op, f"{target:.7f}"), ORDERS[op](low, target)


def about_one(draws, weights, rest):
    """`rest` bounds the weight of the strings that are not listed."""
    word, (event, words) = draws.pick(WORDS[:15]), regular(draws)
    inside = sum(weights[each] for each in sorted(words))
    return [
        lambda: enclosed(draws, f'prob(P, "{word}")', weights[word], weights[word]),
        lambda: enclosed(draws, f"prob(P, {event})", inside, inside + rest),
        lambda: (f'"{word}" in P', weights[word] > 0),
    ]


def weighted_automata(draws):
    proper = draws.pick([True, False])
    text, weights = automaton(draws, SPLITS if proper else SPLITS + SLIPS)
    listed = sum(weights.values())
    rest = 1 - listed if proper else math.inf
    length = sum(len(word) * weight for word, weight in weights.items())
    matched = sum(weights["a" * n + "b" * n] for n in range(LONGEST // 2 + 1))
    options = about_one(draws, weights, rest) + [
        lambda: enclosed(draws, "mass(P)", listed, listed + rest),
        lambda: ("consistent(P)", True if proper else False if listed > 1 + SLACK else None),
        lambda: enclosed(draws, "prob(P, grammar { S -> a S b | eps })", matched, matched + rest),
    ]
    options += [lambda: enclosed(draws, "expected_length(P)", length, length + rest * (LONGEST + 2))] * proper
    return Case(f"{ALPHABET}let P = {text}", *draws.pick(options)())


def weighted_grammars(draws):
    """Where the weights grow too fast for the oracle's sums to settle, it gives no truth."""
    text, weights, rules = grammar(draws, [*SPLITS, (2, 6, 0), (3, 4, 1), (3, 2, 1)], longest=3)
    masses, sizes = defaultdict(lambda: 1.0, S=0.0, T=0.0), defaultdict(lambda: 1.0, S=0.0, T=0.0)
    for _ in range(10 * ROUNDS):
        before = masses["S"], sizes["S"]
        for each in "ST":
            masses[each] = sum(
                w * math.prod(map(masses.__getitem__, right)) for left, right, w in rules if left == each
            )
            sizes[each] = min(
                1e9, sum(w * sum(map(sizes.__getitem__, right)) for left, right, w in rules if left == each)
            )
    mass, length = masses["S"], sizes["S"]
    options = about_one(draws, weights, mass - sum(weights.values())) + [
        lambda: enclosed(draws, "mass(P)", mass, mass),
        lambda: ("consistent(P)", mass > 1 - SLACK),
    ]
    if mass > 1 - SLACK and length < 100 and length - before[1] < SLACK**2:
        options.append(lambda: enclosed(draws, "expected_length(P)", length, length))
    claim, truth = draws.pick(options)()
    return Case(f"{ALPHABET}let P = {text}", claim, truth if mass - before[0] < SLACK**2 else None)


def distances(draws):
    """The oracle has only lower bounds on entropies, unless it has listed every string."""
    kinds = [draws.pick([automaton, automaton, grammar]) for _ in range(2)]
    (first, p, *_), (second, q, *_) = (kind(draws, SPLITS[:3]) for kind in kinds)
    rests = [max(0, 1 - sum(each.values())) for each in (p, q)]
    gaps = [abs(p[word] - q[word]) for word in WORDS]
    square = sum(gap**2 for gap in gaps)

    def surprisal(term, costs):
        low = sum(-p[word] * math.log2(costs[word]) if costs[word] else math.inf for word in WORDS if p[word])
        if rests[0] and low < math.inf and costs is p and kinds[0] is automaton:
            return enclosed(draws, term, low, low + rests[0] * (3 * LONGEST + 12))
        return enclosed(draws, term, low - 0.01, math.inf if rests[0] else low)

    options = [
        lambda: enclosed(
            draws, "l1({}, {})".format(*draws.style.sample("PQ", 2)), sum(gaps) - 0.01, sum(gaps + rests) + 0.01
        ),
        lambda: enclosed(draws, "l2(P, Q)", math.sqrt(square) - 0.001, math.sqrt(square + sum(rests) ** 2) + 0.001),
        lambda: enclosed(draws, "linf(P, Q)", max(gaps), max(gaps + rests)),
        lambda: surprisal("entropy(P)", p),
        lambda: surprisal(draws.style.choice(["cross_entropy(P, Q)", "kl(P, Q) + entropy(P)"]), q),
    ]
    return Case(f"{ALPHABET}let P = {first}\nlet Q = {second}", *draws.pick(options)())


def estimates(draws):
    """A complete deterministic automaton, or the same as a grammar or as trees, with weights from a text."""
    targets = {(state, symbol): draws.pick([0, 1, 2]) for state in range(3) for symbol in "ab"}
    sample, word = [draws.pick(WORDS[:31]) for _ in range(draws.pick([1, 3, 5]))], draws.pick(WORDS[:15])

    def steps(string):
        states = [0]
        for symbol in string:
            states.append(targets[states[-1], symbol])
        return list(zip(states, [*string, ""], strict=True))

    counts = Counter(step for each in sample for step in steps(each))
    visits = Counter(state for each in sample for state, _ in steps(each))

    def weight(string, least=0):
        shares = (
            Fraction(counts[step], visits[step[0]]) if visits[step[0]] else Fraction(1, 3) for step in steps(string)
        )
        return math.prod(share * (1 - 3 * least) + least for share in shares)

    def near(term, value):
        op, target = draws.pick(list(ORDERS)), value * draws.pick([1, 1, Fraction(1001, 1000), Fraction(999, 1000)])
        return draws.compared(term, op, target), ORDERS[op](value, target)

    text = "[" + ", ".join(draws.style.sample([*(f'"{each}"' for each in sample), "pause"], len(sample) + 1)) + "]"
    trees = (
        " ".join(f"(N{state} {symbol}" for state, symbol in steps(each)) + ")" * (len(each) + 1) for each in sample
    )
    bank = "[" + ", ".join(f'tree("{each}")' for each in trees) + "]"
    arcs = "; ".join(f"{state} -{symbol}-> {to}" for (state, symbol), to in targets.items())
    rules = "; ".join(f"N{n} -> eps | a N{targets[n, 'a']} | b N{targets[n, 'b']}" for n in range(3))
    model, likelihood = draws.style.choice("AG"), math.prod(map(weight, sample))
    options = [
        lambda: near(f'prob(fit({model}, {text}), "{word}")', weight(word)),
        lambda: near(f'prob(smooth(fit(A, {text}), 0.05), "{word}")', weight(word, Fraction(1, 20))),
        lambda: near(f"likelihood(fit({model}, {text}), {text})", likelihood),
        lambda: near(f"expected_length(fit({model}, {text}))", Fraction(sum(map(len, sample)), len(sample))),
        lambda: near(f"likelihood(treebank({bank}), {text})", likelihood),
        lambda: enclosed(draws, f'prob(inside_outside(G, {text}, 2), "{word}")', *[float(weight(word))] * 2),
    ]
    definitions = f"{ALPHABET}let A = automaton {{ start 0; final 0 1 2; {arcs} }}\nlet G = grammar {{ {rules} }}"
    return Case(definitions, *draws.pick(options)())


def weights_of_all_strings(draws):
    """Equations and bounds that hold on the first few strings, and often on no more."""
    text, p = automaton(draws, SPLITS, "abab")
    (n,), (w,), domain = draws.names(1), draws.names(1), draws.pick([("String", set(WORDS)), regular(draws)])
    piece, strings = draws.pick(["a", "b", "ab"]), sorted(domain[1])
    ratio, bound = p[piece] / p[""] or 0.5, draws.pick(sorted(set(p.values()))[-3:])
    written, powers = Fraction(ratio).limit_denominator(10**4), range(LONGEST // len(piece) + 1)
    options = [
        (
            f"forall {n} in Nat: prob(P, word(({piece})^{n})) == {p['']} * ({written})^{n}",
            all(math.isclose(p[piece * i], p[""] * ratio**i) for i in powers),
        ),
        (
            f"forall {w} in {domain[0]}: prob(P, {w}) == prob(P, reverse({w}))",
            all(math.isclose(p[each], p[each[::-1]]) for each in strings),
        ),
        (
            f"forall {w} in {domain[0]}: prob(P, {w}) == {p['']} * ({written})^len({w})",
            all(math.isclose(p[each], p[""] * ratio ** len(each)) for each in strings),
        ),
        (
            f"forall {w} in {domain[0]}: {draws.compared(f'prob(P, {w})', '<=', Fraction(bound))}",
            all(p[each] <= bound for each in strings),
        ),
    ]
    claim, so_far = draws.pick(options)
    return Case(f"{ALPHABET}let P = {text}", claim, None if so_far else False)


def laws_of_distributions(draws):
    """The oracle tries distributions and events on three strings, so it can only refute."""

    def chance(name, event, members):
        return f"prob({name}, {event})", lambda v: sum(v[name][each] for each in members(v["A"], v["B"]))

    def cross_entropy(p, q):
        return sum(-x * math.log2(y) if y else math.inf for x, y in zip(p, q, strict=True) if x)

    def gaps(v):
        return [abs(x - y) for x, y in zip(v["p"], v["q"], strict=True)]

    chances = [
        chance("p", "A", lambda a, b: a),
        chance("q", "A", lambda a, b: a),
        chance("p", "B", lambda a, b: b),
        chance("p", "A union B", set.union),
        chance("p", "A inter B", set.intersection),
        chance("p", "A - B", set.difference),
        chance("p", "complement(A)", lambda a, b: {0, 1, 2} - a),
        ("l1(p, q) / 2", lambda v: sum(gaps(v)) / 2),
        ("1", lambda v: 1),
    ]
    measures = [
        *chances[-2:],
        ("linf(p, q)", lambda v: max(gaps(v))),
        ("l2(q, p)", lambda v: math.hypot(*gaps(v))),
        ("entropy(p)", lambda v: cross_entropy(v["p"], v["p"])),
        ("cross_entropy(p, q)", lambda v: cross_entropy(v["p"], v["q"])),
        ("kl(p, q)", lambda v: cross_entropy(v["p"], v["q"]) - cross_entropy(v["p"], v["p"])),
        ("log2(size(p))", lambda v: math.log2(sum(map(bool, v["p"])))),
    ]
    stock, events = draws.pick([(chances, ", A, B in Regular"), (measures, "")])
    (small, low), (first, one), (second, other) = (draws.pick(stock) for _ in range(3))
    shares = [[x / sum(each) for x in each] for each in product([0, 1, 9], repeat=3) if any(each)]
    sets, choose = [{n for n in range(3) if bits >> n & 1} for bits in range(8)], random.Random(0).choice
    tried = ({"p": p, "q": q, "A": choose(sets), "B": choose(sets)} for p, q in product(shares, repeat=2))
    broken = any(low(each) > one(each) + other(each) + SLACK for each in tried)
    claim = f"forall p, q in Distribution{events}: {draws.compared(small, '<=', f'{first} + {second}')}"
    return Case(ALPHABET, claim, False if broken else None)
