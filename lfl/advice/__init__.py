"""What the writer is told about input that `lfl.claims` has refused. No verdict rests on it."""
