"""Sets and classes of sets as immutable values."""
