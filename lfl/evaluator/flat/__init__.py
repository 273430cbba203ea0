"""From typed terms to flat formulas, which decision procedures take."""
