"""Derivations, substitution graphs and lattices, laid out by Graphviz."""

import re
from collections.abc import Sequence

from lfl.kernel.data.trees import Derivation
from lfl.languages.contextfree.trees import leaves
from lfl.languages.lattices import Lattice
from lfl.languages.words import Alphabet, Word, spell
from lfl.learners.substitution import SubstitutionGraph
from lfl.reports.pictures.picture import FAINT, INK, MARKS, SHADE, Drawing, Undrawable, shortened

# Past these, a layout takes long and nobody can read it.
MOST_NODES = 80
MOST_EDGES = 250
MOST_TREE_NODES = 400


def printable(text: str) -> str:
    return "".join(each if each.isprintable() else "\ufffd" for each in text)


def label(*lines: str) -> str:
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


def limit(count: int, most: int, things: str) -> None:
    if count > most:
        raise Undrawable(f"it has {count:,} {things}, and a picture holds at most {most}")


def _shown(word: Word, alphabet: Alphabet) -> str:
    return spell(word, alphabet) or "ε"


def _context(left: Word, right: Word, alphabet: Alphabet) -> str:
    gap = " " if any(len(each) > 1 for each in alphabet) else ""
    return gap.join([spell(left, alphabet), "□", spell(right, alphabet)]).strip()


def _lines(name: str) -> tuple[str, ...]:
    """A category above the strings that it has in brackets, if any."""
    parts = re.fullmatch(r"(\w+|<.*>)\((.*)\)", name)
    return parts.groups() if parts else (name,)


def derivation_drawing(derivation: Derivation, caption: str) -> Drawing:
    """Each subtree has a column of its own, so that no line crosses a label and the leaves read in order."""
    nodes: list[Derivation | str] = [derivation]
    children: list[range] = []
    # In a tree with no symbols, such as a minimalist one, the labels hold the strings.
    empty = ("ε",) if any(leaves(derivation)) else ()
    for node in nodes:
        limit(len(children), MOST_TREE_NODES, "nodes or more")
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
        statements.append(f'n{number} [{label(*lines)}, pos="{x:.3f},{y:.3f}!"{leaf}]')
    return graph_drawing(caption, statements, layout="neato")


def substitution_drawing(graph: SubstitutionGraph, caption: str, alphabet: Alphabet) -> Drawing:
    """Each component of several substrings in a box, with the shared context on each edge."""
    components = [each for each in graph.components if len(each) > 1]
    if alone := len(graph.components) - len(components):
        caption += f". Not shown: {alone} that share no context with another substring"
    numbers = {word: number for number, word in enumerate(word for each in components for word in each)}
    limit(len(numbers), MOST_NODES, "linked substrings")
    statements = ["rankdir=LR", 'node [shape=box, style="rounded,filled", fillcolor=white, height=0.3]']
    for index, component in enumerate(components):
        nodes = "; ".join(f"n{numbers[word]} [{label(_shown(word, alphabet))}]" for word in component)
        statements.append(f'subgraph cluster{index} {{style="rounded,filled"; color="{SHADE}"; {nodes}}}')
    for first, second, left, right in graph.edges:
        context = _context(left, right, alphabet)
        statements.append(f"n{numbers[first]} -> n{numbers[second]} [{label(context)}, arrowhead=none, fontsize=11]")
    if not components:
        statements.append(f"none [shape=plain, {label('no two substrings share a context')}]")
    return graph_drawing(caption, statements)


def lattice_drawing(lattice: Lattice, caption: str, alphabet: Alphabet) -> Drawing:
    """The Hasse diagram. A concept shows its first strings above its first contexts."""
    limit(len(lattice.intents), MOST_NODES, "concepts")

    def some(items: list[str]) -> str:
        return ", ".join(items[:3]) + (", …" if len(items) > 3 else "") if items else "∅"

    statements = [f'node [shape=box, style="rounded,filled", fillcolor="{SHADE}", color="{FAINT}", fontsize=12]']
    for number, (strings, contexts) in enumerate(lattice.concepts()):
        around = [_context(left, right, alphabet) for left, right in contexts[:4]]
        statements.append(f"n{number} [{label(some([_shown(each, alphabet) for each in strings[:4]]), some(around))}]")
    statements += [f"n{upper} -> n{lower} [arrowhead=none]" for lower, upper in lattice.covers()]
    return graph_drawing(caption, statements)
