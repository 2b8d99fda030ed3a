"""A wheel of the judge that is running, since no index serves one."""

import base64
import hashlib
import io
import zipfile
from importlib import metadata
from pathlib import Path

from judge.version import __version__

_DISTRIBUTION = "sapper_judge"
FILE_NAME = f"{_DISTRIBUTION}-{__version__}-py3-none-any.whl"
_WHEEL = "Wheel-Version: 1.0\nGenerator: judge\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
# The bundled problems hold references, and an installation can be read by any user.
_LEFT_OUT = {"__pycache__", "bundled"}


def own_wheel() -> bytes:
    package = Path(__file__).parents[2]
    files = {
        f"judge/{path.relative_to(package).as_posix()}": path.read_bytes()
        for path in sorted(package.rglob("*"))
        if path.is_file() and _LEFT_OUT.isdisjoint(path.relative_to(package).parts)
    }
    info, installed = (
        f"{_DISTRIBUTION}-{__version__}.dist-info",
        metadata.distribution(_DISTRIBUTION),
    )
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        if (text := installed.read_text(name)) is not None:
            files[f"{info}/{name}"] = text.encode()
    files[f"{info}/WHEEL"] = _WHEEL.encode()
    record = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(entry(name), data)
    return buffer.getvalue()


def entry(name: str, mode: int = 0o644) -> zipfile.ZipInfo:
    """With no date, so that the same content makes the same zip."""
    info = zipfile.ZipInfo(name)
    info.external_attr = (0o100000 | mode) << 16
    info.compress_type = zipfile.ZIP_DEFLATED
    return info


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
