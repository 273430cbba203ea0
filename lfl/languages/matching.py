"""Whether a regular expression matches a string, found with no automaton."""

from lfl.kernel.limits import check_deadline
from lfl.languages.regex import Regex
from lfl.languages.words import Word


def matches(regex: Regex, word: Word) -> bool:
    """`.` matches every symbol of the word. A set of places in the word is a bitset, with bit 0 for its start."""
    before: dict[str, int] = {}
    for place, symbol in enumerate(word):
        before[symbol] = before.get(symbol, 0) | 1 << place
    end = 1 << len(word)

    def ends(node: Regex, starts: int) -> int:
        """The places where a match can end that begins at one of `starts`."""
        if not starts:
            return 0
        if node.kind in ("symbol", "any"):
            return (starts & (end - 1 if node.kind == "any" else before.get(node.symbol, 0))) << 1
        if node.kind == "concat":
            for part in node.parts:
                starts = ends(part, starts)
            return starts
        if node.kind == "union":
            found = 0
            for part in node.parts:
                found |= ends(part, starts)
            return found
        # Of more copies than symbols, one matches the empty string, so further copies change nothing.
        for _ in range(min(node.low, len(word) + 1)):
            check_deadline()
            starts = ends(node.parts[0], starts)
        found, copies = starts, node.low
        while starts and copies != node.high:
            check_deadline()
            starts = ends(node.parts[0], starts) & ~found
            found, copies = found | starts, copies + 1
        return found

    return bool(ends(regex, 1) & end)
