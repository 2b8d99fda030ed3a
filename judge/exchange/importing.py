"""Telling what a package is, and turning it into one of our problems."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from judge.engine.pool.local import Pool
from judge.exchange.bare import import_tests
from judge.exchange.cms.importer import import_cms
from judge.exchange.draft import Draft
from judge.exchange.icpc.importer import import_icpc
from judge.exchange.package_folder import PackageFolder
from judge.exchange.polygon.importer import import_polygon
from judge.files.archive import Archive, ArchiveLimits
from judge.files.atomic import new_folder
from judge.model.errors import InputError, JudgeError
from judge.model.limits import GIB

_ARCHIVE_LIMITS = ArchiveLimits(entries=50_000, total_bytes=4 * GIB)
# By what marks a package of the format. Polygon's come first, as converters leave them in place.
_FORMATS: dict[str, Callable[[Draft], None]] = {
    "problem.xml": import_polygon,
    "task.yaml": import_cms,
    **dict.fromkeys(("problem.yaml", "domjudge-problem.ini"), import_icpc),
    **dict.fromkeys(("data/secret", "data/sample"), import_icpc),
}


def import_package(pool: Pool, path: Path, out: Path, progress: Callable[[str], None]) -> list[str]:
    """Write the problem to the new folder `out`, and name all that could not be carried over."""
    if not path.exists():
        raise InputError(f"{path}: no such folder or zip; check the name")
    with (
        new_folder(out) as folder,
        tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as spare,
    ):
        if not path.is_dir():
            progress("Unpacking")
            with Archive(path, str(path), _ARCHIVE_LIMITS) as archive:
                archive.extract(Path(spare))
        top = path if path.is_dir() else Path(spare)
        root = _root(top, path)
        package = PackageFolder(root, str(path / root.relative_to(top)))
        draft = Draft(pool, package, folder, progress)
        try:
            (_format_of(root) or import_tests)(draft)
            draft.finish()
        except (InputError, JudgeError) as error:
            message = str(error).replace(str(folder), str(path)).replace(spare, str(path))
            raise type(error)(message) from None
    return [note.replace(f"{folder}/", "") for note in dict.fromkeys(package.notes)]


def _format_of(folder: Path) -> Callable[[Draft], None] | None:
    return next((reader for mark, reader in _FORMATS.items() if (folder / mark).exists()), None)


def _root(folder: Path, name: Path) -> Path:
    """A zip often has one folder around the package, and a contest has a folder a problem."""
    for pattern in () if _format_of(folder) else ("[!._]*/", "[!._]*/[!._]*/"):
        inner = (each for each in sorted(folder.glob(pattern)) if _format_of(each))
        roots = [each for each in inner if each.resolve().is_relative_to(folder.resolve())]
        if len(roots) > 1:
            raise InputError(
                f"{name}: this is not one problem package: it holds {len(roots)} problems; "
                f"import each, such as {roots[0].relative_to(folder)}"
            )
        if roots:
            return roots[0]
    return folder
