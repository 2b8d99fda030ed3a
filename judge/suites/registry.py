"""The frameworks, by the endings of their test files. Each is imported only when it is needed."""

from typing import TYPE_CHECKING

from judge.languages import registry
from judge.model.suite import Suite

if TYPE_CHECKING:
    from judge.suites.framework import Framework


def framework_for(file_name: str) -> "Framework | None":
    if file_name.lower().endswith(".py"):
        from judge.suites.python.framework import Pytest

        return Pytest()
    if file_name.lower().endswith(".java"):
        from judge.suites.junit.framework import JUnit

        return JUnit()
    return None


def framework_of(suite: Suite) -> "Framework":
    framework = framework_for(registry.named(suite.language).extensions[0])
    assert framework
    return framework
