"""Generators, validators and checkers that are Python modules."""

from collections.abc import Sequence
from typing import Any

from msgspec import Raw

from judge.engine.programs.running import Module
from judge.kinds.function.kind import Function
from judge.kinds.kind import Kind
from judge.model.case import Blob
from judge.model.errors import ProblemError
from judge.problem.problem import GeneratorCall
from judge.values.comparison import Check
from judge.values.signature import Args, standard_args


def _types(kind: Kind, input: Blob | None = None) -> dict[str, Any] | None:
    """By which the driver makes sets, tuples and dicts of JSON's lists."""
    return kind.described_types(input) if isinstance(kind, Function) else None


class ModuleGenerator:
    def __init__(self, module: Module, kind: Kind) -> None:
        self._module, self._kind = module, kind

    def generate(
        self, call: GeneratorCall, seed: int, reach: int = 0, steered: int = 0
    ) -> list[Args]:
        arguments = call.function, call.options, seed, reach, steered, _types(self._kind)
        cases = self._module.ask("generate", *arguments, doing=f" in {call.function}")
        try:
            return [self._kind.read_generated(case) for case in cases]
        except ValueError as fault:
            name = self._module.source.name
            raise ProblemError(f"{name}: the generator's {call.function} {fault}") from None


class ModuleValidator:
    def __init__(self, module: Module, kind: Kind) -> None:
        self._module, self._kind = module, kind
        self._names = [param.name for param in kind.params]

    def refusal(self, input: Blob, group: str) -> str | None:
        values = Raw(self._kind.as_json(input))
        reason: str | None = self._module.ask(
            "validate", self._names, values, group, _types(self._kind)
        )
        return reason and f"{self._module.source.file_name} refuses it: {reason}"

    def accepted(self, inputs: Sequence[bytes], group: str) -> list[bytes]:
        cases = [Raw(self._kind.as_json(input)) for input in inputs]
        verdicts = self._module.ask("accepted", self._names, cases, group, _types(self._kind))
        return [input for input, is_valid in zip(inputs, verdicts, strict=True) if is_valid]


class ModuleChecker:
    def __init__(self, module: Module, kind: Kind) -> None:
        self._module, self._kind = module, kind

    def check(self, input: Blob, expected: Blob, got: Blob) -> Check:
        args = standard_args(self._kind.params, self._kind.args_of(input))
        answers = map(self._kind.answer_of, (expected, got))
        credit, message = self._module.ask("check", args, *answers, _types(self._kind, input))
        return Check(credit, message[:500] or "the checker does not accept this answer in full")
