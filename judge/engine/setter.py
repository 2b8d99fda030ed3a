"""A problem's own programs, each started in the sandbox when it is first needed."""

from functools import cache
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from judge.checkers.comparison import Check
from judge.engine import own
from judge.engine.machine import Machine
from judge.languages.program import CompileError, Outcome, Program
from judge.languages.python.language import prepare_driven
from judge.model.case import Blob
from judge.model.errors import ProblemError
from judge.model.signature import Type
from judge.model.source import Source
from judge.model.values import Misfit, brief, conform
from judge.problem.inputs import STDIN, Args, decode_answer, decode_args
from judge.problem.problem import GeneratorCall, OwnProgram, Problem
from judge.sandbox.launcher import Sandbox

if TYPE_CHECKING:
    from judge.engine.standalone import Standalone


@cache
def _driver_modules() -> dict[str, str]:
    here = Path(__file__).parent
    files = {"judge_rng": here.parent / "problem" / "rng.py", "judge_driver": here / "driver.py"}
    return {name: file.read_text(encoding="utf-8") for name, file in files.items()}


class Setter:
    """Whatever goes wrong in one of these programs is a ProblemError that names it."""

    def __init__(self, sandbox: Sandbox, problem: Problem) -> None:
        self.problem = problem
        self.kept: dict[type, Any] = {}
        """What a higher layer has worked out about the problem and wants to find again."""
        self.attainable: set[str] = set()
        """The cases that a reference has been seen to pass within the submissions' limits."""
        self._sandbox = sandbox
        self._task = replace(problem.task, limits=own.generous(problem.limits))
        self._programs: dict[tuple[str, str], Program] = {}
        self._standalones: dict[tuple[str, OwnProgram], Standalone] = {}

    @property
    def machine(self) -> Machine:
        return self._sandbox.owned(Machine)

    def generate(
        self, call: GeneratorCall, seed: int, reach: int = 0, steered: int = 0
    ) -> list[Args]:
        """Well-typed cases. `reach` and `steered` make them small: see driver.py."""
        source = self.problem.generator
        assert source
        request = ["generate", call.function, call.options, seed, reach, steered]
        cases = self._ask("generator", source, request, f" in {call.function}")
        try:
            return [self._typed(case) for case in cases]
        except ValueError as fault:
            raise ProblemError(f"{source.name}: the generator's {call.function} {fault}") from None

    def _typed(self, case: Any) -> Args:
        if self.problem.signature is None:
            text = case.get(STDIN) if isinstance(case, dict) else case
            if not isinstance(text, str):
                raise ValueError(f"must give the input as a string, not {brief(case)}")
            return {STDIN: text if text.endswith("\n") else text + "\n"}
        types: dict[str, Type] = {param.name: param.type for param in self.problem.signature.params}
        if not isinstance(case, dict) or case.keys() != types.keys():
            raise ValueError(
                f"must give a dict with the keys {', '.join(types)}, not {brief(case)}"
            )
        args = {}
        for name, type in types.items():
            try:
                args[name] = conform(case[name], type, lenient=True)
            except Misfit as misfit:
                raise ValueError(f"gave a case in which {misfit.explain(name)}") from None
        return args

    def refusal(self, input: Blob, group: str) -> str | None:
        """Why a validator refuses an input, if one does."""
        signature = self.problem.signature
        for validator in self.problem.validators:
            if validator.standalone:
                reason = self.standalone("validator", validator).refusal(input)
            elif signature and isinstance(input, bytes):
                request = ["validate", [p.name for p in signature.params], Raw(input), group]
                reason = self._ask("validator", validator.source, request)
            else:
                request = ["validate", [STDIN], [decode_args(None, input)[STDIN]], group]
                reason = self._ask("validator", validator.source, request)
            if reason:
                return f"{validator.source.file_name} refuses it: {reason}"
        return None

    def accepted(self, inputs: list[bytes], group: str) -> list[bytes]:
        """Those of a search's inputs that the validators accept without crashing."""
        signature = self.problem.signature
        names = [param.name for param in signature.params] if signature else [STDIN]
        for validator in self.problem.validators:
            if not inputs:
                break
            if validator.standalone:
                verdicts = list(map(self.standalone("validator", validator).accepts, inputs))
            else:
                cases = [Raw(i) if signature else [i.decode(errors="replace")] for i in inputs]
                request = ["accepted", names, cases, group]
                verdicts = self._ask("validator", validator.source, request)
            inputs = list(compress(inputs, verdicts))
        return inputs

    def answer_new(self, input: bytes) -> Blob:
        """For a case that is in no file, so that an error has to show it."""
        try:
            return self.answer(input, "a new case")
        except ProblemError as fault:
            args = decode_args(self.problem.signature, input)
            shown = ", ".join(f"{name} = {brief(value, 200)}" for name, value in args.items())
            raise ProblemError(
                f"{fault}\nThe case is {shown}. If it is not a fair one, rule it out in the "
                "constraints or the validator."
            ) from None

    def answer(self, input: Blob, case_name: str = "", reference: int = 0) -> Blob:
        """What a reference gives. A large answer lasts only until its next one."""
        if self.problem.interactor:
            return b""
        source, signature = self.problem.references[reference], self.problem.signature
        doing = f" on {case_name}" if case_name else ""
        outcome = self._run("reference", source, input, doing)
        if signature is None or not isinstance(outcome.answer, bytes):
            return outcome.answer
        args = decode_args(signature, input) if signature.constructor is not None else {}
        try:
            value = conform(msgspec.json.decode(outcome.answer), signature.answer_type(args))
        except (Misfit, ValueError) as error:
            message = error.explain("its answer") if isinstance(error, Misfit) else str(error)
            outcome = replace(outcome, message=message)
            raise own.run_fault("reference", source, outcome, doing) from None
        return msgspec.json.encode(value)

    def check(self, input: Blob, expected: Blob, got: Blob) -> Check:
        checker, signature = self.problem.checker, self.problem.signature
        assert checker
        if checker.standalone:
            return self.standalone("checker", checker).check(input, expected, got)
        answers = (decode_answer(signature, answer) for answer in (expected, got))
        request = ["check", decode_args(signature, input), *answers]
        credit, message = self._ask("checker", checker.source, request)
        return Check(credit, message[:500] or "the checker does not accept this answer in full")

    def standalone(self, role: str, program: OwnProgram) -> "Standalone":
        from judge.engine.standalone import Standalone

        if (role, program) not in self._standalones:
            self._standalones[role, program] = Standalone(
                self._sandbox, self.problem, program, role
            )
        return self._standalones[role, program]

    def _ask(self, role: str, source: Source, request: list[Any], doing: str = "") -> Any:
        answer = self._run(role, source, msgspec.json.encode(request), doing).answer
        try:
            return msgspec.json.decode(answer if isinstance(answer, bytes) else b"")
        except (ValueError, RecursionError) as error:
            raise ProblemError(
                f"{source.name}: the {role} gave an unusable value: {error}"
            ) from None

    def _run(self, role: str, source: Source, input: Blob, doing: str) -> Outcome:
        program = self._programs.get((role, source.name)) or self._start(role, source)
        if role == "reference" and program.leaks_state:
            program.restart()
        used, outcome = program.used, program.run(input)
        if outcome.verdict and used and outcome.cpu < program.limits.time:
            program.restart()
            outcome = program.run(input)
        if outcome.verdict:
            raise own.run_fault(role, source, outcome, doing)
        return outcome

    def _start(self, role: str, source: Source) -> Program:
        program: Program
        try:
            if role == "reference":
                program = own.prepare(self._sandbox, source, self._task)
            else:
                program = prepare_driven(
                    self._sandbox, own.as_compiled(source)[0], self._task, _driver_modules()
                )
        except CompileError as error:
            raise own.compile_fault(role, source, error) from None
        if program.notes:
            # A student's work is judged on its merit, but answers must not rest on half a program.
            program.close()
            raise ProblemError(f"{source.name}: the {role} must run whole: {program.notes[0]}")
        self._programs[role, source.name] = program
        return program

    def close(self) -> None:
        for running in (self._programs, self._standalones):
            while running:
                running.popitem()[1].close()
