"""Phrases: the short runs of tokens by which sources are compared."""

from collections.abc import Iterator
from zlib import crc32

from judge.similarity.tokens import NAME, Token, functions

LENGTH = 6
MAX_CHARACTERS = 100_000


def tokens_of(text: str, language: str) -> list[list[Token]]:
    return functions(text[:MAX_CHARACTERS], language)


def phrases(run: list[Token]) -> Iterator[int]:
    """A hash of each `LENGTH` tokens in a row.

    A name stands for how far back in the phrase it was last used, so that `a = a + b` matches
    `x = x + y` and not `x = y + z` (Baker's parameterised matching).
    """
    last_seen: dict[str, int] = {}
    codes = []
    for index, token in enumerate(run):
        if token.kind == NAME:
            codes.append(min(index - last_seen.get(token.text, -LENGTH), LENGTH))
            last_seen[token.text] = index
        else:
            codes.append(-2 - crc32(token.kind.encode(errors="replace")))
    columns = [
        [LENGTH if code > offset else code for code in codes[offset:]] for offset in range(LENGTH)
    ]
    return map(hash, zip(*columns, strict=False))


def phrase_set(text: str, language: str) -> set[int]:
    return {phrase for run in tokens_of(text, language) for phrase in phrases(run)}
