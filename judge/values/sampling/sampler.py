"""Drawing one case's arguments in a given style."""

from collections.abc import Iterator, Mapping
from typing import Protocol

from judge.values.constraints import Constraint, first_violation
from judge.values.rng import Rng
from judge.values.sampling import domain
from judge.values.sampling.domain import Impossible
from judge.values.sampling.draw import Draw, Keys
from judge.values.sampling.style import Style, Styles, large_plan
from judge.values.signature import Args
from judge.values.types.base import Mismatch
from judge.values.types.calls import Param
from judge.values.types.sequences import Sequence

Plan = Iterator[tuple[str, Styles]]
"""A stem for each case's name, and its styles."""


class CaseSampler(Protocol):
    @property
    def order(self) -> list[str]:
        """The names that styles are given by."""

    def sample(self, rng: Rng, styles: Styles) -> Args:
        """Arguments within the constraints. Raises Impossible, saying why, if this try is not."""

    def large_plan(self) -> Plan:
        """The most telling first."""


class Sampler:
    def __init__(self, params: tuple[Param, ...], *layers: Mapping[str, Constraint]) -> None:
        self._layers = layers
        self.types = dict(params)
        self.rules = {name: domain.rules_for(name, layers) for name in self.types}
        self.order = domain.in_dependency_order(params, self.rules)
        lists = (name for name, type in params if isinstance(type, Sequence))
        self.sizes = {n for name in lists for rule in self.rules[name] for n in rule.names}
        """The parameters that bound a list or its items, such as a count of nodes."""

    def sample(self, rng: Rng, styles: Styles) -> Args:
        args = self.drawn(rng, styles, {})
        if fault := first_violation(self._layers, args):
            raise Impossible(fault)
        return args

    def drawn(self, rng: Rng, styles: Styles, given: Args) -> Args:
        """Not yet checked. `given` has further values that bounds may name."""
        args, keys = dict(given), Keys()
        for place, name in enumerate(self.order):
            turn = sum(self.rules[earlier] == self.rules[name] for earlier in self.order[:place])
            draw = self._draw(rng, styles[name], args, name, turn, keys)
            try:
                args[name] = draw.argument(self.types[name], self.rules[name], name in self.sizes)
            except Impossible as reason:
                raise Impossible(f"for {name}, {reason}") from None
        return {name: args[name] for name in self.types}

    def _draw(self, rng: Rng, style: Style, args: Args, name: str, turn: int, keys: Keys) -> Draw:
        return Draw(rng, style, args, name, turn, keys)

    def large_plan(self) -> Plan:
        return large_plan(self.order)

    def conformed(self, args: Args) -> Args | None:
        """Edited arguments in their standard form; None if they break a type or a constraint."""
        try:
            standard = {name: type.conform(args[name]) for name, type in self.types.items()}
        except Mismatch:
            return None
        return None if first_violation(self._layers, standard) else standard
