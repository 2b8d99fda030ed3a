"""The keys `forbid` and `require`."""

from judge.files import shape
from judge.files.yaml import Node
from judge.languages.rules.rule import Rule


def read_rules(root: Node) -> tuple[Rule, ...]:
    rules = []
    for key in ("forbid", "require"):
        if root.gives(key):
            given = root.at(key)
            nodes = given.value if isinstance(given.value, list) else [given]
            rules += [Rule(shape.text(node, f"'{key}'"), key == "require") for node in nodes]
    return tuple(rules)
