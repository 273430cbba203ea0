"""Certificates that a regular language is in a built-in class, or outside it.

Each is checked on the language's minimal complete automaton. So every state is reached by some string, and two
different states differ on some tail.

A tail of a state is a string that leads from it to a final state. The dead state has none, and the others are live.
The index `*` is inf here. The methods `proves` and `refutes` take the types of their certificate's fields for granted,
so a certificate must pass through `shapes.copy_as` first. When they return False, nothing is shown.
"""
