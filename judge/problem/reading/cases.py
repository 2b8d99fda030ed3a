"""Listed cases: in the YAML, or in `.in` and `.ans` files."""

import glob
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec

from judge.files import shape
from judge.files.blobs import read_blob
from judge.files.yaml import Node
from judge.model.signature import Signature
from judge.problem.constraints import Constraint, violation
from judge.problem.inputs import encode_args
from judge.problem.problem import ListedCase
from judge.problem.reading.programs import beside
from judge.problem.reading.values import read_value
from judge.problem.spec import CaseSpec

_ANSWER_ENDINGS = (".ans", ".out")


def read_case(
    spec: CaseSpec,
    node: Node,
    default_name: str,
    signature: Signature | None,
    constraints: Sequence[Mapping[str, Constraint]],
) -> ListedCase:
    name, answer = spec.name or default_name, spec.expected
    if signature is None:
        if (spec.input is None) == (spec.file is None) or spec.args is not None:
            raise node.error("a standard-input case needs either 'input' or 'file', and no 'args'")
        if spec.file is not None:
            case = _from_file(beside(node, spec.file), name)
        else:
            case = ListedCase(name, _as_lines(node.at("input"), "'input'"), None, node.place)
        expected = _as_lines(answer, "'expected'") if isinstance(answer, Node) else case.expected
        return ListedCase(name, case.input, expected, case.place, spec.note)

    if spec.input is not None or spec.file is not None or (spec.args is None and signature.params):
        raise node.error("a case of a function problem needs 'args', and no 'input' or 'file'")
    names = [param.name for param in signature.params]
    given = shape.mapping(node.at("args"), "'args'", names) if spec.args else {}
    if missing := [name for name in names if name not in given]:
        raise node.at("args").key_error(f"'args' lacks a value for '{missing[0]}'; add it")
    args = {p.name: read_value(given[p.name], p.type, p.name) for p in signature.params}
    for rules in constraints:
        if fault := violation(rules, args):
            culprit = given[re.split(r"\W", fault)[0]]
            raise culprit.error(
                f"this case breaks its constraints: {fault}; change the case or the constraint"
            )
    expected = None
    if isinstance(answer, Node):
        expected = msgspec.json.encode(read_value(answer, signature.answer_type(args), "expected"))
    return ListedCase(name, encode_args(signature, args), expected, node.place, spec.note)


def read_files(pattern: str, node: Node) -> list[ListedCase]:
    """The cases in a folder or that a pattern matches, in natural order: 2 comes before 10."""
    folder = Path(node.file).parent
    pattern = pattern.replace("\\", "/")
    if beside(node, pattern).is_dir():
        pattern = f"{glob.escape(pattern)}/*.[iI][nN]"
    paths = [folder / name for name in glob.glob(pattern, root_dir=folder, recursive=True)]
    paths = [path for path in paths if path.suffix.lower() not in _ANSWER_ENDINGS]
    if not paths:
        raise node.error(f"no input file matches '{pattern}' in {folder}; check the path")
    paths.sort(key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(20), str(path)))
    return [_from_file(path, re.sub(r"[^\w.-]|^\.", "_", path.stem)) for path in paths]


def _from_file(path: Path, name: str) -> ListedCase:
    endings = [ending for each in _ANSWER_ENDINGS for ending in (each, each.upper())]
    answer = next(filter(Path.exists, map(path.with_suffix, endings)), None)
    return ListedCase(name, read_blob(path), read_blob(answer) if answer else None, str(path))


def _as_lines(node: Node, name: str) -> bytes:
    text = shape.text(node, name)
    return (text if not text or text.endswith("\n") else text + "\n").encode()
