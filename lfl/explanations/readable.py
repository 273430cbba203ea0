"""Short regular expressions in place of the automata by which the kernel writes a computed language."""

from lfl.logic.terms import Term, make, subterms, with_args
from lfl.logic.types import LANGUAGE


def readable(term: Term) -> Term:
    """A term with the same value, for an explanation or a hint."""
    done = {
        each: _as_regex(each) for each in subterms(term) if each.op == "language" and each.args[0].op == "automaton"
    }

    def visit(current: Term) -> Term:
        if current.args and current not in done:
            done[current] = with_args(current, map(visit, current.args))
        return done.get(current, current)

    return visit(term) if done else term


def _as_regex(term: Term) -> Term:
    from lfl.languages.describe import short_regex
    from lfl.languages.structure import language_of, nondeterminism

    automaton = term.args[0].data
    regex = None if nondeterminism(automaton) else short_regex(language_of(automaton))
    return term if regex is None else make("regex", type=LANGUAGE, data=regex, alphabet=automaton.symbols)
