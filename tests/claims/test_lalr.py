from lfl.advice.tables import tables_text
from lfl.claims import lalr


def test_the_tables_are_those_of_the_grammar():
    assert lalr.TABLES.read_text("utf-8") == tables_text(), "run `python -m lfl.advice.tables`"
