"""The flags that a package gives its validators."""

from pathlib import Path
from typing import Any

from judge.exchange.draft import Settings
from judge.exchange.icpc.package import Package, words
from judge.model.errors import InputError

_TOLERANCES = {
    "float_tolerance": "tolerance",
    "float_absolute_tolerance": "absolute_tolerance",
    "float_relative_tolerance": "relative_tolerance",
}


def flags_in(package: Package, folder: Path, role: str, program: str = "") -> list[str]:
    """For the input or the output validator, on the cases in that folder."""
    settings = package.group_settings(folder)
    given: Any = settings.get(f"{role}_validator_args", settings.get(f"{role}_validator_flags"))
    if isinstance(given, dict):
        is_named = not program or Path(str(given.get("name", program))).stem == Path(program).stem
        given = given.get(program) or given.get(Path(program).stem) or (given if is_named else None)
    common = words(package.settings.get("validator_flags")) if role == "output" else []
    return common + words(given)


def default_checker(package: Package, flags: list[str]) -> Settings | None:
    """None if no comparison of ours is the same."""
    checker: Settings = {"compare": "tokens", "ignore_case": "case_sensitive" not in flags}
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
    return None if "space_change_sensitive" in flags else checker
