"""One claim with the statements that it needs, as text that can be edited by its syntax tree."""

from functools import cached_property
from itertools import count
from typing import NamedTuple

from lfl.advice.parsing import parse_statements
from lfl.advice.sources import source_from_text
from lfl.claims.syntax import Node

DEFINITIONS = ("let", "class")
_SETTINGS = ("alphabet", "alphabet_from", "import")
_ATOMS = {"name", "number", "string", "regex", "call", "index", "set", "list", "tuple", "comprehension", "powers"}


class Place(NamedTuple):
    """A node, the place of its parent, and the variables in scope there, outermost first."""

    node: Node
    parent: "Place | None"
    bound: tuple[str, ...]

    def around(self):
        """The places that hold this one, innermost first."""
        return [self.parent, *self.parent.around()] if self.parent else []

    @property
    def is_in_word(self):
        """Word powers have a syntax of their own, and bind variables without naming them."""
        return any(each.node.kind in ("word", "powers") for each in self.around())


def bound_by(node):
    """The name nodes that a node binds, and each child that is an expression with the names that it sees."""
    kind, children = node.kind, node.children
    if kind in ("forall", "exists", "generator"):
        names, scoped = [], []
        for binder in (each for each in children if each.kind == "binder"):
            scoped.append((binder.children[-1], tuple(names)))
            names += binder.children[:-1]
        return names, scoped + [(each, tuple(names)) for each in children if each.kind != "binder"]
    if kind == "comprehension":
        names = children[0].children or children[:1]
        return names, [(children[1], ()), (children[2], names)]
    if kind == "lambda":
        return children[:-1], [(children[-1], children[:-1])]
    if kind in DEFINITIONS:
        return children[2:], [(children[1], children[2:])]
    return (), [(each, ()) for each in children]


def places(node, parent=None, bound=()):
    if node.start == node.end:  # the condition that stands in for a missing `where`
        return
    here = Place(node, parent, bound)
    yield here
    for child, names in bound_by(node)[1]:
        yield from places(child, here, (*bound, *(each.value for each in names)))


def free_uses(node):
    return [each for each in places(node) if each.node.kind == "name" and each.node.value not in each.bound]


def free_names(node):
    return {each.node.value for each in free_uses(node)}


def _defined_name(statement):
    named = statement.children[0] if statement.kind in DEFINITIONS else statement.value
    return named and named.value


class Spelling:
    """A claim file whose last statement is the claim."""

    def __init__(self, text):
        source = source_from_text("claim.lfl", text)
        self.text = source.text
        self.statements = parse_statements(source)[0]

    @property
    def formula(self):
        return self.statements[-1].children[0]

    @cached_property
    def places(self):
        return [place for each in self.statements for place in places(each) if not place.is_in_word]

    @cached_property
    def names(self):
        return {place.node.value for each in self.statements for place in places(each) if place.node.kind == "name"}

    @cached_property
    def fresh(self):
        """A name that the text does not hold."""
        return next(name for number in count(1) if (name := f"v{number}") not in self.text)

    def __getitem__(self, node):
        """The text of a node, fit to be an operand."""
        text = self.text[node.start : node.end]
        is_bracketed = text[0] == "(" and all(node.start < each.start <= each.end < node.end for each in node.children)
        return text if node.kind in _ATOMS or is_bracketed else f"({text})"

    def edited(self, edits, within=None):
        """The whole text, or that of one node, with each (node, replacement) put in."""
        position, end = (within.start, within.end) if within else (0, len(self.text))
        pieces = []
        for node, replacement in sorted(edits, key=lambda edit: (edit[0].start, edit[0].end)):
            pieces += [self.text[position : node.start], replacement]
            position = node.end
        return "".join([*pieces, self.text[position:end]])

    def stated(self, negated=False, rule=None):
        """The file with the claim or its negation, and with this rule in place of any proof."""
        formula = f"not {self[self.formula]}" if negated else self.text[self.formula.start : self.formula.end]
        return f"{self.text[: self.statements[-1].start]}claim {formula}{f' by {rule}' if rule else ''}"

    def claims(self):
        """For each claim, its line and a file that holds only it and what it needs."""
        for position, claim in enumerate(self.statements):
            if claim.kind != "claim":
                continue
            kept, needed = [claim], free_names(claim)
            for earlier in reversed(self.statements[:position]):
                if earlier.kind in (*DEFINITIONS, "claim") and _defined_name(earlier) in needed:
                    needed |= free_names(earlier)
                    kept.append(earlier)
                elif earlier.kind in _SETTINGS and (earlier.kind == "import" or kept[-1].kind not in _SETTINGS[:2]):
                    kept.append(earlier)
            text = "\n".join(self.text[each.start : each.end].rstrip() for each in reversed(kept))
            yield self.text.count("\n", 0, claim.start) + 1, text
