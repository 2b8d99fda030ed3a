"""A function's arguments and answer as standard input and output."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from judge.values.signature import Args, Signature
from judge.values.types.base import Mismatch, Tokens, Type
from judge.values.types.replies import RAISES, RETURNS
from judge.values.types.sequences import Array

_MOST_ROWS = 10**7


class _Table(Array):
    """Its rows have one length, which is written once."""

    item: Array

    def _conform(self, value: Any, lenient: bool) -> Any:
        rows = super()._conform(value, lenient)
        if not _is_table(self, rows):
            raise Mismatch(value, "a table whose rows have one length")
        return rows

    def _to_text(self, value: list[Any], quoted: bool) -> str:
        rows = (self.item.row_to_text(row, quoted) for row in value if row)
        return "\n".join([f"{len(value)} {len(value[0]) if value else 0}", *rows])

    def _from_text(self, tokens: Tokens) -> Any:
        height, width = int(tokens.take()), int(tokens.take())
        return [self.item.row_from_text(tokens, width) for _ in range(min(height, _MOST_ROWS))]

    def _layout(self, quoted: bool) -> str:
        rows = self.item.row_layout(quoted)
        return f"the numbers of rows and of columns, then a line for each row, {rows}"


class PlainForm(NamedTuple):
    """Reading raises ValueError or Mismatch; writing, Mismatch."""

    signature: Signature
    quoted: bool
    """Whether strings and characters are written as in JSON."""
    tables: tuple[str, ...]
    """The parameters that are written as tables."""
    answer_is_table: bool

    @property
    def types(self) -> dict[str, Type]:
        return {n: _as_table(t) if n in self.tables else t for n, t in self.signature.params}

    def answer_type(self, args: Args) -> Type:
        type = self.signature.answer_type(args)
        return _as_table(type) if self.answer_is_table else type

    def write_args(self, args: Args) -> str:
        return "".join(self._write(args[name], type) for name, type in self.types.items())

    def write_answer(self, args: Args, answer: Any) -> str:
        return self._write(answer, self.answer_type(args))

    def read_args(self, text: str) -> Args:
        return dict(zip(self.types, self._read(text, list(self.types.values())), strict=True))

    def read_answer(self, args: Args, text: str) -> Any:
        return self._read(text, [self.answer_type(args)])[0]

    def _write(self, value: Any, type: Type) -> str:
        return f"{type.to_text(type.conform(value), self.quoted)}\n"

    def _read(self, text: str, types: list[Type]) -> list[Any]:
        tokens = Tokens(text, self.quoted)
        values = [type.conform(type.from_text(tokens)) for type in types]
        if tokens.next is not None:
            raise ValueError("there is more text than is expected")
        return values


def plainest_form(
    signature: Signature, inputs: Sequence[Args], answers: Sequence[Any], any_answer: bool
) -> PlainForm:
    """For these cases. With `any_answer`, a right one need not be shaped like those given."""
    values = (*answers, *(list(args.values()) for args in inputs))
    tables = [n for n, type in signature.params if all(_is_table(type, a[n]) for a in inputs)]
    is_table = not any_answer and all(_is_table(signature.answer_type({}), a) for a in answers)
    return PlainForm(signature, any(map(_needs_quotes, values)), tuple(tables), is_table)


def _as_table(type: Type) -> _Table:
    assert isinstance(type, Array)
    return _Table(type.item)


def _is_table(type: Type, value: Any) -> bool:
    if not (isinstance(type, Array) and isinstance(type.item, Array)):
        return False
    return not (type.nullable or type.item.nullable) and len(set(map(len, value))) < 2


def _needs_quotes(value: Any) -> bool:
    if isinstance(value, list):
        return any(map(_needs_quotes, value))
    if isinstance(value, dict):
        return _needs_quotes(value.get(RETURNS))
    is_word = isinstance(value, str) and re.fullmatch("[!-~]+", value)
    return isinstance(value, str) and (value in ("null", RAISES) or not is_word)
