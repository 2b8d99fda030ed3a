"""What a problem may ask for that an ICPC package has no way to say."""

from judge.kinds.text.kind import Stdin
from judge.model.errors import InputError
from judge.problem.problem import Problem


def require_expressible(problem: Problem) -> None:
    """Raises InputError if the package would judge right answers wrong."""
    kind, match = problem.kind, problem.comparison.match
    lacks = f"'checker: {match}'" if match != "whole" else ""
    if isinstance(kind, Stdin) and kind.has_commands:
        lacks = "cases with arguments, an exit status or files"
    elif isinstance(kind, Stdin) and kind.ignores_prompts:
        lacks = "'prompts: ignore'"
    elif problem.input_file or problem.output_file:
        lacks = "'input_file' or 'output_file'"
    if lacks:
        raise InputError(
            f"{problem.path}: an ICPC package cannot have {lacks}; do without, or export it to "
            "gradescope"
        )


def unenforced(problem: Problem) -> list[str]:
    keys = {
        "'forbid' and 'require'": problem.rules,
        "'sanitize'": problem.sanitize,
        "'strict'": problem.strict,
    }
    return [f"{key}, which the other judge will not enforce" for key, used in keys.items() if used]
