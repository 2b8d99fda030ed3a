"""A setter's program, which may be a folder."""

import os
from pathlib import Path

from msgspec.structs import replace

from judge.files.text import read_bytes
from judge.languages import registry
from judge.languages.sources import SOURCE_LIMIT, decode_source, read_source
from judge.model.errors import InputError
from judge.model.source import Source
from judge.submission.files import Files, code_file, is_notebook, language_of
from judge.submission.imports import source_of
from judge.submission.on_disk import FilesOnDisk
from judge.submission.target import Target


def read_with_imports(path: Path) -> Source:
    """A folder that is one program, or a file with those around it that it uses."""
    source = read_source_or_folder(path)
    if path.is_dir():
        return source
    place = os.path.join(os.path.realpath(path.parent), path.name)
    main = code_file(place, source.content, source.language)
    whole = source_of(main, FilesOnDisk([main], follows_links=True), Target())
    return replace(whole, name=source.name)


def read_source_or_folder(path: Path) -> Source:
    """A folder is one program: its entry point, with its other files as companions."""
    if not path.is_dir():
        return read_source(path)
    from judge.submission.choice import entry_points

    names = (
        file.relative_to(path).as_posix() for file in sorted(path.rglob("*")) if file.is_file()
    )
    code = [
        code_file(
            name, decode_source(read_bytes(path / name, SOURCE_LIMIT), str(path / name)), found
        )
        for name in names
        if (found := language_of(name)) and not is_notebook(name)
    ]
    if len(mains := entry_points(Files(code))) != 1:
        raise InputError(f"{path}: cannot tell which file the program starts in; name it main")
    companions = tuple((file.path, file.text) for file in code if file is not mains[0])
    source = replace(read_source(path / mains[0].path), companions=companions)
    return registry.named(source.language).assembled(source)
