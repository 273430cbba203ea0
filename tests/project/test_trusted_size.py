"""New mathematics goes into the library, so the code that a verdict rests on must not grow."""

from tests.project.trusted import sizes

# The first three are what the design allows. Lower the last whenever code leaves it, and never raise one.
CEILINGS = {"logic": 4000, "checkers": 6000, "front end": 2600, "evaluator": 23187}


def test_no_part_passes_its_ceiling():
    measured = sizes()
    assert measured.keys() == CEILINGS.keys()
    assert {part: size for part, size in measured.items() if size > CEILINGS[part]} == {}
