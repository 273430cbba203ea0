"""Terms, the declarations of built-in names, and the translation to the solver."""
