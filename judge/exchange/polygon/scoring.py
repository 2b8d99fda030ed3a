"""A testset's tests, and the groups of ours that score them as Polygon does."""

from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from judge.exchange.polygon.descriptor import Element
from judge.model.errors import did_you_mean

_FULL_MARKS = 100


class PolygonTest(NamedTuple):
    number: int
    element: Element
    group: str
    points: float
    is_sample: bool


class Batch(NamedTuple):
    """A group, or those of its tests that have the same points."""

    group: str
    tests: list[PolygonTest]
    points: float
    by_case: bool
    requires: list[str]


def read_tests(testset: Element) -> list[PolygonTest]:
    tests = [
        PolygonTest(number, each, each.get("group"), each.number("points"), each.is_set("sample"))
        for number, each in enumerate(testset.all("tests/test"), 1)
    ]
    if not tests:
        raise testset.error("this testset has no <test>; add them under <tests>")
    for count in testset.all("test-count"):
        if count.number() != len(tests):
            raise count.error(f"<tests> has {len(tests)} tests, not {count.text}; correct one")
    return tests


def has_points(testset: Element, tests: list[PolygonTest]) -> bool:
    groups = testset.all("groups/group")
    return any(test.points for test in tests) or any(group.number("points") for group in groups)


def batches_of(testset: Element, tests: list[PolygonTest]) -> list[Batch]:
    """Each comes after those that it requires."""
    members: dict[str, list[PolygonTest]] = defaultdict(list)
    for test in tests:
        members[test.group].append(test)
    if not has_points(testset, tests):
        # All or nothing: the last has the points, and needs the rest.
        *others, last = members
        batches = [Batch(name, members[name], 0, False, []) for name in others]
        return [*batches, Batch(last, members[last], _FULL_MARKS, False, others)]
    declared = {group.need("name"): group for group in testset.all("groups/group")}
    for name, group in declared.items():
        if name not in members and group.number("points"):
            raise group.error(f"the group {name} has points but no test; add one, or remove it")
    needs = {name: _dependencies(declared.get(name), members) for name in members}
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as cycle:
        names = cycle.args[1]
        raise declared[names[0]].error(
            f"the groups depend on each other in a circle ({', '.join(names)}); remove a link"
        ) from None
    batches = []
    while needs:
        name = next(name for name, own in needs.items() if needs.keys().isdisjoint(own))
        batches += _split(name, declared.get(name), members[name], needs.pop(name))
    return batches


def _dependencies(group: Element | None, known: dict[str, list[PolygonTest]]) -> list[str]:
    names = []
    for dependency in group.all("dependencies/dependency") if group else ():
        if (name := dependency.need("group")) not in known:
            hint = did_you_mean(name, known) or "; remove this dependency"
            raise dependency.error(f"no test is in the group {name!r}{hint}")
        names.append(name)
    return names


def _split(
    name: str, group: Element | None, tests: list[PolygonTest], requires: list[str]
) -> list[Batch]:
    policy = group.need("points-policy") if group else "each-test"
    total, stated = sum(test.points for test in tests), group.number("points") if group else 0
    if group and policy not in ("complete-group", "each-test"):
        raise group.error(f"points-policy must be complete-group or each-test, not {policy!r}")
    is_whole = policy == "complete-group"
    if group and stated and abs(stated - total) > 0.01 and (total or not is_whole):
        raise group.error(f"its tests have {total:g} points, not {stated:g}; correct one")
    if is_whole:
        return [Batch(name, tests, stated or total, False, requires)]
    by_points: dict[float, list[PolygonTest]] = defaultdict(list)
    for test in tests:
        by_points[test.points].append(test)
    return [Batch(name, own, each * len(own), True, requires) for each, own in by_points.items()]
