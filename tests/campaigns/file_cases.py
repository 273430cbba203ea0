"""Claims about other tools' files. Each is written here as a tool or a person would, with none of lfl's writers."""

import hashlib
import re
import tempfile
from itertools import permutations, product
from pathlib import Path

from tests.campaigns.draws import Case

FOLDER = tempfile.TemporaryDirectory()
WORDS = ["".join(letters) for length in range(4) for letters in product("ab", repeat=length)]
STATES = range(3)


def _load(draws, suffix, lines):
    end = draws.style.choice(["\n", "\r\n", " \n", "\n\n"])
    content = (draws.style.choice(["", "\ufeff"]) + end.join(lines) + draws.style.choice(["", end])).encode()
    path = Path(FOLDER.name, hashlib.sha1(content).hexdigest() + suffix)
    path.write_bytes(content)
    return f'load("{path.as_posix()}")'


def _short_strings(draws, loaded, accepts):
    """The claim that these are the strings of up to three symbols, perhaps with one mistake."""
    mistake = draws.pick([None] * len(WORDS) + WORDS)
    listed = [word for word in WORDS if accepts(word) != (word == mistake)]
    claim = " and ".join(f'"{word}" {"in" if word in listed else "not in"} L' for word in WORDS)
    return Case(f"alphabet a b\nlet L = {loaded}", claim, mistake is None)


def _runs(moves, finals, word):
    """A move is (source, reads, pops, target, pushes). One that reads nothing never makes the stack longer."""
    reached = [(0, word, "Z")]
    for state, rest, stack in reached:
        for source, reads, pops, target, pushes in moves:
            following = (target, rest[len(reads) :], pushes + stack[len(pops) :])
            if source == state and rest.startswith(reads) and stack.startswith(pops) and following not in reached:
                reached.append(following)
    return any(state in finals and not rest for state, rest, _ in reached)


def _jflap(draws, kind, finals, moves):
    ids = draws.style.sample(range(20), len(STATES))
    lines = [
        f'<state id="{ids[each]}">{"<initial/>" * (each == 0)}{"<final/>" * (each in finals)}</state>&#13;'
        for each in draws.style.sample(STATES, len(STATES))
    ]
    for source, reads, pops, target, pushes in draws.style.sample(moves, len(moves)):
        label = reads or draws.style.choice(["", "λ", "ε"])
        stack = f"<pop>{pops}</pop><push>{pushes}</push>" * (kind == "pda")
        lines.append(
            f"<transition><from>{ids[source]}</from><to>{ids[target]}</to><read>{label}</read>{stack}</transition>"
        )
    body = draws.style.choice([lines, ["<automaton>", *lines, "</automaton>"]])
    return _load(draws, ".jff", ["<structure>", f"<type>{kind}</type>", *body, "</structure>"])


def _att(draws, finals, moves):
    ids, gap, twice = draws.style.sample(range(20), len(STATES)), draws.style.choice(" \t"), draws.style.choice([1, 2])
    cost = draws.style.choice([[], ["0.5"]])
    rows = [
        [ids[source], ids[target], *[reads or draws.style.choice(["<eps>", "@0@"])] * twice, *cost]
        for source, reads, _, target, _ in [(0, "", "", 0, ""), *moves]  # the first line names the start
    ]
    return _load(draws, ".att", [gap.join(map(str, row)) for row in [*rows, *([ids[each], *cost] for each in finals)]])


def _dot(draws, finals, moves):
    marker = draws.style.choice(['__start0 [label="" shape=none]', '"" [shape=point]', "s [style=invis]"])
    lines = [f"q{each} [{draws.style.choice(['shape=doublecircle', 'peripheries=2'])}]" for each in finals]
    for source, target in product(STATES, repeat=2):
        if labels := [reads or "ε" for one, reads, _, other, _ in moves if (one, other) == (source, target)]:
            gap = draws.style.choice([",", ", ", "\\n"])
            lines.append(f'q{source} -> q{target} [label="{gap.join(labels)}"];')
    return _load(draws, ".dot", ["digraph g {", marker, *lines, f"{marker.split()[0]} -> q0", "}"])


def automaton_files(draws):
    has_strings = draws.pick([True, False, False])
    labels = ["a", "b", "", *["ab", "aa", "aba"] * has_strings]
    moves = [(draws.pick(STATES), draws.pick(labels), "", draws.pick(STATES), "") for _ in range(6)]
    finals = [each for each in STATES if draws.pick([True, False])]
    write = None if has_strings else draws.style.choice([None, _att, _dot])
    loaded = write(draws, finals, moves) if write else _jflap(draws, "fa", finals, moves)
    return _short_strings(draws, loaded, lambda word: _runs(moves, finals, word))


def pushdown_files(draws):
    moves = []
    for _ in range(7):
        reads, pops = draws.pick(["a", "b", "a", "b", "", "ab"]), draws.pick(["", "", "Z", "X", "XZ"])
        pushes = draws.pick(["", "X", "Z", "XZ", "ZX", "XX"])[: 2 if reads else len(pops)]
        moves.append((draws.pick([0, 0, 1, 2]), reads, pops, draws.pick(STATES), pushes))
    finals = {draws.pick(STATES), draws.pick(STATES)}
    return _short_strings(draws, _jflap(draws, "pda", finals, moves), lambda word: _runs(moves, finals, word))


def _expression(draws, depth):
    form = draws.pick(["a", "b", "!"] if depth == 0 else ["a", "{}+{}", "{}{}", "({})*", "({}){}", "b*{}"])
    return form.format(*(_expression(draws, depth - 1) for _ in range(form.count("{}"))))


def expression_files(draws):
    text = _expression(draws, 3)
    typed = text.replace("!", draws.style.choice("!λ")).replace("+", draws.style.choice(["+", " + ", "|"]))
    loaded = _load(draws, ".jff", ["<structure><type>re</type>", f"<expression>{typed}</expression></structure>"])
    pattern = re.compile(text.replace("+", "|").replace("!", "()"))
    return _short_strings(draws, loaded, lambda word: bool(pattern.fullmatch(word)))


def grammar_files(draws):
    rules = [(left, "".join(draws.pick("aabST") for _ in range(draws.pick(range(4))))) for left in "SSSTT"]
    derived = {"a": {"a"}, "b": {"b"}, "S": set(), "T": set()}
    for left, right in rules * (2 * len(WORDS)):
        derived[left] |= set(WORDS).intersection(map("".join, product(*(derived[each] for each in right))))
    if draws.style.choice([True, False]):
        lines = [f"<production><left>{left}</left><right>{right}</right></production>" for left, right in rules]
        loaded = _load(draws, ".jff", ["<structure><type>grammar</type>", *lines, "</structure>"])
    else:
        sides = [" ".join(each if each.isupper() else f"'{each}'" for each in right) for _, right in rules]
        loaded = _load(draws, ".cfg", ["# rules", "S -> " + " | ".join(sides[:3]), *(f"T -> {s}" for s in sides[3:])])
    return _short_strings(draws, loaded, derived["S"].__contains__)


def sample_files(draws):
    pattern = draws.pick(["a*b*", "(ab)*", ".*a", "a.*", "(..)*"])
    rows = []
    for word in (draws.pick(WORDS) for _ in range(5)):
        right = int(bool(re.fullmatch(pattern, word)))
        rows.append((draws.pick([right] * 6 + [1 - right, -1]), right, word))
    loaded = _load(draws, ".txt", ["5 2", *(" ".join([f"{label} {len(word)}", *word]) for label, _, word in rows)])
    return Case("alphabet a b", f"agrees(/{pattern}/, {loaded})", all(label in (right, -1) for label, right, _ in rows))


def tableau_files(draws):
    tableaux = [[[draws.pick(range(3)) for _ in range(3)] for _ in range(draws.pick([2, 3]))] for _ in range(2)]
    gap, lines = draws.style.choice("\t,;"), [["", "", "", "A", "B", "C"]] * draws.style.choice([1, 2])
    for number, tableau in enumerate(tableaux):
        is_filled = draws.style.choice([True, False])
        for line, (place, marks) in enumerate(draws.style.sample([*enumerate(tableau)], len(tableau))):
            cells = [draws.style.choice([str(each), "*" * each]) for each in marks]
            lines.append([f"in{number}" * (is_filled or not line), f"out{place}", "" if place else "7", *cells])
    rankable = any(
        all([first[c] for c in order] < [rival[c] for c in order] for first, *rivals in tableaux for rival in rivals)
        for order in permutations(range(3))
    )
    return Case("", f"rankable({_load(draws, '.txt', map(gap.join, lines))})", rankable)
