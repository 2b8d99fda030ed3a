"""YAML that keeps its line numbers and makes no guesses: every scalar stays text until asked."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from judge.files.text import read_text
from judge.model.errors import InputError
from judge.model.limits import MIB

SIZE_LIMIT = 4 * MIB
DEPTH_LIMIT = 64
VALUE_LIMIT = 1_000_000

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_PLAIN_TAGS = re.compile(r"!|tag:yaml\.org,2002:(str|int|float|bool|null|seq|map)")


class Node:
    __slots__ = ("depth", "file", "key_line", "line", "quoted", "size", "value")

    def __init__(
        self,
        file: str,
        line: int,
        value: "str | list[Node] | dict[str, Node]",
        quoted: bool = False,
    ) -> None:
        self.file, self.line, self.value, self.quoted = file, line, value, quoted
        self.key_line = line
        # What it would amount to with every alias written out.
        self.size = 1 + len(value) // 16 if isinstance(value, str) else 1
        self.depth = 1

    @property
    def is_null(self) -> bool:
        return not self.quoted and self.value in ("", "~", "null", "Null", "NULL", "None")

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"

    def error(self, message: str) -> InputError:
        return InputError(f"{self.place}: {message}")

    def key_error(self, message: str) -> InputError:
        return InputError(f"{self.file}:{self.key_line}: {message}")

    def __contains__(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def gives(self, key: str) -> bool:
        """Whether it has the key, with a value that is not null."""
        return key in self and not self.at(key).is_null

    def at(self, *path: str | int) -> "Node":
        """The node at the path, or as far along it as there is one."""
        node = self
        for step in path:
            try:
                node = node.value[step] if not isinstance(node.value, str) else node  # type: ignore[index]
            except (LookupError, TypeError):
                break
        return node

    def describe(self) -> str:
        if isinstance(self.value, str):
            return "nothing" if not self.value and not self.quoted else repr(self.value[:40])
        return "a list" if isinstance(self.value, list) else "keys and values"


def flow_text(value: Any) -> str:
    """JSON, which is YAML too once what cannot be printed is escaped."""
    text = json.dumps(value, ensure_ascii=False)
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in text)


def read_yaml(path: Path) -> Node:
    return parse_yaml(read_text(path, SIZE_LIMIT), str(path))


def parse_yaml(text: str, file: str) -> Node:
    try:
        documents = list(_documents(yaml.parse(text, _Loader), file))
    except yaml.MarkedYAMLError as error:
        raise _malformed(error, text, file) from None
    except yaml.reader.ReaderError:
        odd = re.search("[^\t\n -~\x85\xa0-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]", text)
        line = text.count("\n", 0, odd.start() if odd else 0) + 1
        raise InputError(f"{file}:{line}: a control character; delete it") from None
    documents = [document for document in documents if not document.is_null]
    if not documents:
        raise InputError(f"{file}:1: the file is empty")
    if len(documents) > 1:
        raise documents[1].error("a second document begins; remove the '---' line above it")
    return documents[0]


def _malformed(error: yaml.MarkedYAMLError, text: str, file: str) -> InputError:
    lines = text.split("\n")
    marks = [mark for mark in (error.problem_mark, error.context_mark) if mark]
    numbers = [min(mark.line, len(text.rstrip().split("\n")) - 1) for mark in marks] or [0]
    line = lines[numbers[0]]
    indent = line[: len(line) - len(line.lstrip())]
    advice = "check the indentation, brackets and quotes"
    if "\t" in indent:
        advice = "indent with spaces, not tabs"
    elif "\xa0" in text:
        advice = "replace the file's no-break spaces with plain ones"
    elif re.search(r"[\w)](\[\d*\]|\?)", line) and "{" in line:
        advice = 'inside braces, put quotes around a value with brackets in it, such as "int[]"'
    elif "mapping values" in str(error.problem):
        advice = "check the indentation, and put quotes around a value with ': ' in it"
    begun = f" (in what begins on line {numbers[-1] + 1})" if numbers[-1] != numbers[0] else ""
    return InputError(f"{file}:{numbers[0] + 1}: malformed YAML: {error.problem}{begun}; {advice}")


def _documents(events: Iterator[Any], file: str) -> Iterator[Node]:
    anchors: dict[str, Node] = {}

    def build(event: Any, depth: int) -> Node:
        node = Node(file, event.start_mark.line + 1, "")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise node.error(f"no anchor '&{event.anchor}' is complete before this alias")
            return anchors[event.anchor]
        if event.tag and not _PLAIN_TAGS.fullmatch(event.tag):
            raise node.error("tags are not allowed; put quotes around a value that begins with '!'")
        if isinstance(event, yaml.ScalarEvent):
            node = Node(file, node.line, event.value, bool(event.style))
        else:
            children = []
            while not isinstance(inner := next(events), yaml.CollectionEndEvent):
                if depth < DEPTH_LIMIT:
                    children.append(child := build(inner, depth + 1))
                    node.size, node.depth = node.size + child.size, max(node.depth, child.depth + 1)
                if depth >= DEPTH_LIMIT or node.depth > DEPTH_LIMIT:
                    raise node.error(f"nested more than {DEPTH_LIMIT} deep; flatten it")
                if node.size > VALUE_LIMIT:
                    raise node.error(
                        f"more than {VALUE_LIMIT:,} values, counting what aliases repeat; "
                        "make large cases with a generator"
                    )
            is_mapping = isinstance(event, yaml.MappingStartEvent)
            node.value = _mapping(children) if is_mapping else children
        if event.anchor:
            anchors[event.anchor] = node
        return node

    for event in events:
        if isinstance(event, yaml.NodeEvent):
            yield build(event, 0)


def _mapping(children: list[Node]) -> dict[str, Node]:
    merged: dict[str, Node] = {}
    explicit: dict[str, Node] = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        if not isinstance(key.value, str):
            raise key.error(f"a key must be a plain name, not {key.describe()}")
        if key.value == "<<" and not key.quoted:
            for part in value.value if isinstance(value.value, list) else [value]:
                if not isinstance(part.value, dict):
                    raise key.error("'<<' merges keys and values, but this is something else")
                merged = part.value | merged
        elif key.value in explicit:
            first = explicit[key.value].key_line
            raise key.error(f"'{key.value}' is already given on line {first}; keep only one")
        else:
            value.key_line = key.line
            explicit[key.value] = value
    return merged | explicit
