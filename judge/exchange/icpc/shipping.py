"""One of the programs in shipped/, as the files of a folder that needs nothing but Python."""

import re
from pathlib import Path
from pprint import pformat

from judge.exchange.icpc.lowering import lowered

_PACKAGE = Path(__file__).parents[2]
_IMPORT = re.compile(r"^from (judge(?:\.\w+)+) import", re.MULTILINE)
_FACTS_HEAD = """\
from judge.values.bounds import Range
from judge.values.comparison import Comparison
from judge.values.constraints import Constraint
from judge.values.layout.layout import Layout
from judge.values.layout.layout import LayoutStep
from judge.values.layout.layout import LineToken
from judge.values.layout.layout import InputVariable
from judge.values.notation import type_named
from judge.values.plain_form import PlainForm
from judge.values.signature import Signature
from judge.values.signature import Template
from judge.values.types.calls import Method
from judge.values.types.calls import Param
"""


def shipped_program(name: str, **facts: object) -> dict[str, str]:
    """Each fact is written by its `repr`. There is no inner folder, as some tools take none."""
    written = "".join(f"{key} = {pformat(v, sort_dicts=False)}\n" for key, v in facts.items())
    used = (line for line in _FACTS_HEAD.splitlines(True) if f"{line.split()[-1]}(" in written)
    pending = {
        "__main__.py": _text_of(f"judge.exchange.icpc.shipped.{name}"),
        "judge_facts.py": "".join(used) + written,
    }
    files = {"judge_older.py": shipped_text("older.py")}
    while pending:
        file, text = pending.popitem()
        files[file] = lowered(_IMPORT.sub(lambda found: f"from {_flat(found[1])} import", text))
        for module in _IMPORT.findall(text):
            if f"{_flat(module)}.py" not in files:
                pending[f"{_flat(module)}.py"] = _text_of(module)
    return files


def shipped_text(name: str) -> str:
    """One that stands alone."""
    return (Path(__file__).with_name("shipped") / name).read_text("utf-8")


def _flat(module: str) -> str:
    return module.replace(".", "_")


def _text_of(module: str) -> str:
    return _PACKAGE.joinpath(*module.split(".")[1:]).with_suffix(".py").read_text("utf-8")
