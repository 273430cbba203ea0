"""The Python interface. It builds the syntax that a claim file would, and goes through the same checker and kernel."""

import sys

if "IPython" in sys.modules and (_shell := sys.modules["IPython"].get_ipython()):
    from lfl.api.notebook import load_ipython_extension

    load_ipython_extension(_shell)
