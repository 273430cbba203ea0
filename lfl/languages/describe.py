"""A short regular expression for a language, by eliminating states and simplifying on the way."""

from collections.abc import Iterable
from heapq import heappop, heappush

from lfl.kernel.limits import TooLarge, check_deadline
from lfl.languages.regex import ANY, EPSILON, NOTHING, Regex, choice, literal, regex_source, repeat, sequence
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import Alphabet, merge_alphabets

_MAX_STATES = 5000
_MAX_ARCS = 20_000
_REVERSED_UP_TO = 12  # The reverse may be far smaller, but also exponentially larger.


def short_regex(language: RegularLanguage, alphabet: Alphabet = (), max_size: int = 200) -> Regex | None:
    """An expression under this alphabet and the language's used symbols, or None if all found have more nodes."""
    alphabet = merge_alphabets(alphabet or language.symbols, language.used_symbols)
    language = language.over(alphabet)
    found = [_eliminate(language, max_size)]
    if language.dfa.size <= _REVERSED_UP_TO or found == [None] and language.dfa.size <= 16:
        backwards = _eliminate(language.reverse(), max_size)
        found.append(backwards and _reversed(backwards))
    tidy = [_tidy(regex) for regex in found if regex]
    return min(tidy, key=lambda regex: len(regex_source(regex, alphabet)), default=None)


def regex_text(language: RegularLanguage, alphabet: Alphabet = (), max_size: int = 200) -> str | None:
    """`short_regex` as source text, with its slashes."""
    try:
        regex = short_regex(language, alphabet, max_size)
    except TooLarge:
        return None
    return regex and f"/{regex_source(regex, merge_alphabets(alphabet or language.symbols, language.used_symbols))}/"


def _size(regex: Regex) -> int:
    return 1 + sum(map(_size, regex.parts))


def _eliminate(language: RegularLanguage, max_size: int) -> Regex | None:
    if language.dfa.size > _MAX_STATES or (language.table != language.dead).sum() > _MAX_ARCS:
        return None
    start, end = -1, -2
    leaving: dict[int, dict[int, Regex]] = {state: {} for state in range(-2, language.dfa.size)}
    arriving: dict[int, set[int]] = {state: set() for state in leaving}
    sizes: dict[tuple[int, int], int] = {}

    def add(source: int, label: Regex, target: int) -> None:
        leaving[source][target] = _either([leaving[source].get(target, NOTHING), label])
        sizes[source, target] = _size(leaving[source][target])
        arriving[target].add(source)

    def growth(state: int) -> int:
        before = [sizes[source, state] for source in arriving[state] if source != state]
        after = [sizes[state, target] for target in leaving[state] if target != state]
        loop = sizes.get((state, state), 0) * (len(before) * len(after) - 1)
        return sum(before) * (len(after) - 1) + sum(after) * (len(before) - 1) + loop

    add(start, EPSILON, 0)
    labels: dict[tuple[int, int], list[Regex]] = {}
    for source, symbol, target in language.live_moves():
        labels.setdefault((source, target), []).append(literal((symbol,)))
    for (source, target), options in labels.items():
        add(source, ANY if len(options) == len(language.symbols) > 1 else choice(options), target)
    for state in language.final_states():
        add(state, EPSILON, end)
    costs = {state: growth(state) for state in range(language.dfa.size)}
    queue = sorted((cost, -state) for state, cost in costs.items())
    while queue:
        check_deadline()
        cost, state = heappop(queue)
        state = -state
        if costs.get(state) != cost:
            continue
        del costs[state]
        loop = leaving[state].pop(state, None)
        for source in sorted(arriving[state] - {state}):
            before = leaving[source].pop(state)
            for target, after in leaving[state].items():
                add(source, _then([before, _repeated(loop, 0, None) if loop else EPSILON, after]), target)
                if sizes[source, target] > max_size:
                    return None
        for target in leaving[state]:
            arriving[target].discard(state)
        for neighbour in costs.keys() & {*arriving[state], *leaving[state]}:
            costs[neighbour] = growth(neighbour)
            heappush(queue, (costs[neighbour], -neighbour))
    return leaving[start].get(end, NOTHING)


def _factors(regex: Regex) -> tuple[Regex, ...]:
    return regex.parts if regex.kind == "concat" else (regex,)


def _counted(regex: Regex) -> tuple[Regex, int, int | None]:
    return (regex.parts[0], regex.low, regex.high) if regex.kind == "repeat" else (regex, 1, 1)


def _repeated(regex: Regex, low: int, high: int | None) -> Regex:
    body, least, most = _counted(regex)
    if least <= 1 and low == 0 and high in (1, None):
        return repeat(body, 0, most if high == 1 else None)
    return regex if (low, high) == (1, 1) else repeat(regex, low, high)


def _then(parts: Iterable[Regex]) -> Regex:
    """The concatenation, with neighbouring repeats of one body joined."""
    items: list[Regex] = []
    for item in (factor for part in parts for factor in _factors(part)):
        body, low, high = _counted(item)
        width = len(_factors(body))
        if items and _counted(items[-1])[0] == body:
            _, least, most = _counted(items.pop())
            item = repeat(body, low + least, None if high is None or most is None else high + most)
        elif width > 1 and tuple(items[-width:]) == body.parts:
            del items[-width:]
            item = repeat(body, low + 1, None if high is None else high + 1)
        elif len(items) > 1 and _counted(items[-1])[1:] == (0, None) and items[-1].parts[0] == _then([item, items[-2]]):
            item = repeat(_then([items[-2], item]), 1)  # x(yx)*y is (xy)+
            del items[-2:]
        items.append(item)
    return sequence(items)


def _either(parts: Iterable[Regex]) -> Regex:
    """The union, with common beginnings and endings taken out."""
    options: list[Regex] = []
    for part in parts:
        optional = part.kind == "repeat" and (part.low, part.high) == (0, 1)
        inner = part.parts[0] if optional else part
        options += [EPSILON] * optional + list(inner.parts if inner.kind == "union" else [inner])
    proper = [option for option in dict.fromkeys(options) if option != EPSILON]
    for edge in (0, -1):
        groups: dict[Regex, list[tuple[Regex, ...]]] = {}
        for option in proper:
            groups.setdefault(_factors(option)[edge], []).append(_factors(option))
        proper = []
        for common, group in groups.items():
            if len(group) == 1:
                proper.append(sequence(group[0]))
            else:
                rest = _either(sequence(factors[:-1] if edge else factors[1:]) for factors in group)
                proper.append(_then([rest, common] if edge else [common, rest]))
    if EPSILON not in options:
        return choice(proper)
    return _repeated(choice(proper), 0, 1) if proper else EPSILON


def _reversed(regex: Regex) -> Regex:
    parts = tuple(map(_reversed, regex.parts))
    return regex._replace(parts=parts[::-1] if regex.kind == "concat" else parts)


def _tidy(regex: Regex) -> Regex:
    """Write small counts out, as `aa` reads better than `a{2}`."""
    parts = tuple(_tidy(part) for part in regex.parts)
    if regex.kind == "concat":
        return sequence(factor for part in parts for factor in _factors(part))
    if regex.kind == "repeat" and not parts[0].parts and regex.low in (2, 3) and regex.high in (regex.low, None):
        return sequence([*parts * (regex.low - 1), parts[0] if regex.high else repeat(parts[0], 1)])
    return regex._replace(parts=parts)
