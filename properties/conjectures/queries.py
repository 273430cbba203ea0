"""A quantified formula as a question for the search: variables, and the conditions that a witness must meet."""

from typing import NamedTuple

from lfl.evaluator.checker import ClaimEvaluator
from lfl.evaluator.values import Described
from lfl.kernel.typed.terms import TRUE, Term, make, substitute, subterms, variable
from lfl.logic.terms import quantified
from lfl.properties.conjectures.domains import domain_of
from lfl.search.conjectures.finite_classes import FiniteClasses
from lfl.search.conjectures.spaces import Space

_MOST_VARIABLES = 50
_LARGEST_LANDMARK = 5000
_NAMING_NO_SYMBOL = ("number", "bool", "var", "comprehension", "approx")


class Condition(NamedTuple):
    formula: Term
    wanted: bool
    is_premise: bool


class Query:
    """`witness` has a term, in the variables of `spaces`, for each variable of the formula's first quantifiers.

    A member of a class with parameters is searched for by its parameters. A quantifier further in joins the search
    if a witness must supply a value for it too.
    """

    def __init__(self, evaluator: ClaimEvaluator, formula: Term) -> None:
        self._evaluator = evaluator
        self.formula = formula
        self.spaces: dict[Term, Space] = {}
        self.conditions: list[Condition] = []
        self.witness = self._open(formula, is_premise=False)

    def _open(self, formula: Term, is_premise: bool) -> list[Term]:
        binders, body = quantified(formula)
        chosen: dict[Term, Term] = {}
        for bound, domain in binders:
            chosen[bound] = self._bind(bound, substitute(domain, chosen))
        self._require(substitute(body, chosen), formula.op == "exists", is_premise)
        return list(chosen.values())

    def _bind(self, bound: Term, domain: Term) -> Term:
        value = None if domain.free else self._evaluator.value(domain)
        if isinstance(value, Described) and value.op == "family":
            *parameters, parts = value.term.args[0].args
            *domains, where, _ = parts.args
            chosen: dict[Term, Term] = {}
            for parameter, within in zip(parameters, domains, strict=True):
                chosen[parameter] = self._bind(parameter, substitute(within, chosen))
            self._require(substitute(where, chosen), True, is_premise=True)
            return make("member", domain, *chosen.values(), type=domain.type.element)
        fresh = variable(bound.data, bound.type)
        self.spaces[fresh], exact = domain_of(self._evaluator, domain, bound.type)
        if not exact:
            self.conditions.append(Condition(make("in", fresh, domain), True, is_premise=True))
        return fresh

    def _require(self, formula: Term, wanted: bool, is_premise: bool) -> None:
        if formula.op == "not":
            self._require(formula.args[0], not wanted, is_premise)
        elif formula.op == ("and" if wanted else "or"):
            for part in formula.args:
                self._require(part, wanted, is_premise)
        elif formula.op == "implies" and not wanted:
            self._require(formula.args[0], True, is_premise=True)
            self._require(formula.args[1], False, is_premise)
        elif formula.op == ("exists" if wanted else "forall") and self._joins(formula):
            self._open(formula, is_premise)
        elif formula is not TRUE or not wanted:
            self.conditions.append(Condition(formula, wanted, is_premise))

    def _joins(self, formula: Term) -> bool:
        """A finite range is left to evaluation, which settles it exactly."""
        return len(self.spaces) < _MOST_VARIABLES and formula.args[0].op not in ("range", "set", "Bool")

    @property
    def numbers(self) -> list[int]:
        """The sizes around those that the formula mentions."""
        named = {each.data for each in subterms(self.formula) if each.op == "number" and isinstance(each.data, int)}
        return sorted({n + step for n in named if 2 <= n <= _LARGEST_LANDMARK for step in (-2, -1, 0, 1, 2)})

    @property
    def is_symmetric(self) -> bool:
        """Whether renaming the symbols, or the points of finite classes, cannot change the formula's value."""
        parts = list(subterms(self.formula))
        if any(isinstance(space, FiniteClasses) for space in self.spaces.values()):
            return all(
                each.op == "FiniteClass" or not each.type.is_set or (each.type.is_class and each.free) for each in parts
            ) and all(isinstance(space, FiniteClasses) for space in self.spaces.values())
        if len({each.alphabet for each in parts} - {None}) > 1:
            return False
        return all((each.data in (None, ()) or each.op in _NAMING_NO_SYMBOL) and each.op != "learner" for each in parts)
