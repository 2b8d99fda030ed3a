"""Checks on the cases themselves: bounds that none reaches, a usual answer, and repeats."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Any

from judge.authoring.findings import Finding
from judge.model.case import Case, TestSet
from judge.problem.problem import Problem, tidy_points
from judge.values.bounds import Range, Unknowable
from judge.values.brief import brief
from judge.values.constraints import Constraint
from judge.values.layout.layout import OPTION, LayoutStep, Scope, amount, names_of
from judge.values.layout.reading import read_input
from judge.values.signature import FUNCTION, Args, standard_args

_MOST_ROUNDS = 2000
"""Of a repeat, for a bound that differs from one to the next."""
_ENOUGH_TO_TELL = 8
_USUAL_SHARE = 0.5
_USUAL_SHARE_OF_TWO = 0.8


def check_bounds(problem: Problem, cases: Sequence[Case]) -> Iterator[Finding]:
    reached: dict[str, bool] = {}
    for case in cases if problem.constraints or problem.parts else ():
        for bound, hit in _bounds_of_case(problem, case):
            reached[bound] = reached.get(bound, False) or hit
    missed = [bound for bound, hit in reached.items() if not hit]
    yield from (Finding("bounds", "warning", f"no case has {bound}") for bound in missed)
    if reached and not missed:
        yield Finding("bounds", "ok", f"each of the {len(reached)} bounds is reached")


def _bounds_of_case(problem: Problem, case: Case) -> Iterator[tuple[str, bool]]:
    args = problem.kind.args_of(case.input)
    if layout := problem.kind.layout:
        values = read_input(layout, [problem.constraints], *args.values())
        totals = Counter[str]()
        yield from _of_rounds(problem, layout.steps, [values], {}, totals)
        for name, rule in problem.constraints.items():
            if rule.total and rule.subject is None:
                yield from _ends(f"the total of {name}", {totals[name]}, rule.total, {})
        return
    own = problem.part_for(args)
    where = f" in {args[FUNCTION]}" if problem.parts else ""
    args = standard_args(own.kind.params, args)
    for name, rule in own.constraints.items():
        yield from ((bound + where, hit) for bound, hit in _bounds(name, [args[name]], rule, args))


def _of_rounds(
    problem: Problem,
    steps: tuple[LayoutStep, ...],
    rounds: list[Scope],
    outer: Args,
    totals: Counter[str],
) -> Iterator[tuple[str, bool]]:
    """Of the scopes that these steps were read into, in a declared input."""
    names = names_of(steps)
    for name in names:
        rule, values = problem.constraints[name], [each[name] for each in rounds]
        totals[name] += amount(values) if rule.total else 0
        if rule.names.isdisjoint(names):
            yield from _bounds(name, values, rule, outer)
            continue
        for each in rounds[:_MOST_ROUNDS]:
            yield from _bounds(name, [each[name]], rule, outer | each)
    for step in (step for step in steps if step.options):
        for each, (number, option) in product(rounds, enumerate(step.options)):
            if taken := [inner for inner in each[step.key] if inner[OPTION] == number]:
                yield from _of_rounds(problem, option, taken, outer | each, totals)


def _bounds(
    name: str, values: list[Any], rule: Constraint, args: Args
) -> Iterator[tuple[str, bool]]:
    """Each bound on all these values of one name, and whether one of them is at it."""
    values = [value for value in values if value is not None]
    if rule.range:
        yield from _ends(name, set(values), rule.range, args)
    if rule.length:
        lengths = {len(value) - (value.count(None) if rule.has_gaps else 0) for value in values}
        yield from _ends(f"len({name})", lengths, rule.length, args)
    for option in rule.values or ():
        yield f"{name} = {brief(option)}", option in values
    if rule.chars:
        used = set("".join(values))
        yield from ((f"{brief(char)} in {name}", char in used) for char in rule.chars)
    for index, item in enumerate(rule.items or ()):
        yield from _bounds(f"{name}[{index}]", [value[index] for value in values], item, args)
    if rule.each and rule.each.is_entry:
        for side, label in enumerate((f"key of {name}", f"{name}[…]")):
            given = [entry[side] for value in values for entry in value]
            yield from _bounds(label, given, (rule.each.items or ())[side], args)
    elif rule.each:
        yield from _bounds(
            f"{name}[…]", [item for value in values for item in value], rule.each, args
        )
    for method, rules in (rule.calls or {}).items():
        for place, item in enumerate(rules, 1):
            given = [call[place] for call in values if call[0] == method]
            yield from _bounds(f"{method}'s argument {place}", given, item, args)


def _ends(name: str, values: set[Any], bounds: Range, args: Args) -> Iterator[tuple[str, bool]]:
    low, dots, high = bounds.text.partition("..")
    with suppress(Unknowable):
        for text, end in zip((low, high if dots else low), bounds.ends(args), strict=True):
            if end is not None:
                yield f"{name} = {text}", end in values


def check_answers(problem: Problem, cases: Sequence[Case]) -> Iterator[Finding]:
    if not problem.kind.traits.has_answers or len(cases) < _ENOUGH_TO_TELL:
        return
    tally = Counter(case.expected for case in cases if not case.repeats)
    usual, times = tally.most_common(1)[0]
    shown = brief(problem.kind.answer_of(usual, 200), 30)
    warnings = []
    if times / tally.total() > (_USUAL_SHARE_OF_TWO if len(tally) == 2 else _USUAL_SHARE) + 0.05:
        warnings.append(f"one answer dominates: {times} of the {tally.total()} cases have {shown}")
    for group in problem.groups[1:]:
        answers = {case.expected for case in cases if case.group == group.name}
        if len(answers) == 1 and group.points:
            constant = brief(problem.kind.answer_of(answers.pop(), 200), 30)
            points = f"{tidy_points(group.points):g}"
            warnings.append(
                f"the constant {constant} would score the {points} points of {group.name}"
            )
    yield from (Finding("answers", "warning", warning) for warning in warnings)
    if not warnings:
        share = f"{times / tally.total():.0%}"
        yield Finding(
            "answers", "ok", f"{len(tally)} different; the commonest is in {share} of the cases"
        )


def check_repeats(test_set: TestSet) -> Iterator[Finding]:
    for name, earlier in test_set.repeats:
        yield Finding("duplicates", "warning", f"{name} has the same input as {earlier}")
    if not test_set.repeats:
        yield Finding("duplicates", "ok", "no listed input is there twice")
