"""The kind `tests`. An input is a test's name, and the test itself says whether it passed."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar, NoReturn, Self

import msgspec
from msgspec import Struct

from judge.files.yaml import Node
from judge.kinds.drawing import Display, Drawing
from judge.kinds.kind import Referee, Traits, run_then_check
from judge.languages.program import Language, Outcome, Program, Task
from judge.model.case import Blob, ListedCase, blob_text
from judge.model.errors import InputError
from judge.model.limits import MIB, Limits
from judge.model.suite import Suite
from judge.suites.registry import framework_of
from judge.values.comparison import Check
from judge.values.shrinking.size import Ruler
from judge.values.signature import Args, Signature
from judge.values.types.calls import Param

_TEST = "test"


class Tests(Struct, frozen=True, tag=True):
    suite: Suite

    name: ClassVar[str] = "tests"
    traits: ClassVar[Traits] = Traits(
        # Tests were written with no limit in mind.
        default_limits=Limits(time=10.0, memory=512 * MIB),
        default_tolerance=None,
        has_typed_input=False,
        has_answers=False,
        takes_standalone_programs=False,
        process_per_case=False,
        answer_heading="",
    )
    params: ClassVar[tuple[Param, ...]] = ()
    edits: ClassVar[None] = None
    layout: ClassVar[None] = None
    state_param: ClassVar[None] = None
    entry_point: ClassVar[None] = None

    @classmethod
    def declared(cls, root: Node, signature: Signature | None) -> Self:
        raise root.error("a problem of 'kind: tests' is read from its test files")

    def encode(self, args: Args) -> bytes:
        return str(args[_TEST]).encode()

    def args_of(self, input: Blob, text_limit: int = -1) -> Args:
        return {_TEST: blob_text(input)}

    def answer_of(self, answer: Blob, text_limit: int = -1) -> None:
        return None

    def as_json(self, input: Blob) -> bytes:
        return msgspec.json.encode([blob_text(input)])

    def stored(self, blob: Blob) -> Blob:
        return blob

    def read_case(self, node: Node, name: str, fault: Callable[[Args], str | None]) -> NoReturn:
        _no_inputs()

    def read_files(self, patterns: Node) -> NoReturn:
        _no_inputs()

    def write_case(self, input: Blob) -> NoReturn:
        _no_inputs()

    def as_files(self, input: Blob, answer: Blob) -> NoReturn:
        _no_inputs()

    def read_generated(self, case: Any) -> NoReturn:
        _no_inputs()

    def read_typed(self, text: str) -> NoReturn:
        _no_inputs()

    def write_typed(self, input: Blob, text_limit: int) -> str:
        return blob_text(input)

    def task(self, limits: Limits, packages: tuple[str, ...]) -> Task:
        return Task(None, limits, packages, suite=self.suite)

    def run(
        self, program: Program, input: Blob, expected: Blob, referee: Referee
    ) -> tuple[Outcome, Check]:
        return run_then_check(self, program, input, expected, referee)

    def check(self, input: Blob, expected: Blob, got: Blob, referee: Referee) -> Check:
        from judge.suites.running import earned_by

        earned = earned_by(got)
        return Check(earned.credit, earned.message)

    def standard_answer(self, input: Blob, answer: Blob) -> Blob:
        return answer

    def least_output(self, expected: Blob, has_checker: bool) -> int:
        return 0

    def ruler(self, examples: Iterable[Blob]) -> Ruler:
        return Ruler(())

    def respelled(self, input: bytes) -> bytes:
        return input

    def shown_answer(self, got: Blob, expected: Blob, text_limit: int) -> NoReturn:
        raise ValueError("only the test saw it")

    def draw(self, args: Args, answers: dict[str, Any], display: Display) -> Drawing:
        return Drawing((), ())

    def example_texts(self, example: ListedCase, text_limit: int) -> dict[str, str]:
        return {}

    def interface(self) -> list[str]:
        return framework_of(self.suite).interface(self.suite)

    def starter(self, language: Language) -> str | None:
        is_ours = language.name == self.suite.language
        return framework_of(self.suite).starter(self.suite) if is_ours else None


def _no_inputs() -> NoReturn:
    raise InputError("this problem is a test file, so it takes no other input; add a test to it")
