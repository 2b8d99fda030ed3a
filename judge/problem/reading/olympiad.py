"""The keys `graders`, `input_file`, `output_file` and `scores`."""

import re
from pathlib import Path

from msgspec.structs import replace

from judge.files import shape
from judge.files.paths import beside
from judge.files.provided import add_provided, files_under
from judge.files.yaml import Node
from judge.kinds.text.kind import Interactive, Stdin
from judge.languages import registry
from judge.model.errors import InputError
from judge.model.source import Grader, ProvidedFile
from judge.problem.problem import ExpectedScore, Problem
from judge.problem.spec import GraderSpec, ProblemSpec

_NUMBER = r"\s*(\d+(?:\.\d+)?)?\s*"


def with_olympiad_keys(problem: Problem, spec: ProblemSpec, root: Node) -> Problem:
    for key in filter(root.gives, ("graders", "input_file", "output_file")):
        _require_suitable(problem, root.at(key), key)
    graders = (
        _grader(language, given, root.at("graders", language))
        for language, given in spec.graders.items()
    )
    return replace(
        problem,
        graders=tuple(graders),
        input_file=spec.input_file or "",
        output_file=spec.output_file or "",
        scores=tuple(_score(name, root.at("scores", name)) for name in spec.scores),
    )


def _require_suitable(problem: Problem, node: Node, key: str) -> None:
    if not isinstance(kind := problem.kind, Stdin):
        raise node.key_error(f"'{key}' is for whole programs; write 'kind: stdin', or remove it")
    if key != "graders" and (
        isinstance(kind, Interactive) or kind.has_commands or kind.ignores_prompts
    ):
        raise node.key_error(
            f"'{key}' does not go with an interactor, 'prompts: ignore', or a case's arguments, "
            "status or files; remove one"
        )


def _grader(language: str, given: str | list[str] | GraderSpec, node: Node) -> Grader:
    spec = given if isinstance(given, GraderSpec) else GraderSpec(files=given)
    files: dict[str, ProvidedFile] = {}
    try:
        name = registry.named(language).name
        for written in [spec.files] if isinstance(spec.files, str) else spec.files:
            if Path(node.file).resolve().is_relative_to((path := beside(node, written)).resolve()):
                raise InputError(f"'{written}' holds the whole problem; name the grader's files")
            add_provided(files, files_under(path), path if path.is_dir() else path.parent)
    except InputError as error:
        raise node.error(str(error)) from None
    if not files:
        raise node.error("this grader has no file; name one")
    return Grader(name, tuple(files.values()), spec.module)


def _score(name: str, node: Node) -> ExpectedScore:
    text = shape.text(node, "a score")
    found = re.fullmatch(rf"{_NUMBER}(?:(\.\.){_NUMBER})?", text)
    if found and (found[1] or found[3]):
        low, high = float(found[1] or 0), float((found[3] or "inf") if found[2] else found[1])
        if low <= high:
            return ExpectedScore(name.replace("\\", "/").strip("/"), low, high, node.place)
    raise node.error(f"a score is a number, or a range such as 30..50, not {node.describe()}")
