"""Tries the strings that ever longer forms lead to."""

from lfl.evaluator.findings import note
from lfl.kernel.checkers.grammars.rewriting import RewritingGrammar
from lfl.languages.multiple.forms import words_found
from lfl.properties.goals import Goal

_LONGEST_FORM = 60


def among_derived(goal: Goal) -> None:
    grammar, larger = goal.args
    if not isinstance(grammar, RewritingGrammar) or grammar.never_shrinks:
        return
    goal.remark(note("searched", "a rule shrinks, so the strings of no length can all be listed"))
    tried = set()
    for length in range(1, _LONGEST_FORM):
        for word in words_found(grammar, length)[0]:
            if word not in tried and not goal.evaluator.contains(larger, word):
                goal.offer(False, "witness", word)
            tried.add(word)
