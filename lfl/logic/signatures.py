"""Another name for `lfl.kernel.typed.signatures`."""

from lfl.kernel.typed.signatures import *  # noqa: F403
