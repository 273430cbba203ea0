"""Automata that read several values in lock-step, and so recognise relations between numbers, sets and strings."""
