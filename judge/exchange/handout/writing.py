"""A handout, as a folder or a zip."""

import shlex
import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path

from judge.engine.workbench import Workbench
from judge.exchange.handout.problems import SPEC, problem_files
from judge.exchange.handout.yaml_text import kept_keys
from judge.files import atomic
from judge.files.blobs import write_blob
from judge.files.yaml import flow_text, read_yaml
from judge.languages import registry
from judge.languages.rules.rule import rule_sentences
from judge.model.case import Blob
from judge.model.errors import InputError
from judge.problem.exercise import Exercise
from judge.problem.load import load_file

_PUBLIC_KEYS = ("title", "deadline", "time_zone", "late", "rubric")


def write_handout(
    bench: Workbench,
    title: str,
    exercises: Sequence[Exercise],
    assignment: Path | None,
    out: Path,
    with_checker: bool,
) -> list[str]:
    """It appears whole or not at all. Gives notes on what students will not have."""
    files: dict[str, Blob] = {}
    readme, notes, runnable = [f"# {title}"], [], []
    for exercise in exercises:
        problem = exercise.problem
        folder = f"{problem.id}/" if assignment else ""
        own = problem_files(bench, problem, with_checker)
        starters = _starters(exercise, own)
        files |= {folder + name: content for name, content in (own | starters).items()}
        if SPEC in own:
            runnable.append(exercise)
        else:
            notes.append(f"{problem.id} has no visible test, so students have nothing to run")
        notes += [
            f"the hidden tests in {folder}{file.name}; read what is left of it for hints of them"
            for file in (problem.suite.files if problem.suite else ())
            if file.name in own and file.visible_text != file.text
        ]
        readme += [f"## {problem.title}"] * bool(assignment)
        readme += _advice(exercise, folder, list(starters), own)
    if assignment and runnable:
        files["assignment.yaml"] = _assignment(assignment, runnable).encode()
    files.setdefault("README.md", ("\n\n".join(readme) + "\n").encode())
    if out.suffix.lower() != ".zip":
        with atomic.new_folder(out) as draft:
            _lay_out(files, draft, bench)
        return notes
    with tempfile.TemporaryDirectory() as scratch:
        _lay_out(files, Path(scratch), bench)
        with (
            atomic.replacing(out) as file,
            zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zipped,
        ):
            for name in sorted(files):
                zipped.write(Path(scratch, name), f"{out.stem}/{name}")
    return notes


def _starters(exercise: Exercise, taken: dict[str, Blob]) -> dict[str, Blob]:
    names = exercise.languages or [exercise.usual_language]
    texts = {
        n: t for each in names for n, t in exercise.starter_files(registry.named(each)).items()
    }
    # A file of doctests is both the test and the place to write in.
    folder = "" if taken.keys().isdisjoint(texts) else "starter/"
    return {folder + name: text.encode() for name, text in texts.items()}


def _advice(
    exercise: Exercise, folder: str, starters: list[str], own: dict[str, Blob]
) -> list[str]:
    lines = [f"The task is in [statement.md]({folder}statement.md)."] * ("statement.md" in own)
    lines += rule_sentences(exercise.problem.rules)
    lines += [f"Start from {' or '.join(f'`{folder}{name}`' for name in starters)}."] * bool(
        starters
    )
    paragraphs = [" ".join(lines)] * bool(lines)
    if SPEC in own:
        here = shlex.quote(folder.rstrip("/") or ".")
        work = shlex.quote(folder + starters[0]) if starters else "YOUR_FILE"
        paragraphs += ["In this folder, to read the problem and to test your work:"]
        paragraphs += [f"    judge show {here}\n    judge run {here} {work}"]
    if any(group.hidden for group in exercise.problem.groups):
        paragraphs.append("Your work will also be marked on tests that are not here.")
    return paragraphs


def _assignment(path: Path, exercises: Sequence[Exercise]) -> str:
    problems = (
        {"problem": each.problem.id, "weight": each.points}
        | ({"languages": each.languages} if each.languages else {})
        for each in exercises
    )
    listing = "".join(f"  - {flow_text(problem)}\n" for problem in problems)
    return f"format: 1\n{kept_keys(read_yaml(path), _PUBLIC_KEYS)}problems:\n{listing}"


def _lay_out(files: dict[str, Blob], folder: Path, bench: Workbench) -> None:
    """Each problem is read back, so that a fault is the teacher's to see and not a class's."""
    for name, content in files.items():
        if ".." in Path(name).parts or Path(name).is_absolute():
            raise InputError(f"{name}: this lies outside its problem's folder; move it inside")
        write_blob(content, folder / name)
    for name in (name for name in files if name.rpartition("/")[2] == SPEC):
        try:
            load_file(folder / name, bench.sandbox.unsafe)
        except InputError as error:
            reason = str(error).replace(f"{folder}/", "")
            raise InputError(
                f"the handout would not work without what is hidden: {reason}"
            ) from None
