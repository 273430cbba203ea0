"""Languages of word powers, such as `a^n c b^n`, and their algorithms, in linear arithmetic."""
