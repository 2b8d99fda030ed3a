"""The validator that a declared input gives. It is ours, so it runs outside the sandbox."""

from collections.abc import Sequence

from judge.model.case import Blob, blob_text
from judge.problem.problem import Problem
from judge.values.layout.layout import Layout
from judge.values.layout.reading import misreading


class DeclaredValidator:
    def __init__(self, problem: Problem, layout: Layout) -> None:
        self._problem, self._layout = problem, layout

    def refusal(self, input: Blob, group: str) -> str | None:
        layers = self._problem.constraints, self._problem.group(group).constraints
        return misreading(self._layout, layers, blob_text(input))

    def accepted(self, inputs: Sequence[bytes], group: str) -> list[bytes]:
        """A search may leave its group's narrower constraints."""
        layers = [self._problem.constraints]
        return [each for each in inputs if not misreading(self._layout, layers, blob_text(each))]
