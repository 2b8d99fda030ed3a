"""What a test file may do under its own runner, and would fail for every student here."""

import ast
import re
from collections.abc import Iterator

from judge.model.errors import InputError
from judge.suites.python.reading import PythonFile

_STARTERS = {"run", "Popen", "call", "check_call", "check_output", "system", "popen", "getoutput"}
_RUNNER = re.compile(r"""^\W*(?:pytest|py\.test)(?![\w.])|-m['", ]+(?:pytest|unittest)\b""")
_FORKS = re.compile(r"(?:multiprocessing\.(?:Process|Pool)|.*\.ProcessPoolExecutor|os\.fork)")
_NESTED = (
    "a test cannot start a test runner of its own here; to try a student's tests, import their "
    "file and call its functions"
)
_FORKED = (
    "a test cannot start another process here; call the code directly, since each test has a time "
    "limit of its own"
)


def require_supported(file: PythonFile) -> None:
    imported = _imported(file.tree)
    for call in _calls_in_tests(file.tree):
        head, dot, rest = ast.unparse(call.func).partition(".")
        name = imported.get(head, head) + dot + rest
        module, _, last = name.rpartition(".")
        is_command = module in ("subprocess", "os") and last in _STARTERS and call.args
        if name == "pytest.main" or (is_command and _RUNNER.search(ast.unparse(call.args[0]))):
            raise InputError(f"{file.path}:{call.lineno}: {_NESTED}")
        if _FORKS.fullmatch(name):
            raise InputError(f"{file.path}:{call.lineno}: {_FORKED}")


def _imported(tree: ast.Module) -> dict[str, str]:
    """The full name of each short one."""
    names: dict[str, str] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            names |= {each.asname or each.name: f"{node.module}.{each.name}" for each in node.names}
        elif isinstance(node, ast.Import):
            names |= {each.asname: each.name for each in node.names if each.asname}
    return names


def _calls_in_tests(tree: ast.Module) -> Iterator[ast.Call]:
    """With those in the functions that tests name. A `main` that runs them is not among these."""
    functions = [n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef | ast.AsyncFunctionDef)]
    skipped = (f for f in functions if any("skip" in ast.unparse(d) for d in f.decorator_list))
    unseen = dict.fromkeys(sorted({*functions} - {*skipped}, key=lambda node: node.lineno))
    named = {each.name for each in unseen if each.name.startswith("test")}
    while reached := [each for each in unseen if each.name in named]:
        for function in reached:
            del unseen[function]
            for node in ast.walk(function):
                is_own = getattr(getattr(node, "value", None), "id", "") == "self"
                named.add(getattr(node, "attr" if is_own else "id", ""))
                if isinstance(node, ast.Call):
                    yield node
