"""The bounded search for values that make a formula true."""
