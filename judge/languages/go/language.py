"""Go, by its compiler and linker alone.

`go build` needs a cache that it can write to, and from an empty one builds the runtime again. So
the standard library is built once, with no submission in sight, and is only read from then on.
"""

import os
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

from judge.languages.compiling import builds, toolchains
from judge.languages.compiling.builds import Build, ProgramFolder
from judge.languages.defined.language import Defined
from judge.languages.running.native import PROGRAM
from judge.languages.scanning import top_level
from judge.languages.scanning.literals import CHARACTER, between, quoted
from judge.languages.scanning.project import Project
from judge.languages.scanning.syntax import Syntax
from judge.model.errors import JudgeError
from judge.sandbox.launcher import Sandbox

# The whole library takes minutes to build, so it waits for a source that goes beyond these.
_USUAL = """bufio bytes cmp container/heap container/list container/ring errors fmt io io/ioutil log
    maps math math/big math/bits math/cmplx math/rand os reflect regexp runtime runtime/debug slices
    sort strconv strings sync syscall time unicode unicode/utf8 unsafe"""
_LISTING = "importcfg"
_ENTRY = "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}"
_SECONDS_TO_BUILD = 900
_IMPORTS = re.compile(r"(?m)^[ \t]*import\b[ \t]*(?:\([^()]*|[^\n]*)")
# These are given the word that other compilers use. A library that will not open is not among them.
_OF_THE_SOURCE = re.compile(r"(?m)^(\S+\.go:\d+(?::\d+)?:)(?! could not import \S+ \(open )")
_SETTINGS = {"CGO_ENABLED": "0", "GOTOOLCHAIN": "local", "GOENV": "off", "GOPROXY": "off"}


class Go(Defined):
    syntax = Syntax(
        strings="|".join([between("`", "`", lines=True, escapes=False), quoted('"'), CHARACTER]),
        boilerplate=r"package[ \t]+\w+|import[ \t]*(?:\([^()]*\)?|[^\n]*)",
        keywords="""break case continue default defer else false for func go if int int64 map nil
            range return string struct switch true type""",
        decoration="var const",
    )

    def follow_imports(self, project: Project) -> None:
        near = project.folder.sources(project.main.folder)
        top_level.follow(project, (f for f in near if not f.stem.endswith("_test")), _declared)

    def _compile(
        self,
        sandbox: Sandbox,
        files: dict[str, str],
        command: Sequence[str],
        environment: dict[str, str],
    ) -> Build:
        go, tools = command[0], toolchains.ask_once(command[0], "env", "GOTOOLDIR")
        sources = {name: text for name, text in files.items() if re.fullmatch(r"\w[^/]*\.go", name)}
        folder = ProgramFolder(sandbox, sources)
        library = self._library(go, "\n".join(sources.values()))
        # Before 1.20, the library came ready built, beside the tools.
        readable = str(Path(tools).parents[1]), library
        policy = toolchains.compiling_policy(f"{tools}/compile", readable)
        listing = "-importcfg", f"{library}/{_LISTING}"
        for tool, *arguments in (
            ("compile", "-p", "main", "-complete", "-pack", "-o", "main.a", *sources),
            ("link", "-w", "-o", PROGRAM, "main.a"),
        ):
            step = f"{tools}/{tool}", *listing, *arguments
            if errors := builds.run_compiler(sandbox, folder.path, step, policy, environment):
                return Build(errors=_OF_THE_SOURCE.sub(r"\1 error:", errors))
        return Build({PROGRAM: Path(folder.path, PROGRAM).read_bytes()})

    def _library(self, go: str, text: str) -> str:
        imported = set(re.findall(r'["`]([\w/]+)["`]', " ".join(_IMPORTS.findall(text))))
        root = Path(toolchains.ask_once(go, "env", "GOROOT"), "src")
        packages = [name for name in _USUAL.split() if os.path.isdir(root / name)]
        if any(os.path.isdir(root / name) for name in imported.difference(packages)):
            packages = ["std"]

        def fill(folder: Path) -> None:
            command = [go, "list", "-export", "-deps", "-f", _ENTRY, *packages]
            settings = {**_SETTINGS, "GOCACHE": f"{folder}/cache", "HOME": str(folder)}
            try:
                listed = subprocess.run(
                    command,
                    env={**settings, "GOPATH": f"{folder}/unused"},
                    cwd=folder,
                    capture_output=True,
                    check=True,
                    timeout=_SECONDS_TO_BUILD,
                )
            except subprocess.SubprocessError as error:
                raise JudgeError(str(error)) from None
            (folder / _LISTING).write_bytes(listed.stdout)

        name = f"go/{builds.digest(packages, toolchains.identity(go))}"
        if not (library := builds.lasting_folder(name, fill)):
            reason = "its standard library could not be built in the judge's cache folder"
            raise toolchains.missing(self.title, reason, self._install)
        return library


def _declared(outline: str) -> top_level.Declared:
    names = re.findall(r"(?m)(?:^|;)[ \t]*+func[ \t]++(\w++)", outline)
    for group, one in re.findall(r"\b(?:var|const|type)\b\s*+(?:\(([^()]*+)|([^\n;]*+))", outline):
        for listed in re.findall(r"(?m)(?:^|;)[ \t]*+(\w++(?:\s*+,\s*+\w++)*+)", group or one):
            names += re.findall(r"\w+", listed)
    # A method may be called only by the library, as `String` is, so its type calls for it.
    methods = re.findall(r"\bfunc\s*+\((?:\w++[\s*]++|\*)?(\w++)[^()]*+\)\s*+(\w++)\(", outline)
    plain = {name: name for name in names if name not in ("_", "init")}
    return plain | {f"{owner}.{name}": owner for owner, name in methods}
