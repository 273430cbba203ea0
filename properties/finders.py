"""The fast algorithms that the kernel asks for certificates. It checks each one, so none of them is trusted."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any

# For each kind of certificate, the function that finds one, as "module:function" under `lfl`.
# It must not import `lfl.search`, as `lfl verify` loads it.
_FUNCTIONS: Mapping[str, str] = {}


def finder(kind: str) -> Callable[..., Any]:
    module, name = _FUNCTIONS[kind].split(":")
    return getattr(import_module(f"lfl.{module}"), name)  # type: ignore[no-any-return]
