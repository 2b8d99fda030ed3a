"""The `Source` to judge, from a path or from uploads. The same files give the same one either way.

    source = read_solution("lab3/", target)   # a file, a notebook, a folder or a zip
    source = pick_solution({"Main.java": data, "Stack.java": more}, target)
    source = pick_solution({"files.zip": data}, target, entry="Main", language="java")

Both raise `InputError`, worded for the author of the files, if there is no clear solution.

Store all of the source: its `name`, `content`, `language` and `companions`. The last are the other
files that it needs, each under a relative name that never leads out of its folder. A notebook
becomes Python under a name that ends in `.ipynb.py`, and must keep that ending. Reading is bounded
(see `opening`), but may take a second or two: call this off a server's event loop.
"""

import os
import posixpath
import re
from collections.abc import Collection, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from judge.files.text import read_bytes
from judge.languages import registry
from judge.languages.scanning.files import CodeFile
from judge.languages.sources import decode_source, printable, unknown_language
from judge.model.errors import InputError
from judge.model.limits import format_size
from judge.model.source import Source
from judge.submission.files import Files, decoded, language_of, size_limit
from judge.submission.imports import source_of
from judge.submission.on_disk import FilesOnDisk
from judge.submission.target import Target

if TYPE_CHECKING:
    from judge.submission.opening import Upload


def read_solution(path: str, target: Target, language: str | None = None) -> Source:
    """A file comes with those beside it that it needs. The source's name begins with `path`."""
    if os.path.isdir(path) or path.lower().endswith(".zip"):
        return _from_folder(path, target, language)
    shown = printable(path)
    place = os.path.join(os.path.realpath(os.path.dirname(path)), os.path.basename(path))
    data = read_bytes(Path(path), size_limit(path))
    found = registry.named(language).name if language else language_of(path)
    if found is None:
        decode_source(data, shown)
        raise unknown_language(shown)
    try:
        files = decoded(place, data, found)
        main = _main_of_notebook(files, target) if len(files) > 1 else files[0]
        source = source_of(main, FilesOnDisk([main, *files], _jury_files(target, place)), target)
    except InputError as error:
        reason = str(error).removeprefix(f"{place}: ").replace(f"{os.path.dirname(place)}/", "")
        raise InputError(f"{shown}: {reason}") from None
    name = printable(source.file_name)
    return replace(source, name=shown[: len(shown) - len(posixpath.basename(shown))] + name)


def pick_solution(
    files: Mapping[str, bytes],
    target: Target,
    *,
    entry: str | None = None,
    language: str | None = None,
) -> Source:
    """`files` are by name, and may be zips. `entry` names the main file or, in Java, its class.

    `language` is that of the main file, whatever its ending.
    """
    return _picked(_uploads(files), target, entry, language)


def open_uploads(files: Mapping[str, bytes]) -> Files:
    from judge.submission.opening import Opener

    return Opener().open(_without_litter(_uploads(files)))


def _uploads(files: Mapping[str, bytes]) -> "list[Upload]":
    from judge.submission.opening import Upload

    return [Upload(relative_name(name), partial(_at_most, data)) for name, data in files.items()]


def _without_litter(uploads: "list[Upload]") -> "list[Upload]":
    from judge.submission.listing import is_litter

    if len(uploads) == 1:
        return uploads
    return [each for each in uploads if not any(map(is_litter, each.path.split("/")))]


def _from_folder(path: str, target: Target, language: str | None) -> Source:
    from judge.submission.listing import listing
    from judge.submission.opening import MAX_ENTRIES, Upload

    with listing(Path(path), most=MAX_ENTRIES) as items:
        uploads = [Upload("/".join(item.parts), item.read) for item in items if item.read]
        try:
            source = _picked(uploads, target, None, language)
        except InputError as error:
            raise InputError(f"{printable(path)}: {error}; name the solution's own file") from None
    return replace(source, name=posixpath.join(printable(path), source.name))


def _picked(
    uploads: "list[Upload]", target: Target, entry: str | None, language: str | None
) -> Source:
    from judge.submission.choice import choose, chosen
    from judge.submission.opening import Opener

    language = registry.named(language).name if language else None
    uploads = _without_litter(uploads)
    files = Opener().open(uploads)
    if language and not files.code:
        files = Opener(lambda _: language).open(uploads)
    main = _entry(files, entry) if entry and len(files.code) > 1 else None
    if language and len(files.code) == 1 and files.code[0].text.strip():
        main = files.code[0]
    if main is None:
        wanted = target._replace(languages=(language,)) if language else target
        choice = choose(files, wanted)
        main = choice.main if choice.source and target.languages else None
    if main is not None:
        if language and main.cells is None:
            main.language, main.syntax = language, registry.syntax_of(language)
        choice = chosen(main, files, target)
    if choice.source is None:
        raise InputError(choice.doubt)
    return choice.source


def _entry(files: Files, entry: str) -> CodeFile:
    path, module = f"/{relative_name(entry)}", f"/{entry.replace('.', '/')}"
    found = [file for file in files.code if f"/{file.path}".endswith(path)] or [
        file
        for file in files.code
        if posixpath.splitext(f"/{file.path}")[0].endswith(module) and not file.is_header
    ]
    if found:
        return min(found, key=lambda file: len(file.path))
    # A class need not be in a file of its own name.
    name = re.escape(entry.rpartition(".")[2])
    found = [file for file in files.code if re.search(rf"\bclass\s+{name}\b", file.code)]
    if len(found) != 1:
        raise InputError(f"the entry point {entry[:100]!r} is not among the source files")
    return found[0]


def _main_of_notebook(files: list[CodeFile], target: Target) -> CodeFile:
    from judge.submission.choice import choose

    choice = choose(Files(files), target)
    if choice.main is None:
        raise InputError(choice.doubt)
    return choice.main


def _jury_files(target: Target, place: str) -> Collection[str]:
    paths = set(map(os.path.realpath, target.jury_files))
    return () if place in paths else paths


def relative_name(name: str) -> str:
    parts = re.split(r"[/\\]", re.sub(r"[\0-\x1f]", "_", printable(name)))
    return "/".join(part for part in parts if part not in ("", ".", "..")) or "solution"


def _at_most(data: bytes, limit: int) -> bytes:
    if len(data) > limit:
        raise InputError(f"larger than the limit of {format_size(limit)}")
    return data
