"""How a kind of problem becomes one of standard input and output, which is all that ICPC has."""

import re
from collections.abc import Sequence
from typing import Protocol

from judge.exchange.icpc.shipping import shipped_program
from judge.kinds.function.kind import Function
from judge.kinds.tests.kind import Tests
from judge.kinds.text.kind import Interactive, Stdin
from judge.languages.description import described
from judge.languages.program import Task
from judge.languages.registry import HOST_LANGUAGE
from judge.model.case import Blob, Case
from judge.model.errors import InputError
from judge.model.source import Source
from judge.problem.problem import Problem
from judge.values.comparison import Comparison
from judge.values.plain_form import PlainForm, plainest_form
from judge.values.signature import standard_args
from judge.values.types.keyed import Keyed
from judge.values.types.scalars import Double


class Form(Protocol):
    @property
    def plain(self) -> PlainForm | None:
        """For the shipped programs. None where a case is text already."""

    @property
    def lacking_solution(self) -> str:
        """What to add, if no solution could be written."""

    @property
    def has_free_order(self) -> bool:
        """Whether a right answer can be written in several orders, whatever the comparison."""

    @property
    def has_structures(self) -> bool:
        """Whether a problem's own modules are given sets, tuples and dicts."""

    def sections(self) -> list[str]:
        """What the statement gains."""

    def texts(self, case: Case) -> tuple[Blob, Blob]: ...

    def by_text(self, comparison: Comparison) -> Comparison:
        """What a validator that knows no types must be asked for."""

    def submission(self, source: Source) -> dict[str, str] | None:
        """Its files; None if it cannot be made a whole program."""


def form_of(problem: Problem, cases: Sequence[Case]) -> Form:
    match problem.kind:
        case Function() as kind:
            _refuse_what_has_no_form(problem, kind)
            return _Wrapped(kind, problem.task, cases, any_answer=problem.checker is not None)
        case Stdin() | Interactive():
            return _Unchanged()
        case Tests():
            raise InputError(
                f"{problem.path}: an ICPC package cannot hold test files; export it to gradescope"
            )


def _refuse_what_has_no_form(problem: Problem, kind: Function) -> None:
    if kind.signature.several:
        raise InputError(
            f"{problem.path}: an ICPC package has one task, so it cannot carry 'functions'; "
            "make a problem of each function, and export those"
        )
    if any(method.prints for method in kind.signature.methods):
        raise InputError(
            f"{problem.path}: an ICPC package has only standard output for the answer, so it "
            "cannot carry 'prints'; return the text, or make the problem 'kind: stdin'"
        )


def program_files(source: Source, main: str | None = None) -> dict[str, str]:
    usual = (
        "__main__.py"
        if source.companions and source.language == HOST_LANGUAGE
        else source.file_name
    )
    return {**dict(source.companions), main or usual: source.content}


class _Unchanged:
    plain = None
    has_free_order = has_structures = False
    lacking_solution = "a reference or an accepted submission"

    def sections(self) -> list[str]:
        return []

    def texts(self, case: Case) -> tuple[Blob, Blob]:
        return case.input, case.expected

    def by_text(self, comparison: Comparison) -> Comparison:
        return comparison

    def submission(self, source: Source) -> dict[str, str]:
        return program_files(source)


class _Wrapped:
    lacking_solution = "a reference in Python"

    def __init__(self, kind: Function, task: Task, cases: Sequence[Case], any_answer: bool) -> None:
        self._task = task
        inputs = [standard_args(kind.params, kind.args_of(case.input)) for case in cases]
        answers = [
            kind.signature.answer_type(args).conform(kind.answer_of(case.expected))
            for args, case in zip(inputs, cases, strict=True)
        ]
        results = (method.result_type for method in kind.signature.methods)
        self.has_free_order = any(isinstance(t, Keyed) for each in results for t in each.walk())
        self.has_structures = kind.described_types() is not None
        self._kind, self.plain = kind, plainest_form(kind.signature, inputs, answers, any_answer)

    def sections(self) -> list[str]:
        quoted, changes = self.plain.quoted, self._kind.signature.methods[0].changes
        layouts = (f"- `{name}`: {type.layout(quoted)}." for name, type in self.plain.types.items())
        what = f"the final `{changes}`" if changes else "the answer"
        return [
            "## Input\n\nThe arguments follow one another, each beginning on a new line.",
            "\n".join(layouts),
            *["Strings and characters are written in double quotes, as in JSON."] * quoted,
            f"## Output\n\nPrint {what}: {self.plain.answer_type({}).layout(quoted)}.",
        ]

    def texts(self, case: Case) -> tuple[Blob, Blob]:
        args, answer = self._kind.args_of(case.input), self._kind.answer_of(case.expected)
        return self.plain.write_args(args).encode(), self.plain.write_answer(args, answer).encode()

    def by_text(self, comparison: Comparison) -> Comparison:
        signature = self._kind.signature
        types = [signature.answer_type({}), *(method.returns for method in signature.methods)]
        if not any(isinstance(part, Double) for type in types for part in type.walk()):
            # It would be as lenient with whole numbers.
            comparison = comparison._replace(absolute=None, relative=None)
        return comparison._replace(by_tokens=True)

    def submission(self, source: Source) -> dict[str, str] | None:
        if source.language != HOST_LANGUAGE:
            return None
        names = sorted(set(re.findall(r"\w+", "\n".join(source.files.values()))))
        setup = described(self._task, "python")
        names = [] if self._task.strict else names
        wrapper = shipped_program("run_solution", form=self.plain, names=names, described=setup)
        return program_files(source, "solution.py") | wrapper
