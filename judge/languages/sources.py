"""Reading a submission's source."""

import codecs
import re
from pathlib import Path

from msgspec.structs import replace

from judge.files.text import decode, read_bytes
from judge.languages import registry
from judge.languages.units import as_one_unit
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


def read_source_or_folder(path: Path) -> Source:
    """A folder is one program: its entry point, with its other files as companions."""
    if not path.is_dir():
        return read_source(path)
    from judge.submission.choice import entry_points
    from judge.submission.files import CodeFile, Files, is_notebook, language_of

    names = (
        file.relative_to(path).as_posix() for file in sorted(path.rglob("*")) if file.is_file()
    )
    code = [
        CodeFile(
            name, decode_source(read_bytes(path / name, SOURCE_LIMIT), str(path / name)), found
        )
        for name in names
        if (found := language_of(name)) and not is_notebook(name)
    ]
    if len(mains := entry_points(Files(code))) != 1:
        raise InputError(f"{path}: cannot tell which file the program starts in; name it main")
    companions = tuple((file.path, file.text) for file in code if file is not mains[0])
    return as_one_unit(replace(read_source(path / mains[0].path), companions=companions))
