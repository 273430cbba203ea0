"""Context-free grammars, with or without weights, and the algorithms on them."""
