"""From a regular expression to its position automaton (Glushkov; McNaughton and Yamada)."""

from lfl.languages.regex import Regex
from lfl.languages.subsets import MAX_POSITIONS, Positions
from lfl.languages.words import Alphabet, places


class _TooLong(Exception):
    pass


def position_automaton(regex: Regex, alphabet: Alphabet) -> Positions | None:
    """None if the expression, with its counts written out, is too long for bitsets."""
    follow = [0]
    letter_of, reads = places(alphabet), [0] * len(alphabet)
    wildcards: list[int] = []

    def first(node: Regex, after: int) -> int:
        """Give the node its positions; return those that may read first when `after` may read next."""
        kind, parts, symbol, low, high = node
        if kind == "symbol":
            bit = 1 << len(follow)
            follow.append(after)
            reads[letter_of[symbol]] |= bit
            return bit
        if len(follow) > MAX_POSITIONS or len(parts) > MAX_POSITIONS:
            raise _TooLong
        if kind == "concat":
            for part in parts[::-1]:
                after = first(part, after)
            return after
        if kind == "union":
            found = 0
            for part in parts:
                found |= first(part, after)
            return found
        if kind == "any":
            bit = 1 << len(follow)
            follow.append(after)
            wildcards.append(bit)
            return bit
        before = len(follow)
        found = after
        if high is None:
            # Bit 0 stands for "leave the body" until the body's first positions are known.
            found = first(parts[0], 1)
            again = found & -2 | after
            for position in range(before, len(follow)):
                if follow[position] & 1:
                    follow[position] = follow[position] & -2 | again
            if low == 0 or found & 1:
                return again
            low = high = low - 1
        for copy in range(high):
            found = first(parts[0], found)
            if len(follow) == before:
                return found if low else found | after
            if len(follow) > MAX_POSITIONS:
                raise _TooLong
            if copy < high - low:
                found |= after
        return found

    try:
        start = first(regex, 1)
    except _TooLong:
        return None
    anywhere = sum(wildcards)
    return Positions(start, follow, [each | anywhere for each in reads] if anywhere else reads)
