"""What a solution is called with and gives back, in terms that no language owns."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from judge.values.types.base import Type
from judge.values.types.calls import Calls, Method, Param, Results
from judge.values.types.nodes import Nodes

Args = dict[str, Any]
"""A case's input, by name."""
CALLS = "calls"


class Signature(NamedTuple):
    """One function or method; or, with `constructor`, a class that is tested by a run of calls."""

    class_name: str | None
    methods: tuple[Method, ...]
    constructor: tuple[Param, ...] | None = None
    changes: str | None = None
    """The parameter whose final value is the answer, for a method that returns nothing."""

    @property
    def params(self) -> tuple[Param, ...]:
        """The parts of a case's input, in order."""
        if self.constructor is None:
            return self.methods[0].params
        return (*self.constructor, Param(CALLS, Calls(self.methods)))

    @property
    def node_types(self) -> list[Nodes]:
        """Those whose classes a solution needs."""
        types = [param.type for param in self.constructor or ()]
        for method in self.methods:
            types += [method.returns, *(param.type for param in method.params)]
        used = {part for each in types for part in each.walk() if isinstance(part, Nodes)}
        return sorted(used, key=str)

    def answer_type(self, args: Mapping[str, Any]) -> Type:
        """Only a run of calls needs its `args` for this."""
        if self.constructor is not None:
            returns = {method.name: method.returns for method in self.methods}
            return Results([returns[call[0]] for call in args.get(CALLS, ())])
        for param in self.params:
            if param.name == self.changes:
                return param.type
        return self.methods[0].returns

    def described(self) -> dict[str, Any]:
        """As JSON, for a harness."""
        methods = [
            {"name": name, "params": _described(params), "returns": returns.described()}
            for name, params, returns in self.methods
        ]
        constructor = None if self.constructor is None else _described(self.constructor)
        return self._asdict() | {"methods": methods, "constructor": constructor}


def _described(params: Iterable[Param]) -> list[dict[str, Any]]:
    return [{"name": name, "type": type.described()} for name, type in params]
