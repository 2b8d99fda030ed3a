"""A whole program's cases as they are written: in YAML, by a generator, or by hand."""

import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec import msgpack

from judge.files import shape
from judge.files.blobs import content_of, keep
from judge.files.paths import beside
from judge.files.text import read_bytes
from judge.files.yaml import Node, flow_text, parse_yaml
from judge.kinds.text import commands
from judge.kinds.text.commands import ARGUMENTS, OUTPUT, STATUS, WRITES
from judge.kinds.text.edits import READS, TEXT
from judge.kinds.text.files import case_from_file
from judge.languages.running.invocation import Invocation, Transcript, packed
from judge.model.case import Blob, ListedCase, blob_size, blob_text
from judge.model.errors import InputError
from judge.model.limits import format_size
from judge.values.brief import brief
from judge.values.signature import Args

_PARTS = (TEXT, ARGUMENTS, READS, WRITES)


def listed_cases(root: Node) -> Iterator[Node]:
    """Those that problem.yaml itself gives."""
    functions = (
        shape.mapping(root.at("functions"), "'functions'") if root.gives("functions") else {}
    )
    for owner in (root, *functions.values()):
        yield from items(owner, "examples")
        for group in (owner, *items(owner, "groups")):
            yield from items(group, "cases")


def items(node: Node, key: str) -> list[Node]:
    return shape.sequence(node.at(key), f"'{key}'") if node.gives(key) else []


def ended(text: str) -> str:
    return text if text.endswith("\n") else text + "\n"


def _lines_at(case: Node, key: str) -> bytes:
    text = shape.text(case.at(key), f"'{key}'")
    return (text and ended(text)).encode()


def read_texts(node: Node, name: str, needs_input: bool) -> ListedCase:
    """Its standard input and output."""
    for key in filter(node.__contains__, ("raises", "prints")):
        raise node.at(key).key_error(f"'{key}' is for functions; give 'expected' or 'status'")
    given = node.gives(TEXT) + node.gives("file")
    if given > 1 or given < needs_input or node.gives("args"):
        advice = "; a program's are 'arguments'" if node.gives("args") else ""
        raise node.error(
            f"a standard-input case needs either 'input' or 'file', and no 'args'{advice}"
        )
    if node.gives("file"):
        case = case_from_file(beside(node, shape.text(node.at("file"), "'file'")), name)
    else:
        case = ListedCase(name, _lines_at(node, TEXT) if given else b"", None, node.place)
    expected = _lines_at(node, "expected") if "expected" in node else case.expected
    return ListedCase(name, case.input, expected, case.place)


def example_answers(root: Node) -> str:
    answers = []
    for example in items(root, "examples"):
        # A fault is reported when the example itself is read.
        with suppress(InputError):
            answers.append(blob_text(read_texts(example, "", False).expected or b"", 2048))
    return "\n".join(answers)[:8192]


def as_command(texts: ListedCase, node: Node | None = None) -> ListedCase:
    """With whatever else its YAML gives. The reference will give what that leaves out."""
    node = node or Node(texts.place, 1, {})
    reads = {name: _read_file(each) for name, each in _files(node, READS).items()}
    writes = _files(node, WRITES)
    invocation = Invocation(_whole(texts.input, texts), _arguments(node), reads, tuple(writes))
    if fault := commands.invocation_fault(invocation):
        raise node.at(fault[0]).error(fault[1])
    given: dict[str, Any] = {}
    if node.gives(STATUS):
        given[STATUS] = shape.integer(node.at(STATUS), "'status'")
    if texts.expected is not None:
        given[OUTPUT] = _whole(texts.expected, texts)
    elif given.get(STATUS):
        # How a program words its complaint, and on which stream, is its own affair.
        given[OUTPUT] = None
    if not (writes and isinstance(node.at(WRITES).value, list)):
        given[WRITES] = {name: _read_file(each) for name, each in writes.items()}
    input = keep(packed(invocation))
    if OUTPUT in given and WRITES in given:
        return ListedCase(texts.name, input, keep(packed(Transcript(**given))), texts.place)
    return ListedCase(texts.name, input, None, texts.place, given=msgpack.encode(given))


def _whole(blob: Blob, case: ListedCase) -> bytes:
    if blob_size(blob) > commands.LARGEST_FILES:
        raise InputError(
            f"{case.place}: beside arguments, a status or files, a case's text may be at most "
            f"{format_size(commands.LARGEST_FILES)}; make it smaller"
        )
    return content_of(blob)


def _arguments(case: Node) -> tuple[str, ...]:
    if not case.gives(ARGUMENTS):
        return ()
    node = case.at(ARGUMENTS)
    if isinstance(node.value, list):
        return tuple(shape.text(each, "an argument") for each in node.value)
    try:
        return tuple(shlex.split(shape.text(node, "'arguments'").replace("\xa0", " ")))
    except ValueError as error:
        raise node.error(f"'arguments': {str(error).lower()}; write them as a list") from None


def _files(case: Node, key: str) -> dict[str, Node]:
    """For each name, its text, or `{file: path}`. A name in a list is its own path."""
    if not case.gives(key):
        return {}
    node = case.at(key)
    if not isinstance(node.value, list):
        return shape.mapping(node, f"'{key}'")
    names = {shape.text(each, "a file's name").replace("\\", "/"): each for each in node.value}
    return {name: Node(each.file, each.line, {"file": each}) for name, each in names.items()}


def _read_file(node: Node) -> bytes:
    if isinstance(node.value, str):
        return node.value.encode()
    if not node.gives("file"):
        raise node.error("give the file's text, or {file: PATH}")
    path = beside(node, shape.text(node.at("file"), "'file'"))
    try:
        return read_bytes(path, commands.LARGEST_FILES)
    except InputError as error:
        raise node.error(str(error)) from None


def written(args: Args) -> list[str]:
    """The lines of YAML for a case's input. A file that is not text is left out."""
    args = args | {READS: {n: t for n, t in args[READS].items() if isinstance(t, str)}}
    parts = [key for key in _PARTS if args[key] or key in (TEXT, ARGUMENTS)]
    return [f"{key}: {flow_text(args[key])}" for key in parts]


def typed(text: str) -> Invocation:
    """A case in YAML from someone who must not be able to name the judge's files."""
    node = parse_yaml(text, "your input")
    shape.mapping(node, "your input", _PARTS)
    reads = shape.mapping(node.at(READS), "'reads'") if node.gives(READS) else {}
    invocation = Invocation(
        _lines_at(node, TEXT) if node.gives(TEXT) else b"",
        _arguments(node),
        {name: shape.text(each, "a file's content").encode() for name, each in reads.items()},
        tuple(shape.text(each, "a file's name") for each in items(node, WRITES)),
    )
    if fault := commands.invocation_fault(invocation):
        raise node.at(fault[0]).error(fault[1])
    return invocation


def generated(case: Any) -> Args:
    """Raises ValueError, worded to follow the name of the generator's function."""
    parts = {TEXT: case} if isinstance(case, str) else case
    empty: Args = {TEXT: "", ARGUMENTS: [], READS: {}, WRITES: []}
    if isinstance(parts, dict) and parts.keys() <= empty.keys():
        args = empty | parts
        if all(type(args[key]) is type(empty[key]) for key in empty):
            words = [str(w) if type(w) in (int, float) else w for w in args[ARGUMENTS]]
            if all(isinstance(t, str) for t in (*words, *args[READS].values(), *args[WRITES])):
                args |= {TEXT: args[TEXT] and ended(args[TEXT]), ARGUMENTS: words}
                if fault := commands.invocation_fault(commands.invocation_of(args)):
                    raise ValueError(f"made a case that cannot be run: {fault[1]}")
                return args
    raise ValueError(
        "must give a string, or a dict with any of 'input' (a string), 'arguments' and 'writes' "
        f"(lists of strings) and 'reads' (texts by name), not {brief(case)}"
    )


def wants_patterns(root: Node) -> bool:
    checker = root.at("checker", "compare") if "checker" in root else root
    return isinstance(checker.value, str) and bool(re.fullmatch("(?i)pattern", checker.value))
