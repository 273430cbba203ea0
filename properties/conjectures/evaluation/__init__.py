"""The domains `FiniteClass` and `texts(S)`."""

from dataclasses import dataclass
from typing import Any

from lfl.evaluator.core.connectives import connect
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import Finding
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.values import literal, write
from lfl.kernel.typed.terms import Term, make
from lfl.kernel.typed.types import NUMBER, class_of, list_of, set_of
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import Alphabet

HANDLERS = Handlers()


@dataclass(frozen=True)
class AllFiniteClasses:
    pass


@dataclass(frozen=True)
class Texts:
    items: Any


@HANDLERS.operation("FiniteClass")
def _finite_classes(ev: Evaluator) -> AllFiniteClasses:
    return AllFiniteClasses()


@HANDLERS.operation("Text")
def _all_texts(ev: Evaluator, alphabet: Alphabet) -> Texts:
    return Texts(RegularLanguage.everything(alphabet))


@HANDLERS.operation("texts")
def _texts(ev: Evaluator, items: Any) -> Texts:
    return Texts(ev.as_set(items))


@HANDLERS.operation("in", object, AllFiniteClasses)
def _is_finite_class(ev: Evaluator, candidate: Any, domain: AllFiniteClasses) -> Any:
    if isinstance(candidate, frozenset):
        return True
    members = ev.elements(candidate)
    return True if members is not None and all(ev.elements(each) is not None for each in members) else NotImplemented


@HANDLERS.operation("in", tuple, Texts)
def _is_text(ev: Evaluator, text: tuple[Any, ...], domain: Texts) -> Finding:
    found = connect(False, (item for item in text if item is not None), lambda item: ev.contains(domain.items, item))
    return Finding(True) if found else found


@write.register
def _write_finite_classes(value: AllFiniteClasses) -> Term:
    return make("FiniteClass", type=set_of(class_of(NUMBER)))


@write.register
def _write_texts(value: Texts) -> Term:
    items = literal(value.items)
    return make("texts", items, type=set_of(list_of(items.type.element)))
