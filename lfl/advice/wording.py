"""The words for each kind of `Mistake` that `lfl.claims` raises."""

from collections.abc import Callable
from functools import partial

from lfl.advice import literals, names, syntax, types
from lfl.advice.reading import Problem
from lfl.advice.sentences import SENTENCES, plainly
from lfl.advice.sources import position
from lfl.claims.library import LibraryError
from lfl.claims.mistakes import Mistake
from lfl.claims.syntax import Source, SourceError

_LONGEST_MESSAGE = 1000


def worded(mistake: SourceError) -> SourceError:
    """The mistake with its full message, at the place that the message is about."""
    return ADVISERS[mistake.kind](mistake.place, **mistake.facts) if isinstance(mistake, Mistake) else mistake


def library_message(fault: LibraryError) -> str:
    wrong, entry, *earlier = fault.args
    if wrong == "text before the entries":
        return f"{entry}: only comments may come before the first entry"
    whole = entry.path.read_text("utf-8")
    file, start = Source(entry.name, whole), f"\n{whole}".rfind(f"\n{entry.text}")
    if isinstance(wrong, SourceError):
        line, column = position(file, start + wrong.start)
        return f"{entry.path}:{line}:{column}: {worded(wrong)}"
    place = f"{entry.path}:{position(file, start)[0]}"
    if wrong == "circle":
        return f"{place}: {entry.name} depends on itself, through a circle of entries"
    return f"{place}: {entry.name} is already the name of an entry of {earlier[0].path}"


def problem(source: Source, mistake: SourceError) -> Problem:
    mistake = worded(mistake)
    line, column = position(source, mistake.start)
    end = source.text.find("\n", mistake.start)
    excerpt = source.text[mistake.start - column + 1 : None if end < 0 else end]
    width = max(1, min(mistake.end - mistake.start, len(excerpt) - column + 1))
    message = str(mistake)  # it may quote a name of any length
    message = message if len(message) <= _LONGEST_MESSAGE else message[:_LONGEST_MESSAGE] + " ..."
    return Problem(source.name, line, column, message, excerpt, width)


ADVISERS: dict[str, Callable[..., SourceError]] = {
    **{kind: partial(plainly, kind) for kind in SENTENCES},
    "not a statement": syntax.not_a_statement,
    "stray character": syntax.stray_character,
    "sign in an alphabet": syntax.in_alphabet,
    "sign in a word": syntax.in_word,
    "unclosed bracket": syntax.unclosed,
    "syntax error": syntax.unexpected,
    "unknown name": names.with_checker(names.unknown_name),
    "unknown proof rule": names.with_checker(names.unknown_rule),
    "unknown lemma": names.with_checker(names.unknown_lemma),
    "unknown kind of block": names.unknown_block,
    "misspelled": literals.misspelled,
    "refused": literals.refused,
    "neither states nor an arc": literals.not_an_entry,
    "misplaced ending": literals.misplaced_ending,
    "not a rule": literals.not_a_rule,
    "no rule": literals.no_rule,
    "unknown in a grammar": literals.unknown_in_grammar,
    "exponent already in use": names.exponent_in_use,
    "symbol outside the alphabet": names.foreign_symbol,
    "no parameter falls": names.nothing_falls,
    "wrong type": types.mismatch,
    "not a value": types.not_a_value,
    "not alike": types.not_addable,
    "not a tuple of numbers": types.not_of_numbers,
    "wrong number of names": types.name_count,
    "several indices": types.several_indices,
    "missing index": types.missing_index,
    "not a number": types.not_a_number,
    "not a set": types.not_a_set,
    "not a class": types.not_a_class,
    "not a formula": types.not_a_formula,
    "not an element of any set": types.not_an_element,
    "names do not fit the domain": types.unfit_names,
    "not two numbers": types.not_ordered,
    "cannot be compared": types.not_compared,
    "cannot be a member": types.not_a_member,
    "wrong type of argument": types.wrong_argument,
    "wrong number of arguments": types.argument_count,
    "wrong parameter count": types.parameter_count,
    "too many values": types.too_many_values,
    "takes no arguments": types.takes_no_arguments,
    "takes no index": types.takes_no_index,
}
