"""The least string on which two automata differ, by a plain search of the pairs of states that strings lead to."""

from collections.abc import Callable

from lfl.kernel.limits import check_deadline
from lfl.languages.dfa import MAX_STATES, Dfa, too_many_states
from lfl.languages.subsets import Positions

Search = Callable[[Dfa, Dfa, bool, int], list[int] | None]  # anything that answers as `least_difference` does

FEW_PAIRS = 200  # Up to here the search costs less than building tables, or than asking for a certificate.
MAX_PAIRS = 4 * MAX_STATES


def least_difference(first: Dfa | Positions, second: Dfa | Positions, both_ways: bool, most: int) -> list[int] | None:
    """The shortlex-least string that `first` accepts and `second` does not, or with `both_ways` that just one does.

    Raises TooLarge after `most` pairs.
    """
    start = first.start, second.start
    queue, came_by = [start], {start: (start, 0)}
    for pair in queue:
        left, right = pair
        if (accepted := first.accepts(left)) != second.accepts(right) and (both_ways or accepted):
            letters = []
            while pair != start:
                pair, letter = came_by[pair]
                letters.append(letter)
            return letters[::-1]
        if len(queue) > most:
            raise too_many_states(most)
        check_deadline()
        rights = second.successors(right)
        for letter, state in enumerate(first.successors(left)):
            if (target := (state, rights[letter])) not in came_by:
                came_by[target] = pair, letter
                queue.append(target)
    return None
