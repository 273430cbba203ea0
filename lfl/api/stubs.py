"""Writes names.pyi, which gives editors and type checkers the built-in names, from their declarations."""

import re
from pathlib import Path
from textwrap import fill

from lfl.advice import catalogue
from lfl.claims import library
from lfl.kernel.typed.signatures import Builtin
from lfl.kernel.typed.types import BOOL, NUMBER, STRING
from lfl.logic import builtins

_ANNOTATIONS = {NUMBER: "NumberLike", BOOL: "FormulaLike", STRING: "StringLike"}
_HEADER = """# Written by `python -m lfl.api.stubs`.
from lfl.api.expression import Expression, FormulaLike, NumberLike, StringLike, Value
from lfl.api.forms import Symbols
"""


def _parameters(forms: tuple[Builtin, ...]) -> str:
    form = forms[0]
    if form.kind == "block":
        return "text: str, /, *, alphabet: Symbols | None = None"
    if len(forms) > 1 and any(len(each.parameters) != len(form.parameters) or each.repeats for each in forms):
        return "*arguments: Value"
    names = [each.strip() for each in form.usage.partition("(")[2].removesuffix(")").split(",")]
    if len(names) < len(form.parameters) or not all(re.fullmatch(r"\w+|\.\.\.", each) for each in names):
        names = [f"x{place}" for place in range(1, len(form.parameters) + 1)]
    listed = []
    for place, parameter in enumerate(form.parameters):
        agree = all(each.parameters[place] == parameter for each in forms)
        annotation = _ANNOTATIONS.get(parameter, "Value") if agree else "Value"
        optional = place >= len(form.parameters) - max(each.optional for each in forms)
        listed.append(f"{names[place].replace('...', 'other')}: {annotation}" + " = ..." * optional)
    return ", ".join([*listed, *["/"] * bool(listed), *(["*more: Value"] * form.repeats)])


def _docstring(forms: tuple[Builtin, ...], margin: str) -> str:
    text = " ".join(each.meaning if len(forms) == 1 else f"{each.usage}: {each.meaning}" for each in forms)
    quoted = '"""' + text.replace("\\", "\\\\").replace('"""', "'''") + " " * text.endswith('"') + '"""'
    return fill(quoted, 116, initial_indent=margin, subsequent_indent=margin)


def stub_text() -> str:
    entries = [_HEADER]
    defined = {each.name: (each.declared,) for each in map(library.entry, catalogue.public_definitions()) if each}
    for name, forms in {**builtins.names(), **defined}.items():
        if forms[0].kind not in ("function", "block"):
            entries.append(f"{name}: Expression\n{_docstring(forms, '')}\n")
        elif name != "call":
            entries.append(f"def {name}({_parameters(forms)}) -> Expression:\n{_docstring(forms, '    ')}\n")
    return "\n".join(entries)


if __name__ == "__main__":
    Path(__file__).with_name("names.pyi").write_text(stub_text(), encoding="utf-8")
