"""The zip in which the API carries a source."""

import io
import posixpath
import zipfile
from collections.abc import Mapping

from judge.files.archive import Archive, ArchiveLimits
from judge.model.source import Source
from judge.submission.opening import MAX_ENTRIES


def zipped(source: Source) -> bytes:
    return zip_of(source.files)


def zip_of(files: Mapping[str, str | bytes]) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def unwrapped(packed: bytes, limit: int) -> dict[str, bytes]:
    """As uploads. A lone file is the solution even in `.build/`, which the picker passes over."""
    with Archive(packed, "the zip", ArchiveLimits(MAX_ENTRIES, limit)) as archive:
        files = [e for e in archive.entries if not (e.is_folder or e.name.startswith("__MACOSX/"))]
        if len(files) == 1 and files[0].size <= limit:
            return {posixpath.basename(files[0].name): archive.read(files[0], limit)}
    return {"files.zip": packed}
