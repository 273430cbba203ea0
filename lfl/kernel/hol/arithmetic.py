"""First-order arithmetic, by the solver. Any other term becomes an unknown function of its variables."""

from lfl.kernel.hol.terms import BOOL, REAL, Term, conjuncts, is_whole, opened
from lfl.logic.limits import Unsettled, check_deadline, seconds_left
from lfl.logic.solver import backend
from lfl.logic.terms import digits

_OPS = {"not": "not", "and": "and true true", "or": "or false false", "implies": "=>"}
_ON_NUMBERS = {"add": "+", "mul": "*", "==": "=", "<": "<", "<=": "<="}


class _Script:
    def __init__(self) -> None:
        self.declarations: list[str] = []
        self._done: dict[Term, tuple[str, str]] = {}

    def text(self, term: Term) -> tuple[str, str]:
        """The term in SMT-LIB, and its sort."""
        if term not in self._done:
            check_deadline()
            self._done[term] = self._text(term)
        return self._done[term]

    def _real(self, term: Term) -> str:
        text, sort = self.text(term)
        return f"(to_real {text})" if sort == "Int" else text

    def _alike(self, terms: tuple[Term, ...]) -> tuple[str, str]:
        sorts = {self.text(each)[1] for each in terms}
        if "Real" in sorts:
            return " ".join(map(self._real, terms)), "Real"
        return " ".join(self.text(each)[0] for each in terms), sorts.pop()

    def _text(self, term: Term) -> tuple[str, str]:
        op, args = term.op, term.args
        if term.type not in (BOOL, REAL):
            raise Unsettled("the solver is given only numbers and truth values")
        if op == "number":
            top, bottom = digits(abs(term.data.numerator)), digits(term.data.denominator)
            text, sort = (top, "Int") if bottom == "1" else (f"(/ {top}.0 {bottom}.0)", "Real")
            return (f"(- {text})" if term.data < 0 else text), sort
        if op in _OPS:
            return f"({_OPS[op]} {' '.join(self.text(each)[0] for each in args)})", "Bool"
        if op in _ON_NUMBERS and args and args[0].type in (BOOL, REAL):
            texts, sort = self._alike(args)
            return f"({_ON_NUMBERS[op]} {texts})", "Bool" if term.type == BOOL else sort
        if op == "if":
            texts, sort = self._alike(args[1:])
            return f"(ite {self.text(args[0])[0]} {texts})", sort
        if op == "div":
            return f"(/ {self._real(args[0])} {self._real(args[1])})", "Real"
        if op == "floor":
            if args[0].op == "div" and args[0].args[1].op == "number" and args[0].args[1].data > 0:
                texts, sort = self._alike(args[0].args)
                if sort == "Int":
                    return f"(div {texts})", sort
            text, sort = self.text(args[0])
            return text if sort == "Int" else f"(to_int {text})", "Int"
        if op == "forall" and args[0].op == "lambda" and args[0].data[0] in (BOOL, REAL):
            (x,), body = opened(args[0])
            is_guarded = x.type == REAL and body.op == "implies" and is_whole(x) in conjuncts(body.args[0])
            self._done[x] = name, sort = f"x{len(self._done)}", "Int" if is_guarded else x.type.name.title()
            return f"(forall (({name} {sort})) {self.text(body)[0]})", "Bool"
        variables = [self._done[each] for each in term.free]
        name, sort = f"f{len(self.declarations)}", term.type.name.title()
        self.declarations.append(f"(declare-fun {name} ({' '.join(each for _, each in variables)}) {sort})")
        return (f"({name} {' '.join(each for each, _ in variables)})" if variables else name), sort


def is_unsatisfiable(sentence: Term) -> bool:
    script, z3 = _Script(), backend()
    assertion = f"(assert {script.text(sentence)[0]})"
    context = z3.Context()
    for share in (0.02, 0.3):
        for names in (["smt"], ["nnf", "default"], ["qe-light", "qsat"], ["qe-light", "nlqsat"], ["qe", "smt"]):
            solver = z3.Then("simplify", *names, ctx=context).solver()
            solver.set("timeout", max(1, int(min(seconds_left(), 30) * share * 1000)))
            solver.from_string("".join([*script.declarations, assertion]))
            try:
                if (answer := solver.check()) != z3.unknown:
                    return bool(answer == z3.unsat)
            except z3.Z3Exception:  # an engine refuses formulas outside its fragment
                continue
    return False
