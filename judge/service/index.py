"""Records by key, which only the class that owns them can change."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from _collections_abc import dict_values

K = TypeVar("K")
V = TypeVar("V")


class Index(Mapping[K, V]):
    def __init__(self, items: Iterable[tuple[K, V]]) -> None:
        self._items = dict(items)

    def __getitem__(self, key: K) -> V:
        return self._items[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def values(self) -> "dict_values[K, V]":
        """Mapping's own would look up each key, and cannot be reversed."""
        return self._items.values()


def read_id(text: str) -> int:
    """0, which nothing has, for text that is no number."""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 18 else 0
