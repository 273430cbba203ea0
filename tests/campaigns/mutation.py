"""A pytest plugin that removes the kernel's checks one at a time, and lists those that no test misses.

Run as `python -m pytest -p tests.campaigns.mutation -p no:lfl tests`. A check is a `_require(...)`, a `need(...)`, a
`raise` of a refusal, or a condition of a typing rule. When a test makes one fire, the test runs again without it, and
must then fail. With LFL_MUTATE=PATH, only the checks under PATH count.
"""

import ast
import builtins
import os
import sys
from contextlib import contextmanager
from importlib.machinery import PathFinder, SourceFileLoader
from pathlib import Path

import pytest
from _pytest.runner import runtestprotocol

ROOT = Path(__file__).resolve().parents[2]
KERNEL = ROOT / "lfl" / "kernel"
CHOSEN = ROOT / os.environ.get("LFL_MUTATE", KERNEL)
REQUIRING, REFUSALS = ("_require", "need"), ("NoValue", "Unsettled", "Unmet", "IllTyped", "WrongShape")
fired, noticed, removed = set(), set(), set()


def _name(node):
    return getattr(node.func, "id", "") if isinstance(node, ast.Call) else getattr(node, "id", "")


def _rejects(node):
    if isinstance(node, ast.Raise):
        return _name(node.exc) in REFUSALS and node.cause is None
    return isinstance(node, ast.Expr) and _name(node.value) in REQUIRING


def checks_of(path, tree):
    helpers = [each for each in ast.walk(tree) if isinstance(each, ast.FunctionDef) and each.name in REQUIRING]
    inside_helpers = {node for each in helpers for node in ast.walk(each)}
    for node in ast.walk(tree) if Path(path).resolve().is_relative_to(CHOSEN) else ():
        if _rejects(node) and node not in inside_helpers:
            yield node
        elif isinstance(node, ast.FunctionDef) and node.name == "_type_of":
            yield from (each.guard for each in ast.walk(node) if isinstance(each, ast.match_case) and each.guard)


def site(path, statement):
    return f"{Path(path).resolve().relative_to(ROOT).as_posix()}:{statement.lineno}"


def applies(name):
    fired.add(name)
    return name not in removed


@contextmanager
def watched(name):
    try:
        yield
    except Exception as error:
        if type(error).__name__ not in ("Unmet", "Unsettled") or applies(name):
            raise


class Watching(ast.NodeTransformer):
    def __init__(self, path, tree):
        self.path, self.checks = path, set(checks_of(path, tree))

    def visit(self, node):
        if node not in self.checks:
            return self.generic_visit(node)
        if isinstance(node, ast.expr):
            waived = ast.parse(f"not check_applies({site(self.path, node)!r})", mode="eval").body
            return ast.copy_location(ast.BoolOp(ast.Or(), [node, waived]), node)
        head = "with watched_check" if isinstance(node, ast.Expr) else "if check_applies"
        wrapper = ast.parse(f"{head}({site(self.path, node)!r}): pass").body[0]
        wrapper.body = [node]
        return ast.copy_location(wrapper, node)


class Loader(SourceFileLoader):
    def get_code(self, fullname):
        tree = ast.parse(self.get_data(self.path))
        return compile(ast.fix_missing_locations(Watching(self.path, tree).visit(tree)), self.path, "exec")


class Finder(PathFinder):
    @classmethod
    def find_spec(cls, fullname, path=None, target=None):
        spec = super().find_spec(fullname, path, target) if fullname.startswith("lfl.kernel.") else None
        if spec:
            spec.loader = Loader(fullname, spec.origin)
        return spec


builtins.watched_check, builtins.check_applies = watched, applies
sys.meta_path.insert(0, Finder)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item, nextitem):
    fired.clear()
    result = yield
    for name in sorted(fired - noticed):
        from lfl.kernel.hol.evaluation import forget

        forget()
        removed.add(name)
        if any(report.failed for report in runtestprotocol(item, log=False, nextitem=nextitem)):
            noticed.add(name)
        removed.clear()
        forget()
    return result


def pytest_terminal_summary(terminalreporter):
    files = sorted(KERNEL.rglob("*.py"))
    checks = [site(each, node) for each in files for node in checks_of(each, ast.parse(each.read_bytes()))]
    for name in checks:
        if name not in noticed:
            terminalreporter.write_line(f"no test misses {name}")
    terminalreporter.write_line(
        f"removing a check fails a test for {len(noticed)} of the kernel's {len(checks)} checks"
    )
