"""Sets and lists that are written with no element have no type of element either."""

from itertools import product

import pytest

from lfl.logic import builtins
from tests.support import check, read, verdict

NO_MEMBERS = [
    "{}",
    "unions({}, {})",
    "unions({}, {{1}})",
    "{x in {} | true}",
    "({x in {} | true} - {})",
    "({x} for x in {})",
]
ONLY_EMPTY = ["{{}}", "unions({{}}, {{}})", "{{x in {} | true}}", "({} for n in Nat)"]


@pytest.mark.parametrize("collection", NO_MEMBERS + ONLY_EMPTY)
@pytest.mark.parametrize(
    "claim",
    [
        "size(C) == N",
        "vc(C) == N - 1",
        "littlestone(C) == N - 1",
        "growth(C, 1) == N",
        "teaching(C) == 0",
        "pac_learnable(C)",
        "finite_elasticity(C)",
        "identifiable(C)",
        "not has_limit_point(C)",
    ],
)
def test_the_measures_of_the_smallest_classes(claim, collection):
    assert verdict(claim.replace("N", str(int(collection in ONLY_EMPTY))).replace("C", collection)) == "proved"


def spellings(kind):
    if kind.name == "set" or kind.name.startswith("?"):
        return ["{}", "{{}}", "unions({}, {})", "(x for x in {})"]
    learners = ["learner(Finite)", "by_enumeration(unions({}, {}))"]
    return {"number": ["1"], "string": ["eps"], "learner": learners, "hierarchy": ["SL"]}.get(kind.name, ["[]"])


@pytest.mark.parametrize("topic", builtins.topics())
def test_no_built_in_has_an_internal_error_on_them(topic):
    functions = (each for forms in builtins.names().values() for each in forms if each.kind == "function")
    for function in (each for each in functions if each.topic == topic):
        for arguments in product(*map(spellings, function.parameters)):
            text = f"alphabet a b\nshow {function.name}({', '.join(arguments)})"
            assert read(text).problems or check(text, seconds=2).verdict in ("proved", "unknown")
