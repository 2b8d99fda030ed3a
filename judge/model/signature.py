"""What a solution is called with and gives back, in terms that no language owns."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

SCALARS = ("int", "long", "double", "bool", "char", "string")
NODES = ("ListNode", "TreeNode")
INTEGER_BITS = {"int": 32, "long": 64}
CALLS = "calls"


class Type(Struct, frozen=True):
    """`kind` is one of SCALARS or NODES, or else:

    - `array`, of `element`; `as_list` asks for Java's `List<T>`.
    - `void`, whose only value is null.
    - `call`, the list `[name, argument, …]` for one of `methods`.
    - `tuple`, a list with one value for each of `items`.
    """

    kind: str
    element: "Type | None" = None
    nullable: bool = False
    as_list: bool = False
    methods: "tuple[Method, ...]" = ()
    items: "tuple[Type, ...]" = ()

    @property
    def inner(self) -> "Type":
        """The type of the values in an array, a linked list or a tree's level order."""
        return self.element or Type("int", nullable=self.kind == "TreeNode")

    @property
    def is_sequence(self) -> bool:
        return self.kind == "array" or self.kind in NODES

    def __str__(self) -> str:
        name = self.kind
        if self.element is not None:
            name = f"List<{self.element}>" if self.as_list else f"{self.element}[]"
        return name + "?" * self.nullable


class Param(Struct, frozen=True):
    name: str
    type: Type


class Method(Struct, frozen=True):
    name: str
    params: tuple[Param, ...]
    returns: Type


class Signature(Struct, frozen=True):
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
        calls = Type("array", Type("call", methods=self.methods))
        return (*self.constructor, Param(CALLS, calls))

    def answer_type(self, args: Mapping[str, Any]) -> Type:
        if self.constructor is not None:
            returns = {method.name: method.returns for method in self.methods}
            return Type("tuple", items=tuple(returns[call[0]] for call in args[CALLS]))
        for param in self.params:
            if param.name == self.changes:
                return param.type
        return self.methods[0].returns
