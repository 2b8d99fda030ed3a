"""Files that are copied into an exported package. They import the standard library alone.

Beside each goes `judge_facts.py`, which the exporter writes: the problem's form, and the like.
"""
