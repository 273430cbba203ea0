"""Random claims against brute force, against their negations, and against themselves in another spelling.

Run as `python -m tests.campaigns.differential FIRST_SEED COUNT`. Each seed gives two claims.
The side that is false by brute force also goes straight to the kernel, with no evaluator to stop it.
"""

import random
import sys
import traceback
from collections import Counter
from importlib import import_module

from lfl.runner.pool import run_tasks
from tests.campaigns import (
    categorial_cases,
    class_cases,
    dimension_cases,
    file_cases,
    grammar_cases,
    identification_cases,
    induction_cases,
    language_cases,
    learner_cases,
    machine_cases,
    notation_cases,
    probability_cases,
)
from tests.campaigns.draws import Draws
from tests.support import check, kernel_accepts

SECONDS, KERNEL_SECONDS = 5, 0.5
KINDS = {
    notation_cases.notation: 2,
    class_cases.quantified_arithmetic: 4,
    class_cases.finite_class: 2,
    class_cases.real_class: 1,
    class_cases.whole_number_class: 1,
    dimension_cases.combined_classes: 1,
    dimension_cases.variable_points: 1,
    dimension_cases.planar_class: 1,
    dimension_cases.attribute_class: 1,
    dimension_cases.half_planes_on_a_grid: 1,
    dimension_cases.listed_languages: 1,
    identification_cases.periodic_class: 1,
    identification_cases.string_class: 1,
    language_cases.regular_languages: 10,
    language_cases.word_powers: 1,
    language_cases.grammars: 1,
    grammar_cases.multiple_grammars: 1,
    grammar_cases.minimalist_grammars: 1,
    grammar_cases.rewriting_grammars: 1,
    grammar_cases.overlapping_powers: 1,
    language_cases.collecting_learners: 3,
    learner_cases.iterative_learners: 2,
    learner_cases.enumerating_learners: 1,
    induction_cases.reversible_learners: 2,
    induction_cases.substitution_learners: 2,
    induction_cases.oracle_learners: 1,
    categorial_cases.categorial_grammars: 2,
    categorial_cases.rigid_learner: 2,
    machine_cases.transducers: 2,
    machine_cases.subregular_classes: 2,
    machine_cases.conjectures: 1,
    probability_cases.weighted_automata: 1,
    probability_cases.weighted_grammars: 1,
    probability_cases.distances: 1,
    probability_cases.estimates: 1,
    probability_cases.weights_of_all_strings: 1,
    probability_cases.laws_of_distributions: 1,
    file_cases.automaton_files: 1,
    file_cases.pushdown_files: 1,
    file_cases.expression_files: 1,
    file_cases.grammar_files: 1,
    file_cases.sample_files: 1,
    file_cases.tableau_files: 1,
}
TRUTHS = {"proved": True, "refuted": False, "unknown": None}


def kind_of(seed, kinds=KINDS):
    return random.Random(f"kind {seed}").choices(list(kinds), list(kinds.values()))[0]


def trial(seed, kind):
    """The verdicts on a claim and on its respelled negation, and what is wrong with them, if anything."""
    case, respelled = kind(Draws(seed)), kind(Draws(seed, spelling=1))
    texts = [f"{case.definitions}\nclaim {case.claim}", f"{respelled.definitions}\nclaim not ({respelled.claim})"]
    try:
        verdicts = [check(each, seconds=SECONDS).verdict for each in texts]
        if case.truth is not None and kernel_accepts(texts[case.truth], KERNEL_SECONDS):
            return verdicts, f"{texts[case.truth]}\nis false by brute force, and the kernel accepts it"
    except Exception:
        return [], "\n".join([*texts, traceback.format_exc()])
    stated, negated = (TRUTHS[each] for each in verdicts)
    answers = {case.truth, stated, None if negated is None else not negated} - {None}
    return verdicts, "\n".join([*texts, f"{verdicts}, and by brute force {case.truth}"]) if len(answers) > 1 else None


def seeded_trial(seed):
    return trial(seed, kind_of(seed))


def in_a_worker(module, seeds, if_stuck):
    """Each seed with its result. The solver may ignore its time-out, and then only killing it helps."""
    run = import_module(f"tests.campaigns.{module}").seeded_trial
    return zip(seeds, run_tasks(run, seeds, 1, 6 * SECONDS, lambda _: if_stuck), strict=True)


def main(first, count):
    tally, faults = Counter(), 0
    for seed, (verdicts, fault) in in_a_worker("differential", range(first, first + count), (["unknown"] * 2, None)):
        tally.update((kind_of(seed).__name__, each) for each in verdicts)
        if fault:
            faults += 1
            print(f"seed {seed}\n{fault}\n", flush=True)
    for kind in KINDS:
        print(kind.__name__, *(f"{tally[kind.__name__, each]} {each}" for each in TRUTHS), sep=", ")
    print(f"{2 * count} claims, {faults} faults")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
