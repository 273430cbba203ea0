"""`lfl learn CLASS FILE`: run a class's standard learner on a corpus, and print the guess as a claim file."""

import json
import math
import re
import sys
from collections.abc import Iterable
from typing import Any

import click

from lfl.claims.blocks import automaton as automaton_block
from lfl.claims.blocks.entries import name_source, quote
from lfl.claims.sources import UnreadableFile, read_source, source_from_stream
from lfl.classes.families import Family
from lfl.languages.describe import regex_text
from lfl.languages.factors import END, START
from lfl.languages.regular import RegularLanguage
from lfl.languages.structure import canonical
from lfl.languages.words import Alphabet, Word, normalise, shortlex_key, spell
from lfl.learners.corpus import Corpus, CorpusError, read_corpus
from lfl.learners.learner import Run
from lfl.learners.merging import Merging
from lfl.learners.regular import Collection
from lfl.learners.standard import standard_learner
from lfl.logic.limits import Unsettled, check_deadline, time_limit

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


def _read_file(path: str, alphabet: str | None, by_words: bool | None) -> Corpus:
    symbols = None if alphabet is None else tuple(dict.fromkeys(normalise(alphabet).split()))
    try:
        source = source_from_stream("<stdin>", sys.stdin.buffer) if path == "-" else read_source(path)
        corpus = read_corpus(source.text, symbols, by_words)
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
    marked = (START, *alphabet, END)
    return "{" + ",\n  ".join(quote(spell(word, marked)) for word in sorted(words, key=shortlex_key(marked))) + "}"


def _block(keyword: str, entries: str) -> str:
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
        may_be_short = len(run.grammar) <= _FEW_PARTS and family.name != "Finite"
        return (may_be_short and regex_text(run.guess(), alphabet, 60)) or _collected(run.grammar, family)
    if isinstance(run, Merging):
        automaton = run.automaton()
        if automaton.size * len(alphabet) > _SMALL_TABLE:
            return _block("automaton", automaton_block.write(automaton, alphabet))
    guess = run.guess()
    if isinstance(guess, RegularLanguage):
        return regex_text(guess, alphabet, 60) or _block("automaton", automaton_block.write(canonical(guess), alphabet))
    from lfl.claims.blocks import grammar

    return _block("grammar", grammar.write(guess, alphabet))


def _learn(family: Family, corpus: Corpus, trace: bool) -> dict[str, Any]:
    run = standard_learner(family).start()
    changes = []
    for line, sentence in zip(corpus.lines, corpus.sentences, strict=True):
        check_deadline()
        if run.see(sentence):
            shown = {"sentence": spell(sentence, corpus.alphabet), "guess": _guess_source(run, family)} if trace else {}
            changes.append({"line": line, **shown})
    return {
        "format": 1,
        "class": str(family),
        "alphabet": corpus.alphabet,
        "sentences": len(corpus.sentences),
        "changes": changes,
        "guess": _guess_source(run, family),
    }


def _as_claim_file(result: dict[str, Any], trace: bool) -> str:
    changes = result["changes"]
    last = f", the last at line {changes[-1]['line']}" if changes else ""
    lines = [f"# learner({result['class']}). Sentences: {result['sentences']}. Mind changes: {len(changes)}{last}."]
    for change in changes if trace else ():
        lines.append(
            f"# line {change['line']}: {quote(change['sentence'])} gives {change['guess']}".replace("\n", "\n# ")
        )
    if result["alphabet"]:
        lines.append(
            " ".join(["alphabet", *map(name_source, result["alphabet"])]).replace(
                "alphabet from ", 'alphabet "from" ', 1
            )
        )
    return "\n".join([*lines, f"let Learned = {result['guess']}"])


@click.command()
@click.argument("name", metavar="CLASS")
@click.argument("file")
@click.option("--alphabet", metavar="SYMBOLS", help="The symbols, with spaces between. Default: those of the corpus.")
@click.option(
    "--words/--letters", "by_words", default=None, help="What a symbol is. Default: a word if any line has two."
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
    name: str, file: str, alphabet: str | None, by_words: bool | None, trace: bool, as_json: bool, timeout: float
) -> int:
    """Learn a language of CLASS, such as 'Reversible[0]', from FILE, which has one sentence a line.

    The guess is printed as a claim file that defines Learned. FILE may be - for standard input.
    """
    class_name, sizes = _read_class(name)
    corpus = _read_file(file, alphabet, by_words)
    try:
        with time_limit(timeout):
            result = _learn(Family(class_name, sizes, corpus.alphabet), corpus, trace)
    except Unsettled as error:
        click.echo(f"no guess: {error}", err=True)
        return 3
    click.echo(json.dumps(result, ensure_ascii=False) if as_json else _as_claim_file(result, trace))
    return 0
