"""Operations on weighted automata and grammars."""

MODULES = ("distributions", "estimates", "inequalities", "measures", "recurrences", "semirings", "strings")
