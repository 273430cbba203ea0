"""What weighted automata and grammars say, from certificates that `lfl.kernel.checkers.weights` accepts.

`find(kind, *objects)` gives a certificate, and is not trusted, so its answers are read through
`certificates.certificate`. A number that is only enclosed keeps its `find`, and has each later bound checked too.
"""
