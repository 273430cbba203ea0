"""Formulas for those built-in classes that have one, so that the decision procedures reach them."""

from collections.abc import Iterator
from itertools import combinations
from typing import TYPE_CHECKING, Any

from lfl.classes.families import Family
from lfl.classes.inclusions import inclusion
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.flat.flattener import Flattener
from lfl.evaluator.flat.shapes import shape
from lfl.evaluator.handlers import Handlers
from lfl.kernel.limits import Unsettled
from lfl.kernel.typed.terms import NAT, TRUE, Term, function, make, number, tuple_term, variable
from lfl.kernel.typed.types import LANGUAGE, LANGUAGES, NUMBER, STRING
from lfl.logic import formulas as f
from lfl.properties.automatic.evaluation.operations import languages
from lfl.properties.elasticity.evaluation.members import is_bounded

HANDLERS = Handlers()

if TYPE_CHECKING:
    from lfl.languages.regular import RegularLanguage

MAX_GAPS = 3  # each missing string takes a track

FINITE_CLASSES = "the theorem on finite classes"
GAPS = "the theorems on cofinite languages"


def all_strings(family: Family) -> "RegularLanguage":
    from lfl.languages.regular import RegularLanguage

    if not family.alphabet:
        raise Unsettled("the theorems on built-in classes need at least one symbol")
    return RegularLanguage.everything(family.alphabet)


def includes_class(family: Any, name: str) -> bool:
    """Whether it is a built-in class that has all of `Finite`, `Cofinite` or `Regular`."""
    return isinstance(family, Family) and inclusion(Family(name, (), family.alphabet), family) is not None


def gaps_of(family: Any) -> int | None:
    """The k of `Co[k]`."""
    return family.sizes[0] if isinstance(family, Family) and family.name == "Co" else None


def is_deletion_closed(family: Any) -> bool:
    """Whether it is `SP[*]`, whose members are the languages that hold each subsequence of their strings."""
    return isinstance(family, Family) and (family.name, family.sizes) == ("SP", (None,))


def is_described(family: Family) -> bool:
    gaps = gaps_of(family)
    return gaps is not None and gaps <= MAX_GAPS


def _class_of(variables: list[Term], domain: Term, where: Term, member: Term) -> Term:
    body = tuple_term([*(domain for _ in variables), where, member])
    return make("family", function(variables, body), type=LANGUAGES)


@HANDLERS.operation("description", Family)
def _description(ev: Evaluator, family: Family) -> Any:
    if not is_described(family):
        return NotImplemented
    everything = ev.term_of(all_strings(family))
    missing = [variable(name, STRING) for name in "uvw"[: gaps_of(family)]]
    if not missing:
        return make("set", everything, type=LANGUAGES)
    distinct = f.all_of(f.not_(f.equal(*pair)) for pair in combinations(missing, 2))
    member = make("minus", everything, make("set", *missing, type=LANGUAGE), type=LANGUAGE)
    return _class_of(missing, everything, distinct, member)


def simple_subclasses(ev: Evaluator, family: Family) -> Iterator[Any]:
    """Subclasses whose membership has a formula."""
    for name in ("Regular", "Finite", "Cofinite"):
        if includes_class(family, name):
            yield Family(name, (), family.alphabet)
    if is_described(family):
        yield family
    if is_deletion_closed(family):
        # The strings up to length k are those without a subsequence of length k + 1.
        k, w = variable("k", NUMBER), variable("w", STRING)
        short = function([w], make("<=", make("len", w, type=NUMBER), k))
        ball = make("comprehension", ev.term_of(all_strings(family)), short, type=LANGUAGE, data=False)
        yield ev.value(_class_of([k], NAT, TRUE, ball))


@HANDLERS.operation("membership", object, object, Family, basis="automata")
def _membership(ev: Evaluator, flattener: Flattener, language: Term, family: Family) -> Any:
    if language.free and (gaps := gaps_of(family)) is not None and not is_described(family):
        return _lacks_listed(flattener, shape(flattener, language), ev.term_of(all_strings(family)), gaps)
    if not language.free or family.name not in ("Finite", "Cofinite", "Regular"):
        return NotImplemented
    everything, word = ev.term_of(all_strings(family)), variable("w", STRING)
    if family.name == "Regular":
        from lfl.properties.automatic.evaluation.procedures import Compiled

        try:  # fixing the parameters of an automatic relation leaves a regular language
            Compiled(flattener.member(word, language), [], languages(ev))
        except Unsettled:
            return NotImplemented
        finite = TRUE
    else:
        few = language if family.name == "Finite" else make("minus", everything, language, type=LANGUAGE)
        finite = is_bounded(few, word)
    return flattener.flat(make("and", make("subset", language, everything), finite))


def _lacks_listed(flattener: Flattener, language: Term, everything: Term, gaps: int) -> Any:
    """Membership of `Co[k]`, for a language written as `String - {u, v, ...}`."""
    if language.op != "minus" or len(language.args) != 2 or language.args[0].free or language.args[1].op != "set":
        return NotImplemented
    whole, listed = language.args
    if not flattener.ev.equal(flattener.ev.value(whole), flattener.ev.value(everything)):
        return NotImplemented
    words = [flattener.flat(each) for each in listed.args]

    def is_gap(place: int) -> Term:
        repeated = f.any_of(f.equal(words[place], each) for each in words[:place])
        return f.all_of([flattener.member(words[place], everything), f.not_(repeated)])

    return f.equal(f.add(*(f.ite(is_gap(place), f.ONE, f.ZERO) for place in range(len(words)))), number(gaps))
