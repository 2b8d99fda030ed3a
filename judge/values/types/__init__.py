"""A class for each type. A new one joins a family, `Scalar` or `Sequence`, and `notation.py`."""
