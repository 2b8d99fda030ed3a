"""The kinds of problem. Each owns how a case is written, run, checked, sized and shown.

`kind.py` says what a kind does, and `registry.py` lists them.
"""
