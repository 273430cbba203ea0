"""Literals that are read under the alphabet in force: strings, words, regexes, blocks and files."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from lfl.claims import names
from lfl.claims.blocks import reader_of
from lfl.claims.mistakes import Mistake, error
from lfl.claims.scope import Scope
from lfl.claims.symbols import end_marks_in
from lfl.claims.syntax import Node, SourceError
from lfl.kernel.values import literal
from lfl.languages.regex import Regex, parse_regex
from lfl.languages.words import EMPTY_NAMES, Alphabet, SpellingError, Word, letters, places, split_symbols
from lfl.logic import signatures
from lfl.logic.limits import Unsettled
from lfl.logic.terms import Term, function, make, string, tuple_term
from lfl.logic.types import BOOL, LANGUAGE, NUMBER, STRING

if TYPE_CHECKING:
    from lfl.claims.expressions import Checker


@dataclass(frozen=True)
class Origin:
    """Where a loaded value came from, and what its reader had to say about it."""

    path: str
    remarks: tuple[str, ...] = field(compare=False)


def _misspelled(node: Node, mistake: SpellingError) -> SourceError:
    start = min(node.start + (node.kind != "run") + mistake.offset, max(node.start, node.end - 1))
    return SourceError(mistake.message, start, start + 1)


def _symbols(node: Node, alphabet: Alphabet, text: str | None = None, spaced: bool = False) -> Word:
    try:
        return split_symbols(node.value if text is None else text, alphabet, spaced)
    except SpellingError as mistake:
        raise _misspelled(node, mistake) from None


def _string(checker: "Checker", node: Node) -> Term:
    alphabet, text = names.alphabet(checker, node, "a string"), node.value.strip()
    start, end = end_marks_in(text, alphabet)
    if not start and not end:
        return string(_symbols(node, alphabet))
    inner = text[len(start) : len(text) - len(end)]
    marked = string(start + _symbols(node, alphabet, inner, spaced=inner != inner.strip()) + end)
    checker.scope.marked.add(marked)
    return marked


def regex(checker: "Checker", node: Node, textbook: bool = False) -> Term:
    alphabet = names.alphabet(checker, node, "a regular expression")
    try:
        return make("regex", type=LANGUAGE, data=parse_regex(node.value, alphabet, textbook), alphabet=alphabet)
    except SpellingError as mistake:
        raise _misspelled(node, mistake) from None


def _block(checker: "Checker", node: Node) -> Term:
    keyword, text, offset = node.value
    if (read := reader_of(keyword)) is None:
        raise Mistake("unknown kind of block", node)
    alphabet = names.alphabet(checker, node, f"`{keyword}`")
    try:
        value = read(text, offset, alphabet)
    except Unsettled as refusal:
        raise error(node, str(refusal)) from None
    return make(keyword, type=signatures.names()[keyword][0].result, data=value)


def _parts(node: Node) -> Iterator[Node]:
    """A word and all that is in it, but for exponents."""
    yield node
    for child in node.children[:1] if node.kind == "raised" else node.children:
        yield from _parts(child)


def _is_spaced(word: Node, alphabet: Alphabet) -> bool:
    """In a word of single letters, such as `a^2 (ab)^2`, the space that ends an exponent does not count."""
    parts = list(_parts(word))
    gaps = [
        left
        for part in parts
        if part.kind == "word"
        for left, right in pairwise(part.children)
        if left.end < right.start
    ]
    runs = [part.value for part in parts if part.kind in ("run", "string") and part.value not in EMPTY_NAMES]
    of_letters = all(letter in places(alphabet) for run in runs for letter in letters(run))
    return any(left.kind != "raised" or not of_letters for left in gaps)


def _pieces(checker: "Checker", node: Node, alphabet: Alphabet, spaced: bool) -> Iterator[Term]:
    if node.kind == "word":
        for child in node.children:
            yield from _pieces(checker, child, alphabet, spaced)
    elif node.kind == "raised":
        base, exponent = node.children
        repeated = _joined(list(_pieces(checker, base, alphabet, spaced)))
        if base.kind == "run":
            yield string(repeated.data[:-1])
            repeated = string(repeated.data[-1:])
        yield make("repeat", repeated, checker.typed(exponent, NUMBER, "an exponent"), type=STRING)
    elif node.kind == "string" or node.value not in EMPTY_NAMES:
        yield string(_symbols(node, alphabet, spaced=spaced))


def _joined(pieces: list[Term]) -> Term:
    parts: list[Term] = []
    for op, run in groupby((each for each in pieces if each is not string(())), attrgetter("op")):
        alike = list(run)
        parts += [string(tuple(symbol for each in alike for symbol in each.data))] if op == "string" else alike
    return make("concat", *parts, type=STRING) if len(parts) > 1 else parts[0] if parts else string(())


def _word(checker: "Checker", node: Node) -> Term:
    alphabet = names.alphabet(checker, node, "a word")
    return _joined(list(_pieces(checker, node, alphabet, _is_spaced(node, alphabet))))


def _names_in(node: Node, counted: bool) -> Iterator[Node]:
    """The names that stand for values, from here down if `counted`, and otherwise only in exponents."""
    if node.kind == "name" and counted:
        yield node
    for place, child in enumerate(node.children):
        if not (node.kind in ("call", "index") and place == 0):
            yield from _names_in(child, counted or (node.kind == "raised" and place == 1))


def _exponents(checker: "Checker", word: Node) -> dict[str, Node]:
    named: dict[str, Node] = {}
    for each in _names_in(word, counted=False):
        if each.value in checker.bound or each.value in checker.scope:
            raise Mistake("exponent already in use", each)
        forms = names.builtin_forms(checker, each)
        if not forms or forms[0].kind != "constant" or forms[0].name == "eps":
            named.setdefault(each.value, each)
    if not named:
        advice = "write {a^n b^(2*n) | n >= 0} for words, and { w in String | ... } for a set by a condition"
        raise error(word, f"this word has no variable exponent; {advice}")
    return named


def _refuse_run_on_exponents(named: dict[str, Node], condition: Node, alphabet: Alphabet) -> None:
    """In `{a^n b^nc | n > 0}`, `nc` would be an exponent of its own, with nothing to show the slip."""
    mentioned = {each.value for each in _names_in(condition, counted=True)}
    for name in (each for each in named if each not in mentioned):
        for cut in (cut for cut in range(1, min(len(name), 20)) if name[:cut] in named):
            with suppress(SpellingError):
                split_symbols(name[cut:], alphabet)
                advice = f"write ^{name[:cut]} {name[cut:]} with a space, or take another name"
                raise error(named[name], f"{name} may be one exponent, or {name[:cut]} and then symbols; {advice}")


def _powers(checker: "Checker", node: Node) -> Term:
    word, condition = node.children
    named = _exponents(checker, word)
    _refuse_run_on_exponents(named, condition, names.alphabet(checker, node, "a word"))
    with checker.nested():
        variables = checker.bind(list(named.values()), [NUMBER] * len(named))
        body = tuple_term([checker.typed(condition, BOOL, "the condition of a set"), _word(checker, word)])
    return make("powers", function(variables, body), type=LANGUAGE)


def read_file(scope: Scope, node: Node) -> Any:
    """The `Loaded` contents of the file that a string node names."""
    from lfl.formats import FormatError, load

    if node.kind != "string":
        raise error(node, 'a file is named by its path in quotes, as in load("answer.jff")')
    scope.files.add(scope.folder / node.value)
    try:
        return (scope.load or load)(scope.folder / node.value, node.value)
    except FormatError as refusal:
        raise error(node, str(refusal)) from None


def loaded(checker: "Checker", node: Node) -> Term:
    found = read_file(checker.scope, node)
    if isinstance(found.value, Regex):
        inner = make("regex", type=LANGUAGE, data=found.value, alphabet=tuple(found.symbols))
    else:
        inner = literal(found.value)
    origin = Origin(os.path.realpath(checker.scope.folder / node.value), tuple(found.remarks))
    return make("loaded", inner, type=inner.type, data=origin)


FORMS: dict[str, Callable[["Checker", Node], Term]] = {
    "string": _string,
    "regex": regex,
    "block": _block,
    "word": _word,
    "powers": _powers,
}
