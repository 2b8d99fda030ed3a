"""Which inputs are a problem's secrets: those of hidden cases that no visible case shares."""

from judge.engine.workbench import Workbench
from judge.model.case import Blob, StoredFile
from judge.problem.problem import Problem

_LARGEST_RESPELLED = 4096


class HiddenInputs:
    def __init__(self, bench: Workbench, problem: Problem) -> None:
        self._kind = problem.kind
        cases = bench.test_set(problem).cases
        self.visible = [case for case in cases if not case.hidden]
        self._keys = {self._key(case.input) for case in cases if case.hidden}
        self._keys -= {self._key(case.input) for case in self.visible}

    @classmethod
    def of(cls, bench: Workbench, problem: Problem) -> "HiddenInputs":
        return bench.derived(problem, cls)

    def __contains__(self, input: Blob) -> bool:
        return self._key(input) in self._keys

    def _key(self, input: Blob) -> bytes | str:
        """The same for inputs that differ only in spacing, or in `2.0` for `2`."""
        if isinstance(input, StoredFile):
            return input.digest
        return input if len(input) > _LARGEST_RESPELLED else self._kind.respelled(input)
