"""What a student may see of a judgement. Every page, API and autograder for students asks here.

    shown = redacted(judgement, problem)                        # a feedback page, Gradescope
    shown = redacted(judgement, problem, counterexample=False)  # a running IOI contest
    shown = redacted(judgement, problem, counterexample=False, groups=False)  # and an ICPC one
    shown = redacted(judgement, problem, hidden_cases=True)     # --show-hidden; a finished contest
    shown = without_hidden_groups(shown, problem)               # a course, until results are out

Show all of what comes back, and nothing else of the original. `shown.counterexample or
shown.failure` is the input to draw, and `failing_lines(shown)` are the lines to mark.

A submission that has seen a hidden case can spell it out in an exception's text, in what it prints,
in the line or the case that it fails on, and in the time and memory that it takes. So a hidden
group tells only its verdict and its points. Its `passed` and `total` are then 0, unless it is
scored by the case, where the points give them away.

Judge with `search.explained.ExplainedJob`, whose counterexample steers clear of hidden inputs.
"""

from msgspec.structs import replace

from judge.model.judgement import Failure, GroupResult, Judgement, Verdict
from judge.problem.problem import Group, Problem, tidy_points


def redacted(
    judgement: Judgement,
    problem: Problem | None,
    *,
    groups: bool = True,
    counterexample: bool = True,
    hidden_cases: bool = False,
) -> Judgement:
    """Built up from what is safe, so that a field added to `Judgement` starts out hidden.

    `problem` says which groups are hidden; with None, all are. Without `groups`, the score is all
    or nothing. Without `counterexample`, the only input is a failing case that is itself visible.
    """
    # The text of a judge's fault is for the staff: it may quote a checker or a reference.
    is_fault = judgement.verdict is Verdict.JE
    if hidden_cases and not is_fault:
        return judgement
    failure = _unless_hidden(judgement.failure)
    smallest = _unless_hidden(judgement.counterexample) if counterexample else None
    shown = smallest or failure
    compiling = judgement.verdict is Verdict.CE
    specs = {group.name: group for group in problem.groups} if problem else {}
    visible = {name for name, group in specs.items() if not group.hidden}
    all_or_nothing = judgement.max_score if judgement.verdict is Verdict.AC else 0
    return Judgement(
        problem=judgement.problem,
        source=judgement.source,
        language=judgement.language,
        verdict=judgement.verdict,
        score=judgement.score if groups or is_fault else all_or_nothing,
        max_score=judgement.max_score,
        message=judgement.message if compiling else shown.message if shown else "",
        cases=tuple(case for case in judgement.cases if groups and case.group in visible),
        groups=tuple(_group(each, specs.get(each.name)) for each in judgement.groups if groups),
        failure=failure,
        counterexample=smallest,
        further=tuple(each for each in judgement.further if counterexample and not each.hidden),
        growth=judgement.growth if counterexample else None,
        frames=judgement.frames if compiling else (),
        printed=judgement.printed,
        printed_on=judgement.printed_on,
        unsafe=judgement.unsafe,
        notes=judgement.notes,
    )


def without_hidden_groups(shown: Judgement, problem: Problem) -> Judgement:
    """A redacted judgement, as if only the visible groups had been run.

    A failing input that can be shown still is, with its verdict.
    """
    told: set[str] = set()
    for group in problem.groups:
        told |= {group.name} if not group.hidden and told.issuperset(group.requires) else set()
    groups = tuple(group for group in shown.groups if group.name in told)
    cases = tuple(case for case in shown.cases if case.group in told)
    verdict = next((g.verdict for g in groups if g.verdict is not Verdict.AC), Verdict.AC)
    failure = (
        shown.failure
        if any(c.name == (shown.failure and shown.failure.case) for c in cases)
        else None
    )
    if shown.counterexample or shown.growth:
        verdict = shown.verdict
    return replace(
        shown,
        verdict=verdict,
        score=tidy_points(sum(group.score for group in groups)),
        max_score=tidy_points(sum(group.max_score for group in groups)),
        message=told_of.message if (told_of := shown.counterexample or failure) else "",
        cases=cases,
        groups=groups,
        failure=failure,
        printed=shown.printed * any(case.name == shown.printed_on for case in cases),
    )


def groups_to_explain(problem: Problem, shown: Judgement) -> dict[str, Group]:
    """Those whose description and hint go with a judgement, as far as it tells of groups."""
    failed = {group.name for group in shown.groups if group.verdict is not Verdict.AC}
    return {group.name: group for group in problem.groups if group.name in failed}


def failing_lines(shown: Judgement) -> dict[str, set[int]]:
    """By file, the line on which a redacted judgement failed, if it tells of one."""
    located = shown.counterexample or shown.failure or shown
    lines: dict[str, set[int]] = {}
    for frames in (located.frames, *(case.frames for case in shown.cases)):
        for frame in frames[-1:]:
            lines.setdefault(frame.file, set()).add(frame.line)
    return lines


def _unless_hidden(failure: Failure | None) -> Failure | None:
    return None if failure is None or failure.hidden else failure


def _group(result: GroupResult, spec: Group | None) -> GroupResult:
    is_counted = spec is not None and (not spec.hidden or (spec.by_case and spec.points > 0))
    return result if is_counted else replace(result, passed=0, total=0)
