"""The built-in names. Each module here is a topic, whose operations and rules are in `lfl.kernel.TOPIC`.

A topic lists its `DECLARATIONS`. It may also list, as `EXTENDS`, operations that it takes part in even when a claim
uses none of its names; the kernel then loads it for them.
Its `FORMS` are names that another topic declares first, and that it evaluates from their terms.
"""

import os
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from types import ModuleType

from lfl.logic.signatures import Builtin


@cache
def topics() -> Mapping[str, ModuleType]:
    found = {name.removesuffix(".py") for name in os.listdir(__path__[0]) if name.endswith(".py") and name[0] != "_"}
    return {name: import_module(f"{__name__}.{name}") for name in ["core", *sorted(found - {"core"})]}


@cache
def _index(rules: bool) -> Mapping[str, tuple[Builtin, ...]]:
    index: dict[str, tuple[Builtin, ...]] = {}
    for topic, module in topics().items():
        for each in module.DECLARATIONS:
            if (each.kind == "rule") == rules:
                index[each.name] = (*index.get(each.name, ()), each._replace(topic=topic))
    return index


def names() -> Mapping[str, tuple[Builtin, ...]]:
    """Every built-in name but the proof rules, with its forms."""
    return _index(False)


def rules() -> Mapping[str, tuple[Builtin, ...]]:
    return _index(True)


@cache
def least_value(op: str) -> int | None:
    """The least value of a measure, or None if the op is not one."""
    return next((each.least for each in names().get(op, ()) if each.kind == "function"), None)
