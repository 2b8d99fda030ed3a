"""Making what a standard package leaves out: its generated tests, and all the answers."""

import shlex
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from judge.engine.programs.interactor import StandaloneInteractor
from judge.engine.programs.jury import Jury
from judge.engine.programs.running import Runner
from judge.exchange.draft import Draft
from judge.exchange.polygon.descriptor import Element
from judge.exchange.polygon.scoring import PolygonTest
from judge.files.blobs import read_blob, write_blob
from judge.languages.running.invocation import Invocation, ScriptTask, Transcript, packed
from judge.model.case import Blob, blob_text
from judge.model.errors import InputError, ProblemError
from judge.model.limits import GIB, Limits
from judge.model.source import Source
from judge.problem.problem import Problem

# A runner allows five times this.
_GENERATING = ScriptTask(None, Limits(time=12, memory=2 * GIB), has_commands=True)


def make_inputs(
    draft: Draft, missing: dict[Path, PolygonTest], program_named: Callable[[str, Element], Source]
) -> None:
    """A command that writes several tests as files is run once."""
    by_command: dict[str, dict[Path, Element]] = defaultdict(dict)
    for path, test in missing.items():
        by_command[test.element.get("cmd")][path] = test.element
    runners: dict[str, Runner] = {}
    try:
        for number, (command, wanted) in enumerate(by_command.items(), 1):
            draft.progress(f"Generating {number} of {len(by_command)}: {command}")
            element = next(iter(wanted.values()))
            name, *arguments = _words(command, element)
            if name not in runners:
                source = program_named(name, element)
                runners[name] = Runner(draft.pool.bench.sandbox, "generator", source, _GENERATING)
            _generate(runners[name], arguments, wanted)
    finally:
        for runner in runners.values():
            runner.close()


def _words(command: str, element: Element) -> list[str]:
    lexer = shlex.shlex(command, posix=True)
    # A backslash is part of a pattern, not an escape.
    lexer.whitespace_split, lexer.commenters, lexer.escape, lexer.quotes = True, "", "", '"'
    try:
        return list(lexer)
    except ValueError:
        raise element.error("cmd has an unclosed quotation; close it") from None


def _generate(runner: Runner, arguments: list[str], wanted: dict[Path, Element]) -> None:
    files = tuple(filter(None, (element.get("from-file") for element in wanted.values())))
    first = next(iter(wanted.values()))
    if any("/" in name or name == ".." for name in files):
        raise first.error("from-file must be a plain name, such as 3")
    try:
        outcome = runner.run(packed(Invocation(b"", tuple(arguments), {}, files)))
    except ProblemError as fault:
        raise first.error(f"{fault}\nCorrect it, or download the full package.") from None
    if (made := Transcript.of(outcome.answer)).status:
        said = blob_text(outcome.printed, 300).strip() or f"status {made.status}"
        raise first.error(f"the generator failed ({said}); correct cmd")
    for path, element in wanted.items():
        name = element.get("from-file")
        if (content := made.writes[name] if name else made.output) is None:
            raise element.error(f"the generator wrote no file {name}; correct from-file")
        write_blob(content, path)


def make_answers(draft: Draft, problem: Problem, main: Source, inputs: list[Path]) -> None:
    """What the main solution prints, or what the interactor writes after talking to it."""
    sandbox = draft.pool.bench.sandbox
    with (
        closing(Jury(sandbox, problem)) as jury,
        closing(Runner(sandbox, "main solution", main, problem.task)) as runner,
    ):
        for number, path in enumerate(inputs, 1):
            draft.progress(f"Answering {number} of {len(inputs)}")
            try:
                answer = _answer(jury, runner, read_blob(path), f" on test {path.stem}")
            except ProblemError as fault:
                raise InputError(f"{fault}\nCorrect it, or download the full package.") from None
            write_blob(answer, path.with_suffix(".ans"))


def _answer(jury: Jury, runner: Runner, input: Blob, doing: str) -> Blob:
    if not isinstance(interactor := jury.referee.interactor, StandaloneInteractor):
        return runner.run(input, doing).answer
    outcome, check = interactor._replace(checker=None).interact(runner.program, input, b"")
    if outcome.verdict or not check.credit:
        reason = outcome.message if outcome.verdict else check.message
        raise ProblemError(f"{runner.source.name}: the main solution failed{doing}: {reason}")
    return interactor.written()
