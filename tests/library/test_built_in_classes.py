"""The cited theorems on the built-in classes hold of sample languages, as the kernel's procedures compute them."""

import random
from contextlib import suppress
from functools import cache

import pytest

from lfl.claims import library
from lfl.claims.meaning.formulas import meaning, statement
from lfl.kernel import hol
from lfl.kernel.hol.evaluation import Evaluation
from lfl.kernel.limits import Unsettled
from lfl.properties.families.reasoning import name_of
from lfl.properties.finders import CERTIFICATES
from tests.support import read

LANGUAGES = ["{}", '{""}', "/a*/", "/.*/", "/ab/", "/a|aa/", "/(ab)*/", "/a*b*/", "/(aa)*/", "/a*ba*/", "/.*ab.*/"]
LANGUAGES += ["/.+/", "/a?b?/", "/.*a/", "/a*b?a*/", "/...+|a/"]
MAPS = ['{"a": "ab"}', '{"a": ""}', '{"a": "b", "b": "aa"}']
NAMES = [
    name
    for name, entry in library.entries_in(library.FOLDER).items()
    if entry.keyword == "theorem" and entry.path.stem in ("closure", "inclusions")
    if not any(each in entry.text for each in ("Transducers", "size(", "_over_symbols", "for u in S"))
]


@cache
def terms(*texts):
    program = read("alphabet a b\n" + "".join(f"show {each}\n" for each in texts))
    return [meaning(each.term, None, each.term.type.plain) for each in program.statements]


def languages():
    return terms(*(f"String inter {each}" for each in LANGUAGES))


def on_samples(formula):
    """An inclusion of classes is tried at each sample language."""
    if name_of(formula) == "_subset" and formula.args[1].type.args[0] != hol.STRING:
        cases = ([hol.apply(side, each) for side in formula.args[1:]] for each in languages())
        return hol.make("and", *(hol.make("implies", *each) for each in cases))
    return hol.make(formula.op, *map(on_samples, formula.args)) if formula.op in ("and", "implies") else formula


def listed_classes(formula):
    while formula.op == "forall":
        formula = hol.opened(formula.args[0])[1].args[1]
    return next(each for each in formula.args[0].args if each.op == "or").args


def attack(formula, draws):
    """The truth values of the theorem at drawn values that are in their domains."""
    chance, ev, found = random.Random(0), Evaluation(statement, CERTIFICATES), []
    for draw in range(draws):
        case = hol.apply(formula.args[0], *terms("String")).args[1]
        with suppress(Unsettled, IndexError):
            while case.op == "forall":
                (x,), body = hol.opened(case.args[0])
                if x.type == hol.set_type(languages()[0].type):
                    listed = listed_classes(body.args[1])
                    family = listed[draw % len(listed)].args[1]
                    case = hol.replaced(body.args[1], {hol.make("or", *listed): hol.TRUE, x: family})
                    continue
                pool = [*terms("0", "1", "2", '""', '"a"', '"ba"', *MAPS), *languages()]
                cases = [hol.apply(case.args[0], each) for each in pool if each.type == x.type]
                case = chance.choice([each for each in cases if ev.value(each.args[0])]).args[1]
            found.append(ev.value(on_samples(case)))
    return found


@pytest.mark.parametrize("name", NAMES)
def test_no_sample_refutes_it(name):
    found = attack(statement(name), 30 if name.startswith("closed") else 4)
    assert found and all(found)


def test_the_samples_refute_a_wrong_theorem():
    formula = statement("closed_under_inter")
    inter = next(each for each in hol.subterms(formula) if each.op == "defined" and each.data[0] == "_inter")
    union = hol.with_types(statement("_union"), ((hol.Type("?X"), hol.STRING),))
    assert not all(attack(hol.replaced(formula, {inter: union}), 60))
