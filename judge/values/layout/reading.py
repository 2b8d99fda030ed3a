"""Reading an input strictly: every space and line break, and then every constraint."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from operator import le, methodcaller, ne
from typing import Any

from judge.values.bounds import Range, Unknowable, evaluate, evaluate_each, names_in
from judge.values.brief import brief
from judge.values.constraints import FREE, Constraint, all_plainly_obey, fault_of
from judge.values.layout.layout import (
    DECIMAL,
    OPTION,
    TEXT,
    WHOLE,
    Layer,
    Layout,
    LayoutStep,
    LineToken,
    Scope,
    amount,
    innermost,
)

_WHOLES = re.compile(r"[-0-9 \n]*")
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,4000}")
_DECIMAL = re.compile(r"-?(?:0|[1-9][0-9]{0,300})(?:\.([0-9]+))?")
_UNSEEN = re.compile(r"[\x00-\x09\x0b-\x1f\x7f\xa0\ufeff]")
_UNSEEN_NAMES = {
    "\r": "a carriage return; save the file with Unix line endings",
    "\t": "a tab; use a space",
    "\xa0": "a no-break space; use a plain one",
    "\ufeff": "a byte order mark; save the file as plain UTF-8",
}
_FEW_ROUNDS = 8

_Place = tuple[int, int]
"""A line and a column, from 0."""


class Misread(ValueError):
    def __init__(self, place: _Place | None, what: str) -> None:
        super().__init__(f"line {place[0] + 1}, column {place[1] + 1}: {what}" if place else what)


def read_input(layout: Layout, layers: Sequence[Layer], text: str) -> Scope:
    """The first layer is the problem's. Raises Misread."""
    return _Reader(layout, layers, text, keeps=True).whole(None)


def misreading(
    layout: Layout, layers: Sequence[Layer], text: str, outer: Scope | None = None
) -> str | None:
    """With `outer`, the text is a part of an input that has those values, and totals are let be."""
    try:
        _Reader(layout, layers, text, keeps=False).whole(outer)
    except Misread as fault:
        return str(fault)
    return None


class _Reader:
    def __init__(self, layout: Layout, layers: Sequence[Layer], text: str, keeps: bool) -> None:
        if found := _UNSEEN.search(text):
            at = found.start()
            what = _UNSEEN_NAMES.get(found[0], f"the control character {ord(found[0])}")
            raise Misread((text.count("\n", 0, at), at - text.rfind("\n", 0, at) - 1), what)
        self._layout, self._layers, self._keeps = layout, layers, keeps
        self._lines, self._next = text.removesuffix("\n").split("\n") if text else [], 0
        self._totals: Counter[int] = Counter()
        """By the `id` of their constraint."""
        self._rules: dict[str, list[tuple[str, Constraint, set[str]]]] = {}
        """By variable: each constraint that may be due once it is read, and what that needs."""
        for label, rule in (entry for layer in layers for entry in layer.items()):
            subjects = set(names_in(rule.subject)) or {label}
            for name in subjects | rule.names:
                self._rules.setdefault(name, []).append((label, rule, subjects | rule.names))

    def whole(self, outer: Scope | None) -> Scope:
        scope = self._steps(self._layout.steps, outer or {})
        if self._next < len(self._lines):
            found = brief(self._lines[self._next]) if self._lines[self._next] else "an empty line"
            raise Misread((self._next, 0), f"the input should be over, but has {found}")
        for layer in self._layers if outer is None else ():
            for label, rule in layer.items():
                total = self._totals[id(rule)]
                if rule.total and (fault := fault_of(total, Constraint(rule.total), scope)):
                    raise Misread(None, f"the total of {label}{fault}")
        return scope

    def _steps(self, steps: tuple[LayoutStep, ...], outer: Scope) -> Scope:
        known, own = dict(outer), {}
        places: dict[str, _Place] = {}
        for step in steps:
            if step.options:
                own[step.key] = self._repeat(step, known)
                continue
            for name in self._line(step, known, places):
                own[name] = known[name]
                self._check(name, known, places)
        return own

    def _check(self, name: str, known: Scope, places: dict[str, _Place]) -> None:
        for label, rule, needs in self._rules.get(name, ()):
            if not needs <= known.keys():
                continue
            try:
                value = known[label] if rule.subject is None else evaluate(rule.subject, known)
            except Unknowable as error:
                raise Misread(places[name], f"{label} has no value here ({error})") from None
            if fault := fault_of(value, rule, known):
                at = label if label in places else name
                raise Misread(self._place_of(at, places[at], fault), label + fault)
            if rule.total:
                self._totals[id(rule)] += amount(value)

    def _place_of(self, name: str, start: _Place, fault: str) -> _Place:
        """Of the item that a fault begins by pointing at."""
        variable, (line, column) = self._layout.variables[name], start
        path = [int(index) for index in re.findall(r"\d+", fault.partition(" ")[0])]
        if variable.is_table and path:
            line += path.pop(0)
        if not path:
            return line, column
        if variable.is_unspaced or not variable.dimensions:
            return line, column + path[0]
        return line, column + sum(
            len(t) + 1 for t in self._lines[line][column:].split(" ")[: path[0]]
        )

    def _repeat(self, step: LayoutStep, known: Scope) -> list[Scope]:
        assert step.times
        start = (self._next, 0)
        low, high = _ends(step.times, known, start)
        is_flat = self._layout.is_flat(step)
        count = low if step.until is None else self._lines_until(step.until) if is_flat else 0
        rounds = self._columns(step, known, count) if is_flat and count > _FEW_ROUNDS else None
        if rounds is None:
            rounds, count = [], 0
            while count < low if step.until is None else self._lines_until(step.until, 1):
                before, option = self._next, self._option(step)
                own = self._steps(step.options[option], known)
                rounds += [own | {OPTION: option}] * self._keeps
                count += 1
                if self._next == before:
                    raise Misread((before, 0), "the input ends too soon")
        if not low <= count <= high:
            raise Misread(
                start, f"this begins {count} repeats, but there must be {step.times.text}"
            )
        if step.until:
            if self._next >= len(self._lines):
                raise Misread((self._next, 0), f"the input ends without its {brief(step.until)}")
            self._next += 1
        return rounds

    def _lines_until(self, sentinel: str, most: int | None = None) -> int:
        ahead = self._lines[self._next : most and self._next + most]
        return ahead.index(sentinel) if sentinel and sentinel in ahead else len(ahead)

    def _option(self, step: LayoutStep) -> int:
        if len(step.options) == 1:
            return 0
        words = [option[0].tokens[0].text for option in step.options]
        wanted = " or ".join(map(brief, words))
        if (word := self._peek(wanted).partition(" ")[0]) not in words:
            raise Misread((self._next, 0), f"expected {wanted}, but found {brief(word)}")
        return words.index(word)

    def _peek(self, wanted: str) -> str:
        if self._next >= len(self._lines):
            raise Misread((self._next, 0), f"the input ends, but {wanted} should come next")
        return self._lines[self._next]

    def _line(self, step: LayoutStep, known: Scope, places: dict[str, _Place]) -> Iterable[str]:
        """Gives each name as soon as its value is known."""
        variables, tokens, number = self._layout.variables, step.tokens, self._next
        if step.names and variables[step.names[0]].is_table:
            places[name := step.names[0]] = number, 0
            known[name] = self._table(name, known)
            yield name
            return
        if number >= len(self._lines) and self._may_be_empty(step, known):
            self._lines.append("")
        line = self._peek(tokens[0].text if tokens else "an empty line")
        self._next += 1
        at = 0
        for index, token in enumerate(tokens):
            name, following = token.text, tokens[index + 1] if tokens[index + 1 :] else None
            sizes = () if token.is_literal else variables[name].dimensions
            low, high = _ends(sizes[0], known, (number, at)) if sizes else (1, 1)
            if at and not token.is_glued and high and (low or at < len(line)):
                if line[at : at + 1] != " ":
                    raise Misread((number, at), f"expected a space and {name}, {_found(line, at)}")
                at += 1
            if token.is_literal:
                if not line.startswith(name, at):
                    raise Misread((number, at), f"expected {brief(name)}, {_found(line, at)}")
                at += len(name)
                continue
            places[name] = number, at
            end = self._end_of(token, following, line, at, high)
            text = line[at:end]
            is_row = bool(sizes)
            value = self._row(name, text, known, places[name]) if is_row else None
            known[name] = value if is_row else self._value(name, 0, text, places[name])
            at = end
            yield name
        if at < len(line):
            raise Misread((number, at), f"the line should end here, {_found(line, at)}")

    def _may_be_empty(self, step: LayoutStep, known: Scope) -> bool:
        """Editors and YAML drop an empty last line."""
        if len(step.tokens) != 1 or not step.names:
            return False
        sizes = self._layout.variables[step.names[0]].dimensions
        return bool(sizes) and not _ends(sizes[0], known, (self._next, 0))[0]

    def _end_of(
        self, token: LineToken, following: LineToken | None, line: str, at: int, most: Any
    ) -> int:
        variable = self._layout.variables[token.text]
        if not most:
            return at
        if variable.forms == (TEXT,) or (variable.dimensions and not following):
            return len(line)
        if variable.is_unspaced:
            return min(len(line), at + int(most))
        if variable.dimensions:
            return at + len(" ".join(line[at:].split(" ", most)[:most]))
        stop = following.text[0] if following and following.is_glued else " "
        end = line.find(stop, at + (stop == "-"))
        return len(line) if end < 0 else end

    def _table(self, name: str, known: Scope) -> list[Any]:
        variable, first = self._layout.variables[name], self._next
        count = _ends(variable.dimensions[0], known, (first, 0))[0]
        low, high = _ends(variable.dimensions[1], known, (first, 0))
        lines = self._lines[first : first + count]
        self._next += len(lines)
        rows: Any = lines if variable.is_unspaced else None
        if variable.forms == (WHOLE,) and not self._is_padded(name) and lines:
            rows = _wholes("\n".join(lines), "[[%s]]")
        if rows is None or not all(low <= width <= high for width in set(map(len, rows))):
            rows = [self._row(name, line, known, (n, 0)) for n, line in enumerate(lines, first)]
        if len(lines) < count:
            what = f"the input ends after {len(lines)} of the {count} lines of {name}"
            raise Misread((self._next, 0), what)
        return list(rows)

    def _row(self, name: str, text: str, known: Scope, place: _Place) -> Any:
        variable, (line, column) = self._layout.variables[name], place
        size = variable.dimensions[-1]
        low, high = _ends(size, known, place)
        row: Any = text if variable.is_unspaced else None
        if variable.forms == (WHOLE,) and not self._is_padded(name):
            row = _wholes(text, "[%s]")
        if row is None:
            row, tokens = [], text.split(" ") if text else []
            for index, token in enumerate(tokens):
                if not token and index == len(tokens) - 1:
                    raise Misread((line, column - 1), "the line should end here, but has a space")
                row.append(self._value(name, index, token, (line, column)))
                column += len(token) + 1
        if not low <= len(row) <= high:
            wanted = size.text + f", which is {low}" * bool(size.names and low == high)
            what = "characters" if variable.is_unspaced else "items"
            whose = f"this line of {name}" if variable.is_table else name
            raise Misread(place, f"{whose} has {len(row)} {what}, but must have {wanted}")
        return row

    def _is_padded(self, name: str) -> bool:
        variable = self._layout.variables[name]
        return any(innermost(self._layers[0][name], variable, at).digits for at in range(4))

    def _value(self, name: str, index: int, token: str, place: _Place) -> Any:
        variable = self._layout.variables[name]
        form = variable.forms[min(index, len(variable.forms) - 1)]
        if not token and form != TEXT:
            raise Misread(place, f"expected {name}, {_found(self._lines[place[0]], place[1])}")
        if form not in (WHOLE, DECIMAL):
            return token
        rule = innermost(self._layers[0][name], variable, index)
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

    def _columns(self, step: LayoutStep, known: Scope, count: int) -> list[Scope] | None:
        """A flat repeat, a column at a time. None leaves a fault for the slow way to find."""
        lines = self._lines[self._next : self._next + count]
        firsts = [line.partition(" ")[0] for line in lines] if step.options[1:] else []
        rounds, totals, taken = {}, Counter[int](), 0
        for number, (line,) in enumerate(step.options):
            word = line.tokens[0].text
            own = (
                [e for e, first in zip(lines, firsts, strict=True) if first == word]
                if firsts
                else lines
            )
            taken += len(own)
            try:
                columns = self._columns_of(line, own) if own else {}
                if columns is None or not self._obey(columns, known, totals):
                    return None
            except (Misread, Unknowable):
                return None
            if self._keeps:
                rows = zip([number] * len(own), *columns.values(), strict=True)
                names = (OPTION, *columns)
                rounds[word] = iter([dict(zip(names, row, strict=True)) for row in rows])
        if taken < count:
            return None
        self._next += count
        self._totals.update(totals)
        return [next(rounds[first]) for first in firsts or [word] * count] if self._keeps else []

    def _columns_of(self, line: LayoutStep, lines: list[str]) -> dict[str, list[Any]] | None:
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
            columns[name] = wholes or [self._value(name, 0, token, (0, 0)) for token in column]
        return columns

    def _obey(self, columns: dict[str, list[Any]], known: Scope, totals: Counter[int]) -> bool:
        due = {id(entry[1]): entry for name in columns for entry in self._rules.get(name, ())}
        for label, rule, needs in due.values():
            if not needs <= known.keys() | columns.keys():
                continue
            subject = label if rule.subject is None else rule.subject
            if not isinstance(column := evaluate_each(subject, known, columns), list):
                return False
            if rule.total:
                totals[id(rule)] += amount(column)
            if rule.range and not rule.range.names.isdisjoint(columns):
                low, high = (evaluate_each(end, known, columns) for end in rule.range[:2])
                if rule.range.low is not None and not all(map(le, low, column)):
                    return False
                if rule.range.high is not None and not all(map(le, column, high)):
                    return False
                rule = rule._replace(range=None)
            if rule.excluded and rule.excluded.low == rule.excluded.high:
                if not all(map(ne, column, evaluate_each(rule.excluded.low, known, columns))):
                    return False
                rule = rule._replace(excluded=None)
            if not rule.names.isdisjoint(columns):
                return False
            is_free = rule._replace(total=None, subject=None) == FREE
            if not (is_free or all_plainly_obey(column, rule, known)):
                return False
        return True


def _wholes(text: str, frame: str) -> Any:
    """As JSON, which is as strict about a whole number as we are, and quick. None if it is not."""
    if "-0" in text or not _WHOLES.fullmatch(text):
        return None
    try:
        return json.loads(frame % text.replace(" ", ",").replace("\n", "],["))
    except ValueError:
        return None


def _ends(size: Range, known: Scope, place: _Place) -> tuple[int, Any]:
    try:
        low, high = size.ends(known)
    except Unknowable as error:
        raise Misread(place, f"the count {size.text} has no value here ({error})") from None
    if high is not None and high < 0:
        raise Misread(place, f"the count {size.text} is {high}")
    return max(0, int(low or 0)), float("inf") if high is None else int(high)


def _found(line: str, at: int) -> str:
    if at >= len(line):
        return "but the line ends"
    return "but has a space" if not line[at:].strip() else f"but has {brief(line[at:], 20)}"
