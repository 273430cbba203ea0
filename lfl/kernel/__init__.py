"""The evaluator and the proof rules: the only code that decides a verdict."""
