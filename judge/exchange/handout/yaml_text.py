"""Writing YAML that was read back out, without its comments, which may tell secrets."""

from collections.abc import Collection, Iterator

import yaml

from judge.files.yaml import Node


def kept_keys(root: Node, keys: Collection[str]) -> str:
    kept = {key: root.at(key) for key in keys if key in root}
    if not kept:
        return ""
    opening = yaml.StreamStartEvent(), yaml.DocumentStartEvent()
    closing = yaml.DocumentEndEvent(), yaml.StreamEndEvent()
    events = [*opening, *_events(Node(root.file, 1, kept)), *closing]
    return str(yaml.emit(events, allow_unicode=True, width=100))


def _events(node: Node) -> Iterator[yaml.Event]:
    if isinstance(node.value, str):
        yield yaml.ScalarEvent(None, None, (not node.quoted, True), node.value)
    elif isinstance(node.value, list):
        yield yaml.SequenceStartEvent(None, None, True)
        for item in node.value:
            yield from _events(item)
        yield yaml.SequenceEndEvent()
    else:
        yield yaml.MappingStartEvent(None, None, True)
        for key, value in node.value.items():
            yield yaml.ScalarEvent(None, None, (True, True), key)
            yield from _events(value)
        yield yaml.MappingEndEvent()
