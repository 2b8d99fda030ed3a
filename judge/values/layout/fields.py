"""Reading the text of one variable: a value, a row, a table, or a column of a repeat."""

import json
import re
from collections.abc import Sequence
from operator import methodcaller
from typing import Any

from judge.values.brief import brief
from judge.values.layout.layout import (
    DECIMAL,
    TEXT,
    WHOLE,
    Layer,
    Layout,
    LayoutStep,
    Scope,
    innermost,
)
from judge.values.layout.misread import InputPlace, Misread, but_has, size_ends

_WHOLES = re.compile(r"[-0-9 \n]*")
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,4000}")
_DECIMAL = re.compile(r"-?(?:0|[1-9][0-9]{0,300})(?:\.([0-9]+))?")


class FieldReader:
    def __init__(self, layout: Layout, constraints: Layer, lines: Sequence[str]) -> None:
        self._layout, self._constraints, self._lines = layout, constraints, lines

    def table(self, name: str, lines: list[str], known: Scope, first: int) -> list[Any]:
        variable = self._layout.variables[name]
        low, high = size_ends(variable.dimensions[1], known, (first, 0))
        rows: Any = lines if variable.is_unspaced else None
        if variable.forms == (WHOLE,) and not self._is_padded(name) and lines:
            rows = _wholes("\n".join(lines), "[[%s]]")
        if rows is None or not all(low <= width <= high for width in set(map(len, rows))):
            rows = [self.row(name, line, known, (n, 0)) for n, line in enumerate(lines, first)]
        return list(rows)

    def row(self, name: str, text: str, known: Scope, place: InputPlace) -> Any:
        variable, (line, column) = self._layout.variables[name], place
        size = variable.dimensions[-1]
        low, high = size_ends(size, known, place)
        row: Any = text if variable.is_unspaced else None
        if variable.forms == (WHOLE,) and not self._is_padded(name):
            row = _wholes(text, "[%s]")
        if row is None:
            row, tokens = [], text.split(" ") if text else []
            for index, token in enumerate(tokens):
                if not token and index == len(tokens) - 1:
                    raise Misread((line, column - 1), "the line should end here, but has a space")
                row.append(self.value(name, index, token, (line, column)))
                column += len(token) + 1
        if not low <= len(row) <= high:
            wanted = size.text + f", which is {low}" * bool(size.names and low == high)
            what = "characters" if variable.is_unspaced else "items"
            whose = f"this line of {name}" if variable.is_table else name
            raise Misread(place, f"{whose} has {len(row)} {what}, but must have {wanted}")
        return row

    def _is_padded(self, name: str) -> bool:
        variable = self._layout.variables[name]
        return any(innermost(self._constraints[name], variable, at).digits for at in range(4))

    def value(self, name: str, index: int, token: str, place: InputPlace) -> Any:
        variable = self._layout.variables[name]
        form = variable.forms[min(index, len(variable.forms) - 1)]
        if not token and form != TEXT:
            raise Misread(place, f"expected {name}, {but_has(self._lines[place[0]], place[1])}")
        if form not in (WHOLE, DECIMAL):
            return token
        rule = innermost(self._constraints[name], variable, index)
        if form == WHOLE:
            digits = (token.lstrip("0") or "0") if rule.digits else token
            if _WHOLE.fullmatch(digits) and token == digits.zfill(rule.digits):
                return int(token)
            wanted = f"of {rule.digits} digits" if rule.digits else "with no + or leading 0"
            wanted = "a whole number" + f" {wanted}" * token.lstrip("+-").isdigit()
        else:
            fewest, most = rule.decimals or (0, len(token))
            if (found := _DECIMAL.fullmatch(token)) and fewest <= len(found[1] or "") <= most:
                return float(token)
            places = f"{fewest}" if fewest == most else f"{fewest} to {most}"
            wanted = f"a number with {places} decimals" if rule.decimals else "a plain decimal"
        raise Misread(place, f"{name} has {brief(token)}, which is not {wanted}")

    def columns(self, line: LayoutStep, lines: list[str]) -> dict[str, list[Any]] | None:
        """Of lines that are all of one flat form. None if some line is not."""
        width, tokens = len(line.tokens), " ".join(lines).split(" ")
        if set(map(methodcaller("count", " "), lines)) != {width - 1} or "" in tokens:
            return None
        columns = {}
        for place, (name, is_literal, _) in enumerate(line.tokens):
            column = tokens[place::width]
            if is_literal:
                if set(column) != {name}:
                    return None
                continue
            is_plain = self._layout.variables[name].forms == (WHOLE,) and not self._is_padded(name)
            wholes = _wholes(" ".join(column), "[%s]") if is_plain else None
            columns[name] = wholes or [self.value(name, 0, token, (0, 0)) for token in column]
        return columns


def _wholes(text: str, frame: str) -> Any:
    """As JSON, which is as strict about a whole number as we are, and quick. None if it is not."""
    if "-0" in text or not _WHOLES.fullmatch(text):
        return None
    try:
        return json.loads(frame % text.replace(" ", ",").replace("\n", "],["))
    except ValueError:
        return None
