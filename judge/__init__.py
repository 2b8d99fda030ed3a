"""An online judge and grading harness. The names in `__all__` are public; all else is private."""

from judge.version import __version__

# The fork server imports this file too, so nothing is imported until it is asked for.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from judge.api import judge_file, judge_source
    from judge.model.errors import InputError, JudgeError
    from judge.model.judgement import CaseResult, Failure, Frame, GroupResult, Judgement, Verdict
    from judge.problem.catalog import load_problem
    from judge.problem.problem import Problem

__all__ = [
    "CaseResult",
    "Failure",
    "Frame",
    "GroupResult",
    "InputError",
    "JudgeError",
    "Judgement",
    "Problem",
    "Verdict",
    "__version__",
    "judge_file",
    "judge_source",
    "load_problem",
]
_HOMES = ("model.errors", "model.judgement", "problem.problem", "problem.catalog", "api")


def __getattr__(name: str) -> object:
    if name in __all__:
        for home in _HOMES:
            module = __import__(f"judge.{home}", fromlist=[name])
            if hasattr(module, name):
                return getattr(module, name)
    raise AttributeError(f"module 'judge' has no attribute '{name}'")


def __dir__() -> list[str]:
    return __all__
