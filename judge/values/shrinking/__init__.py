"""The smaller neighbours of typed arguments, and what counts as smaller."""
