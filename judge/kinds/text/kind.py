"""The kinds `stdin` and `interactive`. An input has one argument, its text."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from judge.files import shape
from judge.files.blobs import keep
from judge.files.paths import beside
from judge.files.yaml import Node, flow_text
from judge.kinds.drawing import Display, Drawing
from judge.kinds.kind import InputEdits, Referee, Traits, run_then_check
from judge.kinds.text import edits as text_edits
from judge.kinds.text.comparison import compare_text
from judge.kinds.text.edits import TEXT
from judge.kinds.text.files import case_from_file, cases_matching
from judge.kinds.text.panels import text_panels
from judge.languages.program import Language, Outcome, Program, Task
from judge.model.case import Blob, ListedCase, blob_size, blob_text
from judge.model.errors import InputError
from judge.model.limits import MIB, Limits
from judge.values.brief import brief
from judge.values.comparison import Check
from judge.values.shrinking.size import Ruler, Size, bits_of_order
from judge.values.signature import Args, Signature
from judge.values.types.calls import Param
from judge.values.types.sequences import String


class Stdin(Struct, frozen=True, tag=True):
    name: ClassVar[str] = "stdin"
    traits: ClassVar[Traits] = Traits(
        default_limits=Limits(output=128 * MIB),
        default_tolerance=None,
        has_typed_input=False,
        has_answers=True,
        takes_standalone_programs=True,
        process_per_case=True,
        answer_heading="Its output",
    )
    params: ClassVar[tuple[Param, ...]] = (Param(TEXT, String()),)
    edits: ClassVar[InputEdits] = InputEdits(
        text_edits.longest_run, text_edits.cuts, text_edits.simplifications
    )
    state_param: ClassVar[None] = None
    entry_point: ClassVar[None] = None

    @classmethod
    def declared(cls, root: Node, signature: Signature | None) -> Self:
        if signature:
            raise root.at("signature").key_error(
                f"'kind: {cls.name}' takes no signature; remove one"
            )
        return cls()

    def encode(self, args: Args) -> bytes:
        return str(args[TEXT]).encode()

    def args_of(self, input: Blob, text_limit: int = -1) -> Args:
        return {TEXT: blob_text(input, text_limit)}

    def answer_of(self, answer: Blob, text_limit: int = -1) -> Any:
        return blob_text(answer, text_limit)

    def as_json(self, input: Blob) -> bytes:
        return msgspec.json.encode([blob_text(input)])

    def stored(self, blob: Blob) -> Blob:
        return keep(blob)

    def read_case(self, node: Node, name: str, fault: Callable[[Args], str | None]) -> ListedCase:
        if node.gives("input") == node.gives("file") or node.gives("args"):
            raise node.error("a standard-input case needs either 'input' or 'file', and no 'args'")
        if node.gives("file"):
            case = case_from_file(beside(node, shape.text(node.at("file"), "'file'")), name)
        else:
            case = ListedCase(name, _lines_at(node, "input"), None, node.place)
        return replace(case, expected=_lines_at(node, "expected")) if "expected" in node else case

    def read_files(self, patterns: Node) -> list[ListedCase]:
        nodes = patterns.value if isinstance(patterns.value, list) else [patterns]
        return [case for n in nodes for case in cases_matching(shape.text(n, "'files'"), n)]

    def write_case(self, input: Blob) -> list[str]:
        return [f"input: {flow_text(blob_text(input))}"]

    def as_files(self, input: Blob, answer: Blob) -> tuple[Blob, Blob]:
        return input, answer

    def read_generated(self, case: Any) -> Args:
        text = case.get(TEXT) if isinstance(case, dict) else case
        if not isinstance(text, str):
            raise ValueError(f"must give the input as a string, not {brief(case)}")
        return {TEXT: _ended(text)}

    def read_typed(self, text: str) -> bytes:
        return _ended(text).encode()

    def write_typed(self, input: Blob, text_limit: int) -> str:
        return blob_text(input, text_limit)

    def task(self, limits: Limits, packages: tuple[str, ...]) -> Task:
        return Task(None, limits, packages)

    def run(
        self, program: Program, input: Blob, expected: Blob, referee: Referee
    ) -> tuple[Outcome, Check]:
        return run_then_check(self, program, input, expected, referee)

    def check(self, input: Blob, expected: Blob, got: Blob, referee: Referee) -> Check:
        if referee.checker:
            return referee.checker.check(input, expected, got)
        return compare_text(expected, got, referee.comparison)

    def standard_answer(self, input: Blob, answer: Blob) -> Blob:
        return answer

    def least_output(self, expected: Blob, has_checker: bool) -> int:
        # Beside a checker of the problem's own, an answer file may hold anything.
        return 0 if has_checker else blob_size(expected)

    def ruler(self, examples: Iterable[Blob]) -> Ruler:
        return _WordRuler(())

    def respelled(self, input: bytes) -> bytes:
        return b" ".join(input.split())

    def shown_answer(self, got: Blob, expected: Blob, text_limit: int) -> Any:
        return blob_text(got, text_limit)

    def draw(self, args: Args, answers: dict[str, Any], display: Display) -> Drawing:
        if answers.get("expected", 0) == answers.get("got"):
            # They part beyond what was kept of them, and the message says where.
            answers = {}
        return Drawing(text_panels(args), text_panels(answers))

    def example_texts(self, example: ListedCase, text_limit: int) -> dict[str, str]:
        blobs = {"Input": example.input, "Output": example.expected or b""}
        return {caption: blob_text(blob, text_limit) for caption, blob in blobs.items()}

    def interface(self) -> list[str]:
        return []

    def starter(self, language: Language) -> str | None:
        return language.starter(None)


class Interactive(Stdin, frozen=True, tag=True):
    """The input is the interactor's alone, and the interactor gives the verdict."""

    name: ClassVar[str] = "interactive"
    traits: ClassVar[Traits] = Stdin.traits._replace(has_answers=False)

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
        return len(args[TEXT].split())

    def size(self, args: Args) -> Size:
        return self.count(args), len(args[TEXT])

    def bits_told(self, shown: Args, secret: Args) -> float:
        return bits_of_order(*(Counter("".join(args[TEXT].split())) for args in (shown, secret)))


def _ended(text: str) -> str:
    return text if text.endswith("\n") else text + "\n"


def _lines_at(case: Node, key: str) -> bytes:
    text = shape.text(case.at(key), f"'{key}'")
    return (text and _ended(text)).encode()
