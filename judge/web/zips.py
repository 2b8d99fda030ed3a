"""A source as the API's zip. Both the server and `judge submit` write one."""

import io
import zipfile

from judge.model.source import Source


def zipped(source: Source) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in source.files.items():
            archive.writestr(name, text)
    return packed.getvalue()
