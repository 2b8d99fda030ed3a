"""The keys `forbid` and `require`, and those that only some kinds of problem take."""

from judge.files import shape
from judge.files.yaml import Node
from judge.kinds.text.commands import COMMAND_KEYS
from judge.kinds.text.reading import items, listed_cases
from judge.languages.rules.rule import Rule, parse_rule


def read_rules(root: Node) -> tuple[Rule, ...]:
    _check_keys_of_programs(root)
    rules: dict[tuple[str, str], Rule] = {}
    for key in ("forbid", "require"):
        is_one = root.gives(key) and isinstance(root.at(key).value, str)
        for node in [root.at(key)] if is_one else items(root, key):
            try:
                rule = parse_rule(shape.text(node, f"'{key}'"), key == "require")
            except ValueError as error:
                raise node.error(f"in '{key}': {error}") from None
            if rules.setdefault((rule.sort, rule.subject), rule) != rule or _clashes(rule, rules):
                raise node.error(f"{rule.wording} is both required and forbidden; remove one rule")
    return tuple(rules.values())


def _clashes(rule: Rule, rules: dict[tuple[str, str], Rule]) -> bool:
    wider = {"for": ["loop"], "while": ["loop"], "comprehension": ["loop", "for"]}
    others = (rules.get((rule.sort, word)) for word in wider.get(rule.subject, ()))
    return rule.required and any(other and not other.required for other in others)


def _check_keys_of_programs(root: Node) -> None:
    kind = str(root.at("kind").value).lower() if "kind" in root else "function"
    if kind == "stdin":
        return
    if "prompts" in root:
        raise root.at("prompts").key_error("'prompts' needs 'kind: stdin'; remove it")
    for case in listed_cases(root):
        for key in filter(case.__contains__, COMMAND_KEYS):
            meant = "; a function's are 'args'" if (key, kind) == ("arguments", "function") else ""
            raise case.at(key).key_error(f"'{key}' needs 'kind: stdin'{meant or '; remove it'}")
    if kind == "tests" and "sanitize" in root:
        raise root.at("sanitize").key_error("'sanitize' is for C and C++ programs; remove it")
