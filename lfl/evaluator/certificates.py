"""Asking for a certificate of a shape that its checker expects."""

from collections.abc import Callable
from typing import Any

from lfl.evaluator.findings import Rejected
from lfl.kernel.hol.shapes import WrongShape, copy_as
from lfl.kernel.limits import NoValue, Unsettled

Find = Callable[..., Any]
"""Gives certificates, and is not trusted."""


def certificate(find: Find, kind: str, shape: object, *objects: object) -> Any:
    """A copy that only the caller holds. It shows nothing until a checker accepts it.

    The search may change the objects, so the caller passes a copy of any list, set, array or dict that it still needs.
    """
    try:
        return copy_as(shape, find(kind, *objects))
    except WrongShape:
        raise Unsettled(f"a certificate failed its check: the shape of the {kind}") from None
    except (NoValue, Rejected):  # the evaluator would read these as facts about the claim
        raise Unsettled(f"the search for the {kind} failed") from None
