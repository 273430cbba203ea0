"""JFLAP's grammars, in which a capital letter is a category and the first left side is the start."""

from xml.etree.ElementTree import Element

from lfl.formats.jflap.labels import Labels, declared, text_of
from lfl.formats.loaded import FormatError, Loaded, quoted
from lfl.kernel.checkers.grammars.rewriting import RewritingGrammar
from lfl.languages.words import Word


def read_grammar(structure: Element, alphabet: tuple[str, ...]) -> Loaded:
    categories, terminals = declared(structure, "variable_alph"), declared(structure, "terminal_alph")
    lefts = {text_of(production, "left", "lhs") for production in structure.iter("production")}
    terminals += [symbol for symbol in alphabet if symbol not in lefts]
    labels = Labels([*categories, *terminals])

    def is_category(name: str) -> bool:
        return name in categories or (name not in terminals and name[0].isupper())

    rules: list[tuple[Word, Word]] = []
    for number, production in enumerate(structure.iter("production"), 1):
        left, right = text_of(production, "left", "lhs"), text_of(production, "right", "rhs")
        if not left and not right:
            continue
        if not any(map(is_category, labels.split(left))):
            raise FormatError(f"the left side of rule {number}, {quoted(left)}, has no category (a capital letter)")
        rules += [(labels.split(left), labels.string(option)) for option in _options(right, labels)]
    if not rules:
        raise FormatError("the grammar has no rules")
    start = labels.split(text_of(structure, "structure[@type='start_var']/value")) or rules[0][0]
    if len(start) != 1:
        raise FormatError(f"the start, {quoted(''.join(start))}, is not one category")
    symbols = tuple(sorted({name for rule in rules for side in rule for name in side if not is_category(name)}))
    rewriting = RewritingGrammar(symbols, start[0], tuple(rules))
    if grammar := rewriting.context_free():
        return Loaded(grammar, symbols, labels.remarks)
    longer = "".join(next(left for left, _ in rules if len(left) > 1))
    return Loaded(rewriting, symbols, (f"the left side {longer} makes the grammar not context-free", *labels.remarks))


def _options(right: str, labels: Labels) -> list[str]:
    """A bar with something on each side is a choice, as in a textbook."""
    options = [option.strip() for option in right.split("|")]
    if len(options) == 1 or not all(options):
        return [right]
    labels.remark("choice", f"the bar in {quoted(right)} is read as a choice")
    return options
