"""Programs that are copied into an exported package, with the modules of ours that they import.

Beside each goes `judge_facts.py`, which the exporter writes: the problem's form, and the like.
"""
