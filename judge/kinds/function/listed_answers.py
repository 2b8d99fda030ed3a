"""A case's answer as a problem's YAML gives it."""

from judge.files.yaml import flow_text
from judge.kinds.function.kind import Function
from judge.model.case import Blob
from judge.values.signature import FUNCTION
from judge.values.types.replies import RETURNS, CallReply


def write_answer(kind: Function, input: Blob, answer: Blob) -> list[str]:
    """The lines that `read_case` takes, beside those of `write_case`."""
    args, value = kind.args_of(input), kind.answer_of(answer)
    own = kind.only(args[FUNCTION]) if kind.signature.several else kind
    type = own.signature.answer_type(args)
    parts = type.opened(value) if isinstance(type, CallReply) else {RETURNS: value}
    return [f"{'expected' if key == RETURNS else key}: {flow_text(v)}" for key, v in parts.items()]
