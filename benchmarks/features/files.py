"""Reading other tools' files, beside the libraries that read the same formats."""

from pathlib import Path

import nltk
from networkx.drawing.nx_agraph import read_dot

from benchmarks.work import Feature, Work, nothing
from lfl.formats import dumps
from lfl.kernel.data.automaton import Automaton

PEERS = {
    "dot": ("networkx", read_dot),
    "nltk": ("NLTK", lambda name: nltk.CFG.fromstring(Path(name).read_text(encoding="utf-8"))),
}


def reading(kind, suffix):
    def work(count, chance):
        size, name = count // 2, f"input{chance.getrandbits(32)}.{suffix}"
        arcs = [(state, symbol, chance.randrange(size)) for state in range(size) for symbol in "ab"]
        files = {name: dumps(Automaton.build([0], range(0, size, 3), arcs), kind)}
        peers = {PEERS[kind][0]: (nothing, lambda _: bool(PEERS[kind][1](name)))} if kind in PEERS else {}
        measure = f'categories(load("{name}"))' if kind == "nltk" else f'states(load("{name}"))'
        return Work(f"claim {measure} >= {size}", peers=peers, files=files)

    return work


FEATURES = [
    Feature("Read AT&T text, by arcs", (2000, 20_000), reading("att", "att")),
    Feature("Read JFLAP, by arcs", (2000, 20_000), reading("jflap", "jff")),
    Feature("Read DOT, by arcs", (2000, 20_000), reading("dot", "dot")),
    Feature("Read an NLTK grammar, by rules", (2000, 20_000), reading("nltk", "cfg")),
]
