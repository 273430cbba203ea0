"""Turning a written general proof into steps of the logic. None of it is trusted: the kernel checks the steps."""
