"""The sheet as students get it: the questions, without the claims or the definitions that only those use."""

from pathlib import Path

from lfl.claims import library
from lfl.claims.syntax import Node
from lfl.formats import load
from lfl.grading.sheet import Exercise, Sheet
from lfl.grading.trees import free_names, path_nodes
from lfl.logic import builtins
from lfl.printing.blocks import name_source
from lfl.printing.one_line import on_one_line


def handout(sheet: Sheet) -> str:
    """Comments, `show` and imports go too, as they may hold answers."""
    defined = {node.children[0].value: node for node in sheet.nodes if node.kind in ("let", "class")}
    classes = [name for name, node in defined.items() if node.kind == "class" and name not in sheet.keys]
    domains = [ask.membership for exercise in sheet.exercises for ask in exercise.asks if ask.membership]
    kept = dict.fromkeys([*classes, *free_names(*domains)])
    for name, node in reversed(defined.items()):
        if name in kept:
            kept |= dict.fromkeys(free_names(node))
    asked = {ask.name for exercise in sheet.exercises for ask in exercise.asks}
    others = (name for name in kept if name not in defined and name not in asked and name not in builtins.names())
    needs_imports = any(name in sheet.read.scope or not library.entry(name) for name in others)
    exercises = iter(sheet.exercises)
    parts = []
    for node in sheet.nodes:
        if node.kind == "exercise":
            parts.append(_exercise(sheet, node, next(exercises), {*kept, *asked}))
        elif node.kind == "alphabet_from":
            symbols = load(Path(sheet.source.name).parent / node.children[0].value).symbols
            parts.append(f"alphabet {' '.join(map(name_source, symbols))}")
        elif (
            node.kind == "alphabet"
            or (node.kind == "import" and needs_imports)
            or (node.kind in ("let", "class") and node.children[0].value in kept)
        ):
            parts.append(_text(sheet, node))
    return "\n".join(parts).replace("\n\n\n", "\n\n").strip() + "\n"


def _text(sheet: Sheet, node: Node) -> str:
    return on_one_line(sheet.source.text, node).strip()


def _exercise(sheet: Sheet, node: Node, exercise: Exercise, public: set[str]) -> str:
    def is_public(requirement: Node) -> bool:
        names = free_names(requirement)
        return not any(path_nodes(requirement)) and all(name in public or name not in exercise.scope for name in names)

    header = sheet.source.text[node.start : node.children[2].end]
    lines = [each for each in node.children[3:] if each.kind == "ask" or (each.kind == "require" and is_public(each))]
    body = "".join(f"  {_text(sheet, line)}\n" for line in lines)
    earlier = {ask.name for each in sheet.exercises[: sheet.exercises.index(exercise)] for ask in each.asks}
    blanks = "".join(f"# let {ask.name} = ...\n" for ask in exercise.asks if ask.name not in earlier)
    return f"\n{header} {{\n{body}}}\n{blanks}"
