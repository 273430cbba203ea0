"""Elasticity, identification and their side conditions, as steps of the logic."""
