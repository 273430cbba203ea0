"""Strategies: for each notion, which proofs to try and in which order. Nothing here is trusted."""
