"""Another name for `lfl.kernel.typed.terms`."""

from lfl.kernel.typed.terms import *  # noqa: F403
