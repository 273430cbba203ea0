"""Claims to verdicts: budgets and worker processes."""
