"""A setter's program, which may be a folder."""

from pathlib import Path

from msgspec.structs import replace

from judge.files.text import read_bytes
from judge.languages.sources import SOURCE_LIMIT, decode_source, read_source
from judge.languages.units import as_one_unit
from judge.model.errors import InputError
from judge.model.source import Source
from judge.submission.files import CodeFile, Files, is_notebook, language_of


def read_source_or_folder(path: Path) -> Source:
    """A folder is one program: its entry point, with its other files as companions."""
    if not path.is_dir():
        return read_source(path)
    from judge.submission.choice import entry_points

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
