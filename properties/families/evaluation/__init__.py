"""The built-in classes of languages: membership, lists of members, inclusions, factors and pieces."""

MODULES = ("inclusions", "classes", "closure", "grammars", "laws")
