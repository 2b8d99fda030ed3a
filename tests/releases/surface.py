"""What a program or a user can see of the judge from outside, as JSON that can be compared."""

import inspect
import json
import subprocess
import sys
from pathlib import Path

import click

import judge
from judge.cli import group

RIGHT = "problems/sum/solution.py"
WRONG = "class/handins/bo.py"
JSON_COMMANDS = {
    "run": ["problems/sum", WRONG, "class/handins/cy.py"],
    "stress": ["problems/sum", WRONG],
    "gen": ["problems/sum"],
    "verify": ["problems/sum"],
    "mutate": ["problems/depth"],
    "harden": ["problems/sum"],
    "grade": ["class/assignment.yaml", "class/handins", "--out", "new-marks"],
    "import": ["package", "--out", "imported"],
    "list": [],
    "show": ["problems/sum"],
    "doctor": [],
}
_USERS_OWN_KEYS = {"args", "params", "constraints"}


def run(folder, *args):
    command = [sys.executable, "-m", "judge", *map(str, args)]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def json_of(folder, *args):
    return [json.loads(line) for line in run(folder, *args, "--json").splitlines()]


def fields(value, path=""):
    """Each field that is not null, with its type: `cases[].name: str`."""
    if isinstance(value, list):
        return set().union(*(fields(item, f"{path}[]") for item in value))
    if isinstance(value, dict) and path.rpartition(".")[2] not in _USERS_OWN_KEYS:
        return set().union(*(fields(item, f"{path}.{key}") for key, item in value.items()))
    kind = "number" if type(value) in (int, float) else type(value).__name__
    return {path} if value is None else {path, f"{path}: {kind}"}


def json_fields(folder, command):
    if command == "harden":
        Path(folder, "problems/sum/found.yaml").unlink()
    if command == "import":
        run(folder, "export", "problems/divisor", "--to", "icpc", "--out", "package")
    return fields(json_of(folder, command, *JSON_COMMANDS[command]))


def commands(command=group, name="judge"):
    """A line for each command, each of its arguments in order, and each spelling of each option."""
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    lines = {name, *(f"{name} argument {place}" for place, _ in enumerate(arguments, 1))}
    for option in (each for each in command.params if each not in arguments):
        values = [""] if option.is_flag else getattr(option.type, "choices", ["VALUE"])
        lines |= {f"{name} {flag} {value}".strip() for flag in option.opts for value in values}
    if isinstance(command, click.Group):
        context = click.Context(command)
        for inner in command.list_commands(context):
            lines |= commands(command.get_command(context, inner), f"{name} {inner}")
    return lines


def library():
    """The public names, with each function's parameters and each result's fields, in order."""
    lines = set(judge.__all__) | {f"Verdict.{verdict.name}" for verdict in judge.Verdict}
    for name in judge.__all__:
        value = getattr(judge, name)
        if inspect.isfunction(value):
            for place, each in enumerate(inspect.signature(value).parameters.values()):
                where = "keyword" if each.kind is each.KEYWORD_ONLY else place
                lines.add(f"{name}({where}: {each.replace(annotation=each.empty)})")
        elif name != "Problem":
            named = enumerate(getattr(value, "__struct_fields__", ()))
            lines |= {f"{name}.{field} at {place}" for place, field in named}
    return lines


def cases(folder):
    problems = sorted(Path(folder, "problems").iterdir())
    return {problem.name: json_of(folder, "gen", problem) for problem in problems}
