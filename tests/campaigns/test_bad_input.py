"""A seeded slice of the fuzzing campaign, and input past the stated limits."""

import random
import subprocess
import sys

import pytest

from lfl.runner.tasks import room_to_recurse
from tests.campaigns.fuzzing import mutant
from tests.campaigns.readers import EXAMPLES, READERS

MANY = 50_000
ALPHABET = "alphabet a b\n"
DOUBLING = "let x0 = 1\n" + "".join(f"let x{n + 1} = (x{n}, x{n})\n" for n in range(60))


@pytest.mark.parametrize("name", READERS)
def test_damaged_input_is_read_or_refused(name):
    reader, chance = READERS[name], random.Random(name)
    seeds = reader.seeds()
    with room_to_recurse():
        assert any(reader.read(seed.encode()) for seed in seeds)
        outcomes = {reader.read(mutant(chance.choice(seeds), seeds, chance).encode()) for _ in range(150)}
    assert outcomes == {True, False}


PAST_A_LIMIT = {
    "size.lfl": (65 * 2**20, 2, "64 MB"),
    "size.att": (101 * 10**6, 2, "100 MB"),
    "brackets.lfl": ("claim " + "(" * MANY, 2, "100 deep"),
    "operators.lfl": ("claim " + "not " * MANY + "true", 2, "100 deep"),
    "definitions.lfl": ("let x0 = 1\n" + "".join(f"let x{n + 1} = {{x{n}}}\n" for n in range(900)), 2, "250 deep"),
    "digits.lfl": ("show " + "9" * 10**6, 2, "4000 digits"),
    "power.lfl": ("show 9^9^9^9", 3, "binary digits"),
    "string.lfl": (ALPHABET + "show word(a^(10^12))", 3, "10000000 symbols"),
    "tuples.lfl": (DOUBLING, 2, "10,000 components"),
    "powers.lfl": ("show " + "(" * 9 + "Real" + ")^60" * 9, 2, "10,000 components"),
    "regex.lfl": (ALPHABET + "show /a" + "*" * MANY + "/", 2, "limit is 100"),
    "category.lfl": (ALPHABET + "show categorial { a: " + "(" * MANY + " }", 2, "200 deep"),
    "tree.lfl": (ALPHABET + 'show tree("' + "(S " * MANY + '")', 2, "200 deep"),
    "weight.lfl": (ALPHABET + "show automaton { start 0; final 0 : " + "9" * MANY + " }", 2, "a weight is"),
    "quotes.lfl": (ALPHABET + "show grammar { S -> " + '"\\' * MANY + " }", 2, "not closed"),
    "curly.lfl": (ALPHABET + "show grammar { S -> " + "“" * MANY + " }", 2, "not closed"),
    "groups.dot": ("digraph {{ {{{0}}} -> {{{0}}} }}".format(" ".join(map(str, range(MANY)))), 2, "5,000 characters"),
    "cells.txt": ("\t\t\t" + "A\t" * MANY + "\n" + "i\to\n" * MANY, 2, "50,000,000"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_input_past_a_limit_is_refused_under_a_cap_on_memory_and_time(name, tmp_path):
    content, status, message = PAST_A_LIMIT[name]
    with (tmp_path / name).open("wb") as file:
        file.truncate(content) if isinstance(content, int) else file.write(content.encode())
    capped = ["sh", "-c", 'ulimit -v 600000; ulimit -t 10; exec "$@"', "sh", sys.executable, "-m", "lfl"]
    command = "check" if name.endswith(".lfl") else "convert"
    done = subprocess.run([*capped, command, tmp_path / name], capture_output=True, text=True, cwd=EXAMPLES.parent)
    assert done.returncode == status, done.stderr
    assert message in done.stdout + done.stderr
