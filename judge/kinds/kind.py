"""What every kind of problem provides."""

from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol, Self

from judge.files.yaml import Node
from judge.kinds.drawing import Display, Drawing
from judge.languages.program import Language, Outcome, Program, Task
from judge.languages.scanning.outline import EntryPoint
from judge.model.case import Blob, ListedCase, blob_size
from judge.model.limits import Limits
from judge.values.comparison import WRONG, Check, Comparison
from judge.values.layout.layout import Layout
from judge.values.shrinking.size import Ruler
from judge.values.signature import Args, Signature
from judge.values.types.calls import Param


class Checker(Protocol):
    def check(self, input: Blob, expected: Blob, got: Blob) -> Check: ...


class Interactor(Protocol):
    def interact(self, program: Program, input: Blob, expected: Blob) -> tuple[Outcome, Check]: ...


class Referee(NamedTuple):
    """What one problem has to judge an answer by."""

    comparison: Comparison
    checker: Checker | None = None
    interactor: Interactor | None = None
    parts: "Mapping[str, Referee]" = MappingProxyType({})
    """Where a solution is several functions, each has its own."""


class InputEdits(NamedTuple):
    """How to shrink an input that has no types to go by."""

    longest_run: Callable[[Args], int]
    cuts: Callable[[Args, int], Iterable[Args]]
    """Without a run of that `width`."""
    simplifications: Callable[[Args], Iterable[Args]]


class Traits(NamedTuple):
    """What holds for every problem of a kind."""

    default_limits: Limits
    default_tolerance: float | None
    has_typed_input: bool
    """Whether its arguments can have constraints, by which they are drawn and shrunk."""
    has_answers: bool
    """Whether a case has an expected answer, which a reference can give."""
    takes_standalone_programs: bool
    """Whether its cases are the files that ICPC validators and checkers take."""
    process_per_case: bool
    answer_heading: str
    """Above what a solution gave on its author's own input."""
    input_advice: str = ""
    """Beside the box for that input."""


class Kind(Protocol):
    """A case is two blobs, an input and an answer, that only its kind can read."""

    @classmethod
    def declared(cls, root: Node, signature: Signature | None) -> Self:
        """From problem.yaml. Raises InputError if its keys do not suit the kind."""

    @property
    def name(self) -> str:
        """As problem.yaml gives it."""

    @property
    def traits(self) -> Traits: ...

    @property
    def params(self) -> tuple[Param, ...]:
        """The parts of an input, in order."""

    @property
    def state_param(self) -> str | None:
        """One that an answer could be the next value of, such as a board after a move."""

    @property
    def layout(self) -> Layout | None:
        """The lines of a text input, if declared. Constraints are then on its variables."""

    # How a case is written.

    def encode(self, args: Args) -> bytes: ...

    def args_of(self, input: Blob, text_limit: int = -1) -> Args:
        """Text is cut short after `text_limit` bytes."""

    def answer_of(self, answer: Blob, text_limit: int = -1) -> Any: ...

    def as_json(self, input: Blob) -> bytes:
        """Its arguments as a JSON array."""

    def stored(self, blob: Blob) -> Blob:
        """An input or an answer that outlasts the program that made it."""

    def read_case(self, node: Node, name: str, fault: Callable[[Args], str | None]) -> ListedCase:
        """A case in YAML. `fault` says how arguments break their constraints."""

    def read_files(self, patterns: Node) -> list[ListedCase]:
        """The cases that a group's `files` names."""

    def write_case(self, input: Blob) -> list[str]:
        """The lines of YAML that `read_case` takes."""

    def as_files(self, input: Blob, answer: Blob) -> tuple[Blob, Blob]:
        """For a person to read, and another judge to use."""

    def read_generated(self, case: Any) -> Args:
        """What a generator gave. Raises ValueError, worded to follow its function's name."""

    def read_typed(self, text: str) -> bytes:
        """An input as a solution's author types it."""

    def write_typed(self, input: Blob, text_limit: int) -> str: ...

    # How it is run and checked.

    @property
    def entry_point(self) -> EntryPoint | None:
        """None for a whole program."""

    def task(self, limits: Limits, packages: tuple[str, ...]) -> Task: ...

    def run(
        self, program: Program, input: Blob, expected: Blob, referee: Referee
    ) -> tuple[Outcome, Check]:
        """The check means nothing if the outcome has a verdict."""

    def check(self, input: Blob, expected: Blob, got: Blob, referee: Referee) -> Check: ...

    def standard_answer(self, input: Blob, answer: Blob) -> Blob:
        """A reference's answer as a case holds it. Raises ValueError if it cannot be one."""

    def least_output(self, expected: Blob, has_checker: bool) -> int:
        """The bytes that a right solution is known to need."""

    # How it is sized.

    @property
    def edits(self) -> InputEdits | None: ...

    def ruler(self, examples: Iterable[Blob]) -> Ruler: ...

    def respelled(self, input: bytes) -> bytes:
        """The same for two inputs that a reader would call the same."""

    # How it is shown.

    def shown_answer(self, got: Blob, expected: Blob, text_limit: int) -> Any:
        """A submission's, fit for any page or store. Raises ValueError if there is none such."""

    def draw(self, args: Args, answers: dict[str, Any], display: Display) -> Drawing: ...

    def example_texts(self, example: ListedCase, text_limit: int) -> dict[str, str]:
        """By their captions, for a statement. With none, the example is drawn."""

    def interface(self) -> list[str]:
        """What a solution must define, as lines for a statement."""

    def starter(self, language: Language) -> str | None:
        """None if the language cannot solve such a problem; empty if it has no starter code."""


def run_then_check(
    kind: Kind, program: Program, input: Blob, expected: Blob, referee: Referee
) -> tuple[Outcome, Check]:
    """`Kind.run`, for a kind whose programs give their whole answer at once."""
    outcome = program.run(input, blob_size(expected))
    check = WRONG if outcome.verdict else kind.check(input, expected, outcome.answer, referee)
    return outcome, check
