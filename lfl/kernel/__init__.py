"""The logic: `hol.rules.check` is the only code that decides a verdict."""
