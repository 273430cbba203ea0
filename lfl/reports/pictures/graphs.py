"""Automata, derivations, substitution graphs and lattices, laid out by Graphviz."""

import re
from collections import defaultdict
from collections.abc import Sequence

from lfl.languages.automaton import Automaton
from lfl.languages.contextfree.derivation import Derivation
from lfl.languages.lattices import Lattice
from lfl.languages.words import Alphabet, Word, spell
from lfl.learners.substitution import SubstitutionGraph
from lfl.reports.pictures.picture import FAINT, INK, MARKS, SHADE, Drawing, Undrawable, shortened

# Past these, a layout takes long and nobody can read it.
MOST_NODES = 80
MOST_EDGES = 250
MOST_TREE_NODES = 400

Move = tuple[int, str | None, int]


def printable(text: str) -> str:
    return "".join(each if each.isprintable() else "\ufffd" for each in text)


def _label(*lines: str) -> str:
    """Text that DOT shows as it is."""
    shown = (printable(shortened(line, 60)) for line in lines)
    escaped = (line.replace("&", "&amp;").replace("\\", "\\\\").replace('"', '\\"') for line in shown)
    return 'label="' + "\\n".join(escaped) + '"'


def graph_drawing(
    caption: str, statements: list[str], legend: Sequence[tuple[str, str]] = (), layout: str = "dot"
) -> Drawing:
    style = f'fontname="Helvetica", color="{INK}", fontcolor="{INK}"'
    defaults = [f"graph [pad=0.1, {style}]", f"node [{style}]", f"edge [arrowsize=0.8, {style}]"]

    def render(format: str) -> bytes:
        import pygraphviz

        lines = [*defaults, *statements]
        lines.append("dpi=200" if format == "png" else "bgcolor=transparent")
        image: bytes = pygraphviz.AGraph(string="digraph picture {" + ";\n".join(lines) + "}").draw(
            None, format, layout
        )
        return image

    return Drawing(caption, render, legend)


def _limit(count: int, most: int, things: str) -> None:
    if count > most:
        raise Undrawable(f"it has {count:,} {things}, and a picture holds at most {most}")


def _shown(word: Word, alphabet: Alphabet) -> str:
    return spell(word, alphabet) or "ε"


def _context(left: Word, right: Word, alphabet: Alphabet) -> str:
    gap = " " if any(len(each) > 1 for each in alphabet) else ""
    return gap.join([spell(left, alphabet), "□", spell(right, alphabet)]).strip()


def path_of(automaton: Automaton, word: Word) -> tuple[list[Move], int | None, int]:
    """An accepting path if there is one, or else one that reads most: its moves, last state and symbols read."""
    leaving = defaultdict(list)
    for move in automaton.moves:
        leaving[move[0]].append(move)
    reached = [(state, 0) for state in automaton.starts]
    came_by: dict[tuple[int, int], Move | None] = dict.fromkeys(reached)
    for state, read in reached:
        for move in leaving[state]:
            if move[1] is None or word[read : read + 1] == (move[1],):
                after = (move[2], read + (move[1] is not None))
                if after not in came_by:
                    came_by[after] = move
                    reached.append(after)
    if not reached:
        return [], None, 0
    last, most_read = place = max(reached, key=lambda each: (each[1], each[0] in automaton.accepting))
    moves = []
    while step := came_by[place]:
        moves.append(step)
        place = (step[0], place[1] - (step[1] is not None))
    return moves[::-1], last, most_read


def automaton_drawing(automaton: Automaton, caption: str, words: Sequence[Word] = ()) -> Drawing:
    """The automaton, with the path of each word in a colour of its own."""
    _limit(automaton.size, MOST_NODES, "states")
    legend = []
    colours: defaultdict[Move | int, list[str]] = defaultdict(list)
    for colour, word in zip(MARKS, words, strict=False):
        moves, last, read = path_of(automaton, word)
        if last is None:
            break
        for move in set(moves):
            colours[move].append(colour)
        colours[last].append(colour)
        if read < len(word):
            fate = f"is rejected: state {automaton.states[last]} has no move on {word[read]}"
        else:
            fate = f"is {'accepted' if last in automaton.accepting else 'rejected'} in state {automaton.states[last]}"
        legend.append((colour, f'"{shortened(spell(word, automaton.symbols), 40)}" {fate}'))

    statements = ["rankdir=LR", "ranksep=0.35", "node [shape=circle, width=0.45, margin=0.03]"]
    stopping = dict(zip(automaton.finals, automaton.final_weights, strict=True)) if automaton.weighted else {}
    for state, name in enumerate(automaton.states):
        attributes = [_label(name, *([f"stop {stopping[state]}"] if stopping.get(state, 1) != 1 else []))]
        if state in automaton.accepting:
            attributes.append("peripheries=2")
        if len(name) > 5:
            attributes.append("shape=ellipse")
        if colours[state]:
            fill = ":".join(f"{colour}55" for colour in colours[state])
            attributes.append(f'style={"wedged" if len(colours[state]) > 1 else "filled"}, fillcolor="{fill}"')
        statements.append(f"s{state} [{', '.join(attributes)}]")
    for state in automaton.starts:
        statements += [f"in{state} [shape=point, style=invis, width=0]", f"in{state} -> s{state}"]
    if not automaton.size:
        statements.append(f"none [shape=plain, {_label('no states: the empty language')}]")

    # Arcs share an edge when they join the same states and lie on the same paths.
    edges = defaultdict(list)
    for source, symbol, target, weight in dict.fromkeys(automaton.arcs) if not automaton.weighted else automaton.arcs:
        text = ("ε" if symbol is None else symbol) + (f" : {weight}" if automaton.weighted else "")
        edges[source, target, tuple(colours[source, symbol, target])].append(text)
    _limit(len(edges), MOST_EDGES, "edges")
    for (source, target, marks), texts in edges.items():
        label = _label(*texts) if automaton.weighted else _label(", ".join(texts))
        marking = f', color="{":".join(marks)}", penwidth=2.2' if marks else ""
        statements.append(f"s{source} -> s{target} [{label}{marking}]")
    return graph_drawing(caption, statements, legend)


def _lines(label: str) -> tuple[str, ...]:
    """A category above the strings that it has in brackets, if any."""
    parts = re.fullmatch(r"(\w+|<.*>)\((.*)\)", label)
    return parts.groups() if parts else (label,)


def derivation_drawing(derivation: Derivation, caption: str) -> Drawing:
    """Each subtree has a column of its own, so that no line crosses a label and the leaves read in order."""
    nodes: list[Derivation | str] = [derivation]
    children: list[range] = []
    # In a tree with no symbols, such as a minimalist one, the labels hold the strings.
    empty = ("ε",) if any(derivation.leaves()) else ()
    for node in nodes:
        _limit(len(children), MOST_TREE_NODES, "nodes or more")
        below = () if isinstance(node, str) else node.children or empty
        children.append(range(len(nodes), len(nodes) + len(below)))
        nodes += below
    labels = [(node,) if isinstance(node, str) else _lines(node.label) for node in nodes]
    widths = [0.25 + 0.1 * min(60, max(map(len, lines))) for lines in labels]  # inches
    step = 0.35 + 0.25 * max(map(len, labels))
    for number in reversed(range(len(nodes))):
        widths[number] = max(widths[number], sum(widths[child] for child in children[number]))

    statements = ["splines=false", "node [shape=plain]", "edge [arrowhead=none]"]
    places = {0: (0.0, 0.0)}
    for number, lines in enumerate(labels):
        x, y = places[number]
        left = x - sum(widths[child] for child in children[number]) / 2
        for child in children[number]:
            places[child] = (left + widths[child] / 2, y - step)
            left += widths[child]
            statements.append(f"n{number}:s -> n{child}:n")
        leaf = "" if children[number] else f', fontcolor="{MARKS[1]}", fontname="Helvetica-Bold"'
        statements.append(f'n{number} [{_label(*lines)}, pos="{x:.3f},{y:.3f}!"{leaf}]')
    return graph_drawing(caption, statements, layout="neato")


def substitution_drawing(graph: SubstitutionGraph, caption: str, alphabet: Alphabet) -> Drawing:
    """Each component of several substrings in a box, with the shared context on each edge."""
    components = [each for each in graph.components if len(each) > 1]
    if alone := len(graph.components) - len(components):
        caption += f". Not shown: {alone} that share no context with another substring"
    numbers = {word: number for number, word in enumerate(word for each in components for word in each)}
    _limit(len(numbers), MOST_NODES, "linked substrings")
    statements = ["rankdir=LR", 'node [shape=box, style="rounded,filled", fillcolor=white, height=0.3]']
    for index, component in enumerate(components):
        nodes = "; ".join(f"n{numbers[word]} [{_label(_shown(word, alphabet))}]" for word in component)
        statements.append(f'subgraph cluster{index} {{style="rounded,filled"; color="{SHADE}"; {nodes}}}')
    for first, second, left, right in graph.edges:
        context = _context(left, right, alphabet)
        statements.append(f"n{numbers[first]} -> n{numbers[second]} [{_label(context)}, arrowhead=none, fontsize=11]")
    if not components:
        statements.append(f"none [shape=plain, {_label('no two substrings share a context')}]")
    return graph_drawing(caption, statements)


def lattice_drawing(lattice: Lattice, caption: str, alphabet: Alphabet) -> Drawing:
    """The Hasse diagram. A concept shows its first strings above its first contexts."""
    _limit(len(lattice.intents), MOST_NODES, "concepts")

    def some(items: list[str]) -> str:
        return ", ".join(items[:3]) + (", …" if len(items) > 3 else "") if items else "∅"

    statements = [f'node [shape=box, style="rounded,filled", fillcolor="{SHADE}", color="{FAINT}", fontsize=12]']
    for number, (strings, contexts) in enumerate(lattice.concepts()):
        around = [_context(left, right, alphabet) for left, right in contexts[:4]]
        statements.append(f"n{number} [{_label(some([_shown(each, alphabet) for each in strings[:4]]), some(around))}]")
    statements += [f"n{upper} -> n{lower} [arrowhead=none]" for lower, upper in lattice.covers()]
    return graph_drawing(caption, statements)
