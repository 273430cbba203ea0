"""Invariants that prove a learner right, and texts that defeat it."""

from lfl.properties.goals import Strategy

_SEQUENCES = ("locking", "reverse_locking", "characteristic")

STRATEGIES = [
    Strategy(("forall",), "theorems:all_lock", order=10, share=0.6),
    Strategy(_SEQUENCES, "texts:upset", order=20, share=0.4),
    Strategy(("reverse_locking", "characteristic"), "invariants:force_guess", order=30),
    Strategy(("has_locking_sequence",), "sequences:lock", order=20, share=0.6),
    Strategy(("has_locking_sequence",), "sequences:never_lock", order=30),
    Strategy(("identifies",), "defeats:small_members", order=20, share=0.15),
    Strategy(("identifies",), "defeats:stuck", order=22, share=0.25),
    Strategy(("identifies",), "invariants:converge_plainly", order=25, share=0.4),
    Strategy(("identifies",), "defeats:unlockable", order=35, share=0.3),
    Strategy(("identifies",), "invariants:converge", order=40, share=0.8),
    Strategy(("identifies",), "defeats:unlearnable", order=60),
]
