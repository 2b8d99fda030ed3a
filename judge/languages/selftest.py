"""Trying a language for real, with its own small program."""

from contextlib import closing

from judge.languages.program import CompileError, Language, Task
from judge.model.errors import JudgeError
from judge.model.limits import Limits
from judge.model.source import Source
from judge.sandbox.launcher import Sandbox


def self_test(sandbox: Sandbox, language: Language) -> str:
    """What was found to work. Raises JudgeError, saying what is wrong, if it does not."""
    toolchain = language.toolchain()
    if not language.greeter:
        return f"{toolchain} is there; with a 'greeter' in its definition it would be tried"
    source = Source(f"greeter{language.extensions[0]}", language.greeter, language.name)
    try:
        with closing(language.prepare(sandbox, source, Task(None, Limits(time=10.0)))) as program:
            outcome = program.run(b"judge\n")
    except CompileError as error:
        raise JudgeError(f"{toolchain} fails on a correct program: {error}") from None
    if isinstance(outcome.answer, bytes) and outcome.answer.split() == [b"hello", b"judge"]:
        return f"{toolchain} runs a program in the sandbox"
    said = outcome.printed.decode(errors="replace").strip()[:300]
    fault = outcome.message or "it did not print 'hello judge'"
    raise JudgeError(f"{toolchain} fails on a correct program: {fault}{said and f' ({said})'}")
