from pathlib import Path

import pytest
from click.testing import CliRunner

import lfl
from lfl.cli.main import lfl as command
from lfl.runner.citing import Citations
from tests.support import check, read

SQUARE = "forall x in Real: x^2 >= 0"
ROOT = "exists n in Nat: n^2 == 49"
FILES = {
    "lemmas": f"""
claim square: {SQUARE}
claim root: {ROOT} by witness(7)
claim both: ({SQUARE}) and ({ROOT}) by steps(square, root)
claim wrong: 1 > 2
claim on_wrong: 1 > 2 by wrong
claim misproved: {ROOT} by witness(6)
""",
    "strings": "alphabet a b\nlet Short = { w in String | len(w) < 2 }\nlet Fact = exists w in String: w not in /a*/\n"
    'claim few: size(Short) == 3\nclaim other: Fact\nclaim hinted: Fact by witness("b")',
    "rival": "claim root: 1 < 2",
    "left": 'import "lemmas.lfl"\nclaim far: 1 > 2 by on_wrong',
    "right": f'import "lemmas.lfl"\nclaim square: 2 < 3\nclaim near: ({SQUARE}) and ({ROOT}) by both',
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(f"{name}.lfl").write_text(text)


def importing(names, text):
    return "".join(f'import "{name}.lfl"\n' for name in names.split()) + text


def run(*arguments):
    return CliRunner().invoke(command, arguments, standalone_mode=False, catch_exceptions=False)


@pytest.mark.parametrize(
    ("names", "text", "verdict", "said"),
    [
        ("lemmas", f"claim {ROOT} by root", "proved", "root"),
        ("lemmas", f"claim {SQUARE} by steps(both)", "proved", "both"),
        ("left lemmas left", f"claim {ROOT} by root", "proved", "root"),
        ("strings", "alphabet x y z\nclaim Fact by steps(other, few)", "proved", "other"),
        ("lemmas rival", f"claim {SQUARE} by square", "proved", "square"),
        ("lemmas", "claim 1 > 2 by wrong", "rejected", "wrong in lemmas.lfl, line 5, was not proved: it is refuted"),
        ("lemmas", "claim 1 < 2 by steps(1 < 2 by wrong)", "rejected", "wrong in lemmas.lfl"),
        ("lemmas", f"claim {ROOT} by steps(root, misproved)", "rejected", "misproved in lemmas.lfl"),
        ("left", "claim 1 > 2 by far", "rejected", "far in left.lfl, line 2, was not proved: it is rejected"),
        ("lemmas", "claim wrong: 1 > 2 by wrong", "rejected", "wrong in lemmas.lfl"),
        ("lemmas", f"claim root: 1 < 2\nclaim {ROOT} by root", "rejected", "do not settle"),
        ("lemmas rival", "claim root: 2 < 3\nclaim 2 < 3 by root", "proved", ""),
        ("right", f"claim {SQUARE} by square", "rejected", "do not settle"),
        ("lemmas", "let wrong = 1 < 2\nclaim 1 < 2 by steps(wrong)", "proved", ""),
    ],
)
def test_verdicts(names, text, verdict, said):
    here, by_runner = check(importing(names, text)), lfl.check(importing(names, text))[-1]
    assert here.verdict == by_runner.verdict == verdict
    assert said in here.text and said in by_runner.summary


@pytest.mark.parametrize(
    ("names", "text", "message"),
    [
        ("lemmas rival", "claim 1 < 2 by root", "rival.lfl both have a claim named root"),
        ("lemmas", "claim 1 < 2 by steps(sqare)", "did you mean square?"),
        ("lemmas", "claim square", "square is a claim, which only a proof can cite"),
        ("lemmas", 'claim 1 < 2 by square("a")', "needs an alphabet"),
        ("missing", "claim 1 < 2 by square", "cannot read missing.lfl"),
    ],
)
def test_mistakes(names, text, message):
    (problem,) = read(importing(names, text)).problems
    assert message in problem.message


def test_only_cited_claims_are_settled_once_each_and_in_order():
    program, settled = read(importing("left right", "claim 1 < 2 by steps(near, both)\nclaim 1 < 2 by root")), []
    citations = Citations(program, lambda claim, cited: settled.append((claim.name, len(cited))) or "proved")
    assert [len(citations.grounds(each).established) for each in program.statements] == [2, 1]
    assert settled == [("square", 0), ("root", 0), ("both", 2), ("near", 1)]


def test_a_long_chain_of_citations():
    Path("chain.lfl").write_text("claim c0: 1 < 2\n" + "".join(f"claim c{n + 1}: 1 < 2 by c{n}\n" for n in range(1500)))
    assert check(importing("chain", "claim 1 < 2 by c1500")).verdict == "proved"


def test_verify_needs_the_imported_claims_own_proof():
    assert run("verify", "-e", importing("lemmas", f"claim {ROOT} by root")).return_value == 0
    done = run("verify", "-e", importing("lemmas", f"claim {SQUARE} by square"))
    assert done.return_value == 1
    assert "square in lemmas.lfl, line 2, was not proved: it is unknown, and has no proof of its own" in done.output


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_the_proof_file_verifies(jobs):
    claims = [
        "let x = 1",
        "claim root_2: 1 < 2",
        "claim 1 > 2 by steps(both, wrong)",
        f"claim {SQUARE} by near",
        f"claim root: {ROOT} by both",
        "claim Fact by other",
        "alphabet c",
        "claim Fact and size(Short) == 3 by steps(hinted, few)",
    ]
    Path("main.lfl").write_text(importing("right strings", "\n".join(claims)))
    Path("out").mkdir()
    assert run("check", "main.lfl", "-j", jobs, "--proof", "out/proofs.lfl").output.endswith("5 proved, 1 rejected\n")
    assert run("verify", "out/proofs.lfl").output.endswith("\n12 proved\n")
