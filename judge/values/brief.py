"""A value in a few words, for a message."""

import json
from itertools import islice
from typing import Any


def brief(value: Any, width: int = 60) -> str:
    try:
        text = json.dumps(_clipped(value, width), ensure_ascii=False)
    except RecursionError:
        return "[[[…"
    return text if len(text) <= width else text[: width - 1] + "…"


def _clipped(value: Any, width: int) -> Any:
    if isinstance(value, list):
        return [_clipped(item, width - 1 - place) for place, item in enumerate(value[:width])]
    if isinstance(value, dict):
        entries = enumerate(islice(value.items(), max(0, width)))
        return {key[:width]: _clipped(item, width - 1 - place) for place, (key, item) in entries}
    return value[:width] if isinstance(value, str) else value
