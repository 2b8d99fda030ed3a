"""What a Python submission may read: the standard library, and the packages its problem allows."""

import os
import re
import site
import sys
import sysconfig
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path

from judge.model.errors import JudgeError
from judge.sandbox.policy import Policy, system_libraries, without, without_pythons

_INSTALL_FOLDERS = ("site-packages", "dist-packages", "site-python")


@cache
def policy(packages: tuple[str, ...] = ()) -> Policy:
    base = {"base": sys.base_prefix, "platbase": sys.base_exec_prefix}
    base |= {"installed_base": sys.base_prefix, "installed_platbase": sys.base_exec_prefix}
    roots = {os.path.realpath(sysconfig.get_path(k, vars=base)) for k in ("stdlib", "platstdlib")}
    # Installed packages, the bundled problems among them, often lie inside the standard library.
    installed = [os.path.realpath(folder) for folder in site.getsitepackages()]
    installed += [os.path.join(root, name) for root in roots for name in _INSTALL_FOLDERS]
    readable = [part for root in sorted(roots) for part in without(root, installed)]
    # The libraries that extension modules link to, in a Python that brings its own.
    own_libraries = Path(sys.base_prefix, "lib")
    if sys.base_prefix != "/usr" and own_libraries.is_dir():
        readable += [path for path in without_pythons([str(own_libraries)]) if ".so" in path]
    readable += [*system_libraries(), "/usr/share/zoneinfo", *_package_paths(packages)]
    return Policy(readable=(*readable, given_package()))


@cache
def given_package() -> str:
    """The folder of `sortedcontainers`, which solutions written for LeetCode count on."""
    if not (spec := PathFinder.find_spec("sortedcontainers")) or not spec.origin:
        raise JudgeError("sortedcontainers is missing from the judge's installation; reinstall it")
    return os.path.dirname(os.path.realpath(spec.origin))


def package_folders(packages: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sorted({os.path.dirname(path) for path in _package_paths(packages)}))


@cache
def _package_paths(packages: tuple[str, ...]) -> tuple[str, ...]:
    """The top-level files and folders of each package, and of all that it requires."""
    if not packages:
        return ()
    from importlib import metadata, util

    pending = []
    for package in packages:
        if package == "judge" or util.find_spec(package) is None:
            raise JudgeError(
                f"this problem allows the package '{package}', which is not installed beside the "
                f"judge. Install it: {sys.executable} -m pip install {package}"
            )
        try:
            pending.append(metadata.distribution(package).name)
        except metadata.PackageNotFoundError:
            pending += metadata.packages_distributions().get(package, [])
    paths: set[str] = set()
    seen = set()
    while pending:
        if (name := pending.pop()) in seen:
            continue
        seen.add(name)
        try:
            distribution = metadata.distribution(name)
        except metadata.PackageNotFoundError:
            continue
        tops = {file.parts[0] for file in distribution.files or ()} - {"..", "__pycache__", "judge"}
        paths |= {str(distribution.locate_file(top)) for top in tops}
        required = (line for line in distribution.requires or () if "extra ==" not in line)
        pending += [re.split(r"[^\w.-]", line)[0] for line in required]
    return tuple(sorted(paths))
