"""The built-in generator's large cases, drawn again at any size."""

import re
from contextlib import suppress
from functools import cached_property

from msgspec.structs import replace

from judge.problem.sampling import case_sampler
from judge.search.space import Space
from judge.values.constraints import Constraint
from judge.values.layout.layout import WHOLE, InputVariable
from judge.values.rng import Rng
from judge.values.sampling.domain import Impossible
from judge.values.sampling.strong_draw import between
from judge.values.sampling.style import Styles
from judge.values.types.scalars import Integer

_TRIES = 3
_PROBE = 500
_LONE_BYTES = 200


class Ladder:
    """A size bounds every length. Where there is no length to grow, it bounds every number."""

    def __init__(self, space: Space, group: str, is_strong: bool = False) -> None:
        """With `is_strong`, a problem of format 1 gets the later generator too."""
        self.space, self.group = space, group
        self._problem = replace(space.problem, format=2) if is_strong else space.problem
        self._narrower = space.problem.group(group).constraints
        self._sampler = case_sampler(self._problem, self._narrower)
        self.plan = list(self._sampler.large_plan())

    def like(self, case_name: str) -> list[Styles]:
        """The styles that may have made that case; or, if it was made otherwise, all of them."""
        stem = re.sub(r"-\d+$", "", case_name.rpartition("/")[2])
        own = [styles for name, styles in self.plan if name.replace("_", "-") == stem]
        return own or [styles for _, styles in self.plan]

    def input(self, styles: Styles, size: int | None, seed: int = 0) -> bytes | None:
        """A valid one. With no size, the largest."""
        problem, sampler = self._problem, self._sampler
        if size and self.is_of_numbers:
            most = Constraint(between(-size, size))
            sampler = case_sampler(problem, self._narrower, dict.fromkeys(self._numbers, most))
        elif size:
            styles = {
                name: replace(style, cap=min(size, style.cap or size))
                for name, style in styles.items()
            }
        rng = Rng(seed)
        for _ in range(_TRIES):
            with suppress(Impossible):
                input = problem.kind.encode(sampler.sample(rng, styles))
                if self.space.jury.own_validator.accepted([input], self.group):
                    return input
        return None

    @cached_property
    def is_of_numbers(self) -> bool:
        styles = {name: replace(style, cap=_PROBE) for name, style in self.plan[0][1].items()}
        with suppress(Impossible):
            args = self._sampler.sample(Rng(0), styles)
            return len(self.space.problem.kind.encode(args)) < _LONE_BYTES
        return False

    @property
    def _numbers(self) -> list[str]:
        kind = self.space.problem.kind
        if kind.layout:
            return [
                n
                for n, each in kind.layout.variables.items()
                if each == InputVariable((), (WHOLE,))
            ]
        return [name for name, type in kind.params if isinstance(type, Integer)]
