"""Finding the structure in a JFLAP file, whatever its layout."""

from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

from lfl.formats.jflap.expressions import read_expression
from lfl.formats.jflap.grammars import read_grammar
from lfl.formats.jflap.machines import read_automaton, read_pushdown
from lfl.formats.jflap.outputs import read_mealy, read_moore
from lfl.formats.loaded import FormatError, Loaded, quoted
from lfl.languages.words import SpellingError

_READERS = {
    "fa": read_automaton,
    "fsa": read_automaton,
    "pda": read_pushdown,
    "mealy": read_mealy,
    "mealy_machine": read_mealy,
    "moore": read_moore,
    "moore_machine": read_moore,
    "re": read_expression,
    "regex": read_expression,
    "grammar": read_grammar,
}
_OTHERS = {
    "turing": "a Turing machine",
    "block_tm": "a Turing machine",
    "lsystem": "an L-system",
    "pumping": "a pumping lemma game",
}


def read(text: str, alphabet: tuple[str, ...] = ()) -> Loaded:
    root = _parse(text)
    if root.tag != "structure":
        raise FormatError(f"the outer element is <{root.tag}>, where JFLAP has <structure>")
    kinds = [(each.findtext("type", "").strip() or each.get("type", ""), each) for each in root.iter("structure")]
    for kind, structure in kinds:
        if kind in _READERS:
            try:
                return _READERS[kind](structure, alphabet)
            except SpellingError as error:
                raise FormatError(error.message) from None
        if other := next((noun for word, noun in _OTHERS.items() if word in kind.lower()), None):
            raise FormatError(
                f"this is {other}, not a finite or pushdown automaton, a transducer, a regular expression or a grammar"
            )
    raise FormatError(f"the type {quoted(kinds[0][0])} is not that of an automaton, a regular expression or a grammar")


def _parse(text: str) -> ElementTree.Element:
    if "<!DOCTYPE" in text:
        raise FormatError("it has a DOCTYPE, which JFLAP never writes")
    content = text.lstrip()
    try:
        return ElementTree.fromstring(content)
    except ElementTree.ParseError as error:
        line = error.position[0] + text.count("\n", 0, len(text) - len(content))
        raise FormatError(f"line {line}: this is not the XML that JFLAP saves ({ErrorString(error.code)})") from None
