"""All of one problem's own programs, each behind the protocol of its role."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from judge.engine.machine_lock import MachineLock
from judge.engine.programs.modules import ModuleChecker, ModuleGenerator, ModuleValidator
from judge.engine.programs.reference import EmptyAnswers, ProgramReference
from judge.engine.programs.running import Module, Runner
from judge.engine.programs.standalone import Standalone, StandaloneChecker, StandaloneValidator
from judge.kinds.kind import Checker, Interactor, Referee
from judge.model.case import Blob
from judge.model.errors import ProblemError
from judge.model.source import Source
from judge.problem.problem import GeneratorCall, JuryProgram, Problem
from judge.sandbox.launcher import Sandbox
from judge.values.brief import brief
from judge.values.signature import Args

R = TypeVar("R", bound=Runner)


class Generator(Protocol):
    def generate(
        self, call: GeneratorCall, seed: int, reach: int = 0, steered: int = 0
    ) -> list[Args]:
        """Well-typed cases. `reach` and `steered` make them small: see driver.py."""


class Validator(Protocol):
    def refusal(self, input: Blob, group: str) -> str | None:
        """Why it refuses the input, if it does."""

    def accepted(self, inputs: Sequence[bytes], group: str) -> list[bytes]:
        """For a search, whose odd inputs may well crash it. That is a refusal too."""


class Reference(Protocol):
    def answer(self, input: Blob, case_name: str) -> Blob:
        """A large answer lasts only until the next one."""


class Jury:
    def __init__(self, sandbox: Sandbox, problem: Problem) -> None:
        self.problem, self._sandbox = problem, sandbox
        self._runners: list[Runner] = []
        self.generator = self._generator(problem.generator) if problem.generator else None
        self.validator: Validator = _EveryValidator(list(map(self._validator, problem.validators)))
        self.reference = self._reference()
        self.referee = Referee(
            problem.comparison,
            self._checker(problem.checker) if problem.checker else None,
            self._interactor(problem.interactor) if problem.interactor else None,
        )

    @property
    def machine(self) -> MachineLock:
        return self._sandbox.owned(MachineLock)

    def answer_new(self, input: bytes) -> Blob:
        """For a case that is in no file, so that an error has to show it."""
        assert self.reference
        try:
            return self.reference.answer(input, "a new case")
        except ProblemError as fault:
            args = self.problem.kind.args_of(input)
            shown = ", ".join(f"{name} = {brief(value, 200)}" for name, value in args.items())
            raise ProblemError(
                f"{fault}\nThe case is {shown}. If it is not a fair one, rule it out in the "
                "constraints or the validator."
            ) from None

    def close(self) -> None:
        for runner in self._runners:
            runner.close()

    def _generator(self, source: Source) -> Generator:
        return ModuleGenerator(self._module("generator", source), self.problem.kind)

    def _validator(self, program: JuryProgram) -> Validator:
        if program.standalone:
            return StandaloneValidator(self._standalone("validator", program))
        return ModuleValidator(self._module("validator", program.source), self.problem.kind)

    def _reference(self) -> Reference | None:
        problem = self.problem
        if not problem.kind.traits.has_answers:
            return EmptyAnswers()
        if not problem.references:
            return None
        runner = Runner(self._sandbox, "reference", problem.references[0], problem.task)
        return ProgramReference(self._held(runner), problem.kind)

    def _checker(self, program: JuryProgram) -> Checker:
        if program.standalone:
            return StandaloneChecker(self._standalone("checker", program))
        return ModuleChecker(self._module("checker", program.source), self.problem.kind)

    def _interactor(self, program: JuryProgram) -> Interactor:
        from judge.engine.programs.interactor import StandaloneInteractor

        return StandaloneInteractor(self._standalone("interactor", program))

    def _module(self, role: str, source: Source) -> Module:
        return self._held(Module(self._sandbox, role, source, self.problem.task))

    def _standalone(self, role: str, program: JuryProgram) -> Standalone:
        return self._held(Standalone(self._sandbox, role, program, self.problem.task))

    def _held(self, runner: R) -> R:
        self._runners.append(runner)
        return runner


class _EveryValidator:
    def __init__(self, validators: Sequence[Validator]) -> None:
        self._validators = validators

    def refusal(self, input: Blob, group: str) -> str | None:
        return next(filter(None, (each.refusal(input, group) for each in self._validators)), None)

    def accepted(self, inputs: Sequence[bytes], group: str) -> list[bytes]:
        for validator in self._validators:
            inputs = inputs and validator.accepted(inputs, group)
        return list(inputs)
