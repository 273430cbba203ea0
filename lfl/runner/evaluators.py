"""Evaluators that have the library, and the untrusted code that proposes to them, which is loaded when it is needed."""

from typing import Any

from lfl.evaluator.checker import ClaimEvaluator
from lfl.evaluator.evaluator import Memo
from lfl.evaluator.theorems import Library, Tactic
from lfl.tactics.theorem_instances import theorem_instance


def _tactic(rule: str) -> Tactic | None:
    from lfl.properties.tactics import tactic

    return tactic(rule)


def _certificate(kind: str, *objects: Any) -> Any:
    from lfl.properties.finders import finder

    return finder(kind)(*objects)


LIBRARY = Library(theorem_instance, _tactic, _certificate)


def new_evaluator(memo: Memo | None = None) -> ClaimEvaluator:
    return ClaimEvaluator(LIBRARY, memo)
