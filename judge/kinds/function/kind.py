"""The kind `function`. An input is a JSON array of arguments, and an answer is JSON."""

import re
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, Self

import msgspec
from msgspec import Struct

from judge.files.yaml import Node
from judge.kinds.drawing import Display, Drawing
from judge.kinds.function import writing
from judge.kinds.function.panels import draw_values
from judge.kinds.kind import Referee, Traits, run_then_check
from judge.languages.program import Language, Outcome, Program, Task
from judge.languages.scanning.outline import EntryPoint
from judge.model.case import Blob, ListedCase, blob_size
from judge.model.limits import MIB, Limits, format_size
from judge.values.brief import brief
from judge.values.comparison import DEFAULT_TOLERANCE, RIGHT, Check, compare_values
from judge.values.reading import read_value
from judge.values.shrinking.size import Ruler
from judge.values.signature import Args, Signature
from judge.values.types.base import Mismatch
from judge.values.types.calls import Param
from judge.values.types.sequences import Container
from judge.values.wording import signature_lines

_DEPTH_SHOWN = 64


class Function(Struct, frozen=True, tag=True):
    signature: Signature

    name: ClassVar[str] = "function"
    traits: ClassVar[Traits] = Traits(
        default_limits=Limits(),
        # Two right ways to work out a double seldom agree in the last digit.
        default_tolerance=DEFAULT_TOLERANCE,
        has_typed_input=True,
        has_answers=True,
        takes_standalone_programs=False,
        process_per_case=False,
        answer_heading="It returned",
        input_advice="One argument a line: its name, a colon and its value.",
    )

    edits: ClassVar[None] = None

    @classmethod
    def declared(cls, root: Node, signature: Signature | None) -> Self:
        if signature is None:
            raise root.error(
                "the file lacks the key 'signature'; add it, or 'kind: stdin' for a whole program"
            )
        return cls(signature)

    @property
    def params(self) -> tuple[Param, ...]:
        return self.signature.params

    @property
    def state_param(self) -> str | None:
        answer = self.signature.answer_type({})
        if not isinstance(answer, Container):
            return None
        plain = answer.described() | {"as_list": False}
        return next((name for name, type in self.params if type.described() == plain), None)

    def encode(self, args: Args) -> bytes:
        return msgspec.json.encode([args[param.name] for param in self.params])

    def args_of(self, input: Blob, text_limit: int = -1) -> Args:
        return dict(zip((param.name for param in self.params), _decoded(input), strict=True))

    def answer_of(self, answer: Blob, text_limit: int = -1) -> Any:
        return _decoded(answer)

    def as_json(self, input: Blob) -> bytes:
        assert isinstance(input, bytes)
        return input

    def stored(self, blob: Blob) -> Blob:
        return blob

    def read_case(self, node: Node, name: str, fault: Callable[[Args], str | None]) -> ListedCase:
        args, expected = writing.read_listed(node, self.params), None
        if broken := fault(args):
            raise node.at("args", re.split(r"\W", broken)[0]).error(
                f"this case breaks its constraints: {broken}; change the case or the constraint"
            )
        if "expected" in node:
            answer = read_value(node.at("expected"), self.signature.answer_type(args), "expected")
            expected = msgspec.json.encode(answer)
        return ListedCase(name, self.encode(args), expected, node.place)

    def read_files(self, patterns: Node) -> list[ListedCase]:
        raise patterns.key_error("'files' is for problems of 'kind: stdin'; use 'cases'")

    def write_case(self, input: Blob) -> list[str]:
        return writing.write_listed(self.args_of(input), self.params)

    def as_files(self, input: Blob, answer: Blob) -> tuple[Blob, Blob]:
        return writing.as_files(self.args_of(input), _decoded(answer))

    def read_generated(self, case: Any) -> Args:
        types = dict(self.params)
        if not isinstance(case, dict) or case.keys() != types.keys():
            keys = ", ".join(types)
            raise ValueError(f"must give a dict with the keys {keys}, not {brief(case)}")
        args = {}
        for name, type in types.items():
            try:
                args[name] = type.conform(case[name], lenient=True)
            except Mismatch as mismatch:
                raise ValueError(f"gave a case in which {mismatch.explain(name)}") from None
        return args

    def read_typed(self, text: str) -> bytes:
        return self.encode(writing.read_typed(text, self.params))

    def write_typed(self, input: Blob, text_limit: int) -> str:
        return writing.write_typed(self.args_of(input))

    @property
    def entry_point(self) -> EntryPoint:
        return EntryPoint(self.signature.class_name, self.signature.methods[0].name)

    def task(self, limits: Limits, packages: tuple[str, ...]) -> Task:
        return Task(self.signature, limits, packages)

    def run(
        self, program: Program, input: Blob, expected: Blob, referee: Referee
    ) -> tuple[Outcome, Check]:
        return run_then_check(self, program, input, expected, referee)

    def check(self, input: Blob, expected: Blob, got: Blob, referee: Referee) -> Check:
        if not referee.checker and got == expected:
            return RIGHT
        # Parsed, JSON can take fifty times its size.
        if not referee.checker and blob_size(got) > 32 * blob_size(expected) + MIB:
            return Check(0, f"returned {format_size(blob_size(got))}, far more than is expected")
        wanted = _decoded(expected)
        try:
            found = self._conformed(input, _decoded(got))
        except (ValueError, RecursionError):
            return Check(
                0, "returned a value that is nested too deeply, too large, or not valid text"
            )
        except Mismatch as mismatch:
            return Check(0, self._explained(mismatch, wanted))
        if referee.checker:
            return referee.checker.check(input, expected, msgspec.json.encode(found))
        return compare_values(wanted, found, referee.comparison)

    def standard_answer(self, input: Blob, answer: Blob) -> Blob:
        try:
            return msgspec.json.encode(self._conformed(input, _decoded(answer)))
        except Mismatch as mismatch:
            raise ValueError(mismatch.explain("its answer")) from None

    def _conformed(self, input: Blob, answer: Any) -> Any:
        args = self.args_of(input) if self._is_a_run else {}
        return self.signature.answer_type(args).conform(answer)

    def _explained(self, mismatch: Mismatch, expected: Any) -> str:
        if mismatch.value is None and not mismatch.steps:
            wanted = "" if isinstance(expected, list) else f"expected {brief(expected)}, but "
            return f"{wanted}it returned nothing (None): did you forget to return?"
        message = mismatch.explain(self.signature.changes or "the answer")
        if mismatch.value is None and self._is_a_run:
            return f"{message}: did you forget to return?"
        return message

    @property
    def _is_a_run(self) -> bool:
        return self.signature.constructor is not None

    def least_output(self, expected: Blob, has_checker: bool) -> int:
        return blob_size(expected)

    def ruler(self, examples: Iterable[Blob]) -> Ruler:
        return Ruler(map(self.args_of, examples))

    def respelled(self, input: bytes) -> bytes:
        return re.sub(rb"\.0\b", b"", input)

    def shown_answer(self, got: Blob, expected: Blob, text_limit: int) -> Any:
        if blob_size(got) > 2 * blob_size(expected) + MIB:
            raise ValueError("it is too large")
        try:
            return _shallow(_decoded(got), _DEPTH_SHOWN)
        except RecursionError:
            raise ValueError("it is nested too deeply") from None

    def draw(self, args: Args, answers: dict[str, Any], display: Display) -> Drawing:
        return draw_values(args, answers, display, self._is_a_run)

    def example_texts(self, example: ListedCase, text_limit: int) -> dict[str, str]:
        return {}

    def interface(self) -> list[str]:
        return signature_lines(self.signature)

    def starter(self, language: Language) -> str | None:
        return language.starter(self.signature) or None


def _decoded(blob: Blob) -> Any:
    assert isinstance(blob, bytes)
    return msgspec.json.decode(blob)


def _shallow(value: Any, depth: int) -> Any:
    if isinstance(value, list | dict) and depth == 0:
        return "…"
    if isinstance(value, list):
        return [_shallow(item, depth - 1) for item in value]
    if isinstance(value, dict):
        return {key: _shallow(item, depth - 1) for key, item in value.items()}
    return value
