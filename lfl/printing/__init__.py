"""Terms, values and notes as text. No verdict rests on it: a printed proof counts only once it is read and checked."""
