"""What a Python source uses."""

import ast
import builtins
from collections import defaultdict
from pathlib import PurePosixPath

from judge.languages.python.inside.prelude import TABLE
from judge.languages.rules.inside.scopes import (
    COMPREHENSIONS,
    FUNCTIONS,
    Binding,
    Scope,
    imported_name,
    scoped,
)
from judge.languages.rules.inside.uses import Place, Uses

_CONSTRUCTS: dict[type, str] = {
    **dict.fromkeys((ast.For, ast.AsyncFor), "for loop"),
    **dict.fromkeys(COMPREHENSIONS, "comprehension for loop"),
    **dict.fromkeys((ast.FunctionDef, ast.AsyncFunctionDef), "function"),
    **dict.fromkeys((ast.If, ast.IfExp), "if"),
    **dict.fromkeys((ast.Try, ast.TryStar), "try"),
    **dict.fromkeys((ast.With, ast.AsyncWith), "with"),
    **dict.fromkeys((ast.Yield, ast.YieldFrom), "yield"),
    ast.While: "while loop",
    ast.ClassDef: "class",
    ast.Lambda: "lambda",
    ast.Match: "switch",
    ast.Break: "break",
    ast.Continue: "continue",
    ast.Global: "global",
}
_OPERATORS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.LShift: "<<",
    ast.RShift: ">>",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
}
_TYPES: dict[str, type] = {
    each.__name__: each for each in (list, str, dict, set, tuple, int, float)
}
_LITERALS: dict[type, str] = {
    ast.List: "list",
    ast.ListComp: "list",
    ast.Dict: "dict",
    ast.DictComp: "dict",
    ast.Set: "set",
    ast.SetComp: "set",
    ast.Tuple: "tuple",
    ast.JoinedStr: "str",
}
_MAIN_TESTS = ("__name__ == '__main__'", "'__main__' == __name__")
_LONGEST_ALIAS = 8


def python_uses(files: dict[str, str], main: str) -> Uses:
    uses, modules = Uses(), {}
    for name, text in files.items():
        if name == main or name.endswith(".py"):
            try:
                modules[name] = scoped(ast.parse(text.removeprefix("\ufeff")))
            except (SyntaxError, ValueError):
                uses.add("unparsed", name, (name, 1))
    reader = _Reader(uses, modules)
    for name, nodes in modules.items():
        for node, scope in nodes:
            if hasattr(node, "lineno"):
                reader.read(node, scope, (name, node.lineno))
    return uses


class _Reader:
    def __init__(self, uses: Uses, modules: dict[str, list[tuple[ast.AST, Scope]]]) -> None:
        self._uses = uses
        self._own_modules = {
            part.removesuffix(".py"): nodes[0][1]
            for name, nodes in modules.items()
            for part in PurePosixPath(name).parts
        }
        self._methods: defaultdict[str, list[ast.AST]] = defaultdict(list)
        self._fields: set[str] = set()
        self._called: set[ast.AST] = set()
        self._named: set[ast.AST] = set()
        """Lambdas that are assigned to a name, and so can call themselves."""
        for node, scope in (each for nodes in modules.values() for each in nodes):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                if isinstance(scope.node, ast.ClassDef):
                    self._methods[node.name].append(node)
            elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                self._fields.add(node.attr)
            elif isinstance(node, ast.Assign):
                self._named.add(node.value)
            elif isinstance(node, ast.Call):
                self._called.update(
                    [node.func, *node.args[: getattr(node.func, "id", "") == "map"]]
                )

    def read(self, node: ast.AST, scope: Scope, place: Place) -> None:
        add = self._uses.add
        if not _is_main(node):
            self._uses.constructs(_CONSTRUCTS.get(type(node), ""), place)
        if isinstance(node, COMPREHENSIONS) and any(each.ifs for each in node.generators):
            self._uses.constructs("if", place)
        if isinstance(node, ast.BinOp | ast.AugAssign) and type(node.op) in _OPERATORS:
            left = node.left if isinstance(node, ast.BinOp) else None
            if not (isinstance(node.op, ast.Mod) and self._type_of(left, scope) == "str"):
                add("operator", _OPERATORS[type(node.op)], place)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                name = (
                    imported_name(node, alias) if isinstance(node, ast.ImportFrom) else alias.name
                )
                add("import", name, place)
        elif isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
            self._read_name(node, scope, place)
        elif isinstance(node, ast.Call):
            self._read_by_string(node, scope, place)

    def _read_by_string(self, call: ast.Call, scope: Scope, place: Place) -> None:
        """`__import__("numpy")` and `getattr(items, "sort")`."""
        texts = [each.value if isinstance(each, ast.Constant) else None for each in call.args[:2]]
        names = set(self._library_names(call.func, scope))
        if texts and isinstance(text := texts[-1], str):
            if names & {"__import__", "importlib.import_module"}:
                self._uses.add("import", str(texts[0]), place)
            elif "getattr" in names:
                self._read_name(ast.Attribute(call.args[0], text), scope, place)

    def _read_name(self, node: ast.Name | ast.Attribute, scope: Scope, place: Place) -> None:
        last = node.id if isinstance(node, ast.Name) else node.attr
        is_called = node in self._called
        self._uses.add("name", last if isinstance(node, ast.Name) else f"?.{last}", place, False)
        for name in (names := self._library_names(node, scope)):
            self._uses.add("name", name, place)
            if "." in name or (name in TABLE and not hasattr(builtins, name)):
                self._uses.add("import", name, place)
        callees = self._functions(node, scope)
        if not is_called:
            callees = [each for each in callees if getattr(each, "name", "") != "__init__"]
        is_certain = is_called and len(callees) == 1
        if isinstance(node, ast.Attribute) and not (names or callees):
            callees = self._read_method(node, scope, place)
        callers = (
            each.node
            for each in scope.enclosing(FUNCTIONS)
            if each.node in self._named or not isinstance(each.node, ast.Lambda)
        )
        if caller := next(callers, None):
            for callee in callees[:50]:
                self._uses.call(caller, callee, place, is_certain)

    def _read_method(self, node: ast.Attribute, scope: Scope, place: Place) -> list[ast.AST]:
        """An attribute of a value. Gives the source's own methods that it may be."""
        known = self._type_of(node.value, scope)
        if not known and (node.attr in self._methods or node.attr in self._fields):
            is_super = isinstance(node.value, ast.Call) and ast.unparse(node.value.func) == "super"
            return [] if is_super else self._methods.get(node.attr, [])
        types = [
            name for name in ([known] if known else _TYPES) if hasattr(_TYPES[name], node.attr)
        ]
        for owner in types or ["?"] * (node in self._called):
            self._uses.add("name", f"{owner}.{node.attr}", place)
        return []

    def _type_of(self, value: Binding, scope: Scope) -> str | None:
        """The built-in type of a literal, or of a variable that only ever holds those."""
        if isinstance(value, ast.Name):
            bindings = [None if isinstance(b, ast.Name) else b for b in scope.lookup(value)[:20]]
            types = {self._type_of(binding, scope) for binding in bindings}
            return types.pop() if len(types) == 1 else None
        if isinstance(value, ast.Constant | ast.Call):
            is_call = isinstance(value, ast.Call)
            name = getattr(value.func, "id", "") if isinstance(value, ast.Call) else ""
            name = name if is_call else type(getattr(value, "value", None)).__name__
            return name if name in _TYPES else None
        return _LITERALS.get(type(value))

    def _library_names(self, node: Binding, scope: Scope, depth: int = 0) -> list[str]:
        """What it stands for, if that is built in or imported."""
        if isinstance(node, str):
            return [] if node.partition(".")[0] in self._own_modules else [node]
        if depth > _LONGEST_ALIAS:
            return []
        if isinstance(node, ast.Attribute):
            owners = self._library_names(node.value, scope, depth + 1)
            is_unknown = isinstance(node.value, ast.Name) and not scope.lookup(node.value)
            known = (n for n in owners if not is_unknown or "." in n or n in TABLE or n in _TYPES)
            return [f"{owner}.{node.attr}" for owner in known]
        if not isinstance(node, ast.Name):
            return []
        if bindings := scope.lookup(node):
            # An assigned value is read where it stands, so only a module needs following.
            aliases = (each for each in bindings[:4] if isinstance(each, str | ast.Name))
            return [
                name
                for each in aliases
                for name in self._library_names(each, scope, depth + 3)
                if isinstance(each, str) or name in TABLE
            ]
        if self._starred(node.id, scope):
            return []
        stars = [f"{str(each)[:-1]}{node.id}" for each in scope.module.bindings.get("*", ())]
        if hasattr(builtins, node.id) or not (stars or node.id in TABLE):
            return [node.id]
        return stars or [".".join(filter(None, TABLE[node.id]))]

    def _starred(self, name: str, scope: Scope) -> list[Binding]:
        """What `import *` brings under this name from the source's own modules."""
        stars = scope.module.bindings.get("*", ())
        return [binding for star in stars for binding in self._own(f"{str(star)[:-1]}{name}")]

    def _own(self, dotted: str) -> list[Binding]:
        *_, module, name = f".{dotted}".split(".")
        home = self._own_modules.get(module)
        return home.bindings.get(name, []) if home else []

    def _functions(self, node: ast.Name | ast.Attribute, scope: Scope) -> list[ast.AST]:
        """The source's own that it names. A class stands for its `__init__`."""
        bindings: list[Binding] = []
        if isinstance(node, ast.Name):
            for each in (scope.lookup(node) or self._starred(node.id, scope))[:20]:
                bindings += self._own(each) if isinstance(each, str) else [each]
        elif isinstance(node.value, ast.Name):
            for owner in scope.lookup(node.value)[:20]:
                if isinstance(owner, ast.arg) and owner.arg in ("self", "cls"):
                    owner = next((each.node for each in scope.enclosing(ast.ClassDef)), None)
                if isinstance(owner, ast.ClassDef):
                    bindings += _members(owner, node.attr)
                elif isinstance(owner, str):
                    bindings += self._own(f"{owner}.{node.attr}")
        inits = (
            m for b in bindings if isinstance(b, ast.ClassDef) for m in _members(b, "__init__")
        )
        return [each for each in (*bindings, *inits) if isinstance(each, FUNCTIONS)]


def _members(owner: ast.ClassDef, name: str) -> list[ast.AST]:
    return [each for each in owner.body if getattr(each, "name", None) == name]


def _is_main(node: ast.AST) -> bool:
    """`def main`, or the test of `__name__` that calls it."""
    if isinstance(node, ast.If):
        return isinstance(node.test, ast.Compare) and ast.unparse(node.test) in _MAIN_TESTS
    return isinstance(node, ast.FunctionDef) and node.name == "main"
