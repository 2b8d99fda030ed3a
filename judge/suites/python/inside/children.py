"""`subprocess`, for tests that run the student's program. The sandbox allows no second process,
so a Python script runs in a thread of this one, on real pipes and with modules of its own."""

import builtins
import ctypes
import io
import os
import re
import runpy
import shlex
import subprocess
import sys
import threading
import traceback
from contextlib import ExitStack, suppress
from typing import Any

_PYTHON = re.compile(r"python[\d.]*|py")
_STREAMS = ("stdin", "stdout", "stderr")
_REFUSAL = "a test can start no process here, but for a Python script"
_JOINED = "2>&1"
_REDIRECTIONS = {"<": (0, "rb"), ">": (1, "wb"), ">>": (1, "ab"), "2>": (2, "wb")}
_TOKEN = re.compile(r"""2>&1|2>|>>|[<>|&;]|(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s<>|&;])+""")

own_files: set[str] = set()
_input, _print = input, print


def install() -> None:
    subprocess.Popen = _Child  # type: ignore[misc]
    os.system = _system  # type: ignore[assignment]


def _system(command: str) -> int:
    status = subprocess.call(command, shell=True)
    return status << 8 if status >= 0 else -status


class _Stopped(BaseException):
    pass


class _ByThread:
    """A standard stream that is the child's in its thread, and the test's in any other."""

    def __init__(self, inner: Any, outer: Any) -> None:
        self._thread, self._inner, self._outer = threading.get_ident(), inner, outer

    def _stream(self) -> Any:
        return self._inner if threading.get_ident() == self._thread else self._outer

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream(), name)

    def __iter__(self) -> Any:
        return iter(self._stream())

    def __next__(self) -> Any:
        return next(self._stream())


class _Child(subprocess.Popen[Any]):
    def _execute_child(
        self, args: Any, executable: Any, _: Any, __: Any, ___: Any, cwd: Any, env: Any, *rest: Any
    ) -> None:
        shell, ends = rest[2], rest[3:9]
        is_one = isinstance(args, str | os.PathLike)
        words = [os.fsdecode(word) for word in ([args] if is_one else args)]
        words, redirections = _parsed(words[0]) if shell else (words, [])
        if _PYTHON.fullmatch(os.path.basename(words[0])):
            words = words[1:]
            while words and words[0] in ("-u", "-B", "-I", "-S", "-s", "-E"):
                words.pop(0)
        is_script = words and (words[0].endswith(".py") or words[0] in ("-m", "-c"))
        if not is_script:
            raise PermissionError(_REFUSAL)
        theirs = [os.dup(n if end == -1 else end) for n, end in enumerate((ends[0], *ends[3::2]))]
        self._close_pipe_fds(*ends)  # type: ignore[attr-defined]
        for sign, target in redirections:
            _redirect(theirs, sign, os.path.join(cwd or "", target))
        self._status: int | None = None
        self._thread = threading.Thread(
            target=self._live, args=(words, theirs, cwd, env), daemon=True
        )
        self._thread.start()
        self.pid = self._thread.native_id or 0

    def _live(self, words: list[str], descriptors: list[int], cwd: Any, env: Any) -> None:
        status = 0
        with suppress(OSError, _Stopped), ExitStack() as undo:
            _become_child(undo, descriptors, cwd, env)
            try:
                _run(words)
            except SystemExit as leaving:
                code = leaving.code
                status = code & 0xFF if isinstance(code, int) else int(code is not None)
                if not isinstance(code, int | None):
                    print(code, file=sys.stderr)
            except _Stopped:
                raise
            except BaseException as error:
                status, link = 1, error.__traceback__
                while link and link.tb_frame.f_globals is globals():
                    link = link.tb_next
                traceback.print_exception(type(error), error, link)
        self._status = status if self._status is None else self._status

    def _internal_poll(self, *_: Any, **__: Any) -> int | None:
        self.returncode = self._status
        return self._status

    def _wait(self, timeout: float | None) -> int | None:
        self._thread.join(timeout if self._status is None else 0.1)
        if self._status is None:
            raise subprocess.TimeoutExpired(self.args, timeout or 0)
        return self._internal_poll()

    def send_signal(self, sig: int) -> None:
        if self._status is None:
            self._status = -sig
            thread = ctypes.c_ulong(self._thread.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(_Stopped))


def _parsed(command: str) -> tuple[list[str], list[tuple[str, str]]]:
    """Its words, and its redirections. No more of a shell is imitated."""
    words, redirections = [], []
    tokens = iter(_TOKEN.findall(command))
    for token in tokens:
        if token == _JOINED:
            redirections.append((token, ""))
        elif token in _REDIRECTIONS:
            redirections.append((token, "".join(shlex.split(next(tokens, "")))))
        elif token[0] in "|&;":
            raise PermissionError(_REFUSAL)
        else:
            words += shlex.split(token)
    return words, redirections


def _redirect(descriptors: list[int], sign: str, path: str) -> None:
    if sign == _JOINED:
        os.dup2(descriptors[1], descriptors[2])
        return
    number, mode = _REDIRECTIONS[sign]
    with open(path, mode) as file:
        os.dup2(file.fileno(), descriptors[number])


def _become_child(undo: ExitStack, descriptors: list[int], cwd: Any, env: Any) -> None:
    for name, descriptor in zip(_STREAMS, descriptors, strict=True):
        raw = undo.enter_context(io.FileIO(descriptor, "r" if name == "stdin" else "w"))
        buffer: Any = io.BufferedReader(raw) if name == "stdin" else raw
        stream = io.TextIOWrapper(buffer, "utf-8", write_through=True)
        _swap(undo, sys, name, _ByThread(stream, getattr(sys, name)))
        # It would close the descriptor a second time, were it collected first.
        undo.callback(id, stream)
    _swap(undo, sys, "argv", sys.argv)
    _swap(undo, sys, "path", list(sys.path))
    _swap(undo, builtins, "input", _input)
    _swap(undo, builtins, "print", _print)
    undo.callback(sys.modules.update, _without_own_modules())
    undo.callback(_without_own_modules)
    if cwd:
        undo.callback(os.chdir, os.getcwd())
        os.chdir(cwd)
    if env is not None:
        undo.callback(os.environ.update, dict(os.environ))
        undo.callback(os.environ.clear)
        os.environ.update(env)


def _swap(undo: ExitStack, holder: Any, name: str, value: Any) -> None:
    undo.callback(setattr, holder, name, getattr(holder, name))
    setattr(holder, name, value)


def _without_own_modules() -> dict[str, Any]:
    modules = list(sys.modules.items())
    own = {name: each for name, each in modules if getattr(each, "__file__", "") in own_files}
    for name in own:
        del sys.modules[name]
    return own


def _run(words: list[str]) -> None:
    if words[0] == "-m":
        sys.argv = words[1:]
        runpy.run_module(words[1], run_name="__main__")
    elif words[0] == "-c":
        sys.argv = ["-c", *words[2:]]
        exec(words[1], {"__name__": "__main__"})
    else:
        sys.argv = words
        sys.path.insert(0, os.path.dirname(os.path.abspath(words[0])))
        with open(words[0], "rb") as script:
            code = compile(script.read(), words[0], "exec", dont_inherit=True)
        exec(code, {"__name__": "__main__", "__file__": words[0]})
