import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import lfl
from lfl.cli.commands.convert import command as convert
from lfl.formats import FormatError, dumps, loads
from lfl.kernel.data.automaton import Automaton
from lfl.kernel.data.transducer import Move, Transducer
from lfl.languages.words import all_words

seeded = settings(derandomize=True, deadline=None)


def pairs(machine, longest=3):
    """The inputs and outputs of up to `longest` symbols, by following every path."""
    if isinstance(machine, Automaton):
        moves = [(p, (symbol,) * bool(symbol), (symbol,) * bool(symbol), q) for p, symbol, q in machine.moves]
        finals = [(state, ()) for state in machine.finals]
    else:
        moves, finals = machine.moves, machine.finals
    seen = {(state, (), ()) for state in machine.starts}
    pending = list(seen)
    for state, read, written in pending:
        for source, reads, writes, target in moves:
            step = (target, read + reads, written + writes)
            if source == state and max(map(len, step[1:])) <= longest and step not in seen:
                seen.add(step)
                pending.append(step)
    found = {(read, written + last) for state, read, written in seen for final, last in finals if final == state}
    return {("".join(read), "".join(written)) for read, written in found if len(written) <= longest}


def jflap(kind, outputs, edges):
    states = "".join(
        f'<state id="{state}">{"<initial/>" * (state == 0)}{f"<output>{output}</output>" * (kind == "moore")}</state>'
        for state, output in enumerate(outputs)
    )
    moves = "".join(
        f"<transition><from>{p}</from><to>{q}</to><read>{reads}</read><transout>{writes}</transout></transition>"
        for p, reads, writes, q in edges
    )
    return f"<structure><type>{kind}</type><automaton>{states}{moves}</automaton></structure>"


def transducers(symbols):
    states, words = st.integers(0, 2), st.lists(st.sampled_from(symbols), max_size=2).map(tuple)
    return st.builds(
        Transducer,
        st.just(symbols),
        st.just(("p", "q", "r")),
        st.lists(states, max_size=2, unique=True).map(tuple),
        st.lists(st.tuples(states, words), max_size=3, unique=True).map(tuple),
        st.lists(st.builds(Move, states, words, words, states), max_size=5).map(tuple),
    )


@seeded
@given(transducers(("a", "λ")) | transducers(("0", "1")))
def test_any_transducer_reads_back_from_att(machine):
    assert pairs(loads(dumps(machine, "att"), "att").value) == pairs(machine)


@pytest.mark.parametrize("kind", ["mealy", "moore"])
@seeded
@given(st.data())
def test_jflap_machines_write_what_a_run_writes_and_read_back(kind, data):
    texts = st.text("01", max_size=2)
    outputs = data.draw(st.lists(texts, min_size=3, max_size=3)) if kind == "moore" else [""] * 3
    table = {}
    for state in range(3):
        for symbol in "ab":
            target = data.draw(st.integers(0, 2))
            table[state, symbol] = (outputs[target] if kind == "moore" else data.draw(texts), target)
    machine = loads(jflap(kind, outputs, [(*key, *step) for key, step in table.items()])).value
    expected = set()
    for word in all_words(("a", "b"), 3):
        state, written = 0, outputs[0]
        for symbol in word:
            more, state = table[state, symbol]
            written += more
        expected |= {("".join(word), written)} if len(written) <= 3 else set()
    assert pairs(machine) == expected
    assert loads(dumps(machine, "jflap")).value == machine
    assert f"<type>{'moore' if any(outputs) else 'mealy'}</type>" in dumps(machine, "jflap8")


def nested(kind, outputs):
    state = "<name>q0</name><id>0</id>"
    return f"""<structure type="editor_panel"><structure type="{kind}">
    <structure type="state_set"><state>{state}</state></structure>
    <structure type="start_state"><state>{state}</state></structure>
    <structure type="transition_set">
      <fsa_trans><input>a</input><from>{state}</from><to>{state}</to></fsa_trans></structure>
    <structure type="output_set"><output_func><state>{state}</state>{outputs}</output_func></structure>
    </structure></structure>"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0 1 a b\n1 2 <eps> c\n2\n", {("a", "bc")}),
        ("0 1 a 1 0\n1\n", {("a", "1")}),
        ("0\t1\ta\t@0@\t0.5\n1\t0.25\n", {("a", "")}),
        ("0\t1\ta\tb\n1\t2\t\tc\n2\t3\td\t\n3\n", {("ad", "bc")}),
        ("0\t1\ta\t\tb\n1\t2\tlong\tc\n2\n", {("along", "bc")}),
        (jflap("mealy", ["", ""], [(0, "a,b", "λ", 1)]), {("", ""), ("a", ""), ("b", "")}),
        (nested("mealy_machine", "<input>a</input><output>xy</output>"), {("", ""), ("a", "xy")}),
        (nested("moore_machine", "<output>x</output>"), {("", "x"), ("a", "xx"), ("aa", "xxx")}),
    ],
)
def test_the_relation_that_is_read(text, expected):
    assert pairs(loads(text).value) == expected


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (jflap("mealy", [""], [(0, "a,b", "0,1", 0)]), "several inputs and several outputs"),
        (jflap("mealy", [""], [(0, "a", " ", 0)]), "writes a space"),
        (jflap("moore", ["0"], [(0, "a", "1", 0)]), "other than that of the state"),
        ("0 0 a 1\n0\n", "line 1: 1 may be a transducer's output or an acceptor's weight"),
    ],
)
def test_what_is_ambiguous_is_refused(text, reason):
    with pytest.raises(FormatError, match=reason):
        loads(text)


@pytest.mark.parametrize(
    ("starts", "finals", "reads", "reason"),
    [
        ((0, 1), ((0, ()), (1, ())), "a", "one start, not 2"),
        ((0,), ((0, ()),), "a", "q is not final"),
        ((0,), ((0, ("a",)), (1, ())), "a", "p has several outputs"),
        ((0,), ((0, ()), (1, ())), "a,b", "would not be read as a string"),
    ],
)
def test_jflap_holds_only_mealy_and_moore_machines(starts, finals, reads, reason):
    machine = Transducer(("a", "b", ","), ("p", "q"), starts, finals, (Move(0, tuple(reads), ("b",), 1),))
    with pytest.raises(FormatError, match=reason):
        dumps(machine, "jflap")


@pytest.mark.parametrize("name", ["out.att", "out.jff", "out.lfl"])
def test_a_converted_transducer_is_equivalent(tmp_path, name):
    source, written = tmp_path / "in.lfl", tmp_path / name
    source.write_text("alphabet a b\nlet T = transducer { start 0; final 0; 0 -a:bb, b:a-> 0 }\nlet U = compose(T, T)")
    assert CliRunner().invoke(convert, [str(source), str(written), "--name", "U"]).exit_code == 0
    definition = f'import "{name}"' if name.endswith(".lfl") else f'let U = load("{name}")'
    claims = tmp_path / "claims.lfl"
    claims.write_text(
        f"alphabet a b\n{definition}\nclaim equivalent(U, transducer {{ start 0; final 0; 0 -a:aa, b:bb-> 0 }})"
    )
    assert [result.verdict for result in lfl.check_file(claims)] == ["proved"]
