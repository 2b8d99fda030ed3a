"""A package's test data as our examples and groups, and its flags as our checker."""

import glob
import re
from pathlib import Path
from typing import Any

from judge.exchange.icpc.package import Package, Settings, section, words
from judge.model.errors import InputError

_NOT_CARRIED = {
    "require_pass": "each group is scored by itself",
    "args": "a submission gets no arguments",
    "static_validation_score": "sources are not checked statically",
    "reject_score": "a rejected case scores nothing",
}
_TOLERANCES = {
    "float_tolerance": "tolerance",
    "float_absolute_tolerance": "absolute_tolerance",
    "float_relative_tolerance": "relative_tolerance",
}


def inputs_under(package: Package, folder: Path) -> list[Path]:
    files = package.files_under(folder) if package.holds(folder) else ()
    return [file for file in files if file.suffix == ".in"]


def group_folders(package: Package) -> list[Path]:
    """The folders that are groups. `data/secret` is one if it has cases of its own."""
    secret = package.folder / "data" / "secret"
    parts = [p for p in package.children("data/secret") if p.is_dir() and inputs_under(package, p)]
    if not package.legacy and not any(
        package.holds(part / n) for part in parts for n in ("test_group.yaml", "testdata.yaml")
    ):
        parts = []
    own_cases = any(path.suffix == ".in" for path in package.children("data/secret"))
    return ([secret] if own_cases or not parts else []) * bool(
        inputs_under(package, secret)
    ) + parts


def read_groups(package: Package, folders: list[Path]) -> list[Settings]:
    groups: list[Settings] = []
    for folder in folders:
        name = re.sub(r"^[\W_]+|[^\w.-]", "", folder.name, flags=re.ASCII)[:70] or "group"
        if name.lower() in ("examples", "sample", *(group["name"].lower() for group in groups)):
            name += f"-{len(groups) + 1}"
        # Beside subgroups, data/secret keeps only the cases that lie in it directly.
        below = "" if len(folders) > 1 and folder == folders[0] == folders[1].parent else "**/"
        group = {"name": name, **_scoring(package, folder, len(folders))}
        groups.append(group | {"files": f"{glob.escape(package.shown(folder))}/{below}*.in"})
    if "scoring" not in package.kinds and len(groups) > 1:
        package.notes.append("pass-fail: the verdict is the same, but the groups share the points")
    if section(package.settings, "grading").get("objective") == "min":
        package.notes.append("grading.objective: a higher score is always better here")
    return groups


def _scoring(package: Package, folder: Path, group_count: int) -> Settings:
    settings, place = package.group_settings(folder), package.shown(folder)
    package.notes += [
        f"{place}: {key}: {why}" for key, why in _NOT_CARRIED.items() if settings.get(key)
    ]
    if settings.get("grading") == "custom":
        package.notes.append(f"{place}: its custom grader; the default one is used")
    shown = {"hidden": False} if settings.get("full_feedback") is True else {}
    if "scoring" not in package.kinds:
        return shown
    if package.legacy or "grader_flags" in settings or "accept_score" in settings:
        modes = set(words(settings.get("grader_flags"))) & {"min", "max", "avg"}
        by_case, points = "min" not in modes, settings.get("accept_score", 1)
        if not modes and isinstance(points, int | float):
            points *= len(inputs_under(package, folder))
        if "max" in modes:
            package.notes.append(f"{place}: the grader flag max; each case earns its share instead")
    else:
        is_secret = folder.name == "secret" and folder.parent.name == "data"
        by_case = settings.get("score_aggregation", "sum" if is_secret else "pass-fail") == "sum"
        points = settings.get("max_score", 100 if is_secret else None)
    if not isinstance(points, int | float) or points < 0:
        package.notes.append(f"{place}: a score with no maximum; the group gets a share of 100")
        points = 100 / group_count
    return shown | {"points": points} | ({"scoring": "each"} if by_case else {})


def common_flags(
    package: Package, folders: list[Path], role: str, program: str = ""
) -> list[str] | None:
    """The flags for the input or output validator, or None if they differ between groups."""
    found = []
    for settings in map(package.group_settings, folders or [package.folder / "data"]):
        given: Any = settings.get(f"{role}_validator_args", settings.get(f"{role}_validator_flags"))
        if isinstance(given, dict):
            given = given.get(program) or (
                given if given.get("name", program) == program or not program else None
            )
        found.append(words(given))
    return found[0] if all(flags == found[0] for flags in found) else None


def default_checker(package: Package, flags: list[str]) -> Settings:
    checker: Settings = {"compare": "exact" if "space_change_sensitive" in flags else "tokens"}
    checker["ignore_case"] = "case_sensitive" not in flags
    rest = iter(flags)
    for flag in rest:
        if flag in _TOLERANCES:
            try:
                checker[_TOLERANCES[flag]] = abs(float(next(rest, "")))
            except ValueError:
                raise InputError(
                    f"{package.name}: the flag {flag} must be followed by a number"
                ) from None
        elif flag not in ("case_sensitive", "space_change_sensitive"):
            package.notes.append(f"the output validator's flag {flag}: it is not known")
    return checker
