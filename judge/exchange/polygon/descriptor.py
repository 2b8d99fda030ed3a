"""problem.xml as elements that know their lines. It may declare no entity, so none is expanded."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import NoReturn
from xml.parsers import expat

from judge.exchange.package_folder import PackageFolder
from judge.files.text import read_bytes
from judge.model.errors import InputError
from judge.model.limits import MIB

_SIZE_LIMIT = 8 * MIB
_FIXES = {
    expat.errors.XML_ERROR_TAG_MISMATCH: "close <{open}>, from line {line}, first",
    expat.errors.XML_ERROR_NO_ELEMENTS: "the file ends too soon; download the package again",
    expat.errors.XML_ERROR_UNCLOSED_TOKEN: "the file ends too soon; download the package again",
    expat.errors.XML_ERROR_UNDEFINED_ENTITY: "write the character itself, or & as &amp;",
    expat.errors.XML_ERROR_DUPLICATE_ATTRIBUTE: "remove one",
    expat.errors.XML_ERROR_MISPLACED_XML_PI: "remove all that comes before <?xml",
    expat.errors.XML_ERROR_JUNK_AFTER_DOC_ELEMENT: "remove all that comes after </problem>",
    expat.errors.XML_ERROR_INCORRECT_ENCODING: "save the file as UTF-8",
}
_USUAL_FIX = "put values in quotes, write & as &amp; and < as &lt;, and save the file as UTF-8"


@dataclass
class Element:
    package: PackageFolder
    tag: str
    line: int
    attributes: dict[str, str]
    children: "list[Element]" = field(default_factory=list)
    texts: list[str] = field(default_factory=list)

    def error(self, message: str) -> InputError:
        return InputError(f"{self.package.name}/problem.xml:{self.line}: {message}")

    def all(self, path: str) -> "list[Element]":
        found = [self]
        for tag in path.split("/"):
            found = [child for each in found for child in each.children if child.tag == tag]
        return found

    def one(self, path: str) -> "Element":
        if not (found := self.all(path)):
            raise self.error(f"<{self.tag}> lacks <{path.replace('/', '><')}>; add it")
        return found[0]

    @property
    def text(self) -> str:
        return "".join(self.texts).strip()

    def get(self, name: str) -> str:
        return self.attributes.get(name, "").strip()

    def need(self, name: str) -> str:
        if not self.get(name):
            raise self.error(f'<{self.tag}> lacks {name}="…"; add it')
        return self.get(name)

    def is_set(self, name: str) -> bool:
        if (value := self.get(name).lower()) not in ("", "true", "false"):
            raise self.error(f"{name} must be true or false, not {self.get(name)!r}")
        return value == "true"

    def number(self, name: str = "", least: float = 0) -> float:
        """An attribute, which is 0 if it is absent; or else its text."""
        written = self.get(name) or "0" if name else self.text
        with suppress(ValueError):
            if least <= (value := float(written)) < math.inf:
                return value
        raise self.error(
            f"{name or f'<{self.tag}>'} must be a plain number, {least:g} or more, "
            f"not {written[:40]!r}"
        )

    def inside(self, written: str) -> Path:
        """A path that it gives, which need not exist."""
        path = PurePosixPath(written.replace("\\", "/"))
        if path.is_absolute() or ".." in path.parts or not path.parts:
            raise self.error(f"{written!r} is outside the package; give a path within it")
        return self.package.folder / path

    def file(self) -> Path:
        """The one that its `path` names."""
        path = self.inside(self.need("path"))
        if not (self.package.holds(path) and path.is_file()):
            raise self.error(f"the package has no {self.get('path')}; add it, or correct the path")
        return path

    def numbered(self, number: int) -> Path:
        """For a pattern such as tests/%02d."""
        if not re.fullmatch(r"[^%]*%(0\d)?d[^%]*", self.text):
            raise self.error(f"<{self.tag}> must have one %d, as in tests/%02d")
        return self.inside(self.text % number)


def read_descriptor(package: PackageFolder) -> Element:
    package.holds(path := package.folder / "problem.xml")
    parser = expat.ParserCreate()
    stack = [Element(package, "", 1, {})]

    def here(tag: str = "", attributes: dict[str, str] | None = None) -> Element:
        return Element(package, tag, parser.CurrentLineNumber, attributes or {})

    def start(tag: str, attributes: dict[str, str]) -> None:
        stack[-1].children.append(element := here(tag, attributes))
        stack.append(element)

    def refuse(*_: object) -> NoReturn:
        raise here().error("a DOCTYPE could declare entities, and Polygon writes none; remove it")

    parser.StartElementHandler, parser.StartDoctypeDeclHandler = start, refuse
    parser.EndElementHandler = lambda _: stack.pop()
    parser.CharacterDataHandler = lambda text: stack[-1].texts.append(text)
    try:
        parser.Parse(read_bytes(path, _SIZE_LIMIT), True)
    except expat.ExpatError as error:
        fault = expat.errors.messages[error.code]
        fix = _FIXES.get(fault, _USUAL_FIX).format(open=stack[-1].tag, line=stack[-1].line)
        raise here().error(f"malformed XML at column {error.offset + 1}: {fault}; {fix}") from None
    except (LookupError, ValueError):
        raise here().error("its encoding cannot be read; save the file as UTF-8") from None
    if (root := stack[0].children[0]).tag != "problem":
        raise root.error(f"this is <{root.tag}>, not <problem>; name a package from Polygon")
    return root
