"""JFLAP's Mealy and Moore machines. They have no final states, so a run may stop anywhere."""

from xml.etree.ElementTree import Element

from lfl.formats.jflap.labels import Labels, declared, text_of
from lfl.formats.jflap.machines import identity, machine_in
from lfl.formats.loaded import FormatError, Loaded, quoted
from lfl.formats.transducers import transducer
from lfl.languages.words import Word


def read_mealy(structure: Element, alphabet: tuple[str, ...]) -> Loaded:
    machine, labels = machine_in(structure), _labels(structure, alphabet)
    listed = {(state, text_of(each, "input")): each for state, each in _output_set(structure, machine.names)}
    arcs = []
    for edge in machine.edges:
        holder = listed.get((edge.source, edge.label), edge.element)
        inputs, output = labels.choices(edge.label, edge.place), _output(holder, labels, edge.place)
        if len(inputs) > 1 and len(output) > 1 and "," in output:
            raise FormatError(f"{edge.place} lists several inputs and several outputs; give each pair its own edge")
        arcs += [(edge.source, word, output, edge.target) for word in inputs]
    return transducer(machine.names, machine.starts, dict.fromkeys(machine.names, ()), arcs, labels.remarks)


def read_moore(structure: Element, alphabet: tuple[str, ...]) -> Loaded:
    """A state's output is written on leaving it or stopping there, so the machine keeps its states and determinism."""
    machine, labels = machine_in(structure), _labels(structure, alphabet)
    holders = {identity(state): state for state in machine.states} | dict(_output_set(structure, machine.names))
    outputs = {state: _output(holders[state], labels, f"the state {name}") for state, name in machine.names.items()}
    arcs = []
    for edge in machine.edges:
        # JFLAP repeats a state's output on each edge into it.
        if text_of(edge.element, "transout") and _output(edge.element, labels, edge.place) != outputs[edge.target]:
            raise FormatError(f"{edge.place} has an output other than that of the state which it enters")
        inputs = labels.choices(edge.label, edge.place)
        arcs += [(edge.source, word, outputs[edge.source], edge.target) for word in inputs]
    if any(outputs[state] for state in machine.starts):
        labels.remark("start", "the Moore machine's output begins with that of its initial state, as in JFLAP")
    return transducer(machine.names, machine.starts, outputs, arcs, labels.remarks)


def _labels(structure: Element, alphabet: tuple[str, ...]) -> Labels:
    return Labels([*declared(structure, "input_alph"), *declared(structure, "output_alph"), *alphabet])


def _output_set(structure: Element, names: dict[str, str]) -> list[tuple[str, Element]]:
    """Version 8 lists the outputs apart, each with its state."""
    listed = [(text_of(each, "state/id"), each) for each in structure.iterfind("structure[@type='output_set']/*")]
    for state, _ in listed:
        if state not in names:
            raise FormatError(f"the state with id {quoted(state)} has an output but is not listed")
    return listed


def _output(holder: Element, labels: Labels, place: str) -> Word:
    text = text_of(holder, "transout", "output")
    if not text and " " in (holder.findtext("transout"), holder.findtext("output")):
        raise FormatError(f"{place} writes a space, which cannot be a symbol; delete it for an empty output")
    word = labels.string(text)
    if len(word) > 1:
        labels.remark("output", f"the output {quoted(text)}, of {place}, is read as a string of {len(word)} symbols")
    return word
