"""Pictures of values and of explanations. They illustrate a result; no verdict rests on them."""
