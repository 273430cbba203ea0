"""Deciding first-order sentences about strings: by automata, and for word powers by arithmetic on their exponents."""
