"""What one of a setter's checks has to say."""

from typing import Literal

from msgspec import Struct


class Finding(Struct, frozen=True):
    check: str
    status: Literal["ok", "warning", "failed"]
    message: str
