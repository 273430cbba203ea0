"""Makes the parser's tables from its grammar: `python -m lfl.advice.tables`. A test checks that they are current."""

import json
from pathlib import Path
from typing import Any

from lark import Lark
from lark.parsers.lalr_analysis import Shift

FOLDER = Path(__file__).parents[1] / "claims"


def _reduction(rule: Any) -> tuple[int, str, str, bool]:
    origin, symbols = str(rule.origin.name), [str(each.name) for each in rule.expansion]
    if origin.startswith("_"):  # lark's own rule for a repetition
        return len(symbols), origin, "repeated", False
    hands_on = rule.options.expand1 and len(symbols) == 1 and not rule.alias
    method = "" if hands_on else str(rule.alias or origin)
    return len(symbols), origin, method, bool(symbols) and symbols[-1].startswith("_")


def tables_text() -> str:
    """In the form that `lfl.claims.lalr` reads. Lark numbers its states anew each time, so they are renumbered."""
    grammar = (FOLDER / "grammar.lark").read_text("utf-8")
    parser: Any = Lark(grammar, parser="lalr", lexer="basic", maybe_placeholders=False).parse_interactive("")
    table = parser.parser_state.parse_conf
    rows = {state: sorted(row.items()) for state, row in table.states.items()}
    order = [table.start_state]
    for state in order:
        goals = dict.fromkeys(goal for _, (action, goal) in rows[state] if action is Shift)
        order += [goal for goal in goals if goal not in order and goal != table.end_state]
    order.append(table.end_state)
    rules = sorted({_reduction(goal) for row in rows.values() for _, (action, goal) in row if action is not Shift})

    def entry(action: Any, goal: Any) -> int:
        return order.index(goal) if action is Shift else -1 - rules.index(_reduction(goal))

    states = [{str(symbol): entry(*move) for symbol, move in rows[state]} for state in order]
    lines = (",\n".join(json.dumps(each, separators=(",", ":")) for each in part) for part in (states, rules))
    return "[[\n{}\n], [\n{}\n]]\n".format(*lines)


if __name__ == "__main__":
    (FOLDER / "tables.json").write_text(tables_text(), "utf-8")
