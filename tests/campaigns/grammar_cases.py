"""Claims about grammars above context-free, and about word powers. The oracles apply the definitions as they stand."""

from itertools import product

from tests.campaigns.class_cases import ORDERS, measured
from tests.campaigns.draws import Case
from tests.campaigns.language_cases import ALPHABET, KNOWN, LONGEST, WORDS, breaks_substitution, regular


def closure(found, step):
    found = set(found)
    while fresh := set(step(found)) - found:
        found |= fresh
    return found


def multiple(draws):
    tops = ["x y", "y x", "x a y", "x y b"]
    steps = ["a x, a y", "b x, b y", "a x, y b", "x b, y", "y, x a", "a x y, b", "b, y x", "x, a y b"]
    pairs = ["x u, y v", "x v, u y", "x a u, v y"]
    rules = [
        ("S", draws.pick(tops), 1),
        *(("A", draws.pick(["eps, eps", "a, b", "eps, a", "b, b"]), 0) for _ in range(draws.pick([1, 1, 2]))),
        *(("A", draws.pick(steps), 1) for _ in range(draws.pick([0, 1, 1, 2]))),
        *(("A", draws.pick(pairs), 2) for _ in range(draws.pick([0, 0, 0, 1]))),
    ]

    def step(found):
        tuples = [strings for name, strings in found if name == "A"]
        for left, parts, count in rules:
            for children in product(tuples, repeat=count):
                values = {"a": "a", "b": "b", "eps": "", **dict(zip("xyuv", sum(children, ()), strict=False))}
                strings = tuple("".join(values[each] for each in part.split()) for part in parts.split(","))
                if sum(map(len, strings)) <= LONGEST:
                    yield left, strings

    below = ["", " <- A(x, y)", " <- A(x, y), A(u, v)"]
    first, *rest = (f"{left}({parts}){below[count]}" for left, parts, count in rules)
    text = "; ".join([first, *draws.style.sample(rest, len(rest))])
    return f"mcfg {{ {text} }}", {strings[0] for name, strings in closure((), step) if name == "S"}


def minimalist(draws):
    """Nothing selects a silent item, so each length has finitely many expressions."""
    cycles = [["=x x"], ["=x +f x -f"], ["=x +f y -f", "=y x -g"], ["=x +g x", "=x x -g"], ["=x =x x"], ["=x +f x"]]
    shapes = [draws.pick(["x -f", "x -f", "x -f -g"]), *draws.pick(cycles[:2]), *draws.pick(cycles), "x"]
    items = [(draws.pick("ab"), each) for each in shapes]
    items += [("", each) for each in ("=x +f s", draws.pick(["=x s", "=x +f +g s", "=x +g +f s"]))]

    def built(found):
        """An expression is whether it is lexical, and its chains: the head, then the phrases that wait to move."""
        for lexical, ((head, (feature, *rest)), *movers) in found:
            rest = tuple(rest)
            for _, ((phrase, wanted), *others) in found if feature[0] == "=" else ():
                if wanted[0] == feature[1:] and wanted[1:]:
                    yield (head, rest), *movers, *others, (phrase, wanted[1:])
                elif wanted[0] == feature[1:]:
                    yield (head + phrase if lexical else phrase + head, rest), *movers, *others
            for phrase, wanted in movers if feature[0] == "+" else ():
                staying = [mover for mover in movers if mover[1] != wanted]
                if wanted[0][1:] == feature[1:]:
                    yield (*(((head, rest), (phrase, wanted[1:])) if wanted[1:] else [(phrase + head, rest)]), *staying)

    def step(found):
        for head, *movers in built(found):
            is_short = sum(len(word) for word, _ in (head, *movers)) <= LONGEST
            if is_short and len({features[0] for _, features in movers}) == len(movers):
                yield False, (head, *sorted(movers))

    found = closure(((True, ((word, tuple(features.split())),)) for word, features in items), step)
    entries = ["start s", *(f"{word or 'eps'} :: {features}" for word, features in items)]
    draws.style.shuffle(entries)
    words = {head[0] for _, (head, *movers) in found if head[1] == ("s",) and not movers}
    return f"minimalist {{ {'; '.join(entries)} }}", words


def rewriting(draws):
    """No rule shrinks, so no derivation of a short string passes through a long form."""
    others = ["AB>BA", "BA>AB", "aB>ab", "bB>bb", "aB>Ba", "Ab>bA", "Aa>aa", "ab>ba", "bA>bab", "Ba>aa"]
    rules = [("S", draws.pick(["aSB", "ABS", "SA", "bSA", "ASB"])), ("S", draws.pick(["aB", "AB", "bA", "ab"]))]
    rules += [("A", draws.pick("aaaA")), ("B", draws.pick("bbbB")), *(draws.pick(others).split(">") for _ in range(3))]
    forms = ["S"]
    seen = set(forms)
    for form in forms:
        for (old, new), place in product(rules, range(len(form))):
            after = form[:place] + new + form[place + len(old) :]
            if form.startswith(old, place) and len(after) <= LONGEST and after not in seen:
                seen.add(after)
                forms.append(after)
    first, *rest = (" -> ".join(map(" ".join, rule)) for rule in rules)
    text = "; ".join([first, *draws.style.sample(rest, len(rest))])
    return f"rewriting {{ {text} }}", {form for form in forms if form.islower()}


def overlapping(draws):
    """Three powers, whose words may run into each other."""
    words = [draws.pick(["a", "b", "ab", "ba", "aab"]) for _ in range(3)]
    n, m = draws.names(2)
    places, op, shift = draws.pick([(0, 1, 0), (0, 0, 1), (0, 1, 1)]), draws.pick(list(ORDERS)), draws.pick([0, 1])
    pairs = [pair for pair in product(range(LONGEST + 1), repeat=2) if ORDERS[op](pair[0], pair[1] + shift)]
    spelled = {"".join(word * pair[place] for word, place in zip(words, places, strict=True)) for pair in pairs}
    pattern = " ".join(f"({word})^{(n, m)[place]}" for word, place in zip(words, places, strict=True))
    return f"{{{pattern} | {draws.compared(n, op, f'{m} + {shift}')}}}", {w for w in spelled if len(w) <= LONGEST}


def about_grammars(draws, language, exact=False):
    """Unless the methods are exact for this kind, a claim that only a search could settle is made only if it fails."""
    (text, words), (other, more) = language(draws), draws.pick([language, regular])(draws)
    word = draws.pick([*sorted(words)[:20], *WORDS[7:27]])
    k, l, length = draws.pick([0, 1]), draws.pick([0, 1]), draws.pick([3, 4, 5])  # noqa: E741
    level = {each for each in words if len(each) == length}
    options = [
        (f'"{word}" in L', word in words),
        (f'"{word[::-1]}" in reverse(L)', word in words),
        (f"L inter /.{{{length}}}/ <= M", level <= more),
        measured(draws, f"size(L inter /.{{{length}}}/)", len(level)),
        *[measured(draws, f"size(L inter {KNOWN})", len(words))] * exact,
    ]
    failing = [
        (draws.style.choice(["L <= M", "M >= L"]), words - more),
        (draws.style.choice(["L == M", "M == L"]), words ^ more),
        (f"L in TailClosed[{k}]", breaks_substitution(words, 0, k, True)),
        (f"L in Substitutable[{k}, {l}]", breaks_substitution(words, k, l, False)),
    ]
    options += [(claim, False if fails else None) for claim, fails in failing if fails or exact]
    options += [(f"L in {family}", None) for family in ("Regular", "ContextFree", "TailClosed[*]") if exact]
    return Case(f"{ALPHABET}let L = {text}\nlet M = {other}", *draws.pick(options))


def multiple_grammars(draws):
    return about_grammars(draws, multiple)


def minimalist_grammars(draws):
    return about_grammars(draws, minimalist)


def rewriting_grammars(draws):
    return about_grammars(draws, rewriting)


def overlapping_powers(draws):
    return about_grammars(draws, overlapping, exact=True)
