"""Reading a submission's source."""

import codecs
import re
from pathlib import Path

from judge.files.text import decode, read_bytes
from judge.languages import registry
from judge.model.errors import InputError
from judge.model.limits import MIB, format_size
from judge.model.source import Source

SOURCE_LIMIT = MIB
_DECLARED_ENCODING = re.compile(rb"(?:.*\n)?[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)")


def read_source(path: Path | str, language: str | None = None) -> Source:
    return source_from_bytes(str(path), read_bytes(Path(path), SOURCE_LIMIT), language)


def source_from_bytes(name: str, data: bytes, language: str | None = None) -> Source:
    """The language is that of the name's extension, unless it is given."""
    name = printable(name)
    if len(data) > SOURCE_LIMIT:
        raise InputError(f"{name}: larger than the limit of {format_size(SOURCE_LIMIT)}")
    text = decode_source(data, name)
    found = registry.named(language) if language else registry.by_extension(name)
    if found is None:
        raise unknown_language(name)
    return Source(name, text, found.name)


def unknown_language(name: str) -> InputError:
    known = ", ".join(each.extensions[0] for each in registry.languages())
    return InputError(
        f"{name}: unknown language; give the file its usual ending ({known}), or use --language"
    )


def printable(name: str) -> str:
    """A name that is not valid Unicode could be neither printed nor stored."""
    return name.encode(errors="surrogateescape").decode(errors="replace")


def decode_source(data: bytes, name: str) -> str:
    if declared := _DECLARED_ENCODING.match(data[:400]):
        try:
            encoding = codecs.lookup(declared[1].decode()).name
            if b"a = 1\n".decode(encoding) == "a = 1\n" and "escape" not in encoding:
                return decode(data, name, fallback=encoding)
        except (LookupError, ValueError):
            pass
    return decode(data, name)
