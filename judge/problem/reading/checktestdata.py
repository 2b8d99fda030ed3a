"""A Checktestdata script as a validator: a Python program that carries its interpreter.

So the script is parsed, as well as run, only in the sandbox.
"""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

from judge.languages.registry import HOST_LANGUAGE
from judge.model.errors import JudgeError
from judge.model.source import Source

ENDING = ".ctd"
_LIBRARY = "checktestdata"


def as_program(name: str, script: str) -> Source:
    main = Path(__file__).with_name("checktestdata_main.py").read_text("utf-8")
    held = "judge_script.py", f"SCRIPT = {script.encode()!r}\n"
    return Source(name, main, HOST_LANGUAGE, (*_interpreter(), held))


@cache
def _interpreter() -> tuple[tuple[str, str], ...]:
    if not ((found := find_spec(_LIBRARY)) and found.origin):
        raise JudgeError(f"the package {_LIBRARY} is missing; install the judge again")
    files = sorted(Path(found.origin).parent.glob("*.py"))
    return tuple((f"{_LIBRARY}/{file.name}", file.read_text("utf-8")) for file in files)
