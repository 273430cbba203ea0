"""Numbers, strings, sets, connectives and quantifiers: what every other topic builds on."""

MODULES = (
    "listing",
    "arithmetic",
    "comparisons",
    "sets",
    "counting",
    "rules",
    "connectives",
    "definitions",
    "forms",
    "quantifiers",
)
