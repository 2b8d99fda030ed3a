"""The points that a teacher gives by hand."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from judge.files.table import heading_key
from judge.files.yaml import Node

STUDENT, ID, COMMENT = "Student", "ID", "Comment"
"""The sheet's other columns."""

Points = Annotated[float, Meta(gt=0, le=1e6, title="a number of points above 0")]


class CriterionSpec(Struct, kw_only=True):
    name: str
    points: Points
    description: str = ""


@dataclass(frozen=True)
class Criterion:
    name: str
    points: float
    description: str = ""


def read_rubric(spec: list[CriterionSpec] | dict[str, float], node: Node) -> tuple[Criterion, ...]:
    if isinstance(spec, dict):
        listed = [(Criterion(name, points), node.at(name)) for name, points in spec.items()]
    else:
        criteria = (Criterion(each.name, each.points, each.description) for each in spec)
        listed = [(criterion, node.at(index)) for index, criterion in enumerate(criteria)]
    taken = {heading_key(title) for title in (STUDENT, ID, COMMENT)}
    for criterion, place in listed:
        if not (key := heading_key(criterion.name)) or not criterion.name.isprintable():
            raise place.key_error("a rubric's item needs a name of one line, with a letter in it")
        if key in taken:
            raise place.key_error(f"the name {criterion.name!r} is taken; use another")
        taken.add(key)
    return tuple(criterion for criterion, _ in listed)
