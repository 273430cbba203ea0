"""Another name for `lfl.kernel.typed.types`."""

from lfl.kernel.typed.types import *  # noqa: F403
from lfl.logic.describing import describe as describe
