"""Building a problem's test set, and keeping it in the cache."""

import os
from collections import Counter
from collections.abc import Iterator

import msgspec

from judge.engine.checking import check_answer
from judge.engine.generation import fresh_inputs, inputs_of_call
from judge.engine.setter import Setter
from judge.files.blobs import keep
from judge.files.cache import cached
from judge.model.case import EXAMPLES, Blob, Case, StoredFile, TestSet
from judge.model.errors import InputError
from judge.problem.fingerprint import fingerprint
from judge.problem.problem import Group, ListedCase, Problem


def example_cases(problem: Problem) -> tuple[Case, ...]:
    return tuple(
        Case(f"{EXAMPLES}/{example.name}", EXAMPLES, example.input, example.expected or b"")
        for example in problem.examples
    )


def load_test_set(setter: Setter) -> TestSet:
    def decode(content: bytes) -> TestSet:
        return msgspec.msgpack.decode(content, type=TestSet)

    def has_its_files(content: bytes) -> bool:
        if setter.problem.signature:
            return True
        blobs = (blob for case in decode(content).cases for blob in (case.input, case.expected))
        return all(os.path.exists(blob.path) for blob in blobs if isinstance(blob, StoredFile))

    name = f"tests/{fingerprint(setter.problem)}"
    return decode(cached(name, lambda: msgspec.msgpack.encode(build(setter)), has_its_files))


def build(setter: Setter) -> TestSet:
    builder = _Builder(setter)
    for group in setter.problem.groups:
        builder.add_group(group)
    return TestSet(tuple(builder.cases), tuple(builder.repeats))


def fresh_cases(setter: Setter, count: int, seed: int) -> Iterator[Case]:
    for number, (group, input) in enumerate(fresh_inputs(setter, seed, count), 1):
        name = f"{group.name}/seed-{seed}-{number}"
        yield Case(name, group.name, input, keep(setter.answer(input, name)), group.hidden)


class _Builder:
    def __init__(self, setter: Setter) -> None:
        self.cases: list[Case] = []
        self.repeats: list[tuple[str, str]] = []
        self._setter, self._problem = setter, setter.problem
        self._seen: dict[Blob, str] = {}
        self._names: Counter[str] = Counter()
        self._taken: set[str] = set()
        # Where the reference must run anyway, it also checks the answers that the YAML gives.
        self._uses_reference = not self._problem.interactor and any(
            group.calls or any(case.expected is None for case in (*group.cases, *group.found))
            for group in self._problem.groups
        )

    def add_group(self, group: Group) -> None:
        before = len(self.cases)
        for listed in group.cases:
            self._add_listed(group, listed)
        self._add_generated(group)
        if group.calls and len(self.cases) == before:
            # All that it can make is in earlier groups, but its points must still be earned.
            self._seen.clear()
            self._add_generated(group)
        for listed in group.found:
            self._add_listed(group, listed)
        if group.calls and len(self.cases) == before:
            raise InputError(f"{group.calls[0].place}: group '{group.name}' ends up with no case")

    def _add_generated(self, group: Group) -> None:
        occurrences: Counter[bytes] = Counter()
        for call in group.calls:
            occurrences[key := msgspec.json.encode([call.function, call.options])] += 1
            for stem, made in inputs_of_call(
                self._setter, group, call, occurrences[key], self._seen
            ):
                if (input := made if self._problem.signature else keep(made)) not in self._seen:
                    name = self._name(group, stem.replace("_", "-"), numbered=True)
                    self._add(
                        Case(name, group.name, input, self._answer(input, name), group.hidden)
                    )

    def _add_listed(self, group: Group, listed: ListedCase) -> None:
        name = self._name(group, listed.name, numbered=False)
        if reason := self._setter.refusal(listed.input, group.name):
            raise InputError(f"{listed.place}: {reason}; change the case or the validator")
        expected = listed.expected
        if expected is None:
            expected = self._answer(listed.input, name)
        elif self._uses_reference:
            found = self._setter.answer(listed.input, name)
            check = check_answer(self._setter, listed.input, expected, found)
            if check.credit < 1:
                raise InputError(
                    f"{listed.place}: the reference {self._problem.references[0].name} disagrees "
                    f"with this case: {check.message}; correct one of them"
                )
        if earlier := self._seen.get(listed.input):
            self.repeats.append((name, earlier))
        self._add(Case(name, group.name, listed.input, expected, group.hidden))

    def _answer(self, input: Blob, name: str) -> Blob:
        if not (self._problem.references or self._problem.interactor):
            raise InputError(
                f"{self._problem.path}: {name} has no expected answer; add a reference"
            )
        answer = self._setter.answer(input, name)
        return answer if self._problem.signature else keep(answer)

    def _add(self, case: Case) -> None:
        self._seen.setdefault(case.input, case.name)
        self.cases.append(case)

    def _name(self, group: Group, stem: str, numbered: bool) -> str:
        name = base = f"{group.name}/{stem}"
        while (numbered and name == base) or name.lower() in self._taken:
            self._names[base] += 1
            name = f"{base}-{self._names[base]}"
        self._taken.add(name.lower())
        return name
