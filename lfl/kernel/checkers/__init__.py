"""One short checker for each kind of certificate."""
