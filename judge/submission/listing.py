"""The files in a folder or a zip, seen in one way and opened only for reading."""

import os
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from judge.files.archive import Archive, ArchiveLimits, decode_name
from judge.files.text import read_bytes
from judge.model.errors import InputError

MAX_FILES = 300_000
_LITTER = re.compile(
    r"\..*|~\$.*|.*~|__MACOSX|__pycache__|node_modules|venv|site-packages|cmake-build-.*"
    r"|thumbs\.db|desktop\.ini|.*\.iml",
    re.IGNORECASE,
)
_REPOSITORY = (".git", ".github")


@dataclass(frozen=True)
class Item:
    parts: tuple[str, ...]
    read: Callable[[int], bytes] | None
    """Gives at most that many bytes, or raises `InputError`. None for a folder."""
    is_repository: bool = False


@contextmanager
def listing(
    path: Path, skipped: Collection[Path] = (), most: int = MAX_FILES
) -> Iterator[list[Item]]:
    """Everything at `path` but litter and `skipped`. Folders are listed too: one may be empty."""
    if not path.is_dir():
        if path.is_file() and path.suffix.lower() in (".7z", ".gz", ".rar", ".tar", ".tgz"):
            raise InputError(f"{path}: only zip archives are read; unpack it and name the folder")
        # Sizes are bounded student by student, so that nobody can use up the others' share.
        with Archive(path, str(path), ArchiveLimits(most, total_bytes=1 << 60)) as archive:
            yield archive_items(archive)
        return
    items = _folder_items(path, {each.resolve() for each in skipped}, most)
    only = items[0] if len(items) == 1 else None
    if only and only.read and only.parts[0].lower().endswith(".zip"):
        inner = path / only.parts[0]
        if inner.is_file() and not inner.is_symlink() and _is_download(inner):
            with listing(inner, most=most) as items:
                yield items
            return
    yield items


def archive_items(archive: Archive) -> list[Item]:
    items = []
    for entry in archive.entries:
        # A name that escapes is never opened, but it still shows whose work is at fault.
        parts = tuple(part for part in entry.name.split("/") if part not in ("", ".."))
        clean = next((i for i, part in enumerate(parts) if is_litter(part)), None)
        if clean is None and parts:
            items.append(Item(parts, None if entry.is_folder else partial(archive.read, entry)))
        elif clean:
            items.append(Item(parts[:clean], None, parts[clean] in _REPOSITORY))
    return items


def is_litter(name: str) -> bool:
    """Whether an editor, a tool or the system left this file or folder, and not its owner."""
    return bool(_LITTER.fullmatch(name))


def _is_download(path: Path) -> bool:
    """Whether the only zip in a folder is named as a class's work, and not as one student's."""
    return bool(re.search(r"submissions|hand-?ins|gradebook|download|-\d+$", path.stem, re.I))


def _folder_items(root: Path, skipped: set[Path], most: int) -> list[Item]:
    items: list[Item] = []
    waiting: list[tuple[Path, tuple[str, ...]]] = [(root.resolve(), ())]
    while waiting:
        folder, parts = waiting.pop()
        try:
            with os.scandir(folder) as scan:
                entries = list(islice(scan, most + 1))
        except OSError as error:
            if not parts:
                raise InputError(f"{root}: cannot be read ({error.strerror})") from None
            items.append(
                Item((*parts, "*"), partial(_refuse, f"cannot be read ({error.strerror})"))
            )
            continue
        if parts:
            items.append(Item(parts, None, any(entry.name in _REPOSITORY for entry in entries)))
        for entry in entries:
            path, inner_parts = Path(entry.path), (*parts, _readable(entry.name))
            if is_litter(entry.name) or path in skipped:
                continue
            if entry.is_symlink():  # It could lead to the reference, or to a classmate's work.
                items.append(
                    Item(inner_parts, partial(_refuse, "is a link; hand in the file itself"))
                )
            elif entry.is_dir():
                waiting.append((path, inner_parts))
            else:
                items.append(Item(inner_parts, partial(read_bytes, path)))
        if max(len(items), len(entries)) > most:
            raise InputError(f"{root}: holds more than {most:,} files; name the work alone")
    return sorted(items, key=lambda item: item.parts)


def _readable(name: str) -> str:
    return unicodedata.normalize("NFC", decode_name(os.fsencode(name)))


def _refuse(reason: str, _limit: int) -> bytes:
    raise InputError(reason)
