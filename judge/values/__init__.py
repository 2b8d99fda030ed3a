"""Typed values: their notation, conformance, comparison, constraints, sampling and text form.

A value is plain JSON, and its `Type` knows what to do with it. All but `reading` and `sampling`
imports the standard library alone, since an exported package carries that very code.
"""
