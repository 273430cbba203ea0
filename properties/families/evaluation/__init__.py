"""The built-in classes of languages: membership, lists of members, inclusions, factors and pieces."""

from lfl.properties.families.evaluation import classes, closure, grammars, inclusions, laws  # noqa: F401
