"""The `display` key."""

from judge.files.yaml import Node
from judge.kinds.kind import Kind
from judge.model.errors import did_you_mean
from judge.problem.spec import DisplaySpec
from judge.values.types.scalars import Integer
from judge.values.types.sequences import Array


def read_display(
    spec: DisplaySpec | None, node: Node, kind: Kind
) -> tuple[tuple[str, ...], str | None]:
    """The grids, and the point."""
    if spec is None:
        return (), None
    arrays = {name: type for name, type in kind.params if isinstance(type, Array)}
    tables = [name for name, type in arrays.items() if type.has_rows]
    points = [name for name, type in arrays.items() if isinstance(type.item, Integer)]
    grids = (spec.grid,) if isinstance(spec.grid, str) else tuple(spec.grid)
    for name in grids:
        if name not in tables:
            hint = did_you_mean(name, tables)
            raise node.at("grid").error(f"'{name}' is not a parameter that has rows{hint}")
    if spec.point and spec.point not in points:
        hint = did_you_mean(spec.point, points)
        raise node.at("point").error(f"'{spec.point}' is not a parameter of type int[]{hint}")
    return grids, spec.point
