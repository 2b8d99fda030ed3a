"""Text as people really save it."""

import codecs
import os
import re
import stat
from pathlib import Path

from judge.model.errors import InputError

# UTF-32 comes first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE = 1 << 20
_CONTROLS = re.compile("[\x01-\x08\x0e-\x19\x1c-\x1f]")


def read_bytes(path: Path, limit: int) -> bytes:
    """The content of a regular file of at most `limit` bytes."""
    try:
        # Without O_NONBLOCK, opening a named pipe would wait for a writer.
        descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        try:
            mode = os.fstat(descriptor).st_mode
            if not stat.S_ISREG(mode):
                kind = "a folder" if stat.S_ISDIR(mode) else "a device or a pipe"
                raise InputError(f"{path}: this is {kind}; name a file instead")
            with open(descriptor, "rb", closefd=False) as file:
                data = file.read(limit + 1)
        finally:
            os.close(descriptor)
    except FileNotFoundError:
        raise InputError(f"{path}: no such file; check the name and the folder") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None
    if len(data) > limit:
        raise InputError(f"{path}: larger than the limit of {limit // 1024:,} KiB; make it smaller")
    return data


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit), str(path))


def decode(data: bytes, name: str, fallback: str = "cp1252") -> str:
    """Text with plain newlines, from UTF-8, UTF-16, UTF-32 or else the `fallback` encoding."""
    try:
        text = data.decode(_wide_encoding(data) or "utf-8")
    except UnicodeDecodeError:
        text = data.removeprefix(codecs.BOM_UTF8).decode(fallback, errors="replace")
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    is_document = text.startswith(("%PDF-", "{\\rtf"))
    sample = text[:_SAMPLE]
    if is_document or "\0" in text or len(_CONTROLS.findall(sample)) * 20 > len(sample):
        raise InputError(f"{name}: this is a binary file, not text; save it as plain text (UTF-8)")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, mostly-ASCII UTF-16 shows as a zero in every other byte.
    even, odd = data[0:512:2], data[1:512:2]
    if odd.count(0) * 2 > len(odd) and even.count(0) * 8 < len(even):
        return "utf-16-le"
    if even.count(0) * 2 > len(even) and odd.count(0) * 8 < len(odd):
        return "utf-16-be"
    return None
