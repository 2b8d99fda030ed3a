"""`judge submit`, to a course."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from judge.cli import terminal
from judge.cli.server_report import report_lines
from judge.cli.terminal import clean_line, say
from judge.files.text import read_bytes
from judge.model.errors import InputError
from judge.model.judgement import Verdict
from judge.model.limits import MIB, format_size
from judge.submission.files import is_notebook, language_of, size_limit
from judge.submission.listing import listing
from judge.submission.opening import MAX_ENTRIES
from judge.submission.picking import read_solution
from judge.submission.target import Target
from judge.web.course.client import CourseClient
from judge.web.link import Link
from judge.web.zips import zip_of

_LARGEST = 16 * MIB


def hand_in(
    link: Link,
    assignment: str,
    paths: Sequence[str],
    language: str | None,
    samples: bool,
    wait: bool,
    as_json: bool,
) -> int:
    """Gives the exit status."""
    client = CourseClient(link, assignment)
    files, main = _files(paths, client.targets, language)
    fields = {"language": language or "", "entry_point": main}
    answer = (client.try_examples if samples else client.hand_in)(files, fields)
    if not samples:
        if not (as_json and not wait):
            click.echo(_receipt(answer), err=wait)
        if not wait:
            if as_json:
                terminal.say_json({"id": answer["id"]})
            return terminal.HELD
        with terminal.progress() as progress:
            progress("Waiting for the result")
            answer = client.wait_for(answer["id"])
    for index, report in enumerate(answer["reports"]):
        if as_json:
            told = report["result"] or {"problem": report["problem"], "verdict": None}
            terminal.say_json({"id": answer["id"], **told, "complete": report["complete"]})
        else:
            say(*[""] * bool(index), *_lines(report, samples))
    verdicts = (each["result"]["verdict"] for each in answer["reports"] if each["result"])
    return terminal.HELD if all(each == Verdict.AC for each in verdicts) else terminal.FELL_SHORT


def _receipt(answer: dict[str, Any]) -> str:
    lines = [
        f"Hand-in {answer['id']} is saved{', late' * answer['late']}: {', '.join(answer['files'])}"
    ]
    return "\n".join(map(clean_line, lines + [f"Note: {note}" for note in answer["notes"]]))


def _lines(report: dict[str, Any], samples: bool) -> list[str]:
    if report["result"] is None:
        return [clean_line(f"{report['problem']}: its results are shown later.")]
    rest = [] if report["complete"] or samples else ["", "  Hidden results are shown later."]
    return report_lines(report) + rest


def _files(
    paths: Sequence[str], targets: Sequence[Target], language: str | None
) -> tuple[dict[str, bytes], str]:
    """With the name of the main one, if that is known."""
    if len(paths) > 1:
        return read_several(paths), ""
    path = Path(paths[0])
    if path.is_dir():
        return {f"{path.resolve().name or 'files'}.zip": _zipped(path)}, ""
    files = {path.name: read_bytes(path, _LARGEST)}
    if is_notebook(path.name) or not (language or language_of(path.name)):
        return files, ""
    for target in targets:
        # If it cannot be read, the server will say why.
        with suppress(InputError):
            source = read_solution(str(path), target, language)
            files = {name: text.encode() for name, text in source.companions} | files
    return files, path.name


def read_several(paths: Sequence[str]) -> dict[str, bytes]:
    whole = [os.path.abspath(path) for path in paths]
    top = os.path.commonpath([os.path.dirname(path) for path in whole])
    return {
        os.path.relpath(place, top): read_bytes(Path(path), size_limit(path))
        for path, place in zip(paths, whole, strict=True)
    }


def _zipped(folder: Path) -> bytes:
    files, room = {}, _LARGEST
    with listing(folder, most=MAX_ENTRIES) as items:
        for item in items:
            if item.read:
                files["/".join(item.parts)] = content = item.read(_LARGEST)
                if (room := room - len(content)) < 0:
                    limit = format_size(_LARGEST)
                    raise InputError(f"{folder}: holds over {limit}; name the solution's own files")
    return zip_of(files)
