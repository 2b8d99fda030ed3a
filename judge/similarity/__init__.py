"""Which sources are alike, and where. The result is evidence for a person, never a verdict."""

from judge.similarity.pairs import Document, Pair, similar_pairs
from judge.similarity.passages import Passage, shared_passages
from judge.similarity.rings import Ring, rings_of

__all__ = ["Document", "Pair", "Passage", "Ring", "rings_of", "shared_passages", "similar_pairs"]
