"""A solution's files as they travel: as a form's uploads, or beside the editor's text."""

from pathlib import PurePosixPath

import msgspec
from msgspec import Struct
from starlette.datastructures import UploadFile

from judge.contest.problems import Entry
from judge.model.errors import InputError
from judge.model.source import Source
from judge.web.visit import Visit


class Beside(Struct):
    """What the editor holds besides its text, once files have been opened in it."""

    name: str = "solution"
    companions: dict[str, str] = {}


def beside(source: Source) -> str:
    return msgspec.json.encode(Beside(source.file_name, dict(source.companions))).decode()


async def uploaded(visit: Visit, *fields: str) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for field, upload in visit.form.multi_items():
        if field in fields and isinstance(upload, UploadFile) and upload.filename:
            data = await upload.read()
            if files.setdefault(upload.filename, data) != data:
                raise InputError(f"two files are called {upload.filename[:60]}; send them as a zip")
    return files


async def form_source(visit: Visit, entry: Entry) -> Source:
    """The files that were chosen or else, with none, what is in the editor."""
    read, language = visit.site.intake.read, visit.field("language")
    if files := await uploaded(visit, "file"):
        # A file's own ending says its language. The menu serves for plain text alone.
        plain = all(PurePosixPath(name).suffix.lower() in ("", ".txt") for name in files)
        return await read(visit.account, entry, files, language if plain else None)
    if not visit.field("code").strip():
        raise InputError("the source is empty; write or choose one")
    try:
        rest = msgspec.json.decode(visit.field("beside") or "{}", type=Beside)
    except ValueError:
        raise InputError("the files beside the code could not be read; open them again") from None
    texts = {**rest.companions, rest.name: visit.field("code").replace("\r\n", "\n")}
    files = {name: text.encode(errors="replace") for name, text in texts.items()}
    return await read(visit.account, entry, files, language, rest.name)
