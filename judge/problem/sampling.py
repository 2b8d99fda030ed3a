"""Which built-in generator a problem has."""

from collections.abc import Mapping

from judge.kinds.text.edits import TEXT
from judge.problem.problem import Problem
from judge.values.constraints import Constraint
from judge.values.sampling.sampler import CaseSampler, Sampler
from judge.values.sampling.strong import StrongSampler


def is_strong(problem: Problem) -> bool:
    """A problem of format 1 keeps the cases that it had, unless it uses a key that had none."""
    layers = problem.constraints, *(group.constraints for group in problem.groups)
    is_new = any(_has_new_keys(rule) for layer in layers for rule in layer.values())
    return problem.format > 1 or is_new or problem.kind.layout is not None


def typed_sampler(problem: Problem, *narrower: Mapping[str, Constraint]) -> Sampler:
    sampler = StrongSampler if is_strong(problem) else Sampler
    return sampler(problem.kind.params, problem.constraints, *narrower)


def case_sampler(problem: Problem, *narrower: Mapping[str, Constraint]) -> CaseSampler:
    if layout := problem.kind.layout:
        from judge.values.layout.drawing import LayoutSampler

        return LayoutSampler(layout, TEXT, problem.constraints, *narrower)
    return typed_sampler(problem, *narrower)


def _has_new_keys(rule: Constraint) -> bool:
    parts = [rule.each, *(rule.items or ()), *sum((rule.calls or {}).values(), ())]
    is_own = rule.shape or rule.nodes or rule.once or rule.excluded or rule.step > 1
    return bool(is_own) or any(_has_new_keys(part) for part in parts if part)
