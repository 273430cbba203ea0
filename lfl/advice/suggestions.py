"""The name that the writer probably meant."""

from collections.abc import Iterable

_LONGEST_NAME = 40


def suggestion(name: str, candidates: Iterable[str]) -> str:
    """Such as "; did you mean Rays?", or nothing."""
    from difflib import get_close_matches

    folded = {each.casefold(): each for each in candidates if len(each) <= _LONGEST_NAME}
    close = get_close_matches(name[:_LONGEST_NAME].casefold(), folded, n=1, cutoff=0.7)
    return f"; did you mean {folded[close[0]]}?" if close else ""
