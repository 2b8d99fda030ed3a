"""What a call gives when it may also raise an exception, or print."""

from collections.abc import Callable, Iterator
from typing import Any

from judge.values.types.base import Mismatch, Tokens, Type, Written
from judge.values.types.keyed import Map
from judge.values.types.scalars import Void

RETURNS, RAISES, PRINTS = "returns", "raises", "prints"


class CallReply(Type):
    """`{"raises": NAME}` or `{"returns": VALUE}`, with `"prints": TEXT` where that counts.

    A value that can be taken for nothing else stands alone.
    """

    name = "reply"

    def __init__(self, returns: Type, raises: tuple[str, ...], prints: bool) -> None:
        self.returns, self.raises, self.prints = returns, raises, prints
        self.wraps = prints or isinstance(returns, Map)

    def __str__(self) -> str:
        return str(self.returns)

    def walk(self) -> Iterator[Type]:
        yield self
        yield from self.returns.walk()

    def described(self) -> dict[str, Any]:
        return super().described() | {"element": self.returns.described(), "wraps": self.wraps}

    def opened(self, value: Any) -> dict[str, Any]:
        """In the long form."""
        is_long = isinstance(value, dict) and (self.wraps or RAISES in value)
        return value if is_long else {RETURNS: value}

    def conform(self, value: Any, lenient: bool = False) -> Any:
        return self._conform(value, lenient)

    def _conform(self, value: Any, lenient: bool) -> Any:
        given = self.opened(value)
        printed = {PRINTS: given.get(PRINTS, "")} if self.prints else {}
        if not isinstance(printed.get(PRINTS, ""), str):
            raise Mismatch(value, f"of type {self}")
        if RAISES in given:
            if given[RAISES] not in self.raises:
                raise Mismatch(value, f"of type {self}")
            return {RAISES: given[RAISES], **printed}
        returned = self.returns.conform(given.get(RETURNS), lenient)
        return {RETURNS: returned, **printed} if self.wraps else returned

    def in_order(self, value: Any) -> Any:
        return self._changed(value, self.returns.in_order)

    def _to_json(self, value: Any) -> Any:
        return self._changed(value, self.returns.to_json)

    def _changed(self, value: Any, change: Callable[[Any], Any]) -> Any:
        if RAISES in (given := self.opened(value)):
            return value
        return given | {RETURNS: change(given[RETURNS])} if self.wraps else change(value)

    def read(self, written: Written) -> Any:
        return self._read(written)

    def _read(self, written: Written) -> Any:
        fields = written.fields()
        is_long = fields and (self._has_own_keys(fields) or not isinstance(self.returns, Map))
        if fields and is_long:
            return self.read_parts(fields, written)
        return self.read_parts({RETURNS: written}, written)

    def _has_own_keys(self, fields: dict[str, Written]) -> bool:
        return fields.keys() <= {RETURNS, RAISES, PRINTS}

    def read_parts(self, fields: dict[str, Written], whole: Written) -> Any:
        if not self._has_own_keys(fields):
            raise whole.refusal("a value, or have the keys 'returns', 'raises' or 'prints'")
        parts: dict[str, Any] = {}
        if PRINTS in fields:
            if not self.prints:
                raise fields[PRINTS].refusal("left out, or the signature given 'prints: true'")
            parts[PRINTS] = fields[PRINTS].text()
        if RAISES in fields:
            if RETURNS in fields:
                raise fields[RETURNS].refusal("left out, since a call that raises returns nothing")
            if (name := fields[RAISES].text()) not in self.raises:
                listed = " or ".join(self.raises) or "an exception"
                raise fields[RAISES].refusal(
                    f"{listed} that the signature lists; add {name[:60]} to its 'raises'"
                )
            return parts | {RAISES: name}
        if RETURNS not in fields and self.returns != Void():
            raise whole.refusal(f"accompanied by the {self.returns} that is returned; add that")
        returned = self.returns.read(fields[RETURNS]) if RETURNS in fields else None
        return parts | {RETURNS: returned} if self.wraps else returned

    def _to_text(self, value: Any, quoted: bool) -> str:
        if RAISES in (given := self.opened(value)):
            return f"{RAISES} {given[RAISES]}"
        return self.returns.to_text(given[RETURNS], quoted)

    def _from_text(self, tokens: Tokens) -> Any:
        if tokens.next == RAISES:
            return {tokens.take(): tokens.take()}
        returned = self.returns.from_text(tokens)
        return {RETURNS: returned} if self.wraps else returned

    def _layout(self, quoted: bool) -> str:
        failures = " or ".join(f"`{RAISES} {name}`" for name in self.raises)
        return f"{self.returns.layout(quoted)}; or, where that is the answer, {failures}"


def reply_type(returns: Type, raises: tuple[str, ...], prints: bool) -> Type:
    return CallReply(returns, raises, prints) if raises or prints else returns


def raised(type: Type, answer: Any) -> str | None:
    """The exception that is the whole answer, if one is."""
    return type.opened(answer).get(RAISES) if isinstance(type, CallReply) else None
