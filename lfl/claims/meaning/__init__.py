"""What a claim means: its typed term as a formula of the logic.

Every conversion is made here, once: an automaton to its language, and a real number to a number that may be `inf`.
A name that the library defines means its definition. Any other built-in is a function about which nothing is known.
Where the claim language gives no value, as for `C(p)` outside the parameters of C, the meaning gives some value.
"""
