"""One short checker for each kind of certificate."""

from lfl.kernel.limits import Unsettled, check_deadline


def need(condition: object, what: str) -> None:
    check_deadline()
    if not condition:
        raise Unsettled(f"a certificate failed its check: {what}")
