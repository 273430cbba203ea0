"""Certificates of membership of the built-in classes, from what the fast algorithms find."""

import math
from contextlib import suppress
from dataclasses import replace

import numpy as np

from lfl.classes import membership
from lfl.classes.families import Family
from lfl.kernel.checkers.subregular.membership import Narrower
from lfl.kernel.checkers.subregular.monoids import MAX_PAIRS, FixedSets, Levels, NoCounter
from lfl.kernel.checkers.subregular.pairs import LinkedPairs, Pasts
from lfl.kernel.checkers.subregular.refutations import BrokenIdentity, Pump, SameProfile, SuffixSwap
from lfl.kernel.data.regular.languages import Minimal
from lfl.kernel.limits import TooLarge
from lfl.languages.regular import RegularLanguage
from lfl.languages.subregular import counting, local, testable
from lfl.languages.subregular.fixed_sets import fixed_sets, has_few_maps
from lfl.languages.subregular.machine import Machine, machine_of
from lfl.languages.subregular.pairs import MAX_STATES, PairGraph
from lfl.languages.subregular.witnesses import Counter, Lookalikes, Twins
from lfl.properties.families import leaders

_FEW_STATES = 30


def of_membership(name: str, indices: tuple[float, ...], language: Minimal) -> object:
    """A proof or a refutation. None where the checker needs neither."""
    sizes = tuple(None if each == math.inf else int(each) for each in indices)
    return _of_membership(Family(name, sizes, language.symbols), RegularLanguage.from_kernel(language))


def least_index(name: str, language: Minimal) -> float:
    return membership.least(Family(name, (None,), language.symbols), RegularLanguage.from_kernel(language))


def _of_membership(family: Family, language: RegularLanguage) -> object:
    indices = [math.inf if size is None else size for size in family.sizes]
    match family.name:
        case "SP" | "Precedence":
            return None
        case "Reversible" | "TailClosed":
            return leaders.of_reversibility(language, *indices)
        case "Substitutable" if membership.is_large_and_local(language, min(indices) + 1):
            return _pasts(local.locality(language).graph)
        case "Substitutable":
            return leaders.of_substitutability(language, *indices)
    match membership.violation(family, language):
        case local.Locality(splice=splice) if splice:
            shared = Pump((), splice.shared) if splice.repeats else Pump(splice.shared)
            return SuffixSwap(splice.left, splice.other_left, shared, splice.right, splice.other_right)
        case Lookalikes(member, outsider):
            return SameProfile(member, outsider)
        case Twins(values=values):
            return BrokenIdentity(values)
        case Counter(loop=loop):
            return BrokenIdentity({"e": loop, "f": loop})
    return _proof(family, language)


def _proof(family: Family, language: RegularLanguage) -> object:
    machine = machine_of(language)
    is_large = family.sizes == (None,) and machine.size > _FEW_STATES
    if is_large and (language.is_finite() or language.complement(family.alphabet).is_finite()):
        return None
    match family.name, family.sizes:
        case "SL" | "TSL", _:
            return _pasts((local.locality if family.name == "SL" else local.tier_locality)(language).graph)
        case "LT", (None,):
            return LinkedPairs(_pasts(testable.inner_pairs(machine)), testable.followed_pairs(machine)[1])
        case "PT", (None,):
            return _levels(machine)
        case "StarFree", _:
            return _no_counter(machine)
        case "LTT", (None,) if machine.size > MAX_STATES or testable.machine_twins(machine):
            sets, ranks = fixed_sets(machine)
            by_pairs = 2 * sum(len(each) ** 2 for each in sets) < MAX_PAIRS and not has_few_maps(machine, sets)
            return FixedSets(_no_counter(machine), sets, ranks, by_pairs)
        case "LTT", _:
            return _proof(replace(family, name="LT"), language)
    return _at_one_index(family, language)


def _at_one_index(family: Family, language: RegularLanguage) -> Narrower:
    """LT[k] or PT[k], through the strict class if that will do, or else at the least index, which costs least."""
    (k,), strict = family.sizes, Family("SL" if family.name == "LT" else "SP", family.sizes, family.alphabet)
    for of_complement, each in ((False, language), (True, language.complement(family.alphabet))):
        if membership.contains(strict, each):
            pasts = _pasts(local.locality(each).graph) if strict.name == "SL" else None
            return Narrower(k or 1, of_complement, True, pasts)
    least = membership.least(family, language)
    return Narrower(int(min(least, k or 1)), False, False, None)


def _pasts(graph: PairGraph) -> Pasts:
    lengths = np.maximum(graph.past, graph.past.T)
    np.fill_diagonal(lengths, 0)
    return Pasts(lengths)


def _levels(machine: Machine) -> Levels:
    return Levels(machine.component.astype(np.int32))


def _no_counter(machine: Machine) -> NoCounter:
    """Pairs are quadratic, and images may be exponential. Most often, though, the images are few."""
    with suppress(TooLarge):
        return NoCounter(_levels(machine), counting.ranked_images(machine, 20 * machine.size))
    if machine.size <= MAX_STATES and testable.tour_in_one_component(machine) is None:
        return NoCounter(_levels(machine), _pasts(testable.inner_pairs(machine)))
    return NoCounter(_levels(machine), counting.ranked_images(machine))
