"""Checkers for what parsers and searches say about grammars."""
