"""Between a case's input, as bytes, and its arguments, by name."""

from collections.abc import Mapping
from typing import Any

import msgspec

from judge.model.case import Blob, blob_text
from judge.model.signature import Signature

Args = dict[str, Any]
STDIN = "input"
"""The one argument of a standard-input problem."""


def encode_args(signature: Signature | None, args: Mapping[str, Any]) -> bytes:
    if signature is None:
        return str(args[STDIN]).encode()
    return msgspec.json.encode([args[param.name] for param in signature.params])


def decode_args(signature: Signature | None, input: Blob, text_limit: int = -1) -> Args:
    if signature is None or not isinstance(input, bytes):
        return {STDIN: blob_text(input, text_limit)}
    names = (param.name for param in signature.params)
    return dict(zip(names, msgspec.json.decode(input), strict=True))


def decode_answer(signature: Signature | None, answer: Blob, text_limit: int = -1) -> Any:
    if signature is None or not isinstance(answer, bytes):
        return blob_text(answer, text_limit)
    return msgspec.json.decode(answer)
