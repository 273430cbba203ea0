"""The optional libraries that pictures need."""

from importlib.util import find_spec


def missing_for_pictures() -> str | None:
    """What to tell the user, if pictures cannot be made."""
    missing = [name for name in ("jinja2", "matplotlib", "pygraphviz") if not find_spec(name)]
    advice = 'in the folder of lfl\'s source, run: pip install ".[pictures]"'
    return f"pictures need {' and '.join(missing)}; {advice}" if missing else None
