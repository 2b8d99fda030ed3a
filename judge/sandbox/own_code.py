"""The judge's own C, which is built on first use. Whatever uses it can also do without."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from judge.files.cache import cached

_BUILD_SECONDS = 120


def built(source: Path, *flags: str) -> bytes:
    """Empty if it cannot be built here."""
    if sys.platform != "linux" or not (compiler := shutil.which("cc")):
        return b""
    # A cache may be shared by machines with different C libraries.
    tools = os.uname().machine, os.stat(compiler).st_mtime_ns, flags
    recipe = hashlib.sha256(source.read_bytes() + repr(tools).encode()).hexdigest()[:32]
    return cached(f"programs/{recipe}", lambda: _build([compiler, *flags, str(source)]), bool)


def _build(command: list[str]) -> bytes:
    try:
        with tempfile.TemporaryDirectory(prefix="judge-") as folder:
            product = Path(folder, "product")
            command += "-o", str(product)
            subprocess.run(command, capture_output=True, check=True, timeout=_BUILD_SECONDS)
            return product.read_bytes()
    except (OSError, subprocess.SubprocessError):
        return b""
