"""Claims to verdicts: budgets and worker processes."""

# The deepest term that a file may hold takes several frames a level to evaluate or to pickle.
RECURSION_LIMIT = 3000
