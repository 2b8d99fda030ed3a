"""All of one problem's own programs, each behind the protocol of its role."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Protocol, TypeVar

from msgspec.structs import replace

from judge.engine.machine_lock import MachineLock
from judge.engine.programs.generators import ProgramGenerator
from judge.engine.programs.modules import ModuleChecker, ModuleGenerator, ModuleValidator
from judge.engine.programs.reference import EmptyAnswers, ProgramReference
from judge.engine.programs.running import Module, Runner
from judge.engine.programs.standalone import (
    Standalone,
    StandaloneChecker,
    StandaloneValidator,
    Terms,
)
from judge.kinds.function.kind import function_of
from judge.kinds.kind import Checker, Interactor, Referee
from judge.model.case import Blob
from judge.model.errors import ProblemError
from judge.model.source import Source
from judge.problem.problem import GeneratorCall, Group, JuryProgram, Problem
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
    def __init__(self, sandbox: Sandbox, problem: Problem, whole: "Jury | None" = None) -> None:
        """The jury for a part of a problem runs nothing that the `whole` one runs already."""
        self.problem, self._sandbox = problem, sandbox
        self._checker_arguments = {group.name: group.checker_arguments for group in problem.groups}
        self._runners: list[Runner] = whole._runners if whole else []
        self.generator = self._generator(problem.generator) if problem.generator else None
        self.reference: Reference | None = whole.reference if whole else self._reference()
        self.parts = {part.name: Jury(sandbox, problem.only(part), self) for part in problem.parts}
        self.validator: Validator = _EveryValidator(list(map(self._validator, problem.validators)))
        if self.parts:
            self.validator = _ByFunction({n: part.validator for n, part in self.parts.items()})
        self.own_validator = self.validator
        """For a case that is known to keep the constraints."""
        if layout := problem.kind.layout:
            from judge.engine.programs.declared import DeclaredValidator

            self.validator = _EveryValidator([DeclaredValidator(problem, layout), self.validator])
        self._referees: dict[Terms, Referee] = {}
        self.referee: Referee = self.referee_on(Terms())

    def referee_on(self, terms: Terms) -> Referee:
        if terms not in self._referees:
            problem = self.problem
            checker = self._checker(problem.checker, terms) if problem.checker else None
            self._referees[terms] = Referee(
                problem.comparison,
                checker,
                self._interactor(problem.interactor, terms, checker)
                if problem.interactor
                else None,
                {name: part.referee for name, part in self.parts.items()},
            )
        return self._referees[terms]

    def terms_of(self, group: str, worth: float = 0.0) -> Terms:
        return Terms(self._checker_arguments.get(group), worth)

    @property
    def gives_points(self) -> bool:
        """Whether a case's credit has been seen to depend on what the case is worth."""
        return any(isinstance(each, Standalone) and each.gives_points for each in self._runners)

    def generator_of(self, call: GeneratorCall) -> Generator:
        if call.program:
            return ProgramGenerator(partial(self._standalone, "generator"), self.problem.kind)
        assert self.generator
        return self.generator

    def of_group(self, group: Group) -> "Jury":
        """Where a solution is several functions, the jury of the one that the group tests."""
        own = (part.name for part in self.problem.parts if group.name in part.groups)
        return next(map(self.parts.__getitem__, own), self)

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
            arguments = {g.name: g.arguments_for(program) for g in self.problem.groups}
            return StandaloneValidator(self._standalone("validator", program), arguments)
        return ModuleValidator(self._module("validator", program.source), self.problem.kind)

    def _reference(self) -> Reference | None:
        problem = self.problem
        if not problem.kind.traits.has_answers:
            return EmptyAnswers()
        if not problem.references:
            return None
        runner = Runner(self._sandbox, "reference", problem.references[0], problem.task)
        return ProgramReference(self._held(runner), problem.kind)

    def _checker(self, program: JuryProgram, terms: Terms) -> Checker:
        if program.standalone:
            return StandaloneChecker(self._standalone("checker", program), terms)
        return ModuleChecker(self._module("checker", program.source), self.problem.kind)

    def _interactor(
        self, program: JuryProgram, terms: Terms, checker: Checker | None
    ) -> Interactor:
        from judge.engine.programs.interactor import StandaloneInteractor

        # A group's arguments are for whichever has the last word.
        own = terms._replace(arguments=None) if checker else terms
        return StandaloneInteractor(self._standalone("interactor", program), own, checker)

    def _module(self, role: str, source: Source) -> Module:
        for runner in self._runners:
            if isinstance(runner, Module) and (runner.role, runner.source) == (role, source):
                return runner
        # `strict` is a rule for solutions.
        task = replace(self.problem.task, strict=False)
        return self._held(Module(self._sandbox, role, source, task))

    def _standalone(self, role: str, program: JuryProgram) -> Standalone:
        for runner in self._runners:
            if isinstance(runner, Standalone) and (runner.role, runner.spec) == (role, program):
                return runner
        return self._held(Standalone(self._sandbox, role, program, self.problem.task))

    def _held(self, runner: R) -> R:
        self._runners.append(runner)
        return runner


class _ByFunction:
    def __init__(self, validators: Mapping[str, Validator]) -> None:
        self._validators = validators

    def refusal(self, input: Blob, group: str) -> str | None:
        return self._validators[function_of(input)].refusal(input, group)

    def accepted(self, inputs: Sequence[bytes], group: str) -> list[bytes]:
        return [i for i in inputs if self._validators[function_of(i)].accepted([i], group)]


class _EveryValidator:
    def __init__(self, validators: Sequence[Validator]) -> None:
        self._validators = validators

    def refusal(self, input: Blob, group: str) -> str | None:
        return next(filter(None, (each.refusal(input, group) for each in self._validators)), None)

    def accepted(self, inputs: Sequence[bytes], group: str) -> list[bytes]:
        for validator in self._validators:
            inputs = inputs and validator.accepted(inputs, group)
        return list(inputs)
