"""pytest, unittest and doctest files as problems."""
