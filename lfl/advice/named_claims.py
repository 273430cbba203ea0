"""The claims that a proof can cite by name."""

from collections.abc import Mapping

from lfl.claims.scope import CLAIM, Scope
from lfl.kernel.typed.terms import Term


def with_claim(scope: Scope, name: str, formula: Term | None) -> Scope:
    return scope.define(CLAIM + name, formula)


def has_claim(scope: Scope, name: str) -> bool:
    """Whether the file has a claim of its own by this name."""
    return CLAIM + name in scope


def claims_named(scope: Scope, name: str) -> Mapping[str, Term]:
    """What the name could cite, by the real path of each file. A claim of the file's own hides the imported ones."""
    return {scope.path: scope[CLAIM + name]} if has_claim(scope, name) else scope.imported.get(name, {})
