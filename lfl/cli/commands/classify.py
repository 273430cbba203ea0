"""`lfl classify LANGUAGE...`: place regular languages in each built-in class, with the least index or a witness."""

import json
import math
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import click

from lfl.advice.sources import UnreadableFile, read_source, source_from_stream, source_from_text
from lfl.claims.meaning.formulas import statement
from lfl.claims.scope import Scope
from lfl.classes import membership
from lfl.classes.families import COUNTED, Family
from lfl.cli.definitions import GUESS_NAME, defined_value, guess_file
from lfl.evaluator.checker import ClaimEvaluator
from lfl.evaluator.findings import Note, note, reasons
from lfl.explanations import worded
from lfl.formats import FormatError, Loaded, load, loads
from lfl.formats.files import SUFFIXES
from lfl.kernel.checkers.subregular.membership import is_member
from lfl.kernel.data.automaton import Automaton
from lfl.kernel.hol.evaluation import Evaluation
from lfl.kernel.limits import TooLarge, Unsettled, time_limit
from lfl.languages.factors import END, START
from lfl.languages.regex import Regex, symbols_in
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import Alphabet, SpellingError, merge_alphabets, normalise
from lfl.logic import builtins
from lfl.printing.explaining import as_data, explain
from lfl.properties.finders import CERTIFICATES
from lfl.runner.evaluators import new_evaluator

# Each class with its number of indices.
_CLASSES = {
    **{"Finite": 0, "Cofinite": 0, "Co": 1, "SL": 1, "TSL": 1, "Precedence": 0, "SP": 1, "LT": 1, "PT": 1, "LTT": 1},
    **{"StarFree": 0, "Substitutable": 2, "Reversible": 1, "TailClosed": 1, "DFA": 1, "Regular": 0, "ContextFree": 0},
}
_QUICK_PROFILES = 20_000
_FILE_NAME = re.compile(r".*\.(att|jff|jflap|dot|gv|fst|txt|dat|cfg|pcfg|lfl|json)", re.IGNORECASE)
_DEFINITION = re.compile(r"^let \w+ = ", re.MULTILINE)


class Row(NamedTuple):
    """`family` has the least indices if the language is a member and they are known, and otherwise `*`."""

    family: Family
    member: bool | None
    notes: tuple[Note, ...]


def _load(path: str) -> Loaded:
    """A claim file, the JSON of `lfl learn`, or another tool's file. It is read only once, as it may be a pipe."""
    suffix = Path(path).suffix.lower()
    if suffix in SUFFIXES:
        return load(path)
    source = source_from_stream("<stdin>", sys.stdin.buffer) if path == "-" else read_source(path)
    if source.text.lstrip().startswith('{"format"'):
        try:
            printed = json.loads(source.text)
            source = source_from_text(path, guess_file(printed["alphabet"], printed["guess"]))
        except (ValueError, KeyError, TypeError, RecursionError):
            raise FormatError(f"{path}: this is not the JSON that `lfl learn` prints") from None
    if suffix == ".lfl" or _DEFINITION.search(source.text):
        loaded, in_force = defined_value(source, Path(path).parent, None, f"name the language {GUESS_NAME}")
        return Loaded(loaded.value, merge_alphabets(in_force or (), loaded.symbols))
    try:
        return loads(source.text)
    except (FormatError, TooLarge) as error:
        raise FormatError(f"{path}: {error}") from None


def _read(text: str, alphabet: Alphabet | None) -> tuple[RegularLanguage, tuple[str, ...]]:
    slashed = len(text) > 1 and text[0] == text[-1] == "/" and not os.path.isdir(text)
    try:
        is_path = os.path.exists(text) or "/" in text.replace("\\/", "") or _FILE_NAME.fullmatch(text)
        if text == "-" or (is_path and not slashed):
            loaded = _load(text)
        else:
            regex = normalise(text[1:-1] if slashed else text)
            if "." in regex.replace("\\.", "") and alphabet is None:
                raise click.ClickException(f'{text}: "." stands for any symbol, so list them, as in --alphabet "a b c"')
            if alphabet is None and (stray := re.search(r"(?<!\\)[][^$]", regex)):
                advice = "a choice is written (a|b), a power a{3}, and no anchors are needed"
                raise click.ClickException(f"{text}: {advice}; write \\{stray[0]} for the symbol")
            loaded = Loaded(regex, symbols_in(regex) if alphabet is None else alphabet)
        if isinstance(loaded.value, Automaton):
            language = RegularLanguage.from_automaton(loaded.value)
        elif isinstance(loaded.value, RegularLanguage):
            language = loaded.value
        elif isinstance(loaded.value, Regex | str):
            language = RegularLanguage.from_regex(loaded.value, loaded.symbols)
        else:
            raise click.ClickException(f"{text} holds neither a finite automaton nor a regular expression")
        symbols = loaded.symbols if alphabet is None else alphabet
        if {START, END} & set(symbols):
            raise click.ClickException(f"{text}: {START} and {END} mark the ends of strings, and cannot be symbols")
        for symbol in () if set(language.symbols) <= set(symbols) else language.used_symbols:
            if symbol not in symbols:
                raise click.ClickException(f'{text} uses "{symbol}", which is not in the alphabet')
    except (FormatError, UnreadableFile) as error:
        raise click.ClickException(str(error)) from None
    except SpellingError as error:
        raise click.ClickException(f"{text}, column {error.offset + 1 + slashed}: {error.message}") from None
    except Unsettled as error:
        raise click.ClickException(f"{text}: {error}") from None
    return language.over(symbols), loaded.remarks


def _least_contexts(family: Family, language: RegularLanguage) -> tuple[int, int]:
    """Indices k and l at which a substitutable language is so, and at neither less one."""

    def fits(left: int | None, right: int | None) -> bool:
        return membership.contains(replace(family, sizes=(left, right)), language)

    both = next(size for size in count() if fits(size, size))
    left = next(size for size in count() if fits(size, both))
    return left, next(size for size in count() if fits(left, size))


def _is_member(family: Family, language: RegularLanguage) -> bool:
    """As the evaluator's checkers find it."""
    indices = tuple(math.inf if size is None else size for size in family.sizes)
    certificate = Evaluation(statement, CERTIFICATES).certificate
    return is_member(certificate, family.name, indices, language.for_kernel())


def _confirm_least(family: Family, language: RegularLanguage) -> None:
    """The evaluator must find the language in the class, and outside it once any index is lowered."""
    sizes, first = [size or 0 for size in family.sizes], builtins.names()[family.name][0].least or 0
    lowered = [(*sizes[:place], size - 1, *sizes[place + 1 :]) for place, size in enumerate(sizes) if size > first]
    is_smaller = (_is_member(replace(family, sizes=each), language) for each in lowered)
    if not _is_member(family, language) or any(is_smaller):
        raise Unsettled("the evaluator did not confirm it")


def _place(evaluator: ClaimEvaluator, family: Family, language: RegularLanguage) -> Row:
    if family.name == "ContextFree":
        return Row(family, True, (note("theorem", "every regular language is"),))
    found = evaluator.contains(family, language)
    if family.name not in COUNTED and _is_member(family, language) != found.holds:
        raise Unsettled("the evaluator did not confirm it")
    if not found or not family.sizes or family.name == "LTT":
        return Row(family, found.holds, found.notes)
    try:
        if family.name == "Substitutable":
            sizes: tuple[int, ...] = _least_contexts(family, language)
        else:
            sizes = (int(membership.least(family, language, _QUICK_PROFILES)),)
        _confirm_least(replace(family, sizes=sizes), language)
    except Unsettled as error:
        why = "too many strings to compare" if isinstance(error, TooLarge) else str(error)
        return Row(family, True, (*found.notes, note("limit", "the least index was not found: {why}", why=why)))
    return Row(replace(family, sizes=sizes), True, found.notes)


def classify(language: RegularLanguage, seconds: float = math.inf) -> Iterator[Row]:
    """A row for each built-in class over the language's symbols. Each gets the time."""
    evaluator = new_evaluator()
    evaluator.reset(language.symbols)
    for name, indices in _CLASSES.items():
        family = Family(name, (None,) * indices, language.symbols)
        try:
            with time_limit(seconds):
                row = _place(evaluator, family, language)
                row = row._replace(notes=worded(evaluator, row.notes))
        except Unsettled as error:
            row = Row(family, None, reasons(error))
        yield row


def _as_data(row: Row, scope: Scope) -> dict[str, Any]:
    return {
        "class": row.family.name,
        "member": row.member,
        "least": list(row.family.sizes) if row.family.sizes and None not in row.family.sizes else None,
        "summary": "\n".join(explain(each, scope) for each in row.notes),
        "evidence": [as_data(each, scope) for each in row.notes],
    }


def _as_text(row: Row, scope: Scope) -> str:
    answer = {True: "yes", False: "no", None: "unknown"}[row.member]
    return f"  {answer:<7} {row.family!s:<20} {'; '.join(explain(each, scope) for each in row.notes)}".rstrip()


@click.command("classify")
@click.argument("languages", nargs=-1, required=True, metavar="LANGUAGE...")
@click.option("--alphabet", metavar='"A B ..."', help="The symbols, with spaces between. By default, those that occur.")
@click.option("--timeout", type=click.FloatRange(min=0, min_open=True), default=10, help="Seconds for each class.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(languages: tuple[str, ...], alphabet: str | None, timeout: float, as_json: bool) -> int:
    """Place a regular language in each built-in class.

    A LANGUAGE is a regular expression, such as '/a*ba*/', a file that holds an automaton, or a claim file
    that defines one language, as `lfl learn` prints. It may be - for standard input.
    """
    symbols = None if alphabet is None else tuple(dict.fromkeys(normalise(alphabet).split()))
    with time_limit(timeout * len(languages)):
        inputs = [(text, *_read(text, symbols)) for text in languages]
    results, undecided = [], False
    for text, language, remarks in inputs:
        scope, rows = Scope(language.symbols), list(classify(language, timeout))
        undecided |= any(row.member is None for row in rows)
        if as_json:
            classes = [_as_data(row, scope) for row in rows]
            results.append({"language": text, "alphabet": language.symbols, "remarks": remarks, "classes": classes})
        else:
            heading = f"{text} over the alphabet {' '.join(language.symbols) or 'with no symbols'}"
            click.echo(
                "\n".join([heading, *(f"  {each}" for each in remarks), *(_as_text(row, scope) for row in rows)])
            )
    if as_json:
        click.echo(json.dumps({"format": 1, "results": results}, ensure_ascii=False))
    return 3 if undecided else 0
