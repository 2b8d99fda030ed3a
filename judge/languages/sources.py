"""Reading a submission's source."""

import codecs
import re
from pathlib import Path

from msgspec.structs import replace

from judge.files.text import decode, read_bytes
from judge.languages import registry
from judge.languages.units import HEADERS, as_one_unit
from judge.model.errors import InputError
from judge.model.limits import MIB, format_size
from judge.model.source import Source

SOURCE_LIMIT = MIB
_DECLARED_ENCODING = re.compile(rb"(?:.*\n)?[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)")


def read_source(path: Path | str, language: str | None = None) -> Source:
    return source_from_bytes(str(path), read_bytes(Path(path), SOURCE_LIMIT), language)


def source_from_bytes(name: str, data: bytes, language: str | None = None) -> Source:
    """The language is that of the name's extension, unless it is given."""
    # A name that is not valid Unicode could be neither printed nor stored.
    name = name.encode(errors="surrogateescape").decode(errors="replace")
    if len(data) > SOURCE_LIMIT:
        raise InputError(f"{name}: larger than the limit of {format_size(SOURCE_LIMIT)}")
    text = decode_source(data, name)
    found = registry.named(language) if language else registry.by_extension(name)
    if found is None:
        known = ", ".join(each.extensions[0] for each in registry.languages())
        raise InputError(
            f"{name}: unknown language; give the file its usual ending ({known}), or use --language"
        )
    return Source(name, text, found.name)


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
    files = sorted(file for file in path.rglob("*") if file.is_file())
    texts = {
        file.relative_to(path).as_posix(): decode_source(read_bytes(file, SOURCE_LIMIT), str(file))
        for file in files
        if file.suffix in HEADERS or registry.by_extension(file.name)
    }
    mains = [name for name in texts if "/" not in name and registry.by_extension(name)]
    for pick in (_is_named_main, lambda name: re.search(r"\bmain\s*\(|__main__", texts[name])):
        mains = list(filter(pick, mains)) or mains
    if len(mains) != 1:
        raise InputError(f"{path}: cannot tell which file the program starts in; name it main")
    source = read_source(path / mains[0])
    del texts[mains[0]]
    return as_one_unit(replace(source, companions=tuple(texts.items())))


def _is_named_main(name: str) -> bool:
    return name.lower().startswith(("__main__.", "main."))
