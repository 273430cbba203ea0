"""Classical (AB) categorial grammars, their structures, and unification of categories."""
