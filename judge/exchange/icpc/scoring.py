"""A package's tree of test groups as a flat list that gives the same scores, or else a refusal.

What a tree says by nesting, the list says by `requires`: the least of several groups is the last
one's points, which need all the others.
"""

import math
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

from judge.exchange.draft import Settings
from judge.exchange.icpc.grader import CustomGrader, Equivalent, GradedItem
from judge.exchange.icpc.package import Package, section, words
from judge.model.errors import InputError

_FULL_MARKS = 100
_LEGACY_KEYS = {"grader_flags", "accept_score", "on_reject", "range"}
_FIX = "score it with sum or min, or write its groups in a problem.yaml of ours"


@dataclass(eq=False)
class Subgroup:
    """Cases of one folder that are scored together."""

    folder: Path
    inputs: list[Path]
    points: float
    scoring: str = "all"
    requires: "list[Subgroup]" = field(default_factory=list)
    is_capped: bool = False
    """Whether a case that the validator gives more than its points counts only for those."""


class _Result(NamedTuple):
    """What a folder comes to."""

    groups: list[Subgroup]
    is_whole: bool
    """Whether it scores nothing unless every case passes, and then all its points."""
    accepts: Literal["all", "always", "some"] = "all"
    """Which of its cases must pass for its verdict to be an acceptance."""

    @property
    def points(self) -> float:
        return sum(group.points for group in self.groups)

    @property
    def may_fail_with_points(self) -> bool:
        is_sum = self.groups[1:] or any(group.scoring != "all" for group in self.groups)
        return bool(is_sum) and not self.is_whole and self.accepts == "all"


def read_groups(package: Package, has_checker: bool, grader: CustomGrader) -> list[Subgroup]:
    """Those of the samples come first. `has_checker` is for one that may give scores."""
    data = package.folder / "data"
    if "scoring" not in package.kinds:
        groups = _by_folder(package, data / "sample") + _by_folder(package, data / "secret")
        return _all_or_nothing(groups, _FULL_MARKS).groups
    if section(package.settings, "grading").get("objective") == "min":
        raise package.error(
            package.folder / "problem.yaml",
            "a higher score is always better here; remove objective",
        )
    folders = [data, data / "secret", *filter(Path.is_dir, package.children("data/secret"))]
    if package.legacy or any(_LEGACY_KEYS & package.own_settings(f).keys() for f in folders):
        groups = _Legacy(package, has_checker, grader).whole()
    else:
        groups = _current(package, has_checker)
    if not any(group.points for group in groups):
        raise package.error(data / "secret", "nothing here is worth any points; give it some")
    return groups


def _by_folder(package: Package, folder: Path) -> list[Subgroup]:
    """A folder is a group of its own if it, or one beside it, has settings."""
    inputs = package.inputs_under(folder)
    inner = {input.parent for input in inputs} - {folder}
    if not any(map(package.own_settings, inner)):
        return [Subgroup(folder, inputs, 0)] if inputs else []
    homes = dict.fromkeys(input.parent for input in inputs)
    return [Subgroup(home, [i for i in inputs if i.parent == home], 0) for home in homes]


def _all_or_nothing(groups: list[Subgroup], points: float) -> _Result:
    for group in groups:
        group.points, group.scoring = 0, "all"
    groups[-1].points = points
    groups[-1].requires += groups[:-1]
    return _Result(groups, True)


def _amount(package: Package, folder: Path, settings: Settings, key: str, default: object) -> float:
    value = settings.get(key, default)
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < math.inf:
        raise package.error(folder, f"a score needs a maximum here; set {key} to 0 or more")
    return value


def _current(package: Package, has_checker: bool) -> list[Subgroup]:
    secret = package.folder / "data" / "secret"
    samples = _by_folder(package, secret.with_name("sample"))
    known = {"sample": samples}

    def settings_of(folder: Path) -> Settings:
        own = package.own_settings(folder)
        if own.get("static_validation_score"):
            raise package.error(folder, "sources are not scored here; remove its static validation")
        # As the format's drafts had it.
        early = section(own, "scoring")
        names = {"score": "max_score", "aggregation": "score_aggregation"}
        return {names.get(key, key): value for key, value in early.items()} | own

    def group_of(folder: Path, usual: str, most: object) -> Subgroup:
        settings = settings_of(folder)
        if (way := settings.get("score_aggregation", usual)) not in ("pass-fail", "sum", "min"):
            raise package.error(folder, "score_aggregation must be pass-fail, sum or min")
        points = _amount(package, folder, settings, "max_score", most)
        group = Subgroup(folder, package.inputs_under(folder), points)
        group.scoring = "each" if way == "sum" else "all"
        for name in words(settings.get("require_pass")):
            if name not in known:
                raise package.error(folder, f"require_pass: no earlier group is {name}; correct it")
            group.requires += known[name]
        known[folder.relative_to(secret.parent).as_posix()] = [group]
        return group

    whole = group_of(secret, "sum", _FULL_MARKS)
    way = settings_of(secret).get("score_aggregation", "sum")
    folders = [f for f in package.children("data/secret") if f.is_dir() and package.inputs_under(f)]
    if not any(package.holds(f / n) for f in folders for n in ("test_group.yaml", "testdata.yaml")):
        return [*samples, whole] if whole.inputs else samples
    if any(input.parent == secret for input in whole.inputs):
        raise package.error(secret, "it has both groups and cases; move the cases into a group")
    groups = [group_of(f, "pass-fail", 0 if way == "pass-fail" else None) for f in folders]
    for group in groups:
        group.requires += whole.requires
    if way == "min" and groups[1:]:
        is_partial = (settings_of(f).get("score_aggregation") == "min" for f in folders)
        if any(g.scoring != "all" for g in groups) or (has_checker and any(is_partial)):
            raise package.error(secret, f"the least of partial scores cannot be kept; {_FIX}")
        _all_or_nothing(groups, min(group.points for group in groups))
    elif way == "pass-fail":
        _all_or_nothing(groups, whole.points)
    if (total := sum(group.points for group in groups)) != whole.points:
        package.notes.append(f"max_score: it is {whole.points:g}, but the groups give {total:g}")
    return samples + groups


class _Legacy:
    """The format's default grader, applied to each folder."""

    def __init__(self, package: Package, has_checker: bool, grader: CustomGrader) -> None:
        self._package, self._data, self._grader = package, package.folder / "data", grader
        self._has_scores = has_checker and "score" in package.kinds

    def whole(self) -> list[Subgroup]:
        package, result = self._package, self._result(self._data)
        if result.accepts == "all" and not result.is_whole and not self._has_scores:
            package.notes.append(
                "the score of a rejected submission: the format ignores it, but here it is kept"
            )
        if (top := self._top(self._data, package.group_settings(self._data))) is not None:
            facts = f"its range ends at {top:g}, but the groups give {result.points:g}"
            if self._has_scores and not math.isclose(top, result.points):
                raise package.error(self._data, f"{facts}; give each group its own range")
            if not math.isclose(top, result.points):
                package.notes.append(f"data: {facts}")
        return result.groups

    def _refusal(self, folder: Path, what: str) -> InputError:
        return self._package.error(folder, f"{what} cannot be scored here; {_FIX}")

    def _result(self, folder: Path) -> _Result:
        package = self._package
        settings = package.group_settings(folder)
        if settings.get("reject_score"):
            raise self._refusal(folder, "a reject_score")
        flags = words(settings.get("grader_flags"))
        breaks = settings.get("on_reject", "break") == "break"
        items = [
            path
            for path in package.children(package.shown(folder))
            if folder != self._data or path.name in ("sample", "secret")
            if package.inputs_under(path)
        ]
        # The format orders them by their names without the ending.
        items.sort(key=lambda path: path.name if path.is_dir() else path.stem)
        inner = {path: self._result(path) for path in items if path.is_dir()}
        caps = False
        if settings.get("grading") == "custom" and items:
            flags, caps = self._as_default(folder, [inner.get(i) for i in items], flags, breaks)
        mode = ["sum", *(flag for flag in flags if flag in ("sum", "avg", "min", "max"))][-1]
        parts: list[_Result] = []
        for is_folder, run in groupby(items, key=Path.is_dir):
            if is_folder:
                parts += map(inner.__getitem__, run)
            else:
                parts.append(self._cases(folder, list(run), len(items), mode, breaks))
                parts[-1].groups[0].is_capped = caps
        if ignores := folder == self._data and "ignore_sample" in flags and len(parts) > 1:
            mode = "sum"
            for group in parts[0].groups:
                group.points = 0
        result = self._joined(folder, parts, len(items), mode, breaks)
        if ignores:
            result = result._replace(is_whole=parts[1].is_whole, accepts=parts[1].accepts)
        if "always_accept" in flags:
            return result._replace(accepts="always")
        if "accept_if_any_accepted" in flags and items[1:] and not ignores:
            return result._replace(accepts="some")
        return result

    def _as_default(
        self, folder: Path, results: list[_Result | None], flags: list[str], breaks: bool
    ) -> Equivalent:
        """`results` has None for a case."""

        def items(mode: str) -> list[GradedItem]:
            sharers = len(results) if mode == "sum" else 1
            return [
                GradedItem(each.points, each.is_whole, each.may_fail_with_points)
                if each
                else GradedItem(self._most(folder, sharers), not self._has_scores)
                for each in results
            ]

        if not (found := self._grader.equivalent(folder, items, flags, breaks)):
            raise self._refusal(folder, "a custom grader that gives neither a sum nor a least")
        self._package.notes.append(
            "graders: in every trial, the package's own gave the sum or the least of its scores, "
            "so that takes its place"
        )
        return found

    def _cases(
        self, folder: Path, inputs: list[Path], count: int, mode: str, breaks: bool
    ) -> _Result:
        """`count` is of all the folder's items."""
        most = self._most(folder, count if mode == "sum" else 1)
        if mode == "min" or len(inputs) == 1 or not most:
            return _Result([Subgroup(folder, inputs, most)], not (self._has_scores and most))
        if mode == "max" or (mode == "avg" and (breaks or self._has_scores)):
            raise self._refusal(folder, f"the grader flag {mode}")
        if breaks and self._has_scores:
            self._package.notes.append(
                f"{self._package.shown(folder)}: a case that is accepted with no points ends it"
            )
        scoring = "until-failure" if breaks else "each"
        return _Result([Subgroup(folder, inputs, most * len(inputs), scoring)], False)

    def _most(self, folder: Path, sharers: int) -> float:
        """The most that one of its cases can score."""
        package = self._package
        own, settings = package.own_settings(folder), package.group_settings(folder)
        if not self._has_scores:
            return _amount(package, folder, settings, "accept_score", 1)
        if (top := self._top(folder, own)) is not None:
            return top / sharers
        if "accept_score" in settings:
            return _amount(package, folder, settings, "accept_score", None)
        if folder.is_relative_to(self._data / "sample"):
            return 0
        if (top := self._top(folder, settings)) is None:
            raise package.error(folder, "a score needs a maximum here; add 'range: 0 100'")
        return top / sharers

    def _top(self, folder: Path, settings: Settings) -> float | None:
        try:
            _, top = map(float, words(settings.get("range", "0 inf")))
        except ValueError:
            raise self._package.error(folder, "range must be two numbers, as in 0 100") from None
        return top if 0 <= top < math.inf else None

    def _joined(
        self, folder: Path, parts: list[_Result], count: int, mode: str, breaks: bool
    ) -> _Result:
        groups = [group for part in parts for group in part.groups]
        verdicts = {part.accepts for part in parts}
        accepts = verdicts.pop() if len(verdicts) == 1 else "some"
        if mode == "avg" and count > 1 and any(part.points for part in parts):
            if breaks or self._has_scores:
                raise self._refusal(folder, "the grader flag avg")
            for group in groups:
                group.points /= count
        if len(parts) == 1:
            return parts[0]
        if mode == "max":
            raise self._refusal(folder, "the grader flag max")
        if mode == "min":
            if not all(part.is_whole for part in parts):
                raise self._refusal(folder, "the least of partial scores")
            least = min(part.points for part in parts)
            return _all_or_nothing(groups, least)._replace(accepts=accepts)
        before: list[Subgroup] = []
        for part, following in zip(parts, parts[1:] if breaks else (), strict=False):
            if part.accepts == "some" or (self._has_scores and part.points):
                raise self._refusal(folder, "'on_reject: break' after a partial acceptance")
            before = before if part.accepts == "always" else part.groups
            for group in following.groups:
                group.requires += before
        # Then nothing scores before the last, which needs the rest.
        is_whole = breaks and accepts == "all" and not any(part.points for part in parts[:-1])
        return _Result(groups, is_whole and parts[-1].is_whole, accepts)
