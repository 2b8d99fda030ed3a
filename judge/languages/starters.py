"""What the starter code of every language shares."""

from judge.values.signature import Signature


def node_notes(signature: Signature, comment: str, noun: str = "class", dot: str = "") -> str:
    """A line of comment on each class of node that the solution meets."""
    notes = ""
    for node in signature.node_types:
        *first, last = (f"{dot}{field}" for field in ("val", *node.links))
        fields = f"{', '.join(first)} and {last}"
        notes += f"{comment} A {node} has {fields}; the judge defines the {noun}.\n"
    return notes
