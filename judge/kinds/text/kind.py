"""The kinds `stdin` and `interactive`.

An input has one argument, its text, and an answer is a text too. But if any case has arguments, an
exit status or files, then every input is an `Invocation`, and every answer a `Transcript`.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, ClassVar, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from judge.files import shape
from judge.files.blobs import keep
from judge.files.yaml import Node, flow_text
from judge.kinds.drawing import Display, Drawing
from judge.kinds.kind import InputEdits, Referee, Traits, run_then_check
from judge.kinds.text import commands, judging, reading
from judge.kinds.text import edits as text_edits
from judge.kinds.text.commands import ARGUMENTS, COMMAND_KEYS, WRITES
from judge.kinds.text.edits import READS, TEXT
from judge.kinds.text.files import cases_matching
from judge.kinds.text.matching import pattern_fault
from judge.kinds.text.panels import answer_panels, text_panels
from judge.languages.program import Language, Outcome, Program, Task
from judge.languages.running.invocation import Invocation, ScriptTask, Transcript, packed
from judge.languages.running.streams import StreamProgram
from judge.model.case import Blob, ListedCase, blob_size, blob_text
from judge.model.errors import InputError
from judge.model.judgement import Verdict
from judge.model.limits import MIB, Limits
from judge.values.brief import brief
from judge.values.comparison import Check
from judge.values.layout.layout import Layout
from judge.values.shrinking.size import Ruler, Size, bits_of_order
from judge.values.signature import Args, Signature
from judge.values.types.calls import Param
from judge.values.types.sequences import String

_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,18})(?:\.\d+)?")
_LONGEST_MEASURED = 50_000
_TRAITS = Traits(
    default_limits=Limits(output=128 * MIB),
    default_tolerance=None,
    has_typed_input=False,
    has_answers=True,
    takes_standalone_programs=True,
    process_per_case=True,
    answer_heading="Its output",
)
_COMMAND_TRAITS = _TRAITS._replace(
    # A transcript is held in memory.
    default_limits=Limits(output=32 * MIB),
    takes_standalone_programs=False,
    input_advice="In YAML: input, arguments, reads (texts by name) and writes (names).",
)


class Stdin(Struct, frozen=True, tag=True):
    has_commands: bool = False
    ignores_prompts: bool = False
    has_patterns: bool = False
    example_answers: str = ""
    """Where prompts are ignored, what is like these is no prompt."""
    layout: Layout | None = None

    name: ClassVar[str] = "stdin"
    edits: ClassVar[InputEdits] = InputEdits(
        text_edits.longest_run, text_edits.cuts, text_edits.simplifications
    )
    state_param: ClassVar[None] = None
    entry_point: ClassVar[None] = None

    @property
    def traits(self) -> Traits:
        return _COMMAND_TRAITS if self.has_commands else _TRAITS

    @property
    def params(self) -> tuple[Param, ...]:
        """Only their names count, as the input is not typed."""
        names = (TEXT, ARGUMENTS, READS, WRITES) if self.has_commands else (TEXT,)
        return tuple(Param(name, String()) for name in names)

    @classmethod
    def declared(cls, root: Node, signature: Signature | None) -> Self:
        if signature:
            raise root.at("signature").key_error(
                f"'kind: {cls.name}' takes no signature; remove one"
            )
        for example in reading.items(root, "examples"):
            if example.gives(WRITES) and isinstance(names := example.at(WRITES).value, list):
                raise example.at(WRITES).error(
                    f"an example gives what it writes, as in {{{names[0].value if names else 'a'}"
                    ": TEXT}, or with {file: PATH} in place of the text"
                )
        if (has_patterns := reading.wants_patterns(root)) and root.gives("generator"):
            raise root.at("generator").key_error(
                "a generated case has no pattern; use 'checker: contains', or list the cases"
            )
        ignores_prompts = "prompts" in root and str(root.at("prompts").value).lower() == "ignore"
        return cls(
            any(key in case for case in reading.listed_cases(root) for key in COMMAND_KEYS),
            ignores_prompts,
            has_patterns,
            reading.example_answers(root) if ignores_prompts else "",
        )

    def encode(self, args: Args) -> bytes:
        if self.has_commands:
            return packed(commands.invocation_of(args))
        return str(args[TEXT]).encode()

    def args_of(self, input: Blob, text_limit: int = -1) -> Args:
        if self.has_commands:
            return commands.args_of(Invocation.of(input), text_limit)
        return {TEXT: blob_text(input, text_limit)}

    def answer_of(self, answer: Blob, text_limit: int = -1) -> Any:
        if self.has_commands:
            return commands.answer_of(Transcript.of(answer), text_limit)
        return blob_text(answer, text_limit)

    def as_json(self, input: Blob) -> bytes:
        return msgspec.json.encode(list(self.args_of(input).values()))

    def stored(self, blob: Blob) -> Blob:
        return keep(blob)

    def read_case(self, node: Node, name: str, fault: Callable[[Args], str | None]) -> ListedCase:
        if not self.has_commands and (key := next((k for k in COMMAND_KEYS if k in node), None)):
            raise node.at(key).key_error(
                f"no case in the problem's own file has '{key}' or the like; add one there"
            )
        return self._listed(reading.read_texts(node, name, not self.has_commands), node)

    def read_files(self, patterns: Node) -> list[ListedCase]:
        nodes = patterns.value if isinstance(patterns.value, list) else [patterns]
        cases = (case for n in nodes for case in cases_matching(shape.text(n, "'files'"), n))
        return [self._listed(case, None) for case in cases]

    def _listed(self, texts: ListedCase, node: Node | None) -> ListedCase:
        if self.has_patterns and texts.expected is None:
            if not (node and node.gives("status") and shape.integer(node.at("status"), "it")):
                raise InputError(f"{texts.place}: no reference can give a pattern; add 'expected'")
        elif self.has_patterns and (fault := pattern_fault(texts.expected or b"")):
            raise InputError(
                f"{texts.place}: the expected answer is no regular expression: {fault}; "
                "put \\ before a sign that stands for itself"
            )
        return reading.as_command(texts, node) if self.has_commands else texts

    def write_case(self, input: Blob) -> list[str]:
        if not self.has_commands:
            return [f"input: {flow_text(blob_text(input))}"]
        for name, content in Invocation.of(input).reads.items():
            if not commands.is_text(content):
                raise InputError(f"a new case cannot be listed, as its file {name} is not text")
        return reading.written(self.args_of(input))

    def as_files(self, input: Blob, answer: Blob) -> tuple[Blob, Blob]:
        if not self.has_commands:
            return input, answer
        encode = msgspec.json.encode
        return encode(self.args_of(input)) + b"\n", encode(self.answer_of(answer)) + b"\n"

    def read_generated(self, case: Any) -> Args:
        if self.has_commands:
            return reading.generated(case)
        if isinstance(case, dict) and (keys := sorted(case.keys() & COMMAND_KEYS)):
            raise ValueError(f"gives '{keys[0]}', which no listed case has; give an example that")
        text = case.get(TEXT) if isinstance(case, dict) else case
        if not isinstance(text, str):
            raise ValueError(f"must give the input as a string, not {brief(case)}")
        return {TEXT: reading.ended(text)}

    def read_typed(self, text: str) -> bytes:
        return packed(reading.typed(text)) if self.has_commands else reading.ended(text).encode()

    def write_typed(self, input: Blob, text_limit: int) -> str:
        if self.has_commands:
            return "".join(f"{line}\n" for line in reading.written(self.args_of(input, text_limit)))
        return blob_text(input, text_limit)

    def task(self, limits: Limits, packages: tuple[str, ...]) -> Task:
        return ScriptTask(
            None,
            limits,
            packages,
            has_commands=self.has_commands,
            marks_prompts=self.ignores_prompts,
        )

    def run(
        self, program: Program, input: Blob, expected: Blob, referee: Referee
    ) -> tuple[Outcome, Check]:
        outcome, check = run_then_check(self, program, input, expected, referee)
        if outcome.verdict or check.credit >= 1:
            return outcome, check
        status = Transcript.of(outcome.answer).status if self.has_commands else 0
        if status and not Transcript.of(expected).status:
            message, kind = f"exited with status {status}", f"exit {status}"
            return replace(outcome, verdict=Verdict.RTE, message=message, kind=kind), check
        if isinstance(program, StreamProgram) and program.marking:
            recheck = partial(self._check, input, expected, referee=referee)
            hint = judging.prompt_hint(program, input, expected, outcome.answer, recheck)
            return outcome, Check(check.credit, check.message + hint)
        return outcome, check

    def check(self, input: Blob, expected: Blob, got: Blob, referee: Referee) -> Check:
        if not self.ignores_prompts:
            return self._check(input, expected, got, referee)
        check = partial(self._check, input, expected, referee=referee)
        return self._prompted(got).check(check, referee.comparison)

    def _prompted(self, answer: Blob) -> judging.Prompted:
        return judging.Prompted(answer, self.has_commands, self.example_answers)

    def _check(self, input: Blob, expected: Blob, got: Blob, referee: Referee) -> Check:
        if self.has_commands:
            return judging.check_transcript(input, expected, got, referee)
        if referee.checker:
            return referee.checker.check(input, expected, got)
        return judging.check_output(expected, got, referee.comparison)

    def standard_answer(self, input: Blob, answer: Blob) -> Blob:
        if not self.ignores_prompts:
            return answer
        prompted = self._prompted(answer)
        return prompted.answer(prompted.output.readings()[0])

    def least_output(self, expected: Blob, has_checker: bool) -> int:
        # Beside a checker of the problem's own, an answer file may hold anything.
        if has_checker:
            return 0
        return len(judging.output_of(expected, True)) if self.has_commands else blob_size(expected)

    def ruler(self, examples: Iterable[Blob]) -> Ruler:
        return _ValueRuler(()) if self.layout else _WordRuler(())

    def respelled(self, input: bytes) -> bytes:
        if not self.has_commands:
            return b" ".join(input.split())
        given = Invocation.of(input)
        reads = {name: b" ".join(content.split()) for name, content in given.reads.items()}
        return packed(replace(given, input=b" ".join(given.input.split()), reads=reads))

    def shown_answer(self, got: Blob, expected: Blob, text_limit: int) -> Any:
        if self.ignores_prompts:
            prompted = self._prompted(got)
            got = prompted.answer(prompted.output.barest())
        return self.answer_of(got, text_limit)

    def draw(self, args: Args, answers: dict[str, Any], display: Display) -> Drawing:
        inputs = text_panels(commands.input_texts(args), as_pair=False)
        return Drawing(inputs, answer_panels(answers, display))

    def example_texts(self, example: ListedCase, text_limit: int) -> dict[str, str]:
        texts = commands.input_texts(self.args_of(example.input, text_limit))
        answer = self.answer_of(example.expected or b"", text_limit)
        texts |= commands.answer_texts(answer, "output matches" if self.has_patterns else "output")
        return {label[0].upper() + label[1:]: text for label, text in texts.items()}

    def interface(self) -> list[str]:
        return []

    def starter(self, language: Language) -> str | None:
        return language.starter(None)


class Interactive(Stdin, frozen=True, tag=True):
    """The input is the interactor's alone, and the interactor gives the verdict."""

    name: ClassVar[str] = "interactive"

    @property
    def traits(self) -> Traits:
        return _TRAITS._replace(has_answers=False)

    def task(self, limits: Limits, packages: tuple[str, ...]) -> Task:
        return Task(None, limits, packages)

    def read_typed(self, text: str) -> bytes:
        raise InputError("an interactive problem can be tried on its examples alone")

    def run(
        self, program: Program, input: Blob, expected: Blob, referee: Referee
    ) -> tuple[Outcome, Check]:
        assert referee.interactor
        return referee.interactor.interact(program, input, expected)

    def least_output(self, expected: Blob, has_checker: bool) -> int:
        return 0

    def shown_answer(self, got: Blob, expected: Blob, text_limit: int) -> Any:
        raise ValueError("only the interactor heard it")

    def draw(self, args: Args, answers: dict[str, Any], display: Display) -> Drawing:
        return Drawing(text_panels(args), ())

    def example_texts(self, example: ListedCase, text_limit: int) -> dict[str, str]:
        return {"What the judge knows": blob_text(example.input, text_limit)}


class _WordRuler(Ruler):
    def count(self, args: Args) -> int:
        return len(_all_text(args).split())

    def size(self, args: Args) -> Size:
        return self.count(args), len(_all_text(args))

    def bits_told(self, shown: Args, secret: Args) -> float:
        texts = ("".join(_all_text(args).split()) for args in (shown, secret))
        return bits_of_order(*map(Counter, texts))


class _ValueRuler(_WordRuler):
    """Where numbers are edited as numbers, and words a character at a time."""

    def count(self, args: Args) -> int:
        text = str(args[TEXT])
        if len(text) > _LONGEST_MEASURED:
            return len(text) // 2
        return sum(1 if _NUMBER.fullmatch(word) else len(word) for word in text.split())

    def size(self, args: Args) -> Size:
        data = str(args[TEXT]).encode()
        return self.count(args), len(data) + sum(data[:_LONGEST_MEASURED]) / 1e9


def _all_text(args: Args) -> str:
    return " ".join([*text_edits.texts_of(args), *args.get(ARGUMENTS, ())])
