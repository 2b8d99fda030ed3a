"""Giving a row its shape back, once some of its items have been cut."""

from typing import Any

from judge.values.constraints import Constraint
from judge.values.structures import unmatched


def reshaped(row: Any, rule: Constraint) -> Any:
    """None for a shape that cannot be mended so."""
    if "permutation" in rule.shape and rule.nodes:
        ranks = {item: rank for rank, item in enumerate(sorted(row), rule.nodes.low)}
        return [ranks[item] for item in row]
    if "brackets" in rule.shape:
        strays = set(unmatched(row))
        kept = [char for index, char in enumerate(row) if index not in strays]
        return "".join(kept) if isinstance(row, str) else kept
    return None
