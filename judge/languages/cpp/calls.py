"""The statements that call a solution. They use the macros and functions of harness.hpp."""

from collections.abc import Container

from judge.languages.cpp.starter import declaration
from judge.languages.exceptions import EXACTLY, counterparts, is_standard
from judge.languages.starters import accessors
from judge.values.signature import Signature
from judge.values.types.calls import Method
from judge.values.types.replies import CallReply
from judge.values.types.scalars import Void

_OURS = "::judge_::"


def calls(
    signature: Signature, type_arguments: int, absent: Container[str], classes: Container[str]
) -> list[str]:
    """`absent` functions are not to be called. `classes` are those that the source defines."""
    types = ", ".join(f"{_OURS}Type{index}" for index in range(type_arguments))
    owner = f"::{signature.class_name}" + f"<{types}>" * bool(types)
    making = f"{_OURS}construct<{_OURS}Wanted{len(signature.methods)}, {owner}>()"
    made = f"auto judge_target = {making};"
    if signature.raises:
        made = f"{owner}* judge_target = nullptr; {_OURS}begin_reply(0, 0); "
        made += f"try {{ judge_target = {making}; }} {_handlers(signature.raises, classes)}"
        made += " if (!judge_target) return;"
    head = [made] if signature.class_name else []
    statements = [
        _guarded(_call(signature, index, method), method, classes)
        if method.name not in absent
        else f"{_OURS}missing();"
        for index, method in enumerate(signature.methods)
    ]
    if signature.constructor is None and not signature.several:
        return head + statements
    choice = "\nelse ".join(
        f'if ({_OURS}next_call_is("{method.name}")) {{ {_expect(signature, method)}{statement} }}'
        for method, statement in zip(signature.methods, statements, strict=True)
    )
    if signature.several:
        return [*head, f"{_OURS}begin_arguments();", choice]
    return [
        made,
        f'{_OURS}next_item(); {_OURS}open_list(); {_OURS}put("[");',
        f"for (; {_OURS}next_item(); {_OURS}next_item()) {{",
        f"{_OURS}open_list(); {_OURS}put_comma();",
        choice,
        f'}} {_OURS}put("]");',
    ]


def _expect(signature: Signature, method: Method) -> str:
    what = f"a public method of {signature.class_name}," if signature.class_name else "the function"
    message = f"expected {what} {declaration(method)}, but found none that fits"
    return f'{_OURS}expect("{message}"); ' if signature.several else ""


def _call(signature: Signature, index: int, method: Method) -> str:
    name = method.member
    answer = _OURS + ("IF_RETURNED" if signature.several else "RETURNED")
    if method.returns == Void():
        names = [param.name for param in method.params]
        answer = str(names.index(method.changes)) if method.changes else f"{_OURS}NOTHING"
    given = f"{name}, {_OURS}Wanted{index}, {answer}, {_OURS}Form{index}"
    if signature.class_name is None:
        type = f"::{name}(judge_args...)" if signature.several else "auto"
        return f"JUDGE_FUNCTION({given}, {type});"
    type = f"Judge_T(judge_target)->{name}(judge_args...)" if signature.several else "auto"
    body = (
        f"return judge_self->{name}(judge_args...)" if method.access == "call" else _access(method)
    )
    return f"JUDGE_METHOD({given}, {type}, {body});"


def _access(method: Method) -> str:
    """A property is whichever of its accessors there is, or else a public member."""
    uses = [f"judge_self->{name}(judge_args...)" for name in accessors(method)]
    tried = "".join(f"if constexpr (requires {{ {use}; }}) return {use}; else " for use in uses)
    member = f"judge_self->{method.member}"
    return f"{tried}return ({member}" + " = (judge_args, ...)" * (method.access == "set") + ")"


def _guarded(call: str, method: Method, classes: Container[str]) -> str:
    if not isinstance(reply := method.answer_type, CallReply):
        return call
    whole = f"{call} {_OURS}end_reply();"
    guarded = f"try {{ {whole} }} {_handlers(method.raises, classes)}" if method.raises else whole
    return f"{_OURS}begin_reply({int(reply.wraps)}, {int(reply.prints)}); {guarded}"


def _handlers(raises: tuple[str, ...], own: Container[str]) -> str:
    """By type where that can be done, since an exception that nothing catches keeps its line."""
    classes = {name: counterparts(name, "cpp") for name in raises}
    table = "\\n".join(f"{name} {' '.join(each)}" for name, each in classes.items())
    caught = ["..."]
    if all(is_standard(name) and name not in own for name in raises):
        names = (each for name in raises for each in classes[name] if each.islower())
        caught = [f"const ::std::{each.removeprefix(EXACTLY)}&" for each in dict.fromkeys(names)]
    return " ".join(f'catch ({each}) {{ {_OURS}end_raised("{table}"); }}' for each in caught)
