"""Reading an input strictly: every space and line break, and then every constraint."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from judge.values.bounds import Unknowable, evaluate
from judge.values.brief import brief
from judge.values.layout.fields import FieldReader
from judge.values.layout.layout import (
    OPTION,
    TEXT,
    Layer,
    Layout,
    LayoutStep,
    LineToken,
    Scope,
)
from judge.values.layout.memory import RoundMemory
from judge.values.layout.misread import InputPlace, Misread, but_has, size_ends
from judge.values.layout.obeying import RuleBook

_UNSEEN = re.compile(r"[\x00-\x09\x0b-\x1f\x7f\xa0\ufeff]")
_UNSEEN_NAMES = {
    "\r": "a carriage return; save the file with Unix line endings",
    "\t": "a tab; use a space",
    "\xa0": "a no-break space; use a plain one",
    "\ufeff": "a byte order mark; save the file as plain UTF-8",
}
_FEW_ROUNDS = 8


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
        self._layout, self._constraints, self._keeps = layout, layers[0], keeps
        self._lines, self._next = text.removesuffix("\n").split("\n") if text else [], 0
        self._fields, self._rules = FieldReader(layout, layers[0], self._lines), RuleBook(layers)

    def whole(self, outer: Scope | None) -> Scope:
        scope = self._steps(self._layout.steps, outer or {})
        if self._next < len(self._lines):
            found = brief(self._lines[self._next]) if self._lines[self._next] else "an empty line"
            raise Misread((self._next, 0), f"the input should be over, but has {found}")
        if outer is None:
            self._rules.require_totals(scope)
        return scope

    def _steps(self, steps: tuple[LayoutStep, ...], outer: Scope) -> Scope:
        known, own = dict(outer), {}
        places: dict[str, InputPlace] = {}
        for step in steps:
            if step.options:
                own[step.key] = self._repeat(step, known)
                continue
            for name in self._line(step, known, places):
                own[name] = known[name]
                if broken := self._rules.broken(name, known):
                    label, fault = broken
                    at = label if label in places else name
                    raise Misread(self._place_of(at, places[at], fault), label + fault)
        return own

    def _place_of(self, name: str, start: InputPlace, fault: str) -> InputPlace:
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
        low, high = size_ends(step.times, known, start)
        is_flat = self._layout.is_flat(step)
        count = low if step.until is None else self._lines_until(step.until) if is_flat else 0
        rounds = self._columns(step, known, count) if is_flat and count > _FEW_ROUNDS else None
        if rounds is None:
            rounds, count, memory = [], 0, RoundMemory(self._lines, self._rules.totals)
            while count < low if step.until is None else self._lines_until(step.until, 1):
                before = self._next
                if recalled := memory.recall(before):
                    own, self._next = recalled
                else:
                    option, totals = self._option(step), dict(self._rules.totals)
                    own = self._steps(step.options[option], known) | {OPTION: option}
                    if count >= _FEW_ROUNDS:
                        memory.keep(before, self._next, own, totals)
                rounds += [own] * self._keeps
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

    def _line(self, step: LayoutStep, known: Scope, places: dict[str, InputPlace]) -> Iterable[str]:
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
            low, high = size_ends(sizes[0], known, (number, at)) if sizes else (1, 1)
            if at and not token.is_glued and high and (low or at < len(line)):
                if line[at : at + 1] != " ":
                    raise Misread((number, at), f"expected a space and {name}, {but_has(line, at)}")
                at += 1
            if token.is_literal:
                if not line.startswith(name, at):
                    raise Misread((number, at), f"expected {brief(name)}, {but_has(line, at)}")
                at += len(name)
                continue
            places[name] = number, at
            end = self._end_of(token, following, line, at, high)
            if sizes:
                known[name] = self._fields.row(name, line[at:end], known, places[name])
            elif not line and self._may_be_empty(step, known):
                known[name] = ""
            else:
                known[name] = self._fields.value(name, 0, line[at:end], places[name])
            at = end
            yield name
        if at < len(line):
            raise Misread((number, at), f"the line should end here, {but_has(line, at)}")

    def _may_be_empty(self, step: LayoutStep, known: Scope) -> bool:
        """Even if it is missing: editors and YAML drop an empty last line."""
        if len(step.tokens) != 1 or not step.names:
            return False
        if sizes := self._layout.variables[step.names[0]].dimensions:
            return not size_ends(sizes[0], known, (self._next, 0))[0]
        length = self._constraints[step.names[0]].length
        with suppress(Unknowable):
            return length is not None and evaluate(length.low, known) == 0
        return False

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
        count = size_ends(variable.dimensions[0], known, (first, 0))[0]
        lines = self._lines[first : first + count]
        self._next += len(lines)
        rows = self._fields.table(name, lines, known, first)
        if len(lines) < count:
            what = f"the input ends after {len(lines)} of the {count} lines of {name}"
            raise Misread((self._next, 0), what)
        return rows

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
                columns = self._fields.columns(line, own) if own else {}
                if columns is None or not self._rules.plainly_kept(columns, known, totals):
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
        self._rules.totals.update(totals)
        return [next(rounds[first]) for first in firsts or [word] * count] if self._keeps else []
