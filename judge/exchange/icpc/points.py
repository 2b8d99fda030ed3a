"""Whether an exported package needs scores, and a group's as the format of 2025-09 has them."""

import math
import re
from fractions import Fraction

from judge.exchange.draft import Settings
from judge.model.case import EXAMPLES
from judge.model.errors import InputError
from judge.problem.problem import Group, JuryProgram, Problem

_PARTIAL = re.compile(r"score(_multiplier)?\.txt|\bquitp|\b_points\b")
_FINEST = 10_000
PASS_FAIL = "or add --pass-fail"


def gives_credit(program: JuryProgram | None) -> bool:
    """Whether a stand-alone program looks able to give part of a case's points."""
    if not (program and program.standalone):
        return False
    if program.points == "ignored" and program.protocol != "cms":
        return "score_multiplier" in program.source.content
    if program.protocol == "icpc":
        # Kattis's header has a function for scores, which most validators never call.
        return bool(re.search(rf"{_PARTIAL.pattern}|_with_score", program.source.content))
    return program.protocol == "cms" or bool(_PARTIAL.search(program.source.content))


def has_partial_scores(problem: Problem) -> bool:
    scored = [group for group in problem.groups if group.points]
    # The first release wrote only pass-fail packages, and groups with no points ask for no more.
    is_meant = problem.states_points or problem.format > 1
    is_shared = (len(scored) > 1 and is_meant) or any(group.by_case for group in scored)
    return is_shared or gives_credit(problem.checker or problem.interactor)


def whole_factor(problem: Problem) -> int:
    """What makes every group's points a whole number, as the format wants them."""
    points = (Fraction(group.points).limit_denominator(_FINEST) for group in problem.groups)
    return math.lcm(*(each.denominator for each in points))


def group_scoring(problem: Problem, group: Group, folders: dict[str, str], factor: int) -> Settings:
    """`folders` has each group's, from data/."""
    if group.until_failure:
        raise InputError(
            f"{problem.path}: the format has no 'scoring: until-failure'; change that of "
            f"{group.name}, {PASS_FAIL}"
        )
    checker = problem.checker or problem.interactor
    may_be_partial = gives_credit(checker) or bool(checker and not checker.standalone)
    is_required = any(group.name in other.requires for other in problem.groups)
    if is_required and ((group.by_case and group.points) or gives_credit(checker)):
        raise InputError(
            f"{problem.path}: in the format, a group that another requires is all or nothing; "
            f"make {group.name} so, {PASS_FAIL}"
        )
    way = "sum" if group.by_case else "min" if may_be_partial else "pass-fail"
    needs = [folders[name] for name in group.requires if name != EXAMPLES or problem.examples]
    return {
        "max_score": round(group.points * factor),
        "score_aggregation": "pass-fail" if is_required else way,
        "require_pass": needs,
    }
