"""The built-in classes in claims: verdicts, explanations, the closure rule and `lfl classify`."""

import json
import random
from itertools import product

import pytest
from click.testing import CliRunner

from lfl.classes.closures import argument_classes, is_closed
from lfl.classes.families import Family
from lfl.classes.membership import contains
from lfl.cli.commands.classify import command
from lfl.languages.regular import RegularLanguage
from tests.subregular.test_inclusions import AB, ABC, pool, pool_by_class
from tests.support import check, verdict

CV = "alphabet C V"


@pytest.mark.parametrize(
    ("claim", "expected", "said"),
    [
        ("/(CV)*/ in SL[2]", "proved", '">V", "CC", "C<", "VV"'),
        ("/(CCV)*/ in SL[2]", "refuted", 'occurrences of "C" in it gives "CV"'),
        ("/C*VC*VC*/ in TSL[3]", "proved", "on the tier {V}"),
        ("/C*VC*VC*/ in TSL[2]", "refuted", "on the tier {V}"),
        ("/(CCV)*/ in SL[1000000000]", "proved", '"CCC"'),
        ("/CV*C|VV*V/ in SL[1000000000]", "refuted", "for every n"),
        ("least(/C*V?C*/, SP) == 2", "proved", 'subsequence "VV"'),
        ("/C*/ in Precedence", "refuted", 'lacks "V"'),
        ("/(C|VVV)*/ in StarFree", "refuted", "n % 3 is 0"),
        ("/.*CV.*/ in LT[1]", "refuted", "the same factors of length 1"),
        ("least(/.*C.*C.*C.*/, PT) == 3", "proved", "not in PT[2]"),
        ('complement({"C", "VV"}) in Co[2]', "proved", "lacks 2 strings"),
        ("/C+/ in Cofinite", "refuted", "infinitely many"),
        ("/C*/ in DFA[1]", "refuted", "2 states"),
        ("least({C^n V^n | n >= 0}, SL) == inf", "proved", ""),
        ("/C{9000}/ in LT[*] inter SL[*]", "proved", "and more"),
        ("/C*/ in SL[0]", "unknown", "index"),
        ("/C*VC*/ in LTT[2]", "unknown", "LTT[*]"),
        ("/.*CV.*/ in LTT[2]", "proved", "factors of length 2"),
        ("/C*VC*VC*VVC*/ in LTT[9]", "refuted", "counts of factors"),
        ("forall k in Nat: /.*CVC.*/ in LT[k + 1] iff k >= 2", "proved", ""),
        ("TailClosed[2] inter Regular == Reversible[2]", "proved", ""),
        ("Reversible[2] <= TailClosed[2] inter Finite", "refuted", ""),
        ('factors(/CV+/, 2) == {">C", "CV", "VV", "V<"}', "proved", ""),
        ("allowing_pieces(/CV|VV/, 2) == /C?V*/", "proved", ""),
        ("Precedence <= StarFree", "proved", "SP[2] <= PT[2]"),
        ("TailClosed[3] <= StarFree", "refuted", "not regular"),
    ],
)
def test_verdicts_come_with_reasons(claim, expected, said):
    found = check(f"{CV}\nclaim {claim}")
    assert found.verdict == expected and said in found.text


@pytest.mark.parametrize("claim", ["size(SL[2]) == 6", '"C" in learner(SL[2])([">C"])'])
def test_a_symbol_is_never_taken_for_an_end_mark(claim):
    assert check(f'alphabet C ">"\nclaim {claim}').verdict != "proved"


OPERATIONS = {
    "set": lambda x, y: RegularLanguage.from_words([x.shortest() or ("a",) * 4]),
    "preimage without erasing": lambda x, y: x.preimage({"a": y.shortest() or y.symbols * 2}, y.symbols),
    **{name: lambda x, y, name=name: getattr(x, name)(y) for name in ("union", "inter", "minus", "concat")},
    **{name: lambda x, y, name=name: getattr(x, name)() for name in ("star", "reverse", "prefixes")},
    "complement": lambda x, y: x.complement(y.symbols),
    "tails": lambda x, y: x.tails(y.shortest() or ("a",)),
    "image": lambda x, y: x.image({"a": y.shortest() or ()}),
    "preimage": lambda x, y: x.preimage({"a": (y.shortest() or ()) * 2}, y.symbols),
}


@pytest.mark.parametrize("alphabet", [("a",), AB, ABC])
def test_no_small_languages_break_a_closure_theorem(alphabet):
    rng = random.Random(0)
    inside = pool_by_class(alphabet)
    for family, (name, operation) in product(inside, OPERATIONS.items()):
        arity = 2 if name in ("union", "inter", "minus", "concat") else 1
        for classes in [each for each in argument_classes(family, name, arity) if inside.keys() >= set(each)] * 8:
            x, y = [*(rng.choice(inside[each]) for each in classes), rng.choice(pool(alphabet))][:2]
            assert contains(family, operation(x, y)), (str(family), name)


def test_a_closure_at_star_does_not_hold_at_each_index():
    assert is_closed(Family("SP", (None,), AB), "union") and not is_closed(Family("SP", (2,), AB), "union")


@pytest.mark.parametrize(
    "claim",
    [
        "forall A in Finite: A in StarFree",
        "forall A, B in SL[9]: reverse(A) inter B in Reversible[8]",
        "forall A in SP[5], B in SL[5]: concat(star(A), complement(B), /CV/) in StarFree",
        "forall A in Regular: A in LT[*] and A in PT[3] implies complement(A) in PT[*] and A in LTT[*]",
        "forall A in Regular: A in SL[5] iff reverse(A) in SL[5]",
        "forall A in Regular: A not in StarFree implies complement(A) not in LT[*]",
        "not (exists A in SL[5]: A not in StarFree)",
        'forall u in String, A in SL[5], v in A: tails(A, concat(u, v, "C")) in SL[5]',
        'forall A in ContextFree, B in Regular: image(B inter A, {"C": "VV"}) in ContextFree',
        "forall A in Finite, B in Regular: complement(A - B) in Cofinite",
        "forall u, v in String: {concat(u, v)} in Substitutable[0, 1] and {u, v} in StarFree",
        'forall A in Substitutable: preimage(A, {"C": "CV", "V": "C"}) in Substitutable',
        "forall A in ContextFree: image(A, transducer { start 0; final 0; 0 -CC:V, eps:C-> 0 }) in ContextFree",
        "forall A in DFA[7], B in DFA[9]: A - B in DFA[63] and reverse(A) in DFA[128]",
    ],
)
def test_closure_claims_are_proved(claim):
    assert verdict(claim, CV) == "proved"


@pytest.mark.parametrize(
    "claim",
    [
        "forall A, B in SL[9]: A union B in SL[9]",
        "forall A in SL[9]: A in SL[8]",
        "forall A in SL[9], B in Regular: A inter B in SL[9]",
        "forall A in StarFree: A union /(CC)*/ in StarFree",
        "forall A in Regular: A not in Finite implies A in Finite",
        "forall A in Regular: star(A) in StarFree implies A in StarFree",
        "forall A in Substitutable[1, 0]: reverse(A) in Substitutable[1, 0]",
        "forall A in Regular: A == star(A)",
        'forall A in Cofinite: over(["C"], complement(A)) in Finite and A in over(["C", "V", "N"], Cofinite)',
        'forall A in DFA[9]: over(["C"], complement(A)) in DFA[9]',
        "not (forall A in Finite: A in StarFree)",
        "exists A in Finite: A in StarFree",
        "not (exists A in Regular: A in SL[5])",
        "forall A in Regular: A in SL[5] iff A in LT[5]",
        "forall A in Regular: A in SL[5] or A in SP[5] implies A in LT[5]",
        "forall A in Regular: complement(A) in SL[5] implies A in SL[5]",
        'forall A in Regular: over(["C"], complement(A)) in StarFree implies A in StarFree',
        "forall A in Finite, B in Regular: B - A in Finite",
        "forall A, B in ContextFree: A inter B in ContextFree",
        "forall A in SL[5]: star(A) in SL[5]",
        'forall A in StarFree: image(A, {"C": "V"}) in StarFree',
        'forall A in Cofinite: over(["C", "V", "N"], tails(A, "N")) in Cofinite',
        "forall u, v in String: {u, v} in Reversible[0]",
        'forall A in Substitutable: preimage(A, {"C": ""}) in Substitutable',
        "forall A in StarFree: image(A, transducer { start 0; final 0; 0 -C:CC-> 0 }) in StarFree",
        'forall A in Regular: image(A, over(["C", "N"], transducer { start 0; final 0; 0 -C:N-> 0 })) in Regular',
        "forall A in DFA[7], B in DFA[9]: A union B in DFA[62]",
        "forall A in DFA[7]: reverse(A) in DFA[127]",
    ],
)
def test_the_closure_rule_rejects_near_misses(claim):
    assert check(f"{CV}\nclaim {claim} by closure", search=False).verdict == "rejected"


def test_a_theorem_goes_before_a_long_listing():
    found = check("alphabet C V N\nclaim forall A in SL[2]: A in LT[2]", search=False)
    assert found.verdict == "proved" and "SL[2] <= LT[2]" in found.text


@pytest.mark.parametrize(
    ("alphabet", "claim", "expected"),
    [
        (CV, "not (forall A in TailClosed[1]: A in SL[*])", "proved"),
        (CV, "exists A in Substitutable: A not in Regular", "proved"),
        ("alphabet C", "exists A in Substitutable: A not in Regular", "rejected"),
        (CV, "exists A in Reversible[0]: A not in Regular", "rejected"),
        (CV, "exists A in Substitutable: A not in TailClosed[1]", "rejected"),
        (CV, "exists A in Substitutable: A in Regular", "rejected"),
        (CV, "exists A in Substitutable: (A inter {}) not in Regular", "rejected"),
        (CV, "forall A in Substitutable: A in Regular", "rejected"),
    ],
)
def test_the_rule_for_a_member_that_is_not_regular(alphabet, claim, expected):
    assert check(f"{alphabet}\nclaim {claim} by irregular", search=False).verdict == expected


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("forall k, l in Nat: Substitutable[k, l] <= Substitutable[k + 1, l]", "proved"),
        ("forall k in Nat: SL[k + 1] <= Reversible[k]", "proved"),
        ("forall k, n in Nat: 1 <= k <= n implies SP[k] <= PT[n]", "proved"),
        ("forall k in Nat: Co[k] <= SL[*]", "proved"),
        ("forall k in Nat: Precedence <= SP[k + 2]", "proved"),
        ("forall k in Nat: Precedence <= SP[k + 1]", "rejected"),
        ("forall k in Nat: SL[k + 2] <= Reversible[k]", "rejected"),
        ("forall k in Nat: SL[k] <= LT[k]", "rejected"),
        ("forall k in Nat: SL[k/2 + 1] <= LT[*]", "rejected"),
        ("forall k in Nat: SL[*] <= LT[k + 1]", "rejected"),
        ("forall k in Nat: Finite <= SL[k + 1]", "rejected"),
        ("forall k in Nat: SP[k + 1] <= SL[k + 1]", "rejected"),
        ("forall k in Nat: ContextFree <= DFA[*]", "rejected"),
        ("forall k, l in Nat: Substitutable[k, l] <= Substitutable[l, k]", "rejected"),
        ("forall k in Nat: Co[k] <= Co[k + 1]", "rejected"),
        ("forall k in Nat: Reversible[k] < Reversible[k]", "rejected"),
        ('forall k in Nat: Reversible[k] <= over(["C"], Reversible[k])', "rejected"),
    ],
)
def test_the_rule_for_inclusions_at_each_index(claim, expected):
    assert check(f"{CV}\nclaim {claim} by indices", search=False).verdict == expected


@pytest.mark.parametrize(
    ("claim", "said"),
    [
        ("forall A in Finite: A == A by closure", "does not say that a language is in a class"),
        ("forall A in Finite: A in Finite union SL[1] by closure", "not a fixed built-in class"),
        ('forall A in Finite: A in over(["C"], Finite) by closure', "different alphabets"),
        ("exists A in Substitutable: A in Regular or A in Finite by irregular", "outside a class"),
    ],
)
def test_a_rejection_names_the_condition(claim, said):
    found = check(f"{CV}\nclaim {claim}", search=False)
    assert found.verdict == "rejected" and said in found.text


def classified(*arguments):
    result = CliRunner().invoke(command, [*arguments, "--json"], catch_exceptions=False)
    (only,) = json.loads(result.output)["results"]
    return only["alphabet"], {row["class"]: row["least"] or row["member"] for row in only["classes"]}


def test_classify_gives_the_least_index_of_each_class():
    alphabet, rows = classified("/C*V?C*/")
    assert alphabet == ["C", "V"]
    expected = {"SL": False, "TSL": [2], "SP": [2], "Precedence": True, "LT": False, "PT": [2], "LTT": True, "DFA": [3]}
    assert {name: rows[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("regex", "symbols"),
    [("x∗∪∅", ["x"]), ('"xy"{2,}|eps|ε', ["x", "y"]), ("t͡ʃ*n̩", ["n̩", "t͡ʃ"]), (r"\[\*+", ["*", "["])],
)
def test_classify_takes_no_operator_for_a_symbol(regex, symbols):
    assert classified(regex)[0] == symbols


def test_a_large_local_language_is_substitutable_from_its_width_on():
    claim = "L in Substitutable[5, 6] and L not in Substitutable[2, 2]"
    assert verdict(claim, f"{CV}\nlet L = /.*C.{{4}}/") == "proved"


def test_classify_reads_a_file_under_a_wider_alphabet(tmp_path):
    path = tmp_path / "any.att"
    path.write_text("0\t0\tp\tp\n0\n")
    assert classified(str(path))[1]["Cofinite"] is True
    assert classified(str(path), "--alphabet", "p q")[1]["Cofinite"] is False


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["/a(b/"], "column"),
        (["missing.att"], "missing.att"),
        (["/.*a/"], "--alphabet"),
        (["ab", "--alphabet", "a"], '"b" is not in the alphabet'),
        (["[ab]*"], "(a|b)"),
        (["^ab"], "anchors"),
        (["/a</"], "ends of strings"),
    ],
)
def test_classify_explains_bad_input(arguments, said):
    result = CliRunner().invoke(command, arguments, catch_exceptions=False)
    assert result.exit_code != 0 and said in result.output
