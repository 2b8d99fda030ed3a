"""The edits by which a declared input is shrunk. All that they give are valid."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from judge.kinds.kind import InputEdits
from judge.kinds.text.edits import TEXT
from judge.values.layout.layout import Layer, Layout, Scope
from judge.values.layout.reading import misreading, read_input
from judge.values.layout.shrinking import Shrinker
from judge.values.signature import Args


def edits_of(layout: Layout, constraints: Layer) -> InputEdits:
    shrinker = Shrinker(layout, constraints)

    @lru_cache(maxsize=1)
    def values_of(text: str) -> Scope:
        return read_input(layout, [constraints], text)

    def valid(texts: Iterable[str]) -> Iterator[Args]:
        seen = set()
        for text in texts:
            if hash(text) not in seen and not misreading(layout, [constraints], text):
                yield {TEXT: text}
            seen.add(hash(text))

    return InputEdits(
        lambda args: shrinker.longest_run(values_of(args[TEXT])),
        lambda args, width: valid(shrinker.cuts(values_of(args[TEXT]), width)),
        lambda args: valid(shrinker.simplifications(values_of(args[TEXT]))),
    )
