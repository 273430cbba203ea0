"""The built-in names, and the proof rules, which the files `TOPIC.rules` here declare.

What a claim means does not depend on the rules. A topic's operations and rules are in `properties/TOPIC`.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from lfl.kernel.typed.signatures import FOLDER, Declarations, read_declarations, topic_files
from lfl.kernel.typed.signatures import names as names
from lfl.logic.builtins.hints import HINTS_FOR


@cache
def topics() -> Mapping[str, str]:
    """Each topic with its title."""
    first_lines = {path.stem: path.read_text("utf-8").partition("\n")[0] for path in topic_files(FOLDER, "*.txt")}
    return {topic: line.strip("# .") for topic, line in first_lines.items()}


@cache
def rules() -> Declarations:
    declared = dict(read_declarations(Path(__file__).parent, "*.rules"))
    for name, hints_for in HINTS_FOR.items():
        declared[name] = tuple(each._replace(hints_for=hints_for) for each in declared[name])
    return declared


@cache
def least_value(op: str) -> int | None:
    """The least value of a measure, or None if the op is not one."""
    return next((each.least for each in names().get(op, ()) if each.kind == "function"), None)


@cache
def language_classes() -> list[str]:
    """The names of the built-in classes that the topic `families` decides."""
    return [name for name, (first, *_) in names().items() if first.topic == "families" and first.result.is_class]
