"""A solution's files as they travel: as a form's uploads, or beside the editor's text."""

from pathlib import PurePosixPath
from urllib.parse import quote

import msgspec
from msgspec import Struct
from starlette.datastructures import UploadFile

from judge.model.errors import InputError
from judge.model.source import Source
from judge.service.problems import ServedProblem
from judge.web.request import AnyRequest


class EditorFiles(Struct):
    """What the editor holds besides its text, once files have been opened in it."""

    name: str = "solution"
    companions: dict[str, str] = {}


def beside(source: Source) -> str:
    return msgspec.json.encode(EditorFiles(source.file_name, dict(source.companions))).decode()


async def uploaded(request: AnyRequest, *fields: str) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for field, upload in request.form.multi_items():
        if field in fields and isinstance(upload, UploadFile) and upload.filename:
            data = await upload.read()
            if files.setdefault(upload.filename, data) != data:
                raise InputError(f"two files are called {upload.filename[:60]}; send them as a zip")
    return files


async def form_source(request: AnyRequest, entry: ServedProblem) -> Source:
    """The files that were chosen or else, with none, what is in the editor."""
    read, language = request.site.uploads.read, request.field("language")
    if files := await uploaded(request, "file"):
        # A file's own ending says its language. The menu serves for plain text alone.
        plain = all(PurePosixPath(name).suffix.lower() in ("", ".txt") for name in files)
        return await read(request.account, entry, files, language if plain else None)
    if not request.field("code").strip():
        raise InputError("the source is empty; write or choose one")
    try:
        rest = msgspec.json.decode(request.field("beside") or "{}", type=EditorFiles)
    except ValueError:
        raise InputError("the files beside the code could not be read; open them again") from None
    texts = {**rest.companions, rest.name: request.field("code").replace("\r\n", "\n")}
    files = {name: text.encode(errors="replace") for name, text in texts.items()}
    return await read(request.account, entry, files, language, rest.name)


def saved_as(name: str) -> dict[str, str]:
    """The header of a download."""
    spelled = f'filename="{name}"' if quote(name) == name else f"filename*=UTF-8''{quote(name)}"
    return {"content-disposition": f"attachment; {spelled}"}
