"""What a solution is called with and gives back, in terms that no language owns."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from judge.values.types.base import Type
from judge.values.types.calls import Calls, Method, Param, Results
from judge.values.types.keyed import Map
from judge.values.types.nodes import Nodes
from judge.values.types.replies import CallReply, reply_type

Args = dict[str, Any]
"""A case's input, by name."""
CALLS = "calls"
FUNCTION = "function"
"""Among a case's arguments, the one of several functions that it is for."""


class Template(NamedTuple):
    """A generic class as it is written, with a `Variable` wherever it leaves a type open."""

    letters: tuple[str, ...]
    methods: tuple[Method, ...]
    constructor: tuple[Param, ...] | None


class Signature(NamedTuple):
    """One function or method; several; or, with `constructor`, a class tested by a run of calls."""

    class_name: str | None
    methods: tuple[Method, ...]
    constructor: tuple[Param, ...] | None = None
    raises: tuple[str, ...] = ()
    """The constructor's."""
    several: bool = False
    """Whether each case calls one of the methods, which it names before its arguments."""
    type_arguments: tuple[Type, ...] = ()
    """Those with which a generic class is tested."""
    template: Template | None = None

    @property
    def params(self) -> tuple[Param, ...]:
        """The parts of a case's input, in order."""
        if self.constructor is None:
            return self.methods[0].params
        return (*self.constructor, Param(CALLS, Calls(self.methods)))

    @property
    def as_written(self) -> "Signature":
        """For a person to read."""
        if self.template is None:
            return self
        return self._replace(methods=self.template.methods, constructor=self.template.constructor)

    def types(self) -> Iterator[Type]:
        """Each that it names, and those that they are made of."""
        types = [param.type for param in self.constructor or ()]
        for method in self.methods:
            types += [method.returns, *(param.type for param in method.params)]
        return (part for each in types for part in each.walk())

    @property
    def node_types(self) -> list[Nodes]:
        """Those whose classes a solution needs."""
        return sorted({part for part in self.types() if isinstance(part, Nodes)}, key=str)

    def answer_type(self, args: Mapping[str, Any]) -> Type:
        """Only a run of calls needs its `args` for this."""
        if self.constructor is None:
            return self.methods[0].answer_type
        answers = {method.name: method.answer_type for method in self.methods}
        results = Results([answers[call[0]] for call in args.get(CALLS, ())])
        return reply_type(results, self.raises, prints=False)

    def described_types(self, args: Args | None = None) -> dict[str, Any]:
        """For a problem's own modules: the parameters' and, for a case, its answer's."""
        params = {name: type.described() for name, type in self.params}
        answer = None if args is None else self.answer_type(args).described()
        return {"params": params, "answer": answer}

    def described(self) -> dict[str, Any]:
        """As JSON, for a harness."""
        return {
            "class_name": self.class_name,
            "methods": [_method_described(method) for method in self.methods],
            "constructor": None if self.constructor is None else _described(self.constructor),
            "raises": self.raises,
            "several": self.several,
            "letters": self.template.letters if self.template else (),
        }


def _method_described(method: Method) -> dict[str, Any]:
    answer = method.answer_type
    return method._asdict() | {
        "params": _described(method.params),
        "returns": method.returns.described(),
        "member": method.member,
        "wraps": isinstance(answer, CallReply) and answer.wraps,
    }


def _described(params: Iterable[Param]) -> list[dict[str, Any]]:
    return [{"name": name, "type": type.described()} for name, type in params]


def has_map(type: Type) -> bool:
    return any(isinstance(part, Map) for part in type.walk())


def standard_args(params: Iterable[Param], args: Args) -> Args:
    """From arguments as people see them, in which a map is a mapping."""
    return args | {name: type.conform(args[name]) for name, type in params if has_map(type)}


def json_args(params: Iterable[Param], args: Args) -> Args:
    """The other way."""
    return args | {name: type.to_json(args[name]) for name, type in params if has_map(type)}
