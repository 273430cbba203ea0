"""Installed copies, built with no network from a checkout that has no symbolic links, as on Windows."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from lfl.api.stubs import stub_text
from lfl.reports.reference import reference_page

ROOT = Path(__file__).parents[2]
LINKED = ("properties", "search")


def call(*arguments, **options):
    done = subprocess.run([str(each) for each in arguments], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checkout")

    def ignored(parent, names):
        return ["__pycache__", *(LINKED if Path(parent) == ROOT / "lfl" else ())]

    for name in ("lfl", *LINKED):
        shutil.copytree(ROOT / name, folder / name, ignore=ignored)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    for name in LINKED:
        (folder / "lfl" / name).write_text(f"../{name}")
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
    for arguments in (["init"], ["add", "."], [*identity, "commit", "-m", "Add the source"]):
        call("git", *arguments, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def installed(checkout, tmp_path_factory):
    """pip clones the git URL, builds the wheel, and installs that."""
    target = tmp_path_factory.mktemp("site")
    options = ("--no-deps", "--no-index", "--no-build-isolation", "--no-compile", "--no-cache-dir", "--target", target)
    call(sys.executable, "-m", "pip", "install", *options, f"git+{checkout.as_uri()}")
    return target


def files(folder):
    return {each.relative_to(folder).as_posix() for each in folder.rglob("*") if each.is_file()}


def test_the_wheel_has_every_source_file_under_the_one_name_lfl(checkout, installed):
    source = (files(checkout / "lfl") - set(LINKED)) | {
        f"{top}/{each}" for top in LINKED for each in files(checkout / top)
    }
    assert {each for each in files(installed / "lfl") if "__pycache__" not in each} == source
    assert {each.name for each in installed.iterdir() if not each.name.endswith("-info")} == {"lfl", "bin"}


def test_an_installed_copy_runs_beside_a_students_own_modules(installed, tmp_path):
    for name in LINKED:
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the wrong module')")
    shutil.copy(ROOT / "examples" / "first.lfl", tmp_path)
    options = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(installed)}}
    assert call(sys.executable, "-c", "import lfl; print(lfl.__file__)", **options).startswith(str(installed))
    assert call(sys.executable, "-m", "lfl", "check", "first.lfl", "--timeout", 120, **options).endswith("3 proved\n")


def test_the_generated_files_are_current():
    page, stubs = (ROOT / name for name in ("docs/reference.md", "lfl/api/names.pyi"))
    assert page.read_text(encoding="utf-8") == reference_page() + "\n", "run: lfl help --markdown > docs/reference.md"
    assert stubs.read_text(encoding="utf-8") == stub_text(), "run: python -m lfl.api.stubs"
