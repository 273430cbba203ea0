"""From source text to closed, typed terms, and back."""
