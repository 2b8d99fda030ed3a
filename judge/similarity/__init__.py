"""Which sources are alike, and where. The result is evidence for a person, never a verdict."""

from judge.similarity.pairs import Document, Pair, similar_pairs
from judge.similarity.passages import Passage, shared_passages

__all__ = ["Document", "Pair", "Passage", "shared_passages", "similar_pairs"]
