"""The least string on which two automata differ, found without building their product."""

from array import array

import numpy as np

from lfl.languages.dfa import MAX_STATES, WIDE, Dfa, too_many_states
from lfl.languages.frontiers import Seen
from lfl.languages.subsets import Positions
from lfl.logic.limits import check_deadline

_MAX_PAIRS = 4 * MAX_STATES
_FEW_PAIRS = 200


class ManyPairs(Exception):
    """The search has grown to where tables, or minimal tables, are faster."""


def least_on_positions(first: Positions, second: Positions, both_ways: bool) -> list[int] | None:
    """As `least_difference`, for small expressions, where building tables would cost more than the search."""
    masks = list(enumerate(zip(first.reads, second.reads, strict=True)))
    first_after, second_after = first.after, second.after
    start = first.start, second.start
    paths: dict[tuple[int, int], tuple[int, ...]] = {start: ()}
    queue = [start]
    for pair in queue:
        left, right = pair
        if (left ^ right) & 1 and (both_ways or left & 1):
            return list(paths[pair])
        if len(queue) > _FEW_PAIRS:
            raise ManyPairs
        for letter, (left_mask, right_mask) in masks:
            target = first_after(left & left_mask), second_after(right & right_mask)
            if target not in paths:
                paths[target] = (*paths[pair], letter)
                queue.append(target)
    return None


def least_difference(first: Dfa, second: Dfa, both_ways: bool, minimal: bool) -> list[int] | None:
    """The shortlex-least string that `first` accepts and `second` does not, or with `both_ways` that just one does.

    Unless both are `minimal`, this gives up once the pairs outnumber the states, as copies of a state multiply them.
    """
    most = _MAX_PAIRS if minimal else min(_MAX_PAIRS, 2 * (first.size + second.size) + _FEW_PAIRS)
    width, letters = second.size, first.letters
    differs = np.not_equal if both_ways else np.greater
    first_flat, second_flat = (dfa.table.ravel().data for dfa in (first, second))
    first_final, second_final = first.accepting.tobytes(), second.accepting.tobytes()
    seen = Seen(first.size * width)
    is_new = seen.add
    is_new(0)
    # Pairs are numbered as they are found. Pair n was found by arc `arcs[n]`, which is source * letters + letter.
    pairs, arcs = array("q", [0]), array("q", [0])
    done = 0
    while done < len(pairs):
        if not done & 255 or (len(pairs) - done) * letters >= WIDE:
            check_deadline()
            if len(pairs) > most:
                raise too_many_states(most) if minimal else ManyPairs
        if (len(pairs) - done) * letters >= WIDE:
            lefts, rights = np.divmod(np.array(pairs[done : done + 1 + 500_000 // letters]), width)
            wrong = differs(first.accepting.take(lefts), second.accepting.take(rights))
            if wrong.any():
                return _path(arcs, done + int(wrong.argmax()), letters)
            targets = (first.table.take(lefts, axis=0) * np.int64(width) + second.table.take(rights, axis=0)).ravel()
            places = seen.add_many(targets)
            pairs.frombytes(targets.take(places).tobytes())
            arcs.frombytes((places + np.int64(done * letters)).tobytes())
            done += len(lefts)
            continue
        left, right = divmod(pairs[done], width)
        if first_final[left] != second_final[right] and (both_ways or first_final[left]):
            return _path(arcs, done, letters)
        for letter in range(letters):
            target = first_flat[left * letters + letter] * width + second_flat[right * letters + letter]
            if is_new(target):
                pairs.append(target)
                arcs.append(done * letters + letter)
        done += 1
    return None


def _path(arcs: "array[int]", pair: int, letters: int) -> list[int]:
    path = []
    while pair:
        pair, letter = divmod(arcs[pair], letters)
        path.append(letter)
    return path[::-1]
