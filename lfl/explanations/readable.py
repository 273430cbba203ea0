"""Short regular expressions in place of the automata by which the evaluator writes a computed language."""

from lfl.kernel.typed.terms import Term, make, with_args
from lfl.kernel.typed.types import LANGUAGE


def readable(term: Term) -> Term:
    """A term with the same value, for an explanation or a hint."""
    done: dict[Term, Term] = {}

    def visit(current: Term) -> Term:
        if current not in done:
            if current.op == "language" and current.args[0].op == "automaton":
                done[current] = _as_regex(current)
            elif current.depth > 2:  # A set of constants may be very large, and has nothing to replace.
                args = tuple(map(visit, current.args))
                done[current] = current if args == current.args else with_args(current, args)
        return done.get(current, current)

    return visit(term)


def _as_regex(term: Term) -> Term:
    from lfl.kernel.data.regular.structure import nondeterminism
    from lfl.languages.describe import short_regex
    from lfl.languages.structure import language_of

    automaton = term.args[0].data
    regex = None if nondeterminism(automaton) else short_regex(language_of(automaton))
    return term if regex is None else make("regex", type=LANGUAGE, data=regex, alphabet=automaton.symbols)
