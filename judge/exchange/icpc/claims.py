"""The scores that a package claims for its submissions."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import islice

from judge.exchange.draft import Settings
from judge.exchange.icpc.package import Package
from judge.model.source import Source
from judge.problem.problem import tidy_points

# DOMjudge's comment, and that of the Swedish olympiad's tools, which has a verdict a group.
_SCORE = re.compile(r"@EXPECTED_SCORE@:? *(\d+(?:\.\d+)?)")
_GRADES = re.compile(r"@EXPECTED_GRADES@((?: +(?:AC|WA|TLE|RTE|MLE))+)")
_MOST_EXPANSIONS = 1000


def claimed_scores(
    package: Package, samples: dict[str, Source], group_points: list[float]
) -> Settings:
    """`group_points` is empty unless a verdict for each group is enough to give the score."""
    scores: Settings = {}
    rules = package.read_settings(package.folder / "submissions" / "submissions.yaml")
    for name, source in samples.items():
        if found := _SCORE.search(source.content):
            scores[name] = tidy_points(float(found[1]))
        elif (found := _GRADES.search(source.content)) and (
            len(grades := found[1].split()) == len(group_points)
        ):
            earned = (p for p, grade in zip(group_points, grades, strict=True) if grade == "AC")
            scores[name] = tidy_points(sum(earned))
        for pattern, rule in rules.items():
            if isinstance(rule, dict) and "score" in rule and _matches(name, str(pattern)):
                ends = rule["score"] if isinstance(rule["score"], list) else [rule["score"]]
                scores[name] = "..".join(map(str, ends)) if len(ends) != 1 else ends[0]
    return scores


def _matches(name: str, pattern: str) -> bool:
    """A pattern that matches a folder matches all that is in it."""
    parts = name.split("/")
    options = (each.split("/") for each in islice(_expanded(pattern[:1000]), _MOST_EXPANSIONS))
    return any(len(own) <= len(parts) and all(map(fnmatchcase, parts, own)) for own in options)


def _expanded(pattern: str) -> Iterator[str]:
    if not (found := re.search(r"\{([^{}]*)\}", pattern)):
        yield pattern
        return
    for option in found[1].split(","):
        yield from _expanded(pattern[: found.start()] + option + pattern[found.end() :])
