"""The kind `function`. An input is a JSON array of arguments, and an answer is JSON.

Where a solution is several functions, the array begins with the name of one. A map is a list of
entries in an input, which goes to a harness as it is, and a mapping in an answer.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any, ClassVar, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from judge.files.yaml import Node
from judge.kinds.drawing import Display, Drawing, Panel
from judge.kinds.function import answers, writing
from judge.kinds.kind import Referee, Traits, run_then_check
from judge.languages.program import MISSING, Language, Outcome, Program, Task
from judge.languages.scanning.outline import EntryPoint
from judge.model.case import Blob, ListedCase, blob_size
from judge.model.judgement import Verdict
from judge.model.limits import MIB, Limits, format_size
from judge.values.answers import is_plain
from judge.values.brief import brief
from judge.values.comparison import DEFAULT_TOLERANCE, RIGHT, Check
from judge.values.shrinking.size import Ruler
from judge.values.signature import FUNCTION, Args, Signature, has_map, json_args, standard_args
from judge.values.types.base import Mismatch, Type
from judge.values.types.bigint import BigInt
from judge.values.types.calls import Param
from judge.values.types.keyed import Keyed
from judge.values.types.records import Tuple
from judge.values.types.replies import PRINTS, RAISES, raised
from judge.values.types.sequences import Container

_DEPTH_SHOWN = 64


def function_of(input: Blob) -> str:
    """The one of several functions that a case calls."""
    assert isinstance(input, bytes)
    return input[2 : input.index(b'"', 2)].decode()


class Function(Struct, frozen=True, tag=True, dict=True):
    signature: Signature
    is_part: bool = False
    """Whether it is one of several functions, taken alone. Its arguments then do not name it."""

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
    layout: ClassVar[None] = None

    @classmethod
    def declared(cls, root: Node, signature: Signature | None) -> Self:
        if signature is None:
            raise root.error(
                "the file lacks the key 'signature'; add it, or 'kind: stdin' for a whole program"
            )
        return cls(signature)

    def only(self, name: str) -> "Function":
        return self._parts[name]

    @cached_property
    def _parts(self) -> "dict[str, Function]":
        signature = self.signature
        methods = signature.methods if signature.several and not self.is_part else ()
        return {m.name: Function(signature._replace(methods=(m,)), is_part=True) for m in methods}

    def _of(self, input: Blob) -> "Function":
        return self.only(function_of(input)) if self._parts else self

    @cached_property
    def params(self) -> tuple[Param, ...]:
        return () if self._parts else self.signature.params

    @cached_property
    def _with_maps(self) -> tuple[Param, ...]:
        return tuple(param for param in self.params if has_map(param.type))

    @property
    def state_param(self) -> str | None:
        answer = self.signature.answer_type({})
        if not isinstance(answer, Container) or has_map(answer):
            return None
        plain = answer.described() | {"as_list": False}
        return next((name for name, type in self.params if type.described() == plain), None)

    def encode(self, args: Args) -> bytes:
        if self._parts:
            return self.only(args[FUNCTION]).encode(args)
        args = standard_args(self._with_maps, args) if self._with_maps else args
        head = [self.signature.methods[0].name] if self.is_part else []
        return msgspec.json.encode(head + [args[param.name] for param in self.params])

    def args_of(self, input: Blob, text_limit: int = -1) -> Args:
        if self._parts:
            return {FUNCTION: function_of(input)} | self._of(input).args_of(input)
        values = _decoded(input)[self.is_part :]
        args = dict(zip((param.name for param in self.params), values, strict=True))
        return json_args(self._with_maps, args) if self._with_maps else args

    def answer_of(self, answer: Blob, text_limit: int = -1) -> Any:
        return _decoded(answer)

    def as_json(self, input: Blob) -> bytes:
        assert isinstance(input, bytes)
        return msgspec.json.encode(_decoded(input)[1:]) if self.signature.several else input

    def stored(self, blob: Blob) -> Blob:
        return blob

    def read_case(self, node: Node, name: str, fault: Callable[[Args], str | None]) -> ListedCase:
        args, expected = writing.read_listed(node, self.params), None
        if broken := fault(args):
            raise node.at("args", re.split(r"\W", broken)[0]).error(
                f"this case breaks its constraints: {broken}; change the case or the constraint"
            )
        if any(key in node for key in ("expected", RAISES, PRINTS)):
            type = self.signature.answer_type(args)
            expected = answers.encoded(type, writing.read_answer(node, type))
        return ListedCase(name, self.encode(args), expected, node.place)

    def read_files(self, patterns: Node) -> list[ListedCase]:
        raise patterns.key_error("'files' is for problems of 'kind: stdin'; use 'cases'")

    def write_case(self, input: Blob) -> list[str]:
        return writing.write_listed(self._of(input).args_of(input), self._of(input).params)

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
        if self._parts:
            name, rest = writing.read_function_name(text, list(self._parts))
            return self.only(name).read_typed(rest)
        return self.encode(writing.read_typed(text, self.params))

    def write_typed(self, input: Blob, text_limit: int) -> str:
        return writing.write_typed(self.args_of(input), self._of(input).params)

    @property
    def entry_point(self) -> EntryPoint:
        first, *others = self._parts or [self.signature.methods[0].member]
        return EntryPoint(self.signature.class_name, first, tuple(others))

    def task(self, limits: Limits, packages: tuple[str, ...]) -> Task:
        return Task(self.signature, limits, packages)

    def run(
        self, program: Program, input: Blob, expected: Blob, referee: Referee
    ) -> tuple[Outcome, Check]:
        outcome, check = run_then_check(self, program, input, expected, referee)
        if check.credit >= 1 or is_plain(type := self._of(input)._answer_type(input)):
            return outcome, check
        if outcome.verdict is Verdict.RTE and outcome.kind != MISSING:
            if due := answers.exception_due(type, _decoded(expected)):
                outcome = replace(outcome, message=f"{outcome.message}; {due}")
        elif outcome.verdict is None and not _is_far_larger(outcome.answer, expected):
            # So that it is shown in the same order as the expected one.
            with suppress(ValueError, RecursionError):
                outcome = replace(outcome, answer=self.standard_answer(input, outcome.answer))
        return outcome, check

    def check(self, input: Blob, expected: Blob, got: Blob, referee: Referee) -> Check:
        if self._parts:
            name = function_of(input)
            return self.only(name).check(input, expected, got, referee.parts.get(name, referee))
        if not referee.checker and got == expected:
            return RIGHT
        if not referee.checker and _is_far_larger(got, expected):
            return Check(0, f"returned {format_size(blob_size(got))}, far more than is expected")
        args = self.args_of(input) if self._is_a_run else {}
        type, wanted = self.signature.answer_type(args), _decoded(expected)
        try:
            answers.credit_subclasses(type, wanted, given := _decoded(got))
            found = type.conform(given)
        except (ValueError, RecursionError):
            return Check(
                0, "returned a value that is nested too deeply, too large, or not valid text"
            )
        except Mismatch as mismatch:
            return Check(0, answers.explained(mismatch, self.signature, type, args, wanted))
        if referee.checker and not (raised(type, wanted) or raised(type, found)):
            return referee.checker.check(input, expected, answers.encoded(type, found))
        return answers.compared(type, args, wanted, found, given, referee.comparison)

    def standard_answer(self, input: Blob, answer: Blob) -> Blob:
        type = self._of(input)._answer_type(input)
        try:
            return answers.encoded(type, type.conform(_decoded(answer)))
        except Mismatch as mismatch:
            raise ValueError(mismatch.explain("its answer")) from None

    def _answer_type(self, input: Blob) -> Type:
        return self.signature.answer_type(self.args_of(input) if self._is_a_run else {})

    def described_types(self, input: Blob | None = None) -> dict[str, Any] | None:
        """For a problem's own modules, if JSON's lists and numbers will not do for them."""
        if not self._has_structures:
            return None
        return self.signature.described_types(self.args_of(input) if input else None)

    @cached_property
    def _has_structures(self) -> bool:
        return any(isinstance(type, Keyed | Tuple | BigInt) for type in self.signature.types())

    @property
    def _is_a_run(self) -> bool:
        return self.signature.constructor is not None

    def least_output(self, expected: Blob, has_checker: bool) -> int:
        return blob_size(expected)

    def ruler(self, examples: Iterable[Blob]) -> Ruler:
        parts = ((self._of(input), input) for input in examples)
        return Ruler(standard_args(part.params, part.args_of(input)) for part, input in parts)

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
        from judge.kinds.function.panels import draw_typed

        if not self._parts:
            type = self.signature.answer_type(args)
            return draw_typed(args, dict(self.params), answers, type, display, self._is_a_run)
        own = {name: value for name, value in args.items() if name != FUNCTION}
        drawing = self.only(args[FUNCTION]).draw(own, answers, display)
        named = Panel(FUNCTION, args[FUNCTION], whole=args[FUNCTION])
        return replace(drawing, inputs=(named, *drawing.inputs))

    def example_texts(self, example: ListedCase, text_limit: int) -> dict[str, str]:
        return {}

    def interface(self) -> list[str]:
        from judge.values.wording import signature_lines

        return signature_lines(self.signature)

    def starter(self, language: Language) -> str | None:
        return language.starter(self.signature) or None


def _is_far_larger(got: Blob, expected: Blob) -> bool:
    """Parsed, JSON can take fifty times its size."""
    return blob_size(got) > 32 * blob_size(expected) + MIB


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
