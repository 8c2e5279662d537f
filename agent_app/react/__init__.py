"""The only code that touches Lagent. `lagent.ReAct` runs the loop, through its three seams."""

import warnings

# Importing Lagent turns on every warning in the process.
with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    import lagent  # noqa: F401
