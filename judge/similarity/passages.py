"""Where two sources match, for marking them side by side."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from judge.similarity.pairs import Document
from judge.similarity.phrases import LENGTH, phrase_set, phrases, tokens_of
from judge.similarity.tokens import Token

_SHORTEST = LENGTH + 4
_MOST_REPEATS = 16


@dataclass(frozen=True)
class Passage:
    first: range
    second: range
    """The offsets of its characters in each text."""


def shared_passages(
    first: Document, second: Document, starters: Iterable[Document] = ()
) -> list[Passage]:
    """Matching stretches that do not overlap, longest chosen first, in the first text's order."""
    given = {phrase for each in starters for phrase in phrase_set(each.text, each.language)}
    left_tokens, left = _flattened(first, given)
    right_tokens, right = _flattened(second, given)
    places: dict[int, list[int]] = defaultdict(list)
    for index, phrase in enumerate(right):
        if phrase is not None and len(places[phrase]) < _MOST_REPEATS:
            places[phrase].append(index)

    stretches = []
    reached: dict[int, int] = {}  # How far each diagonal has been followed.
    for i, phrase in enumerate(left):
        for j in places.get(phrase, ()) if phrase is not None else ():
            if reached.get(i - j, 0) > i:
                continue
            count = 1
            while left[i + count] is not None and left[i + count] == right[j + count]:
                count += 1
            reached[i - j] = i + count
            stretches.append((count + LENGTH - 1, i, j))

    passages = []
    left_used, right_used = bytearray(len(left)), bytearray(len(right))
    for length, i, j in sorted(stretches, key=lambda stretch: -stretch[0]):
        while length and (left_used[i] or right_used[j]):
            length, i, j = length - 1, i + 1, j + 1
        while length and (left_used[i + length - 1] or right_used[j + length - 1]):
            length -= 1
        if length < _SHORTEST or 1 in left_used[i : i + length] + right_used[j : j + length]:
            continue
        left_used[i : i + length] = right_used[j : j + length] = b"\1" * length
        passages.append(
            Passage(
                range(left_tokens[i].start, left_tokens[i + length - 1].end),
                range(right_tokens[j].start, right_tokens[j + length - 1].end),
            )
        )
    return sorted(passages, key=lambda passage: passage.first.start)


def _flattened(document: Document, given: set[int]) -> tuple[list[Token], list[int | None]]:
    """The tokens, and the phrase that starts at each, if there is one and it is the author's."""
    tokens: list[Token] = []
    starting: list[int | None] = []
    for run in tokens_of(document.text, document.language):
        tokens += run
        starting += [None if phrase in given else phrase for phrase in phrases(run)]
        starting += [None] * (len(tokens) - len(starting))
    return tokens, starting
