"""PyPy."""
