"""JavaScript, on Node. Cases share a process, and each has a context of its own."""

import os
import re
import shutil
from contextlib import closing
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from judge.languages.compiling import toolchains
from judge.languages.compiling.builds import ProgramFolder
from judge.languages.description import described
from judge.languages.exceptions import usual_name
from judge.languages.javascript import imports
from judge.languages.javascript.starter import starter
from judge.languages.javascript.syntax import SYNTAX
from judge.languages.program import Language, Program, Task
from judge.languages.running.calls import CallProgram, checked, greet
from judge.languages.running.hosted import HostedScript, setup_line, stack_size
from judge.languages.scanning.project import Project
from judge.model.limits import GIB, KIB, MIB, Limits
from judge.model.source import Source
from judge.sandbox.launcher import Sandbox
from judge.sandbox.policy import Launch
from judge.values.signature import Signature

INSTALL = "Node.js 18 or later (on Debian and Ubuntu, apt install nodejs)"
_OLDEST = 18
_FOOTPRINT = 96 * MIB
_FLAGS = (
    "--no-warnings",
    "--no-addons",
    # Collecting on several threads would spend the program's time faster than the clock does.
    "--single-threaded-gc",
    "--v8-pool-size=1",
    "--max-semi-space-size=16",
    # Verdicts must repeat, even for a solution that draws lots.
    "--random-seed=1",
)
# A new context resets the language's own objects, but not those that it is lent from Node's.
_SETS_A_GLOBAL = re.compile(
    r"\b(?:console|process|Buffer|performance)(?:\.\w++){1,4} *+[-+|]?=[^=]"
)
# A whole program has a `console` and a `process` of its own. These it would share, or find changed.
_REACHES_ITS_PROCESS = re.compile(
    r"\b(?:Buffer|performance|readline|os|assert)(?:\.\w++){1,4} *+[-+|]?=[^=]"
    r"|\b(?:instanceof|unref)\b"
)


class JavaScript(Language):
    name = "javascript"
    title = "JavaScript"
    aliases = ("js", "node", "nodejs")
    extensions = (".js", ".cjs", ".mjs")
    syntax = SYNTAX
    # The threads that compile and collect are on the program's clock too.
    time_factor = 2.0
    debian_packages = ("nodejs",)
    greeter = 'console.log("hello", require("fs").readFileSync(0, "utf8").trim());'

    def follow_imports(self, project: Project) -> None:
        imports.follow(project)

    def toolchain(self) -> str:
        return f"Node.js {_node()[1]}"

    def starter(self, signature: Signature | None) -> str:
        return starter(signature)

    def exception_name(self, name: str) -> str:
        return usual_name(name, "javascript")

    def prepare(self, sandbox: Sandbox, source: Source, task: Task) -> Program:
        launch = replace(sandbox.owned(_Harness).launch(task.limits), files=task.provided)
        setup = setup_line(
            files=source.files,
            file=source.file_name,
            signature=task.signature and described(task, "javascript"),
            memory=task.limits.memory,
        )

        program = CallProgram(
            lambda: greet(sandbox.spawn(launch, task.limits), setup), source, task.limits
        )
        if task.signature:
            program.leaks_state = any(map(_SETS_A_GLOBAL.search, source.files.values()))
            return checked(program)
        with closing(program):
            program.check()
        is_apart = any(map(_REACHES_ITS_PROCESS.search, source.files.values()))
        return HostedScript(sandbox, launch, source, task.limits, setup, False, not is_apart)


def _node() -> tuple[str, str]:
    return _behind(shutil.which("node") or shutil.which("nodejs") or "")


@cache
def _behind(command: str) -> tuple[str, str]:
    """The real program and its version: what is on the path may be a version manager's."""
    if not command:
        raise toolchains.missing("JavaScript", "'node' was not found", INSTALL)
    real = os.path.realpath(command)
    is_real = os.path.basename(real).startswith("node") and os.path.getsize(real) > 10 * KIB
    ask = toolchains.ask_once if is_real else toolchains.ask
    said = ask(command, "-p", "process.versions.node + ' ' + process.execPath")
    if not (found := re.fullmatch(r"((\d+)\S*) (.+)", said)):
        raise toolchains.missing("JavaScript", f"{command} does not run", INSTALL)
    if int(found[2]) < _OLDEST:
        raise toolchains.missing("JavaScript", f"Node.js {found[1]} is too old", INSTALL)
    return found[3], found[1]


class _Harness:
    """A copy of `inside/`, since a submission may read nothing of the judge's own folder."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self._folder: ProgramFolder | None = None

    def launch(self, limits: Limits) -> Launch:
        node = _node()[0]
        if self._folder is None or not os.path.isdir(self._folder.path):
            files = Path(__file__).with_name("inside").glob("*.js")
            self._folder = ProgramFolder(
                self._sandbox, {path.name: path.read_bytes() for path in files}
            )
        policy = toolchains.running_policy(node, [self._folder.path])
        # Each WebAssembly memory reserves 10 GiB of addresses.
        policy = replace(policy, spare_addresses=32 * GIB)
        sizes = (
            f"--max-old-space-size={max(limits.memory // MIB, 16)}",
            # No full collection, which a hoarder would pay for in time, until half is used.
            f"--initial-old-space-size={max(limits.memory // MIB, 16) // 2}",
            f"--stack-size={stack_size(limits) // KIB}",
        )
        command = (node, *_FLAGS, *sizes, f"{self._folder.path}/harness.js")
        return Launch(policy, command, (("OPENSSL_CONF", os.devnull),), footprint=_FOOTPRINT)

    def close(self) -> None:
        self._folder = None
