"""The typed terms that claims are read into, and the declarations of the built-in names."""
