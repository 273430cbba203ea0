"""Why a regular language is in a built-in class or not, in a linguist's terms."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from lfl.classes import membership
from lfl.classes.families import Family, Tally
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import Note, note
from lfl.kernel.limits import TooLarge
from lfl.languages.regular import RegularLanguage
from lfl.languages.reversibility import TailViolation
from lfl.languages.subregular import local, piecewise
from lfl.languages.subregular.witnesses import Counter, Lookalikes, MissingPiece, Outsider, Pattern, Twins
from lfl.languages.substitutability import SubstitutionViolation
from lfl.languages.words import Alphabet, Word, spell
from lfl.logic import builtins
from lfl.properties.distributional import explanations as substitution

Notes = tuple[Note, ...]

_SHOWN, _RECORDED = 12, 1000
_WRITTEN_OUT = 12

_IDENTITIES = {
    "LT": "its syntactic semigroup satisfies exexe = exe and exeye = eyexe for each idempotent e",
    "PT": "its syntactic monoid satisfies (xy)^n x = (xy)^n = y(xy)^n for large n",
    "LTT": "its syntactic semigroup is aperiodic and satisfies exfyezf = ezfyexf for all idempotents e and f",
    "StarFree": "its syntactic monoid satisfies x^n = x^(n+1) for large n: it counts nothing modulo a number",
}
_TESTS = {
    "LT": "the same ends and factors, up to any given length",
    "PT": "the same subsequences, up to any given length",
    "LTT": "the same ends and counts of factors, up to any given length and threshold",
}
_OPERATION_NAMES = {
    "inter": "intersection",
    "minus": "difference",
    "concat": "concatenation",
    "reverse": "reversal",
    "image": "homomorphism",
    "preimage without erasing": "inverse homomorphism that erases nothing",
    "preimage": "inverse homomorphism",
}


def closed(ev: Evaluator, operation: str, classes: tuple[Family, ...], result: Family) -> Iterator[Note]:
    name = _OPERATION_NAMES.get(operation, operation)
    if operation == "set":
        kind = "finite set of strings" if result.name == "Finite" else "language of one string"
        yield note("theorem", f"{{family}} holds each {kind}", family=result)
    elif set(classes) == {result}:
        yield note("theorem", "{family} is closed under {operation}", family=result, operation=name)
    else:
        template = "{operation} takes languages of {classes} to one of {family}"
        yield note("theorem", template, operation=name, classes=list(classes), family=result)


def least(ev: Evaluator, family: Family, language: RegularLanguage, index: float) -> Iterator[Note]:
    if index == math.inf:
        yield from outside(ev, replace(family, sizes=(None,)), language)
        return
    yield from inside(ev, replace(family, sizes=(int(index),)), language)
    if index > (builtins.names()[family.name][0].least or 0) and family.name not in ("DFA", "Co"):
        below = replace(family, sizes=(int(index) - 1,))
        yield note("least", "not in {family}: {why}", family=below, why=outside(ev, below, language)[0])


def inside(ev: Evaluator, family: Family, language: RegularLanguage) -> Notes:
    match family.name, family.sizes:
        case "Reversible" | "TailClosed" | "Substitutable", _:
            return (substitution.closed_note(family, language),)
        case "SL", _:
            return (_grammar("it forbids the factor", local.forbidden_factors(language)),)
        case "TSL", _:
            forbidden = local.forbidden_factors(language, on_tier=True)
            tier = local.tier_locality(language).tier
            return (_grammar("on the tier {tier} it forbids the factor", forbidden, tier=_tier(tier)),)
        case "SP" | "Precedence", _:
            try:
                return (_grammar("it forbids the subsequence", piecewise.forbidden_pieces(language)),)
            except TooLarge:
                return (note("identity", "each subsequence of a member is a member"),)
        case "LT" | "LTT" | "PT", (int(k),):  # A language is found to be in LTT[k] only through LT[k].
            parts = "subsequences up to length" if family.name == "PT" else "factors of length"
            return (note("identity", f"strings with the same {parts} {{k}} are members alike", k=k),)
        case "Finite", _:
            return (_tally(Tally("members", language.size())),)
        case "Cofinite" | "Co", _:
            return (_tally(Tally("missing", language.complement(family.alphabet).size())),)
        case "Regular" | "DFA", _:
            return (_tally(Tally("states", language.dfa.size)),)
    return (note("identity", _IDENTITIES[family.name]),)


def outside(ev: Evaluator, family: Family, language: RegularLanguage) -> Notes:
    alphabet = family.alphabet
    match violation := membership.violation(family, language):
        case TailViolation():
            return (substitution.tails_note(family, violation),)
        case SubstitutionViolation():
            return (substitution.substitution_note(family, violation),)
        case Tally():
            return (_tally(violation),)
        case local.Locality():
            return _failed_splice(family, violation)
        case MissingPiece(member, piece):
            template = "{member} is in the language, but its subsequence {piece} is not"
            return (note("subsequence", template, member=member, piece=piece),)
        case Outsider(word) if len(word) < 2:
            return (
                note("subsequence", "it lacks {word}, and no grammar of pairs forbids so short a string", word=word),
            )
        case Outsider(word):
            return (note("subsequence", "it lacks {word}, yet holds each proper subsequence of it", word=word),)
        case Lookalikes(member, outsider):
            parts = "factors of length" if family.name == "LT" else "subsequences up to length"
            template = f"{{member}} is in the language and {{outsider}} is not, yet they have the same {parts} {{k}}"
            return (note("lookalikes", template, member=member, outsider=outsider, k=family.sizes[0]),)
        case Twins(member, outsider):
            template = "for large n, {member} is in the language and {outsider} is not, yet they have "
            one, other = _powers(member, alphabet), _powers(outsider, alphabet)
            return (note("twins", template + _TESTS[family.name], member=one, outsider=other),)
    assert isinstance(violation, Counter)
    return (_counting(violation, alphabet),)


def _tier(symbols: Word) -> str:
    return "{" + ", ".join(symbols) + "}"


def _grammar(opening: str, forbidden: Iterable[Word], **values: Any) -> Note:
    listed: list[Word] = []
    complete = False
    with suppress(TooLarge):
        listed.extend(islice(forbidden, _RECORDED + 1))
        complete = len(listed) <= _RECORDED
    if not listed:
        return note("grammar", "it forbids nothing" if complete else "its grammar is too large to list", forbidden=[])
    more = "" if len(listed) <= _SHOWN else f" and {len(listed) - _SHOWN} more"
    template = opening + "s" * (len(listed) > 1) + " {shown}" + (more if complete else " and more")
    return note("grammar", template, shown=listed[:_SHOWN], forbidden=listed[:_RECORDED], **values)


def _tally(tally: Tally) -> Note:
    amount = "infinitely many" if tally.number == math.inf else "{number}"
    opening = {"states": "its minimal complete automaton has", "members": "it has", "missing": "it lacks"}[tally.of]
    noun = ("state" if tally.of == "states" else "string") + "s" * (tally.number != 1)
    return note("tally", f"{opening} {amount} {noun}", number=tally.number)


def _failed_splice(family: Family, found: local.Locality) -> Notes:
    assert found.splice is not None
    splice, (k,) = found.splice, family.sizes
    where = "on the tier {tier} of the symbols that matter, " if family.name == "TSL" else ""
    if k is None or (splice.repeats and k > _WRITTEN_OUT):
        ends = [(splice.left, splice.right), (splice.other_left, splice.other_right), (splice.left, splice.other_right)]
        strings: list[Any] = [_powers(Pattern((left, splice.shared, right)), family.alphabet) for left, right in ends]
        where, shared = where + "for every n, ", _powers(Pattern(((), splice.shared, ())), family.alphabet)
    else:
        splice = splice.sharing(k - 1)
        strings, shared = list(splice.strings()), splice.shared  # type: ignore[assignment]
    template = "{first} and {second} are in the language, "
    template += "but swapping their suffixes after {shared} gives {spliced}, which is not"
    if strings[0] == strings[1]:
        template = "{first} is in the language, but swapping the suffixes after two occurrences of {shared} in it "
        template += "gives {spliced}, which is not"
    named = dict(zip(("first", "second", "spliced"), strings, strict=True))
    return (note("splice", where + template, shared=shared, tier=_tier(found.tier), **named),)


def _counting(counter: Counter, alphabet: Alphabet) -> Note:
    strings = _powers(Pattern((counter.before, counter.loop, counter.after)), alphabet)
    others = [n for n in range(counter.period) if n not in counter.residues]
    relation, listed = ("", list(counter.residues)) if len(counter.residues) <= len(others) else ("not ", others)
    when = f"n % {{period}} is {relation}" + ("{residues}" if len(listed) == 1 else "one of {residues}")
    if counter.period == 2:
        when = "n is odd" if counter.residues == (1,) else "n is even"
    template = f"it counts: {{strings}} is in the language exactly when {when}"
    return note("counter", template, strings=strings, period=counter.period, residues=listed)


def _powers(pattern: Pattern, alphabet: Alphabet) -> str:
    """Such as `a (ab)^n b`."""
    written: list[str] = []
    fixed: Word = ()
    for place, part in enumerate(pattern.parts):
        if isinstance(part, tuple) and (place % 2 == 0 or not part):
            fixed += part
            continue
        base = _powers(part, alphabet) if isinstance(part, Pattern) else spell(part, alphabet)
        single = isinstance(part, tuple) and len(part) == 1
        power = f"{base}^n" if single else f"({base})^n"
        if fixed or written[-1:] != [power]:  # One high power does as well as two in a row.
            written += [spell(fixed, alphabet), power]
        fixed = ()
    return " ".join(filter(None, [*written, spell(fixed, alphabet)]))
