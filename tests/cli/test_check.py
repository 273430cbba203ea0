import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from lfl.cli.main import lfl
from lfl.evaluator.checker import ClaimEvaluator
from lfl.runner import checking
from tests.support import check

ROOT = Path(__file__).parents[2]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def run(*arguments, **options):
    done = CliRunner().invoke(lfl, arguments, standalone_mode=False, catch_exceptions=False, **options)
    return done.return_value, done.output


def report(*arguments, **options):
    status, output = run(*arguments, "--json", **options)
    return status, json.loads(output)


def verdicts(data):
    return [each.get("verdict", "show") for each in data["results"]]


def process(*arguments, **options):
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, env=environment, **options)


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("claim 2 > 1\nshow 1/0", 0),
        ("show 5", 0),
        ("claim 1/0 > 1\nclaim 1 > 2", 1),
        ("claim exists n in Nat: n > 3 by witness(2)", 1),
        ("claim 2 > 1\nclaim 2 >", 2),
        ("let x = 1", 2),
        ("", 2),
        ("claim 2 > 1\nclaim 1/0 > 1", 3),
    ],
)
def test_exit_status(text, status):
    assert run("check", "-", input=text)[0] == status


def test_json_has_results_and_the_errors_of_files_that_are_not_checked(folder):
    Path("good.lfl").write_text("\nclaim big: 2^10 > 1000\nshow 6/4\n")
    Path("bad.lfl").write_text("claim true\nclaim  nope\n")
    status, data = report("check", "good.lfl", "bad.lfl", "absent.lfl")
    claim, show = data["results"]
    assert (status, data["format"]) == (2, 1)
    assert claim.items() >= {"file": "good.lfl", "line": 2, "name": "big", "verdict": "proved"}.items()
    assert show["value"] == "3/2" and "verdict" not in show
    assert [(e["file"], e["line"], e["column"]) for e in data["errors"]] == [("bad.lfl", 2, 8), ("absent.lfl", 0, 0)]


def test_an_error_marks_its_place_and_no_text_reaches_the_terminal_as_a_command():
    _, output = run("check", "-e", "claim\t1 = 1 # \x1b[2J", color=True)
    assert "    claim\t1 = 1" in output and "\n         \t  \x1b[31m\x1b[1m^" in output
    assert "\x1b[2J" not in output


def test_several_jobs_keep_the_order_and_wait_for_cited_claims():
    text = """claim square: forall x in Real: x*x >= 0
claim cube: forall x in Real: x*x*x >= 0
claim 1 < 2
claim (forall x in Real: x*x >= 0) or false by steps(square)
claim forall x in Real: x*x*x >= 0 by steps(cube)"""
    for jobs in "12":
        _, data = report("check", "-e", text, "--jobs", jobs, "--timeout", "60")
        assert verdicts(data) == ["proved", "refuted", "proved", "proved", "rejected"]


def test_work_that_ignores_its_deadline_costs_one_unknown(monkeypatch):
    if sys.platform == "win32":
        pytest.skip("there is no timer signal")
    settle = ClaimEvaluator.settle

    def stuck_on_disjunctions(self, formula, *rest):
        while formula.op == "or":
            pass
        return settle(self, formula, *rest)

    monkeypatch.setattr(ClaimEvaluator, "settle", stuck_on_disjunctions)
    monkeypatch.setattr(checking, "hard_limit", lambda seconds: 0.5)
    status, data = report("check", "-e", "claim true or true\nclaim true", "--timeout", "0.4")
    assert (status, verdicts(data)) == (3, ["unknown", "proved"])
    assert "time ran out" in data["results"][0]["summary"]


def test_an_internal_error_is_unknown_with_status_4(monkeypatch):
    monkeypatch.setattr(ClaimEvaluator, "settle", lambda *arguments: [][0])
    status, output = run("check", "-e", "claim true\nshow 1")
    assert status == 4 and "unknown" in output and "IndexError" in output and "= 1" in output


def test_the_proof_file_restates_each_settled_claim_and_verifies_from_another_folder(folder):
    Path("in").mkdir()
    Path("out").mkdir()
    Path("in/shared.lfl").write_text("let limit = 40\n")
    Path("in/one.att").write_text("0 1 x\n1\n")
    Path("in/main.lfl").write_text("""import "shared.lfl"  # kept
alphabet from "one.att"
claim all_small: forall n in Nat: n  <  limit
claim some_large: exists n in Nat:
    n > limit
claim (exists n in Nat: n > limit) and true by steps(some_large)
claim load("one.att") == /x/
claim (1/0 ==
1)
show limit
""")
    assert run("check", "in/main.lfl", "--proof", "out/proofs.lfl", "--timeout", "60")[0] == 1
    written = Path("out/proofs.lfl").read_text()
    assert 'import "../in/shared.lfl"  # kept' in written
    assert "claim not (forall n in Nat: n  <  limit) by witness(40)" in written
    assert "claim some_large: exists n in Nat:\n    n > limit by " in written
    assert "# unknown: claim (1/0 ==\n# 1)\n# show limit" in written
    status, data = report("verify", "out/proofs.lfl", "--timeout", "60")
    assert (status, verdicts(data)) == (0, ["proved"] * 4)


@pytest.mark.parametrize("option", ["--proof", "--html"])
def test_an_input_is_never_overwritten(folder, option):
    Path("mine.lfl").write_text("claim 1 > 2\n")
    with pytest.raises(Exception, match="also an input"):
        run("check", "mine.lfl", option, "./mine.lfl")
    assert Path("mine.lfl").read_text() == "claim 1 > 2\n"


def test_verify_loads_no_search_in_either_process_and_plain_claims_start_no_worker():
    script = """
import sys, lfl
from lfl.runner.pool import Pool, _idle
assert lfl.check("alphabet x y\\nclaim /x+y/ in Reversible[1]", timeout=60)
assert not _idle and not {"z3", "sympy", "networkx", "matplotlib"} & set(sys.modules)
text = "claim forall x in Real: x*x >= 0 by decision\\nclaim vc({ x in Real | x > t } for t in Real) == 1"
assert [each.verdict for each in lfl.check(text, search=False, timeout=60)] == ["proved", "unknown"]
with Pool() as pool:
    in_worker = pool.submit(eval, "list(__import__('sys').modules)", 60).result()
assert "z3" in in_worker
assert not [name for name in [*sys.modules, *in_worker] if name.startswith(("lfl.properties.prover", "lfl.search"))]
"""
    done = process("-c", script)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["--version"], 0, "lfl 0."),
        (["chek"], 2, "did you mean `lfl check`"),
        (["check", "-e", "claim true", "--timeout", "nan"], 2, "above 0"),
        (["help", "shaters"], 2, "see shatters"),
        (["check", "-e", "claim 1 > 2"], 1, "1 refuted"),
    ],
)
def test_the_command_as_a_process(arguments, status, said):
    done = process("-m", "lfl", *arguments)
    assert done.returncode == status
    assert said in done.stdout + done.stderr and "\x1b" not in done.stdout


def test_help_explains_names_rules_and_keywords():
    assert "SL[k]" in run("help", "SL[2]")[1]
    assert "by witness" in run("help", "witness")[1]
    assert "class NAME" in run("help", "class")[1]
    assert "shatters" in run("help")[1]


@pytest.mark.skipif(sys.platform == "win32", reason="there is no /dev/stdout")
def test_a_proof_sent_to_redirected_output_follows_the_results(tmp_path):
    with (tmp_path / "log").open("w") as log:
        arguments = ["-m", "lfl", "check", "-e", "claim true", "--proof", "/dev/stdout"]
        subprocess.run([sys.executable, *arguments], stdout=log, cwd=ROOT, check=True)
    assert (tmp_path / "log").read_text().endswith("1 proved\nclaim true by evaluation\n")


@pytest.mark.parametrize("option", ["--proof", "--html"])
@pytest.mark.parametrize("target", ["library.lfl", "loop.att"])
def test_no_file_that_the_input_needs_is_written_over(folder, option, target):
    texts = {"library.lfl": 'let A = load("loop.att")\n', "loop.att": "0 0 go\n0\n"}
    for name, text in texts.items():
        (folder / name).write_text(text)
    done = CliRunner().invoke(lfl, ["check", "-e", 'import "library.lfl"', "-e", "claim A == A", option, target])
    assert done.exit_code and target in done.output
    assert (folder / target).read_text() == texts[target]


def test_a_claim_of_several_lines_is_reported_on_one_without_its_comments():
    text = """alphabet x "#"
claim size(  # a "quoted" / remark
    {"#"} union /x#/  # another
  ) == size(automaton {
    start 0  # here
    final 1

    0 -x,"#"-> 1
  })
"""
    (result,) = report("check", "-e", text)[1]["results"]
    assert result["text"] == 'size({"#"} union /x#/) == size(automaton { start 0; final 1; 0 -x,"#"-> 1 })'


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["week1"], "did you mean week1.lfl.txt?"),
        (["week1.lfl"], "did you mean week1.lfl.txt?"),
        (["1 + 1 == 2"], "after -e"),
        (["-e", "alphabet a b; claim true"], "its own -e"),
        (["week1.lfl.txt"], "plain text"),
    ],
)
def test_a_slip_on_the_command_line_gets_advice(folder, arguments, advice):
    Path("week1.lfl.txt").write_text("{\\rtf1\\ansi claim true}")
    status, data = report("check", *arguments)
    assert status == 2 and advice in data["errors"][0]["message"]


@pytest.mark.parametrize(("asked", "usage"), [("∀", "forall x"), ("ℕ", "Nat"), ("~=", "1.469"), ("regex", "/a(b")])
def test_help_knows_signs_too(asked, usage):
    assert usage in run("help", asked)[1]


@pytest.mark.parametrize(
    ("command", "claim"),
    [("check", '"abab" in concat(Mirrored, Mirrored)'), ("verify", "Mirrored inter /.{0,3}/ in Finite by evaluation")],
)
def test_a_verdict_does_not_depend_on_the_topics_that_earlier_claims_loaded(command, claim):
    text = f"alphabet a b\nlet Mirrored = {{ w in String | w == reverse(w) }}\nclaim {claim}"
    if command == "verify":
        text = text.replace("by evaluation", f"by {check(text.removesuffix(' by evaluation')).proof}")
    done = subprocess.run(
        [sys.executable, "-m", "lfl", command, "-"], input=text, text=True, capture_output=True, cwd=ROOT
    )
    assert done.returncode == 0, done.stdout
