"""Finding JUnit: among a problem's own jars, or else where Debian and Ubuntu put it."""

import io
import os
import re
import zipfile
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from judge.languages.compiling import builds
from judge.languages.compiling.builds import Build
from judge.languages.java import jdk
from judge.languages.java.compiler import Javac
from judge.languages.java.jdk import Libraries
from judge.model.errors import InputError, JudgeError
from judge.model.source import ProvidedFile
from judge.sandbox.launcher import Sandbox

SYSTEM_JARS = "/usr/share/java"
_DRIVERS_JAR = ".judge/drivers.jar"


class JUnitVersion(NamedTuple):
    driver: str
    used_by: re.Pattern[str]
    needs: tuple[str, ...]
    """A class from each of the jars that run its tests."""
    system_jars: str
    debian_package: str
    own_jars: str


VERSIONS = (
    JUnitVersion(
        "JUnit4",
        re.compile(r"\borg\.junit\.(?:[A-Z*]|runner)|\bjunit\.framework\b"),
        ("org.junit.Test", "org.hamcrest.Matcher"),
        "junit4 hamcrest",
        "junit4",
        "junit-4.13.2.jar and hamcrest-core-1.3.jar",
    ),
    JUnitVersion(
        "JUnit5",
        re.compile(r"\borg\.junit\.jupiter\b"),
        ("org.junit.platform.launcher.Launcher", "org.junit.jupiter.engine.JupiterTestEngine"),
        """junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-platform-commons
        junit-platform-engine junit-platform-launcher opentest4j apiguardian-api univocity-parsers
        """,
        "junit5",
        "junit-platform-console-standalone.jar",
    ),
)


class _Assertions(NamedTuple):
    package: str
    needs: str
    system_jar: str
    debian_package: str


_ASSERTIONS = (
    _Assertions(
        "org.assertj.", "org.assertj.core.api.Assertions", "assertj-core", "libassertj-core-java"
    ),
    _Assertions("org.hamcrest.", "org.hamcrest.Matcher", "hamcrest", "libhamcrest-java"),
)


def _assertions_used(texts: Sequence[str]) -> list[_Assertions]:
    return [each for each in _ASSERTIONS if any(each.package in text for text in texts)]


def debian_packages(texts: Sequence[str]) -> list[str]:
    used: list[JUnitVersion | _Assertions] = [*versions_used(texts), *_assertions_used(texts)]
    return [each.debian_package for each in used]


def advice_on(package: str) -> str:
    known = (each.debian_package for each in _assertions_used([f"{package}."]))
    install = "".join(f"on Debian and Ubuntu, apt install {name}, or else " for name in known)
    return f"{install}put its jar in lib/ beside the tests, or under 'provide'"


def versions_used(texts: Iterable[str]) -> list[JUnitVersion]:
    whole = "\n".join(texts)
    return [version for version in VERSIONS if version.used_by.search(whole)]


def libraries_for(texts: Sequence[str], files: Iterable[ProvidedFile], place: str) -> Libraries:
    own = Libraries.among(files).provided
    classes = classes_in(Libraries((), own))
    installed: list[str] = []
    for version in versions_used(texts):
        if not classes.issuperset(version.needs):
            jars = [f"{SYSTEM_JARS}/{name}.jar" for name in version.system_jars.split()]
            if not os.path.exists(jars[0]):
                raise InputError(
                    f"{place}: these tests need JUnit {version.driver[-1]}, which is missing; "
                    f"on Debian and Ubuntu, apt install {version.debian_package}, or else put "
                    f"{version.own_jars} in lib/ beside the tests, or under 'provide'"
                )
            installed += filter(os.path.exists, jars)
    wanted = (each.system_jar for each in _assertions_used(texts) if each.needs not in classes)
    installed += filter(os.path.exists, (f"{SYSTEM_JARS}/{name}.jar" for name in wanted))
    return Libraries(tuple(dict.fromkeys(installed)), own)


def classes_in(libraries: Libraries) -> set[str]:
    jars = [*libraries.installed, *libraries.provided]
    return set[str]().union(*map(_classes_in, jars))


@lru_cache(64)
def _classes_in(jar: str | ProvidedFile) -> frozenset[str]:
    try:
        with zipfile.ZipFile(jar if isinstance(jar, str) else io.BytesIO(jar.content)) as archive:
            names = archive.namelist()
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        name = jar if isinstance(jar, str) else jar.name
        raise InputError(f"{name}: this jar is damaged; download it again") from None
    return frozenset(n[:-6].replace("/", ".") for n in names if n.endswith(".class"))


def driver_sources(versions: Iterable[JUnitVersion]) -> dict[str, str]:
    unused = {each.driver for each in VERSIONS} - {each.driver for each in versions}
    files = sorted(Path(__file__).with_name("inside").glob("*.java"))
    return {path.name: path.read_text() for path in files if path.stem not in unused}


def with_drivers(sandbox: Sandbox, versions: list[JUnitVersion], libraries: Libraries) -> Libraries:
    """Our own classes are compiled against the very JUnit that they will drive."""

    def make() -> Build:
        built = sandbox.owned(Javac).using(libraries).compile(sources)
        if built.errors:
            raise JudgeError(
                f"this JUnit is not one that the judge can drive: {built.errors[:300]}"
            )
        jar = io.BytesIO()
        with zipfile.ZipFile(jar, "w") as archive:
            for name, content in built.files.items():
                archive.writestr(zipfile.ZipInfo(f"{name.replace('.', '/')}.class"), content)
        return Build({_DRIVERS_JAR: jar.getvalue()})

    sources = driver_sources(versions)
    ingredients = sources, libraries.identity, jdk.fingerprint(jdk.find())
    drivers = ProvidedFile(
        _DRIVERS_JAR, builds.remembered(sandbox, ingredients, make).files[_DRIVERS_JAR]
    )
    return Libraries(libraries.installed, (*libraries.provided, drivers))
