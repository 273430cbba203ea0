import pickle

import pytest

from lfl.kernel.typed.terms import function, make, number, substitute, variable
from lfl.kernel.typed.types import INT
from lfl.logic import formulas as f
from lfl.logic.elimination import without_quantifiers
from tests.support import read

x, y, z = (variable(name, INT) for name in "xyz")


def test_keys_ignore_bound_names_and_nothing_else():
    assert function([x, y], f.less(x, y)).key is function([y, z], f.less(y, z)).key
    assert function([x, y], f.less(x, y)).key is not function([x, y], f.less(y, x)).key
    assert function([x], function([y], x)).key is not function([x], function([y], y)).key
    assert function([x], f.less(x, y)).key is not function([x], f.less(x, z)).key
    assert make("String", alphabet=("a",)).key is not make("String", alphabet=("a", "b")).key


def test_two_variables_with_one_name_differ():
    assert f.equal(x, variable("x", INT)).op == "=="


def test_substitution_neither_captures_nor_passes_a_binder():
    assert substitute(function([x], f.less(x, y)), {y: x}).key is function([z], f.less(z, x)).key
    assert substitute(function([x], f.less(x, y)), {x: number(1)}) is function([x], f.less(x, y))


def test_a_term_survives_pickling():
    term = f.forall([x], f.exists([y], f.less(x, y)))
    assert pickle.loads(pickle.dumps(term)).key is term.key


def test_a_term_has_no_truth_value():
    with pytest.raises(TypeError):
        bool(f.less(x, y))


def test_a_walk_leaves_the_closed_set_of_a_membership_as_it_is():
    written = 'alphabet a\nclaim "a" in star({ x in {"a"} | exists m in {}: 1/0 > 0 })'
    atom = read(written).statements[-1].formula

    def walked(term):
        return f.rebuild(term, [walked(each) for each in term.args])

    assert walked(atom) is atom and without_quantifiers(atom) is atom
