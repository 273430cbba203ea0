"""A certificate for the inclusion or equality of large automata, found by numpy while the frontier is wide."""

from array import array

import numpy as np

from lfl.kernel.data.regular.languages import Minimal
from lfl.kernel.limits import check_deadline
from lfl.languages.dfa import WIDE, Dfa, Numbers, too_many_states
from lfl.languages.difference import MAX_PAIRS
from lfl.languages.frontiers import Seen


def wide_difference(first: Dfa, second: Dfa, both_ways: bool, most: int) -> list[int] | None:
    """Answers as `least_difference` does."""
    return found if isinstance(found := string_or_pairs(first, second, both_ways, most), list) else None


def inclusion(first: Minimal, second: Minimal) -> list[int] | Numbers:
    """The certificate for whether the second has each string of the first."""
    return string_or_pairs(Dfa(first.table, first.accepting), Dfa(second.table, second.accepting), False, MAX_PAIRS)


def string_or_pairs(first: Dfa, second: Dfa, both_ways: bool, most: int) -> list[int] | Numbers:
    """The string that `least_difference` gives; or, if there is none, all the pairs of states that strings lead to."""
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
                raise too_many_states(most)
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
    return np.array(pairs)


def _path(arcs: "array[int]", pair: int, letters: int) -> list[int]:
    path = []
    while pair:
        pair, letter = divmod(arcs[pair], letters)
        path.append(letter)
    return path[::-1]
