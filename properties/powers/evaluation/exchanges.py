"""Substitutability and tail closure: classes in which three members force a fourth."""

from typing import Any

from lfl.classes.families import Family
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Question
from lfl.evaluator.findings import Finding, finding, require
from lfl.evaluator.flat.flattener import Flattener
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.values import Combination
from lfl.kernel.typed.terms import Term, variable
from lfl.kernel.typed.types import INT
from lfl.languages.powers.closure import exchanges, is_new, leaves, leaves_at_every_index, never
from lfl.languages.powers.integers import plus
from lfl.languages.regular import RegularLanguage
from lfl.logic import formulas as f
from lfl.logic.solver import solve, solver_name
from lfl.logic.terms import variables_of
from lfl.properties.powers.evaluation.conversion import open_powers, require_powers
from lfl.properties.powers.evaluation.families import require_family

HANDLERS = Handlers()

EXCHANGING = ("Substitutable", "TailClosed", "Reversible")
HAS_FINITE_SUBSETS = "definition has_finite_subsets"


@HANDLERS.proof_rule("exponents", basis="word powers")
def closed_under_exchange(ev: Evaluator, question: Question, *sizes: Any) -> Finding:
    """A larger index only asks two substrings to share more, so the classes grow with their indices."""
    language, family = require_family(ev, question, "Substitutable", "TailClosed")
    require(len(sizes) == len(family.sizes), "give one number for each index of {family}", family=str(family))
    for size, index in zip(sizes, family.sizes, strict=True):
        require(isinstance(size, int) and size >= 0, "{size} is not a natural number", size=size)
        require(index is None or size <= index, "{size} is above the index {index}", size=size, index=index)
    powers = require_powers(ev, language)
    closed = ev.remembered(("closed", language, sizes), lambda: never(exchanges(powers, leaves, *sizes)))
    require(closed, "some three members force a string that is not one")
    return finding(True, "exchange", "no three members force a string that is not one, whatever their exponents")


@HANDLERS.proof_rule("long_exchanges", basis="word powers")
def never_closed(ev: Evaluator, question: Question) -> Finding:
    """Substrings that share more than the index asks serve too: the surplus joins the context, or the prefix."""
    language, family = require_family(ev, question, *EXCHANGING)
    require(None in family.sizes, "this rule is about a class with `*` for an index")
    found = leaves_at_every_index(require_powers(ev, language), *family.sizes)
    require(found, "no exchange leaves the language once the index is large")
    return finding(False, "exchange", "however large the index, some three members force a string that is not one")


@HANDLERS.operation(HAS_FINITE_SUBSETS, Family, basis="word powers")
def _no_new_strings(ev: Evaluator, family: Family, language: Any) -> Any:
    """Every finite subset is a member exactly when no three strings of the language force a fourth that is new."""
    if family.name not in EXCHANGING or None in family.sizes:
        return NotImplemented
    if not ev.subset(language, RegularLanguage.everything(family.alphabet)):
        return False
    return never(exchanges(require_powers(ev, language), is_new, *family.sizes))


@HANDLERS.operation(HAS_FINITE_SUBSETS, Combination)
def _part_by_part(ev: Evaluator, collection: Combination, language: Any) -> Any:
    found = [ev.attempt(HAS_FINITE_SUBSETS, part, language) for part in collection.parts]
    if collection.op == "inter" and (False in found or NotImplemented not in found):
        return False not in found
    return (collection.op == "union" and True in found) or NotImplemented


@HANDLERS.operation("membership", object, object, Family, basis="word powers")
def _closed_at_parameters(ev: Evaluator, flattener: Flattener, language: Term, family: Family) -> Any:
    """For word powers with parameters. `Reversible` also asks for regularity, so there each must be finite."""
    if not language.free or family.name not in EXCHANGING or None in family.sizes:
        return NotImplemented
    powers = open_powers(flattener, language)
    if powers is None or not set(powers.symbols) <= set(family.alphabet):
        return NotImplemented
    ev.rely(solver_name())
    for part in powers.parts if family.name == "Reversible" else ():
        bound = variable("b", INT)
        exceeds = f.exists(part.exponents, f.all_of([part.condition, f.less(bound, plus(*part.exponents))]))
        if solve(f.forall([bound], exceeds)) is not None:
            return NotImplemented
    cases = exchanges(powers, leaves, *family.sizes)
    return f.all_of(f.forall(variables_of(each.natural), f.not_(condition)) for each, condition in cases)


@HANDLERS.operation("identifiable", Combination, basis="Clark and Eyraud's and Yoshinaka's theorems")
def _substitutable_and_context_free(ev: Evaluator, collection: Combination) -> Any:
    """For each k and l, the (k, l)-substitutable context-free languages are identifiable in the limit from text
    (Clark and Eyraud, 2007; Yoshinaka, 2008).
    """
    families = [part for part in collection.parts if isinstance(part, Family)] if collection.op == "inter" else []
    closed = [each for each in families if each.name == "Substitutable" and None not in each.sizes]
    if not closed or not any(each.name in ("ContextFree", "Regular", "Finite") for each in families):
        return NotImplemented
    template = "the members are context-free and in {family}, so learner({family}) identifies them"
    return finding(True, "theorem", template, family=str(closed[0]))
