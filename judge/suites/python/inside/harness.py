"""Where the fork server enters. pytest cannot be imported until its folder is on the path."""

from collections.abc import Callable

from judge.languages.python.inside import channel, interpreter

_serve: list[Callable[[], None]] = []


def warm(given: str, packages: str, *package_folders: str) -> None:
    interpreter.prepare(given, packages.split(","), package_folders)
    channel.listen()
    from judge.suites.python.inside.runner import SuiteRunner

    _serve.append(SuiteRunner(packages.split(",")).serve)


def main() -> None:
    _serve[0]()
