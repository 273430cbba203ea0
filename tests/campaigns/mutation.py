"""A pytest plugin that removes the kernel's checks one at a time, and lists those that no test misses.

Run as `python -m pytest -p tests.campaigns.mutation -p no:lfl tests`. A check is a `require(...)`, a
`raise Rejected(...)` or `raise NoValue(...)`, or an `if` with which a rule declines. When a test makes one fire, the
test runs again without it, and must then fail.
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


def _name(node):
    return getattr(node.func, "id", "") if isinstance(node, ast.Call) else getattr(node, "id", "")


def _rejects(node):
    if isinstance(node, ast.Raise):
        return _name(node.exc) in ("Rejected", "NoValue") and node.cause is None
    return isinstance(node, ast.Expr) and _name(node.value) == "require"


def _declines(node):
    return isinstance(node, ast.If) and _name(getattr(node.body[0], "value", None)) == "NotImplemented"


def checks_of(tree):
    for node in ast.walk(tree):
        if _rejects(node):
            yield node
        elif isinstance(node, ast.FunctionDef) and "proof_rule" in map(_name, node.decorator_list):
            yield from (each.body[0] for each in ast.walk(node) if _declines(each))


def site(path, statement):
    return f"{Path(path).resolve().relative_to(ROOT).as_posix()}:{statement.lineno}"


def applies(name):
    fired.add(name)
    return name not in removed


@contextmanager
def watched(name):
    from lfl.kernel.findings import Rejected

    try:
        yield
    except Rejected:
        if applies(name):
            raise


class Watching(ast.NodeTransformer):
    def __init__(self, path, tree):
        self.path, self.checks = path, set(checks_of(tree))

    def visit(self, node):
        if node not in self.checks:
            return self.generic_visit(node)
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
        removed.add(name)
        if any(report.failed for report in runtestprotocol(item, log=False, nextitem=nextitem)):
            noticed.add(name)
        removed.clear()
    return result


def pytest_terminal_summary(terminalreporter):
    files = sorted((ROOT / "lfl" / "kernel").rglob("*.py"))
    checks = [site(each, node) for each in files for node in checks_of(ast.parse(each.read_bytes()))]
    for name in checks:
        if name not in noticed:
            terminalreporter.write_line(f"no test misses {name}")
    terminalreporter.write_line(
        f"removing a check fails a test for {len(noticed)} of the kernel's {len(checks)} checks"
    )
