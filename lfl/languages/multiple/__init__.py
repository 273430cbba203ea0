"""Multiple context-free grammars, and minimalist grammars, which translate to them."""
