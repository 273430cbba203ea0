"""Why a grammar has a string."""

from collections.abc import Callable, Iterator

from lfl.kernel.evaluator import Evaluator
from lfl.kernel.findings import Note, note
from lfl.languages.contextfree.derivation import Derivation


def derived(ev: Evaluator, derive: Callable[[], Derivation]) -> Iterator[Note]:
    tree = derive()
    yield note("derivation", "derived as {tree}", tree=str(tree), derivation=tree)
