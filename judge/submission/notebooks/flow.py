"""Which of a notebook's statements its solution depends on. Where unsure, it is taken to."""

import ast
import builtins
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from judge.languages.scanning.outline import EntryPoint
from judge.submission.notebooks.statements import Statement

BUILT_IN = frozenset(vars(builtins))
_SLOW = {"range", "sleep", "timeit", "input"}
_INPUT_OUTPUT = {"input", "print", "open", "sys", "os", "stdin", "stdout", "pprint", "eval"}
_UNTRACEABLE = {"globals", "exec"}


class Flow:
    def __init__(self, statements: Sequence[Statement], entry: EntryPoint) -> None:
        self._statements, self._class = statements, entry.class_name
        self._methods = set(entry.functions)
        self._entries = {self._class} if self._class else self._methods
        self._definitions: dict[str, list[Statement]] = defaultdict(list)
        self._constant = set(BUILT_IN)
        """The names through which nothing of the solution's can be changed."""
        for each in statements:
            self._constant -= each.binds if each.kind is not ast.FunctionDef else set()
            for name in each.binds if each.is_definition else ():
                self._definitions[name].append(each)
            self._constant |= each.binds if each.kind is ast.FunctionDef else set()
            imports = each.imports.items()
            self._constant |= {
                n for n, of in imports if of.split(".")[0] in sys.stdlib_module_names
            }
        self.wanted = self._reached(self._entries)
        """Every name that the solution reads, by whatever way."""
        self.in_the_way = self._in_the_way()
        """Trials of the solution, slow work on other things, and what uses their results."""

    def redefinitions(self) -> Iterator[tuple[str, Statement]]:
        """Each name that the solution reads, and that a later cell gives another meaning."""
        kept = [each for each in self._statements if each not in self.in_the_way]
        solutions = [each for each in kept if self._entries & each.binds and each.is_definition]
        if not solutions:
            return
        known = set[str]().union(*(each.binds for each in kept if each.cell <= solutions[-1].cell))
        known &= self._reached(self._entries) - self._entries
        for each in kept:
            if each.cell > solutions[-1].cell and (each.is_definition or each.kind is ast.Assign):
                names = each.binds if each.is_definition else each.binds - each.reads
                yield from ((name, each) for name in sorted(names & known))

    def _in_the_way(self) -> set[Statement]:
        live, needed, dropped = set(self.wanted), set(), set(self._clashes())
        for each in reversed([each for each in self._statements if each not in dropped]):
            reached = self._reached(each.reads)
            run = [
                each,
                *(definition for name in reached for definition in self._definitions.get(name, ())),
            ]
            is_trial = bool(self._entries & reached) and (
                self._class is None or any(self._entries & statement.calls for statement in run)
            )
            changes = each.changes if is_trial or each.is_definition else reached
            is_opaque = not (is_trial or each.is_definition or _UNTRACEABLE.isdisjoint(each.reads))
            if is_opaque or each.binds & live or (changes - self._constant) & live:
                needed.add(each)
                live -= each.binds if each.kind is ast.Assign else set()
                live |= reached
                self.wanted |= reached
            elif not each.is_definition and (is_trial or any(map(_may_be_slow, run))):
                dropped.add(each)
        lost: set[str] = set()
        for each in self._statements:
            if each.reads & lost and not (each.is_definition or each in needed):
                dropped.add(each)
            if each in dropped:
                lost |= each.binds
            else:
                lost -= each.binds
        return dropped

    def _clashes(self) -> Iterable[Statement]:
        """What comes after the solution and takes its name, or a built-in's, for another use."""
        taken = self.wanted & BUILT_IN
        later: list[Statement] = []
        for each in reversed(self._statements):
            if self._entries & each.binds and self._methods & each.functions:
                return later
            passed_on = (each.reads - each.calls) & self._definitions.keys()
            if self._entries & each.binds:
                is_other = each.kind is ast.ClassDef and not each.changes
                if is_other or (each.kind is ast.Assign and not (passed_on or each.functions)):
                    later.append(each)
            elif each.binds & taken and each.kind is ast.Assign and not self._is_global(each):
                later.append(each)
        return ()

    def _is_global(self, assignment: Statement) -> bool:
        """Whether the solution uses the name as a value, and does not call it as a built-in."""
        used = (
            definition for name in self.wanted for definition in self._definitions.get(name, ())
        )
        return not any(assignment.binds & definition.calls for definition in used)

    def _reached(self, names: Iterable[str]) -> set[str]:
        """With all that the functions and classes among them read."""
        found = set(names)
        waiting = list(found & self._definitions.keys())
        while waiting:
            for each in self._definitions[waiting.pop()]:
                waiting += (each.reads - found) & self._definitions.keys()
                found |= each.reads
        return found


def beside_the_program(statements: Sequence[Statement]) -> list[Statement]:
    """Of a whole program: unused imports, and the cells after the last that may read or write."""
    imported = {name: of.split(".")[0] for each in statements for name, of in each.imports.items()}
    foreign = {name for name, top in imported.items() if top not in sys.stdlib_module_names}
    writes_last = "atexit" in imported.values() or any("__del__" in s.functions for s in statements)
    direct = _INPUT_OUTPUT | _UNTRACEABLE
    direct |= {name for name, top in imported.items() if top in direct}
    if writes_last or "*" in foreign or not any(each.reads & direct for each in statements):
        return []
    readers = defaultdict(list)
    for each in statements:
        for name in each.reads:
            readers[name].append(each)
    waiting, last = list(direct | foreign), 0
    while waiting:
        for each in readers.pop(waiting.pop(), ()):
            waiting += each.binds | each.changes
            last = last if each.is_definition else max(last, each.cell)
    later = [each for each in statements if each.cell > last and not each.is_definition]
    read = set[str]().union(*(each.reads for each in statements))
    unused = [s for s in statements if s.is_import and s.binds & foreign and not s.binds & read]
    return unused + [each for each in later if not each.is_import]


def _may_be_slow(statement: Statement) -> bool:
    return statement.loops or not _SLOW.isdisjoint(statement.calls | statement.attributes)
