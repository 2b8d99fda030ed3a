"""A student's solution to each problem, from the latest attempt that has a bearing on it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from judge.classroom.intake.attempts import Attempt
from judge.languages.scanning.files import CodeFile
from judge.model.source import Source
from judge.submission.choice import choose, fits, is_test, needed
from judge.submission.files import Files
from judge.submission.target import Target


@dataclass(frozen=True)
class Solution:
    source: Source | None = None
    doubt: str | None = None
    """Why the work needs a look. With neither this nor a source, the problem was left out."""
    submitted: datetime | None = None
    late: bool = False
    notes: tuple[str, ...] = ()


def solutions_in(
    attempts: Sequence[Attempt],
    targets: Sequence[Target],
    given: Collection[str] = (),
    named: Collection[str] = (),
) -> list[Solution]:
    """One for each target. `given` holds the texts of the teacher's own files, and `named` the
    paths of files that the teacher has picked."""
    return [_solution(attempts, target, targets, given, named) for target in targets]


def _solution(
    attempts: Sequence[Attempt],
    target: Target,
    targets: Sequence[Target],
    given: Collection[str],
    named: Collection[str],
) -> Solution:
    attempts = [each for each in attempts if each.problem in ("", target.names[0])]
    others = [other for other in targets if other is not target]
    for index, attempt in enumerate(attempts):
        rest = () if attempt.problem else others
        source, doubt, main = choose(attempt.files, target, rest, given, named)
        # An attempt that holds only other problems' solutions does not withdraw this one's.
        if not (source or doubt):
            continue
        earlier = [file for each in attempts[index + 1 :] for file in each.files.code]
        if main and main.path not in named and not attempt.number:
            doubt = _split_over_attempts(main, attempt.files, earlier, target) or doubt
        elif doubt and earlier and not attempt.files.code:
            doubt += " (an earlier attempt does hold code)"
        solution = Solution(submitted=attempt.submitted, late=attempt.late)
        if doubt:
            return replace(solution, doubt=doubt)
        notes = tuple(f"not read: {fault}" for fault in attempt.files.faults.values())
        if attempt.number and len(attempts) > 1:
            notes += (f"submission {attempt.number} counts, as the latest of {len(attempts)}",)
        return replace(solution, source=source, notes=notes)
    return Solution()


def _split_over_attempts(
    main: CodeFile, files: Files, earlier: Sequence[CodeFile], target: Target
) -> str | None:
    """Some students upload one file at a time, and each upload is an attempt."""
    present = {file.path for file in files.code}
    left = list({file.path: file for file in earlier[::-1] if file.path not in present}.values())
    if not left:
        return None
    together = Files([*left, *files.code])
    for file in left:
        is_rival = fits(file, target) and target.closeness(file) >= target.closeness(main)
        if is_rival and not is_test(file) and main in needed(file, together, target):
            return f"the latest attempt has {main.path}, but {file.path}, which uses it, is earlier"
    for file in needed(main, together, target):
        if file in left:
            return f"{main.path} uses {file.path}, which is only in an earlier attempt"
    return None
