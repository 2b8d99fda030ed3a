"""Turns a source into a program that can be run on one input after another.

`program.Language` is what each language supplies, from a folder of its own, and `registry` finds
one. They are built of the shared parts in `scanning/`, `compiling/` and `running/`.
"""
