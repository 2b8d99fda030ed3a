"""Building a problem's test set, and keeping it in the cache."""

import os
import sys
import zlib
from collections import Counter
from collections.abc import Callable, Iterator

import msgspec
from msgspec.structs import replace

from judge.engine.programs.jury import Jury
from judge.engine.testset.generation import fresh_inputs, inputs_of_call
from judge.files.blobs import have_their_files, is_intact
from judge.files.cache import cached
from judge.languages.registry import toolchain_of
from judge.model.case import EXAMPLES, Blob, Case, ListedCase, StoredFile, TestSet, blob_size
from judge.model.errors import InputError, ProblemError
from judge.model.limits import MIB, format_size
from judge.problem.fingerprint import fingerprint
from judge.problem.problem import Group, Problem
from judge.sandbox.jail import SCRATCH_BYTES

_Progress = Callable[[str], None]


def example_cases(problem: Problem) -> tuple[Case, ...]:
    if problem.suite:
        return tuple(case for case in _tests(problem) if not case.hidden)
    worth = problem.groups[0].worth_of_one(len(problem.examples))
    return tuple(
        Case(f"{EXAMPLES}/{each.name}", EXAMPLES, each.input, each.expected or b"", worth=worth)
        for each in problem.examples
    )


def _tests(problem: Problem) -> tuple[Case, ...]:
    listed = ((group, test) for group in problem.groups for test in group.cases)
    return tuple(Case(t.name, group.name, t.input, b"", group.hidden) for group, t in listed)


def load_test_set(jury: Jury, progress: _Progress = lambda _: None) -> TestSet:
    def decode(content: bytes) -> TestSet:
        return msgspec.msgpack.decode(content, type=TestSet)

    def has_its_files(content: bytes) -> bool:
        return have_their_files(decode(content).cases)

    problem = jury.problem
    if problem.suite:
        return TestSet(_tests(problem))
    # Beyond the problem itself, its cases depend on what runs the generator and the reference.
    tools = sys.version, [toolchain_of(each.language) for each in problem.references[:1]]
    name = f"tests/{fingerprint(problem)}-{zlib.crc32(repr(tools).encode()):08x}"
    content = cached(name, lambda: msgspec.msgpack.encode(build(jury, progress)), has_its_files)
    return decode(content)


def build(jury: Jury, progress: _Progress = lambda _: None) -> TestSet:
    progress("Building the test set")
    builder = _Builder(jury, progress)
    for group in jury.problem.groups:
        builder.add_group(group)
    progress("")
    return TestSet(tuple(builder.cases), tuple(builder.repeats))


def fresh_cases(jury: Jury, count: int, seed: int) -> Iterator[Case]:
    for number, (group, input) in enumerate(fresh_inputs(jury, seed, count), 1):
        name = f"{group.name}/seed-{seed}-{number}"
        yield Case(name, group.name, input, _answer(jury, input, name), group.hidden)


def _answer(jury: Jury, input: Blob, name: str) -> Blob:
    if jury.reference is None:
        raise InputError(f"{jury.problem.path}: {name} has no expected answer; add a reference")
    return jury.problem.kind.stored(jury.reference.answer(input, name))


class _Builder:
    def __init__(self, jury: Jury, progress: _Progress) -> None:
        self._progress, self._bytes = progress, 0
        self.cases: list[Case] = []
        self.repeats: list[tuple[str, str]] = []
        self._jury, self._problem = jury, jury.problem
        self._seen: dict[Blob, Case] = {}
        self._names: Counter[str] = Counter()
        self._taken: set[str] = set()
        self._homes: dict[str, str] = {}
        # Where the reference must run anyway, it also checks the answers that the YAML gives.
        self._uses_reference = self._problem.kind.traits.has_answers and any(
            group.calls or any(case.expected is None for case in (*group.cases, *group.found))
            for group in self._problem.groups
        )

    def add_group(self, group: Group) -> None:
        before = len(self.cases)
        for listed in group.cases:
            self._add_listed(group, listed)
        drawn_again = self._add_generated(group)
        if group.calls and len(self.cases) == before:
            # All that it can make is in earlier groups, but its points must still be earned.
            self._seen.clear()
            self._add_generated(group)
        for listed in group.found:
            self._add_listed(group, listed)
        in_group = {case.input for case in self.cases[before:]}
        for earlier in drawn_again:
            if earlier.input not in in_group:
                in_group.add(earlier.input)
                self._add_repeat(group, earlier)
        if group.calls and len(self.cases) == before:
            raise InputError(f"{group.calls[0].place}: group '{group.name}' ends up with no case")
        worth = group.worth_of_one(len(self.cases) - before)
        self.cases[before:] = [replace(case, worth=worth) for case in self.cases[before:]]

    def _add_generated(self, group: Group) -> list[Case]:
        """Gives the cases whose inputs it drew and did not add, as they were there already."""
        drawn_again = []
        occurrences: Counter[bytes] = Counter()
        for call in group.calls:
            occurrences[key := msgspec.json.encode([call.function, call.options])] += 1
            for stem, made in inputs_of_call(self._jury, group, call, occurrences[key], self._seen):
                if (input := self._problem.kind.stored(made)) in self._seen:
                    drawn_again.append(self._seen[input])
                else:
                    name = self._name(group, stem.replace("_", "-"), numbered=True)
                    self._add(
                        Case(
                            name, group.name, input, _answer(self._jury, input, name), group.hidden
                        )
                    )
        return drawn_again

    def _add_repeat(self, group: Group, earlier: Case) -> None:
        """Whoever fails it must not earn the points of a group that drew it."""
        name = self._name(group, f"same-as-{earlier.name.replace('/', '-')}", numbered=False)
        hidden = group.hidden and earlier.hidden
        self._add(
            replace(earlier, name=name, group=group.name, hidden=hidden, repeats=earlier.name)
        )

    def _add_listed(self, group: Group, listed: ListedCase) -> None:
        name = self._name(group, listed.name, numbered=False)
        for blob in (listed.input, listed.expected):
            if isinstance(blob, StoredFile) and not is_intact(blob):
                raise ProblemError(
                    f"{listed.place}: {blob.path} has changed since the problem was read; "
                    "load the problem again"
                )
        if reason := self._jury.validator.refusal(listed.input, group.name):
            fix = "what is declared" if self._problem.kind.layout else "the validator"
            raise InputError(f"{listed.place}: {reason}; change the case or {fix}")
        expected = listed.expected
        if expected is None and listed.given is None:
            expected = _answer(self._jury, listed.input, name)
        elif expected is None or (self._uses_reference and self._jury.reference):
            found = _answer(self._jury, listed.input, name)
            if expected is None:
                expected = self._problem.kind.stored(listed.completed(found))
            referee = self._jury.referee_on(self._jury.terms_of(group.name))
            check = self._problem.kind.check(listed.input, expected, found, referee)
            if check.credit < 1:
                raise InputError(
                    f"{listed.place}: the reference {self._problem.references[0].name} disagrees "
                    f"with this case: {check.message}; correct one of them"
                )
            if listed.expected is not None and self._problem.comparison.match == "contains":
                self._require_no_more(listed, found)
        # A function with no other cases is marked by its examples.
        is_reused = group.name != EXAMPLES and listed in self._problem.examples
        # Subtasks share cases on purpose, by naming or linking to the same file.
        file = os.path.realpath(listed.place)
        is_reused |= self._homes.setdefault(file, group.name) != group.name and os.path.isfile(file)
        if (earlier := self._seen.get(listed.input)) and not is_reused:
            self.repeats.append((name, earlier.name))
        self._add(Case(name, group.name, listed.input, expected, group.hidden))

    def _require_no_more(self, listed: ListedCase, found: Blob) -> None:
        """Elsewhere all that the reference prints is required: a stray word would fail everyone."""
        kind, expected = self._problem.kind, listed.expected or b""
        if kind.least_output(expected, has_checker=False):
            check = kind.check(listed.input, found, expected, self._jury.referee)
            if check.credit < 1:
                raise InputError(
                    f"{listed.place}: the reference {self._problem.references[0].name} prints more "
                    "than this case expects, and in cases with no 'expected' all that it prints "
                    "would be required; make it print only that, or give every case its 'expected'"
                )

    def _add(self, case: Case) -> None:
        problem = self._problem
        size = problem.kind.least_output(case.expected, has_checker=problem.checker is not None)
        if size > problem.limits.output:
            raise InputError(
                f"{problem.path}: nobody could pass {case.name}, as its answer has "
                f"{format_size(size)} and the limit on output is "
                f"{format_size(problem.limits.output)}; write 'output: {2 * -(-size // MIB)}MiB' "
                "under 'limits', or make the cases smaller"
            )
        in_files = blob_size(case.input) * bool(problem.input_file) + size * bool(
            problem.output_file
        )
        if in_files > SCRATCH_BYTES:
            raise InputError(
                f"{problem.path}: nobody could pass {case.name}, as a program's files may hold "
                f"{format_size(SCRATCH_BYTES)}; remove 'input_file' and 'output_file', or make the "
                "cases smaller"
            )
        self._seen.setdefault(case.input, case)
        self.cases.append(case)
        self._bytes += blob_size(case.input)
        self._progress(
            f"Building the test set: case {len(self.cases):,}, {format_size(self._bytes)} so far"
        )

    def _name(self, group: Group, stem: str, numbered: bool) -> str:
        name = base = f"{group.name}/{stem}"
        while (numbered and name == base) or name.lower() in self._taken:
            self._names[base] += 1
            name = f"{base}-{self._names[base]}"
        self._taken.add(name.lower())
        return name
