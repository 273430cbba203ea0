"""The logic: classical higher-order logic over the real numbers, with choice. It knows no learning theory.

Read `terms`, then `rules`, whose `check` is the one entry. Two rules have files of their own: `evaluation` and
`solver`.
"""

from lfl.kernel.hol.terms import *  # noqa: F403
from lfl.kernel.hol.types import *  # noqa: F403
