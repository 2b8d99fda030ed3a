"""Finding the JDK, building the harness with it, and starting a JVM under guards."""

import io
import os
import re
import shutil
import zipfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from judge.languages.compiling import builds, toolchains
from judge.languages.compiling.builds import Build, ProgramFolder
from judge.model.limits import MIB
from judge.model.source import ProvidedFile
from judge.sandbox.launcher import Sandbox
from judge.sandbox.policy import Launch, Policy

INSTALL = "a JDK, 11 or later (on Debian and Ubuntu, apt install default-jdk-headless)"
RUNNER, COMPILER = "Runner", "Compiler"
_OLDEST = 11
_ARCHIVE = "classes.jsa"
_QUICK_START = "-XX:TieredStopAtLevel=1"
_YOUNG = 32 * MIB
_FOOTPRINT = _YOUNG + 96 * MIB
_FLAGS = (
    # One collector thread and a fixed number of others, however many cores there are.
    "-XX:+UseSerialGC",
    "-XX:ActiveProcessorCount=1",
    "-XX:CICompilerCount=2",
    "-XX:-UseDynamicNumberOfCompilerThreads",
    "-XX:-UsePerfData",
    "-XX:+DisableAttachMechanism",
    "-XX:-OmitStackTraceInFastThrow",
    # Otherwise a stack overflow is walked frame by frame, in several times the stack's memory.
    "-XX:StackReservedPages=0",
    "-XX:+SuppressFatalErrorMessage",
    # Its warnings would go to standard output, and so into the answer.
    "-Xlog:disable",
    "-XX:+DisplayVMOutputToStderr",
    "-Dfile.encoding=UTF-8",
    "-Djava.io.tmpdir=.",
    "-DONLINE_JUDGE=true",
)
# Joining strings through invokedynamic costs tens of milliseconds in every new JVM.
JAVAC_OPTIONS = ("-g", "-proc:none", "-nowarn", "-XDstringConcat=inline")
_MANIFEST = "Manifest-Version: 1.0\nMain-Class: judge.harness.{}\nAdd-Opens: java.base/java.io\n"


class Jdk(Struct, frozen=True):
    home: str
    version: str

    @property
    def java(self) -> str:
        return f"{self.home}/bin/java"


class Libraries(Struct, frozen=True):
    """The jars on a class path, in its order."""

    installed: tuple[str, ...] = ()
    provided: tuple[ProvidedFile, ...] = ()

    @classmethod
    def among(cls, files: Iterable[ProvidedFile]) -> Self:
        return cls((), tuple(file for file in files if file.name.lower().endswith(".jar")))

    @property
    def identity(self) -> str:
        return builds.digest([toolchains.identity(jar) for jar in self.installed], self.provided)

    def given_to(self, launch: Launch) -> Launch:
        """A JVM's launch, with them. The harness reads the property."""
        if not (jars := (*self.installed, *(jar.name for jar in self.provided))):
            return launch
        assert isinstance(launch.command, tuple)
        java, *arguments = launch.command
        # A distribution's jars name their neighbours in their manifests.
        folders = sorted({os.path.dirname(jar) for jar in self.installed})
        return replace(
            launch,
            policy=replace(launch.policy, readable=(*launch.policy.readable, *folders)),
            command=(java, "-Djudge.jars=" + "\n".join(jars), *arguments),
            files=tuple(dict.fromkeys((*launch.files, *self.provided))),
        )


def find() -> Jdk:
    javac = shutil.which("javac") or f"{os.environ.get('JAVA_HOME', '/nowhere')}/bin/javac"
    if not os.path.exists(javac):
        raise toolchains.missing("Java", "'javac' was not found", INSTALL)
    return _behind(os.path.realpath(javac))


@cache
def _behind(javac: str) -> Jdk:
    home = Path(javac).parents[1]
    try:
        version = re.findall(r'JAVA_VERSION="(\d[^"]*)', (home / "release").read_text())[0]
    except (OSError, IndexError):
        # A version manager's stand-in, or a JDK that does not describe itself.
        said = toolchains.ask(javac, "-J-XshowSettings:properties", "-J-version")
        if not (found := re.search(r"(?s)java\.home = ([^\n]+).*java\.version = (\d\S*)", said)):
            raise toolchains.missing("Java", f"{javac} is not part of a JDK", INSTALL) from None
        home, version = Path(found[1]), found[2]
    if int(re.split(r"\D", version)[0]) < _OLDEST:
        raise toolchains.missing("Java", f"version {version} is too old", INSTALL)
    return Jdk(os.path.realpath(home), version)


@cache
def _policy(jdk: Jdk) -> Policy:
    # Debian keeps a JDK's settings in /etc, and links to them.
    links = (Path(jdk.home, name) for name in ("conf", "lib"))
    targets = [os.path.realpath(p) for folder in links for p in folder.rglob("*") if p.is_symlink()]
    jdk_files = [f"{jdk.home}/conf", f"{jdk.home}/release", *filter(os.path.isfile, targets)]
    return toolchains.running_policy(jdk.java, jdk_files)


def tool(jar: str, main: str, home: str) -> tuple[tuple[str, ...], Policy]:
    """How to run another language's compiler, which is itself a Java program."""
    jdk = find()
    policy = replace(_policy(jdk), readable=(*_policy(jdk).readable, home))
    return (jdk.java, *_FLAGS, _QUICK_START, "-Xmx1g", "-Xss16m", "-cp", jar, main), policy


@cache
def harness_sources() -> dict[str, str]:
    files = sorted(Path(__file__).with_name("inside").glob("*.java"))
    return {path.name: path.read_text() for path in files}


def fingerprint(jdk: Jdk) -> str:
    return builds.digest(
        harness_sources(), JAVAC_OPTIONS, _FLAGS, jdk, toolchains.identity(jdk.java)
    )


class Harness:
    """Its jars, for as long as the sandbox lasts."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox, self._jdk = sandbox, find()
        self._fingerprint = fingerprint(self._jdk)
        self._jars = builds.remembered(sandbox, [self._fingerprint], self._build).files
        self._folder: ProgramFolder | None = None

    def launch(self, main: str, memory: int) -> Launch:
        """`main` is RUNNER or COMPILER. `memory` is all for the program's own objects."""
        name = f"java/{self._fingerprint}-{main}"
        folder = builds.lasting_folder(name, lambda folder: self._archive(main, folder))
        if folder is None:
            if self._folder is None or not os.path.isdir(self._folder.path):
                self._folder = ProgramFolder(self._sandbox, self._jars)
            folder = self._folder.path
        archive = f"{folder}/{_ARCHIVE}"
        sharing = [f"-XX:SharedArchiveFile={archive}"] * os.path.exists(archive)
        return self._launch(main, memory, folder, *sharing)

    def _launch(self, main: str, memory: int, folder: str, *flags: str) -> Launch:
        heap = max(memory + _YOUNG, 2 * _YOUNG) // MIB
        # A small young generation leaves room for one array as large as the limit.
        flags += (f"-Xms{heap}m", f"-Xmx{heap}m", f"-Xmn{_YOUNG // MIB}m")
        flags += (_QUICK_START,) if main == COMPILER else ()
        command = (self._jdk.java, *_FLAGS, *flags, "-jar", f"{folder}/{main}.jar")
        command += JAVAC_OPTIONS if main == COMPILER else ()
        policy = _policy(self._jdk)
        policy = replace(policy, readable=(*policy.readable, folder))
        return Launch(policy, command, footprint=_FOOTPRINT)

    def _archive(self, main: str, folder: Path) -> None:
        """Halve a JVM's start, by keeping the classes that a rehearsal loads ready to be mapped."""
        (folder / f"{main}.jar").write_bytes(self._jars[f"{main}.jar"])

        def java(*flags: str) -> None:
            launch = self._launch(main, 256 * MIB, str(folder), *flags)
            assert isinstance(launch.command, tuple)
            if builds.run_compiler(self._sandbox, str(folder), launch.command, launch.policy, {}):
                (folder / _ARCHIVE).unlink(missing_ok=True)

        java("-XX:DumpLoadedClassList=classes.txt", "-Djudge.rehearsal=true")
        java(
            "-Xshare:dump",
            "-XX:SharedClassListFile=classes.txt",
            f"-XX:SharedArchiveFile={_ARCHIVE}",
        )

    def _build(self) -> Build:
        javac = ["-m", "jdk.compiler/com.sun.tools.javac.Main", "-encoding", "UTF-8", "-d", "."]
        javac += [*JAVAC_OPTIONS, *harness_sources()]
        command = (self._jdk.java, *_FLAGS, "-Xmx512m", _QUICK_START, *javac)
        built = builds.compile_files(
            self._sandbox, harness_sources(), command, _policy(self._jdk), {}
        )
        if built.errors:
            reason = f"javac fails on a correct program ({built.errors[-600:]})"
            raise toolchains.missing("Java", reason, INSTALL)
        return Build({f"{main}.jar": _jar(main, built.files) for main in (RUNNER, COMPILER)})

    def close(self) -> None:
        self._folder = None


def _jar(main: str, classes: dict[str, bytes]) -> bytes:
    jar = io.BytesIO()
    with zipfile.ZipFile(jar, "w") as archive:
        archive.writestr("META-INF/MANIFEST.MF", _MANIFEST.format(main))
        for name, content in sorted(classes.items()):
            archive.writestr(name, content)
    return jar.getvalue()
