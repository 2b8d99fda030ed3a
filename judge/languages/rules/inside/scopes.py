"""Python's scopes: what each name in a module is bound to."""

import ast
from collections import defaultdict
from collections.abc import Iterator

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)

Binding = ast.AST | str | None
"""A definition or an assigned value; the dotted name of an import; or None for anything else."""


class Scope:
    def __init__(self, node: ast.AST, parent: "Scope | None") -> None:
        self.node, self.parent = node, parent
        self.module: Scope = parent.module if parent else self
        self.bindings: defaultdict[str, list[Binding]] = defaultdict(list)
        self.bound_at: dict[str, tuple[int, int]] = {}
        self.outer: dict[str, Scope | None] = {}
        """The names that it declares `global`, and with no scope, `nonlocal`."""
        self.loops = 0
        """How many are around the statement that is being entered."""

    def bind(self, name: str, binding: Binding, statement: ast.AST) -> None:
        if home := self.outer.get(name, self):
            home.bindings[name].append(binding)
            end = getattr(statement, "end_lineno", 0), getattr(statement, "end_col_offset", 0)
            home.bound_at.setdefault(name, end if home is self and not self.loops else (0, 0))

    def lookup(self, name: ast.Name) -> list[Binding]:
        """Nothing, for a name that the module does not bind."""
        scope: Scope | None = self.outer.get(name.id) or self
        while scope:
            is_seen = scope is self or not isinstance(scope.node, ast.ClassDef)
            # Outside a function, `sorted = sorted` reads the built-in.
            is_early = (
                scope is self
                and isinstance(scope.node, ast.Module | ast.ClassDef)
                and (name.lineno, name.col_offset) < scope.bound_at.get(name.id, (0, 0))
            )
            if is_seen and name.id in scope.bindings and not is_early:
                return scope.bindings[name.id]
            scope = scope.parent
        return []

    def enclosing(self, kinds: type | tuple[type, ...]) -> Iterator["Scope"]:
        """Innermost first."""
        scope: Scope | None = self
        while scope:
            if isinstance(scope.node, kinds):
                yield scope
            scope = scope.parent


def scoped(module: ast.Module) -> list[tuple[ast.AST, Scope]]:
    """Each node with its scope, in which every binding is entered. Parents come first."""
    nodes: list[tuple[ast.AST, Scope]] = []

    def visit(node: ast.AST, scope: Scope) -> None:
        nodes.append((node, scope))
        inner, inside = scope, _inside(node)
        if inside:
            inner = Scope(node, scope)
        if isinstance(node, FUNCTIONS):
            given = node.args
            for arg in (
                *given.posonlyargs,
                *given.args,
                *given.kwonlyargs,
                given.vararg,
                given.kwarg,
            ):
                if arg:
                    inner.bind(arg.arg, arg, arg)
        if isinstance(node, ast.Assign | ast.AnnAssign | ast.NamedExpr):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            if isinstance(target := targets[0], ast.Name) and len(targets) == 1:
                home = next(scope.enclosing((*FUNCTIONS, ast.ClassDef, ast.Module)))
                home.bind(target.id, node.value, node)
                nodes_below = [each for each in _run_with(node) if each is not target]
                for child in nodes_below:
                    visit(child, scope)
                return
        _bind(node, scope)
        # In a loop, a name that is read above its binding may have been bound the time before.
        scope.loops += (is_loop := isinstance(node, ast.For | ast.While))
        for child in _run_with(node):
            visit(child, inner if id(child) in inside else scope)
        scope.loops -= is_loop

    visit(module, Scope(module, None))
    return nodes


def _run_with(node: ast.AST) -> list[ast.AST]:
    """Its children but for a type hint, which uses nothing."""
    hint = getattr(node, "annotation", None) or getattr(node, "returns", None)
    return [child for child in ast.iter_child_nodes(node) if child is not hint]


def _inside(node: ast.AST) -> set[int]:
    """The children that are in a scope of the node's own."""
    if isinstance(node, ast.Lambda):
        return {id(node.body)}
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return set(map(id, node.body))
    return set(map(id, ast.iter_child_nodes(node))) if isinstance(node, COMPREHENSIONS) else set()


def _bind(node: ast.AST, scope: Scope) -> None:
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        scope.bind(node.id, None, node)
    elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        scope.bind(node.name, node, node)
    elif isinstance(node, ast.Global | ast.Nonlocal):
        home = scope.module if isinstance(node, ast.Global) else None
        scope.outer |= dict.fromkeys(node.names, home)
    elif isinstance(node, ast.Import):
        for alias in node.names:
            top = alias.name.partition(".")[0]
            scope.bind(alias.asname or top, alias.name if alias.asname else top, node)
    elif isinstance(node, ast.ImportFrom):
        for alias in node.names:
            scope.bind(alias.asname or alias.name, imported_name(node, alias), node)
    elif isinstance(node, ast.ExceptHandler | ast.MatchAs | ast.MatchStar) and node.name:
        scope.bind(
            node.name, None, node.type or node if isinstance(node, ast.ExceptHandler) else node
        )


def imported_name(node: ast.ImportFrom, alias: ast.alias) -> str:
    return f"{node.module}.{alias.name}" if node.module else alias.name
