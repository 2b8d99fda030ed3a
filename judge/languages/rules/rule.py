"""One thing that a source must use, or must not."""

from msgspec import Struct


class Rule(Struct, frozen=True):
    subject: str
    required: bool
