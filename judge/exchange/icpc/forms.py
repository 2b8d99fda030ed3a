"""How a kind of problem becomes one of standard input and output, which is all that ICPC has."""

import re
from collections.abc import Sequence
from typing import Protocol

from judge.exchange.icpc.shipping import shipped_program
from judge.kinds.function.kind import Function
from judge.kinds.tests.kind import Tests
from judge.kinds.text.kind import Interactive, Stdin
from judge.languages.registry import HOST_LANGUAGE
from judge.model.case import Blob, Case
from judge.model.errors import InputError
from judge.model.source import Source
from judge.problem.problem import Problem
from judge.values.comparison import Comparison
from judge.values.plain_form import PlainForm, plainest_form
from judge.values.types.scalars import Double


class Form(Protocol):
    @property
    def plain(self) -> PlainForm | None:
        """For the shipped programs. None where a case is text already."""

    @property
    def lacking_solution(self) -> str:
        """What to add, if no solution could be written."""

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
            return _Wrapped(kind, cases, any_answer=problem.checker is not None)
        case Stdin() | Interactive():
            return _Unchanged()
        case Tests():
            raise InputError(
                f"{problem.path}: an ICPC package cannot hold test files; export it to gradescope"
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

    def __init__(self, kind: Function, cases: Sequence[Case], any_answer: bool) -> None:
        inputs = [kind.args_of(case.input) for case in cases]
        answers = [kind.answer_of(case.expected) for case in cases]
        self._kind, self.plain = kind, plainest_form(kind.signature, inputs, answers, any_answer)

    def sections(self) -> list[str]:
        quoted, changes = self.plain.quoted, self._kind.signature.changes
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
        wrapper = shipped_program("run_solution", form=self.plain, names=names)
        return program_files(source, "solution.py") | wrapper
