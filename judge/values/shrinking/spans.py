"""Where to cut a run of items."""

Span = tuple[int, int]

SPANS_AT_MOST = 24


def spans(length: int, width: int) -> list[Span]:
    """Spans of that width, the two ends first."""
    if not 0 < width <= length:
        return []
    stride = max(width, length // SPANS_AT_MOST)
    starts = dict.fromkeys([length - width, 0, *range(stride, length - width, stride)])
    return [(start, start + width) for start in starts]
