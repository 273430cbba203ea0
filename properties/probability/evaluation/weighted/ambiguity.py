"""Sufficient tests that no string has two derivations."""

from contextlib import suppress

from lfl.evaluator.certificates import Find
from lfl.kernel.checkers.grammars.analysis import trim
from lfl.kernel.checkers.weights.parsers import check_parser
from lfl.kernel.data.grammar import Grammar, Rule
from lfl.kernel.limits import TooLarge
from lfl.languages.contextfree.approximation import regular_superset
from lfl.languages.regular import RegularLanguage
from lfl.properties.probability.evaluation.weighted.certificates import certificate


def surely_unambiguous(find: Find, grammar: Grammar) -> bool:
    """True only if no string has two derivations. False says nothing, as the question is undecidable."""
    grammar = trim(grammar)
    mirrored = tuple(Rule(left, right[::-1]) for left, right, _ in grammar.rules)
    for each in (grammar, Grammar(grammar.symbols, grammar.names, mirrored)):
        if (parser := certificate(find, "parser", each)) is not None:
            check_parser(each, *parser)
            return True
    with suppress(TooLarge):
        return all(len(rule.categories) <= 1 for rule in grammar.rules) and _rules_are_disjoint(grammar)
    return False


def _rules_are_disjoint(grammar: Grammar) -> bool:
    """No string comes from two rules of one category. In a linear grammar the rule fixes how the string is cut."""
    for rules in grammar.by_left:
        taken = RegularLanguage.from_words([])
        for rule in rules:
            strings = regular_superset(Grammar.build("rule", [("rule", rule.right, None), *grammar.rules]))
            if not taken.inter(strings).is_empty():
                return False
            taken = taken.union(strings)
    return True
