"""Typed values: their notation, conformance, comparison, constraints, sampling and text form.

A value is plain JSON, and its `Type` knows what to do with it. All but `reading`, `sampling`
and `shrinking` needs no other package, since an exported problem carries that very code.
"""
