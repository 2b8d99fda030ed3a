"""A failure, with its input described if that is too large to read."""

from msgspec.structs import replace

from judge.engine.checking import CaseRun, failure_of
from judge.model.case import Case, blob_size
from judge.model.judgement import Failure
from judge.problem.problem import Problem
from judge.values.describing import described
from judge.values.layout.layout import by_name
from judge.values.signature import standard_args

_READABLE_BYTES = 1000
_MOST_BYTES = 16 << 20


def outlined(problem: Problem, case: Case, result: CaseRun) -> Failure:
    return replace(failure_of(problem, case, result), outline=outline_of(problem, case))


def outline_of(problem: Problem, case: Case) -> tuple[str, ...]:
    layout = problem.kind.layout
    is_typed = layout or problem.kind.traits.has_typed_input
    if not (is_typed and _READABLE_BYTES < blob_size(case.input) <= _MOST_BYTES):
        return ()
    args = problem.kind.args_of(case.input)
    own = problem.part_for(args)
    if layout:
        from judge.values.layout.reading import read_input

        args = by_name(layout.steps, read_input(layout, [problem.constraints], *args.values()))
    else:
        args = standard_args(own.kind.params, args)
    return tuple(described(args, own.constraints))
