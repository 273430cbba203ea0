"""`lfl learn CLASS FILE`: run a class's standard learner on a corpus, and print the guess as a claim file."""

import json
import math
import re
import sys
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

import click

from lfl.advice.sources import MAX_SOURCE_BYTES, UnreadableFile, read_source, source_from_stream
from lfl.classes.families import Family
from lfl.cli.definitions import guess_file
from lfl.formats import FormatError, loads
from lfl.formats.loaded import numbered_lines
from lfl.kernel.limits import Unsettled, check_deadline, time_limit
from lfl.languages.describe import regex_text
from lfl.languages.factors import END, START
from lfl.languages.regular import MAX_TABULATED_SYMBOLS, RegularLanguage
from lfl.languages.structure import canonical
from lfl.languages.words import Alphabet, Word, normalise, places, spell
from lfl.learners.corpus import Corpus, CorpusError, read_corpus
from lfl.learners.learner import Run
from lfl.learners.merging import Merging
from lfl.learners.regular import Collection, Gaps
from lfl.learners.standard import standard_learner
from lfl.printing.blocks import quote, write_block
from lfl.printing.symbols import without_marks

# The least value of each index.
_CLASSES = {
    "Finite": (),
    "Co": (0,),
    "SL": (1,),
    "SP": (1,),
    "Precedence": (),
    "Reversible": (0,),
    "Substitutable": (0, 0),
}
_SMALL_TABLE = 2_000_000
_FEW_PARTS = 60
_FEW_SYMBOLS = 12


def _read_class(text: str) -> tuple[str, tuple[int, ...]]:
    match = re.fullmatch(r"\s*(\w+)\s*(?:\[\s*([0-9]{1,9}(?:\s*,\s*[0-9]{1,9})*)\s*\])?\s*", text)
    if match and match[1] in _CLASSES:
        least = _CLASSES[match[1]]
        sizes = tuple(map(int, match[2].split(","))) if match[2] else (0, 0) if match[1] == "Substitutable" else ()
        if len(sizes) == len(least) and all(size >= bound for size, bound in zip(sizes, least, strict=True)):
            return match[1], sizes
    known = "Finite, Co[k], SL[k], SP[k], Precedence, Reversible[k] or Substitutable[k, l]"
    raise click.BadParameter(
        f"{text} has no learner. Use {known}, with k at least 1 for SL and SP.", param_hint="CLASS"
    )


def _is_sample(text: str) -> bool:
    """Whether the text starts as Abbadingo and PAutomaC samples do: two numbers, then rows that give their lengths."""
    header, *rows = [line.split() for _, line in islice(numbered_lines(text[:100_000]), 100)] or [[]]
    if len(header) != 2 or not all(map(str.isdecimal, header)) or not rows:
        return False
    if header[0] in ("0", "1") and header[0] != str(len(rows)):  # a string of bits
        return False
    sized = [row for row in rows if row[1:2] == [str(len(row) - 2)] or row[0] == str(len(row) - 1)]
    return 2 * len(sized) > len(rows)


def _read_sample(path: str, text: str, alphabet: Alphabet | None) -> Corpus:
    try:
        sample = loads(text, "abbadingo").value
    except FormatError as error:
        advice = "it looks like an Abbadingo sample; give --whole-lines if each line is a sentence"
        raise click.ClickException(f"{path}: {error} ({advice})") from None
    numbers = [number for number, _ in numbered_lines(text)][1:]
    positive = {number: word for number, (word, label) in zip(numbers, sample.rows, strict=True) if label}
    for number, word in positive.items() if alphabet is not None else ():
        for symbol in (each for each in word if each not in places(alphabet or ())):
            raise click.ClickException(f'{path}:{number}: "{symbol}" is not in the alphabet')
    click.echo(
        f"{path}: read as a sample; its positive strings are learned ({len(positive)} of {len(numbers)})", err=True
    )
    return Corpus(sample.symbols if alphabet is None else alphabet, list(positive.values()), list(positive))


def _read_file(path: str, alphabet: str | None, by_words: bool | None, whole_lines: bool) -> Corpus:
    symbols = None if alphabet is None else tuple(dict.fromkeys(normalise(alphabet).split()))
    try:
        text = (source_from_stream("<stdin>", sys.stdin.buffer) if path == "-" else read_source(path)).text
        if not whole_lines and _is_sample(text):
            corpus = _read_sample(path, text, symbols)
        else:
            corpus = read_corpus(text, symbols, by_words, whole_lines)
    except UnreadableFile as error:
        raise click.ClickException(str(error).replace("claim file", "corpus")) from None
    except CorpusError as error:
        raise click.ClickException(f"{path}:{error.line}:{error.column}: {error}") from None
    if not corpus.sentences:
        raise click.ClickException(f"{path} has no sentences")
    for line, sentence in zip(corpus.lines, corpus.sentences, strict=True) if {START, END} & {*corpus.alphabet} else ():
        if START in sentence or END in sentence:
            raise click.ClickException(
                f"{path}:{line}: {START} and {END} mark the ends of strings, and cannot be symbols"
            )
    return corpus


def _strings(words: Iterable[Word], alphabet: Alphabet) -> str:
    """A set in shortlex order. Sorting and spelling one group at a time takes a fraction of the memory."""
    start, _, end = without_marks((START, END), alphabet)
    if (start, end) != (START, END):  # A symbol such as <s> makes the marks take their other signs.
        words = (tuple({START: start, END: end}.get(each, each) for each in word) for word in words)
    marked = (start, *alphabet, end)
    rank = places(marked).__getitem__
    groups: defaultdict[tuple[int, int], list[Word]] = defaultdict(list)
    for word in words:
        groups[len(word), rank(word[0]) if word else 0].append(word)
    texts = []
    for key in sorted(groups):
        check_deadline()
        group = sorted(groups.pop(key), key=lambda word: tuple(map(rank, word)))
        texts.append(",\n  ".join([quote(spell(word, marked)) for word in group]))
    return "{" + ",\n  ".join(texts) + "}"


def _block(keyword: str, value: object, alphabet: Alphabet) -> str:
    entries = write_block(keyword, value, alphabet)
    lines = re.findall(r'(?:"(?:[^"\\]|\\.)*"|[^;"\n])+', entries)
    return keyword + " {\n" + "".join(f"  {line.strip()}\n" for line in lines) + "}"


def _collected(parts: set[Word], family: Family) -> str:
    if family.name == "Finite":
        return _strings(parts, family.alphabet)
    if family.name == "SL":
        return f"allowing_factors({_strings(parts, family.alphabet)}, {family.sizes[0]})"
    if family.name == "Precedence":
        return f"allowing_pieces({_strings(parts, family.alphabet)}, 2)"
    # A length that no piece has rules out all longer strings too.
    lengths = range(1, min(family.sizes[0] or 0, max(map(len, parts)) + 1) + 1)
    written = ((_strings((each for each in parts if len(each) == k), family.alphabet), k) for k in lengths)
    return "\n  inter ".join(f"allowing_pieces({pieces}, {k})" for pieces, k in written)


def _guess_source(run: Run, family: Family) -> str:
    """A regex if there is a short one. A large guess is printed from the learner's own grammar, with no table."""
    alphabet = family.alphabet
    if isinstance(run, Collection):
        # An automaton for pieces can have a state for each set of symbols.
        is_small = len(run.grammar) <= _FEW_PARTS and (
            family.name == "SL" or len(set().union(*run.grammar)) <= _FEW_SYMBOLS
        )
        may_be_short = is_small and family.name != "Finite"
        return (may_be_short and regex_text(run.guess(), alphabet, 60)) or _collected(run.grammar, family)
    if isinstance(run, Gaps) and len(alphabet) > MAX_TABULATED_SYMBOLS:
        return f"complement({_strings(run.lacking, alphabet)})"
    if isinstance(run, Merging):
        automaton = run.automaton()
        if automaton.size * len(alphabet) > _SMALL_TABLE:
            return _block("automaton", automaton, alphabet)
    guess = run.guess()
    if isinstance(guess, RegularLanguage):
        return regex_text(guess, alphabet, 60) or _block("automaton", canonical(guess), alphabet)
    return _block("grammar", guess, alphabet)


class _Learned(NamedTuple):
    guess: str
    changes: list[int]  # the lines that changed the guess
    trace: dict[int, dict[str, str]]  # at each of those, the sentence and the new guess, if they were asked for


def _learn(family: Family, corpus: Corpus, tracing: bool) -> _Learned:
    run = standard_learner(family).start()
    changes, trace = [], {}
    for line, sentence in zip(corpus.lines, corpus.sentences, strict=True):
        check_deadline()
        if run.see(sentence):
            changes.append(line)
            if tracing:
                trace[line] = {"sentence": spell(sentence, corpus.alphabet), "guess": _guess_source(run, family)}
    return _Learned(_guess_source(run, family), changes, trace)


def _as_json(family: Family, sentences: int, learned: _Learned) -> str:
    changes = [{"line": line, **learned.trace.get(line, {})} for line in learned.changes]
    result = {"format": 1, "class": str(family), "alphabet": family.alphabet, "sentences": sentences}
    return json.dumps({**result, "changes": changes, "guess": learned.guess}, ensure_ascii=False)


def _as_claim_file(family: Family, sentences: int, learned: _Learned) -> str:
    last = f", the last at line {learned.changes[-1]}" if learned.changes else ""
    lines = [f"# learner({family}). Sentences: {sentences}. Mind changes: {len(learned.changes)}{last}."]
    for line, change in learned.trace.items():
        lines.append(f"# line {line}: {quote(change['sentence'])} gives {change['guess']}".replace("\n", "\n# "))
    return "\n".join([*lines, guess_file(family.alphabet, learned.guess)])


@click.command()
@click.argument("name", metavar="CLASS")
@click.argument("file")
@click.option("--alphabet", metavar="SYMBOLS", help="The symbols, with spaces between. Default: those of the corpus.")
@click.option(
    "--words/--letters", "by_words", default=None, help="What a symbol is. Default: a word if lines have spaces."
)
@click.option(
    "--whole-lines", is_flag=True, help="Each line is a sentence, even if it seems to have a count or a label."
)
@click.option("--trace", is_flag=True, help="Also show the guess after each mind change.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option(
    "--timeout",
    type=click.FloatRange(min=0, min_open=True),
    default=math.inf,
    metavar="SECONDS",
    help="Give up after this long.",
)
def command(
    name: str,
    file: str,
    alphabet: str | None,
    by_words: bool | None,
    whole_lines: bool,
    trace: bool,
    as_json: bool,
    timeout: float,
) -> int:
    """Learn a language of CLASS, such as 'Reversible[0]', from FILE, which has one sentence a line.

    The guess is printed as a claim file that defines Learned. FILE may be - for standard input.
    """
    class_name, sizes = _read_class(name)
    corpus = _read_file(file, alphabet, by_words, whole_lines)
    family = Family(class_name, sizes, corpus.alphabet)
    try:
        with time_limit(timeout):
            learned = _learn(family, corpus, trace)
    except Unsettled as error:
        click.echo(f"no guess: {error}", err=True)
        return 3
    click.echo((_as_json if as_json else _as_claim_file)(family, len(corpus.sentences), learned))
    if len(learned.guess) > MAX_SOURCE_BYTES:
        click.echo(
            f"the guess is too large to read back: a claim file has at most {MAX_SOURCE_BYTES >> 20} MB", err=True
        )
    return 0
