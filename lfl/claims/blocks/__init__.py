"""Parsers for the text between the braces of `automaton { ... }` and its kin.

The module named after a block's keyword has `read(text, offset, alphabet)`, which raises SourceError with offsets
into the file, and `write(value, alphabet)`, whose text reads back equal.
"""
