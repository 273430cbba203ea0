"""A pytest plugin that removes the kernel's checks one at a time, and lists those that no test misses.

Run as `python -m pytest -p tests.campaigns.mutation -p no:lfl tests`. A check is a `require(...)` or a
`raise Rejected(...)` statement. When a test makes one fire, the test runs again without it, and must then fail.
"""

import ast
import builtins
import sys
from contextlib import contextmanager
from importlib.machinery import PathFinder, SourceFileLoader
from pathlib import Path

import pytest
from _pytest.runner import runtestprotocol

ROOT = Path(__file__).resolve().parents[2]
fired, noticed, removed = set(), set(), set()


def is_check(statement):
    call = (
        statement.exc
        if isinstance(statement, ast.Raise)
        else statement.value
        if isinstance(statement, ast.Expr)
        else None
    )
    return isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("require", "Rejected")


def site(path, statement):
    return f"{Path(path).resolve().relative_to(ROOT).as_posix()}:{statement.lineno}"


@contextmanager
def watched(name):
    from lfl.kernel.findings import Rejected

    try:
        yield
    except Rejected:
        fired.add(name)
        if name not in removed:
            raise


class Watching(ast.NodeTransformer):
    def __init__(self, path):
        self.path = path

    def visit(self, node):
        if not is_check(node):
            return self.generic_visit(node)
        wrapper = ast.parse(f"with watched_check({site(self.path, node)!r}): pass").body[0]
        wrapper.body = [node]
        return ast.copy_location(wrapper, node)


class Loader(SourceFileLoader):
    def get_code(self, fullname):
        tree = Watching(self.path).visit(ast.parse(self.get_data(self.path)))
        return compile(ast.fix_missing_locations(tree), self.path, "exec")


class Finder(PathFinder):
    @classmethod
    def find_spec(cls, fullname, path=None, target=None):
        spec = super().find_spec(fullname, path, target) if fullname.startswith("lfl.kernel.") else None
        if spec:
            spec.loader = Loader(fullname, spec.origin)
        return spec


builtins.watched_check = watched
sys.meta_path.insert(0, Finder)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item, nextitem):
    fired.clear()
    result = yield
    for name in sorted(fired - noticed):
        removed.add(name)
        if any(report.failed for report in runtestprotocol(item, log=False, nextitem=nextitem)):
            noticed.add(name)
        removed.clear()
    return result


def pytest_terminal_summary(terminalreporter):
    files = sorted((ROOT / "lfl" / "kernel").rglob("*.py"))
    checks = [site(each, node) for each in files for node in ast.walk(ast.parse(each.read_bytes())) if is_check(node)]
    for name in checks:
        if name not in noticed:
            terminalreporter.write_line(f"no test misses {name}")
    terminalreporter.write_line(
        f"removing a check fails a test for {len(noticed)} of the kernel's {len(checks)} checks"
    )
