"""How answers are compared, and what a comparison says."""

from typing import Literal

from msgspec import Struct

DEFAULT_TOLERANCE = 1e-6


class Comparison(Struct, frozen=True):
    by_tokens: bool = True
    """For text: whether any run of white space is as good as another."""
    absolute: float | None = None
    relative: float | None = None
    order: Literal["fixed", "any", "any-nested"] = "fixed"
    ignore_case: bool = False

    @property
    def tolerant(self) -> bool:
        return self.absolute is not None or self.relative is not None

    def close_enough(self, expected: float, got: float) -> bool:
        allowed = max(self.absolute or 0.0, (self.relative or 0.0) * abs(expected))
        # A hair more, or 0.1000001 would be further than 1e-7 from 0.1.
        return expected == got or abs(expected - got) <= allowed * (1 + 1e-8) < float("inf")


class Check(Struct, frozen=True):
    credit: float
    """From 0, wrong, to 1, right."""
    message: str = ""


RIGHT = Check(1.0)
