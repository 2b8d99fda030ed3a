"""What one case could leave for the next, outside the submission's own modules.

The usual things are reset before each case. A source that could touch anything else is found out
when it is compiled, and gets a process for each case.
"""

import ast
import sys
from collections.abc import Iterator
from typing import Any

from judge.languages.python.inside import interpreter, prelude, statements

# Using these changes nothing that `reset` does not put back, except through the names below.
_HARMLESS = frozenset(
    """
    __future__ abc array ast asyncio base64 binascii bisect cmath collections contextlib copy
    dataclasses datetime decimal difflib doctest enum fractions functools graphlib hashlib heapq io
    itertools json math numbers numpy operator os pathlib pprint queue random re secrets
    sortedcontainers statistics string struct sys textwrap threading time timeit traceback types
    typing unicodedata unittest uuid weakref zlib
    """.split()  # noqa: SIM905
)
_SETTERS = frozenset(
    """
    BasicContext DefaultContext ExtendedContext __builtins__ __import__ chdir delattr environ
    modules putenv register set_event_loop set_int_max_str_digits set_printoptions setattr seterr
    setprofile setswitchinterval settrace stack_size tzset umask
    """.split()  # noqa: SIM905
)


def may_leak(module: ast.Module) -> bool:
    library = dict(prelude.TABLE)
    changed: list[ast.expr] = []
    defined, passed_on, in_place = set(), set(), set()
    for node in _walk(module):
        if isinstance(node, ast.Attribute):
            in_place.add(node.value)
        elif isinstance(node, ast.Call):
            only_looks = getattr(node.func, "id", "") in ("getattr", "hasattr")
            in_place.update([node.func, *node.args[:only_looks]])
        elif isinstance(node, ast.Name) and node not in in_place:
            passed_on.add(node.id)
        if isinstance(node, ast.Name | ast.Attribute | ast.Subscript):
            name = getattr(node, "id", None) or getattr(node, "attr", None)
            if isinstance(node.ctx, ast.Load):
                if name in _SETTERS:
                    return True
            elif isinstance(node, ast.Name):
                defined.add(node.id)
            else:
                changed.append(node)
        elif isinstance(node, ast.arg | ast.FunctionDef | ast.ClassDef):
            defined.add(node.arg if isinstance(node, ast.arg) else node.name)
        elif isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
            for alias in node.names:
                home = getattr(node, "module", None)
                top = (home or alias.name).partition(".")[0]
                if top in sys.stdlib_module_names or top in sys.modules:
                    if top not in _HARMLESS or alias.name in _SETTERS:
                        return True
                    name = alias.asname or alias.name.partition(".")[0]
                    library[name] = (home, alias.name) if home else (top, None)
    # A module under another name could be changed through that one.
    if any(library[name][1] is None for name in (passed_on - defined) & library.keys()):
        return True
    return any(_is_in_library(target, library, defined) for target in changed)


def _walk(module: ast.Module) -> Iterator[ast.AST]:
    """All but what is under `if __name__ == "__main__":`, which is never run."""
    for statement in module.body:
        is_main = isinstance(statement, ast.If) and ast.unparse(statement.test) in _MAIN_TESTS
        for part in statement.orelse if is_main else [statement]:  # type: ignore[attr-defined]
            yield from statements.walk(part)


_MAIN_TESTS = ("__name__ == '__main__'", "'__main__' == __name__")


def _is_in_library(
    target: ast.expr, library: dict[str, tuple[str, Any]], defined: set[str]
) -> bool:
    """Whether assigning to it changes something of the library's, as `math.pi = 3` does."""
    root = target
    while isinstance(root, ast.Attribute | ast.Subscript):
        root = root.value
    if not isinstance(root, ast.Name) or root.id in defined or root.id not in library:
        return False
    module, attribute = library[root.id]
    if isinstance(target, ast.Attribute) and target.value is root and attribute is None:
        # A new name in a module is state that is kept on purpose, which is allowed.
        return module not in sys.modules or hasattr(sys.modules[module], target.attr)
    return True


def reset() -> None:
    interpreter.set_recursion_limit(interpreter.RECURSION_LIMIT)
    sys.path[:] = interpreter.search_path
    if decimal := sys.modules.get("_decimal") or sys.modules.get("_pydecimal"):
        decimal.setcontext(decimal.DefaultContext.copy())
    random: Any = sys.modules.get("random")
    if hasattr(random, "_urandom"):  # Unless a file of the submission's has that name.
        _make_repeatable(random)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(0)


def _make_repeatable(random: Any) -> None:
    """Verdicts must repeat, so whatever would be seeded by the system gets a fixed series."""
    entropy = _Entropy()
    plain_seed = random.Random.__dict__.get("_plain_seed", random.Random.seed)

    def seed(self: Any, a: Any = None, version: int = 2) -> None:
        plain_seed(self, int.from_bytes(entropy(8)) if a is None else a, version)

    random.Random._plain_seed, random.Random.seed = plain_seed, seed
    random.seed, random._urandom = random._inst.seed, entropy
    random.seed(0)


class _Entropy:
    def __init__(self) -> None:
        self._generator: Any = None

    def __call__(self, size: int) -> bytes:
        self._generator = self._generator or __import__("_random").Random(1)
        drawn: int = self._generator.getrandbits(8 * size)
        return drawn.to_bytes(size)
