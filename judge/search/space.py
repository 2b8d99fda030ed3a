"""A problem's valid inputs: telling them from the rest, answering them, and drawing new ones."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property

from msgspec.structs import replace

from judge.engine.setter import Setter
from judge.engine.workbench import Workbench
from judge.files.blobs import keep
from judge.model.case import Case
from judge.model.errors import ProblemError
from judge.model.values import Misfit, conform
from judge.problem.constraints import violation
from judge.problem.inputs import Args, decode_answer, encode_args
from judge.problem.problem import FROM_CONSTRAINTS, GeneratorCall, Problem
from judge.problem.rng import Rng
from judge.problem.sampling.domain import Impossible
from judge.problem.sampling.sampler import Sampler
from judge.problem.sampling.style import busy_styles, random_styles
from judge.search.cuts import axes_of, cut
from judge.search.edits import tweak
from judge.search.size import Ruler

_REMEMBERED = 50_000
_REMEMBERED_SIZE = 400
_SMALL = 120
"""Values in a case, for a generator's function to count as one that can make small cases."""
_ALL_DRAWS = 2000


class Space:
    """A group's narrower constraints are no bar here, but its name is given to the validator."""

    def __init__(self, setter: Setter) -> None:
        self.setter, self.problem = setter, setter.problem
        problem = self.problem
        self.ruler = Ruler(problem)
        self.calls = [
            (group.name, call)
            for group in problem.groups
            for call in group.calls
            if call.function != FROM_CONSTRAINTS
        ]
        self.groups = [group.name for group in problem.groups[1:] or problem.groups]
        described = bool(problem.constraints or problem.validators)
        self.can_tell = described or (problem.signature is not None and not self.calls)
        """Whether validity can be checked. If not, only what the generator makes is valid."""
        self.sampler = None
        if problem.signature and self.can_tell:
            self.sampler = Sampler(problem.signature, problem.constraints)
        self._cases: dict[tuple[str, bytes], Case | None] = {}

    @classmethod
    def of(cls, bench: Workbench, problem: Problem) -> "Space":
        setter = bench.setter(problem)
        space: Space = setter.kept.get(cls) or setter.kept.setdefault(cls, cls(setter))
        return space

    @property
    def answerable(self) -> bool:
        if not self.problem.interactor:
            return bool(self.problem.references)
        # An interactor that is given answer files may need one, and a new case has none.
        return not any(case.expected for group in self.problem.groups for case in group.cases)

    def encoded(self, args: Args) -> bytes | None:
        """The input, unless it breaks the types or the constraints."""
        signature = self.problem.signature
        try:
            for param in signature.params if signature else ():
                if param.type.kind != "array" or param.type.inner.kind in ("int", "long"):
                    conform(args[param.name], param.type)
        except Misfit:
            return None
        return None if violation(self.problem.constraints, args) else encode_args(signature, args)

    def case(self, input: bytes, group: str) -> Case | None:
        """The input with its answer; None if the validator or the reference cannot take it."""
        if (group, input) in self._cases:
            return self._cases[group, input]
        case = None
        with suppress(ProblemError):
            if self.setter.accepted([input], group):
                case = self.answered(input, group)
        if len(input) <= _REMEMBERED_SIZE and len(self._cases) < _REMEMBERED:
            self._cases[group, input] = case
        return case

    def answered(self, input: bytes, group: str) -> Case:
        return Case("", group, input, keep(self.setter.answer_new(input)))

    def valid(self, candidates: Iterable[tuple[str, Args]]) -> Iterator[tuple[str, Args, bytes]]:
        """Those that are valid in the group that comes with them, each once."""
        by_group: dict[str, dict[bytes, Args]] = {}
        for group, args in candidates:
            if input := self.encoded(args):
                by_group.setdefault(group, {})[input] = args
        for group, inputs in by_group.items():
            for input in self.setter.accepted(list(inputs), group):
                yield group, inputs[input], input

    @cached_property
    def small_calls(self) -> list[tuple[str, GeneratorCall]]:
        """The generator's calls that can be steered to small cases, and not always the same."""
        small = []
        for group, call in self.calls:
            first = self._generated(call, 0, 1, _ALL_DRAWS)
            fits = first and min(self.ruler.count(args) for args in first) <= _SMALL
            if fits and any(self._generated(call, seed, 3, _ALL_DRAWS) != first for seed in (1, 2)):
                small.append((group, call))
        return small

    def _generated(self, call: GeneratorCall, seed: int, reach: int, steered: int) -> list[Args]:
        try:
            return self.setter.generate(call, seed, reach, steered)
        except ProblemError:
            # Its author never promised that it copes with being steered.
            return []

    def from_generator(self, rng: Rng, cap: int | None) -> list[tuple[str, Args]]:
        if not (calls := self.small_calls if cap else self.calls):
            return []
        group, call = rng.choice(calls)
        # Sizes are drawn first, so steering only the first draws gives few but large values.
        steered = rng.choice((1, 2, 3, _ALL_DRAWS, _ALL_DRAWS)) if cap else 0
        made = self._generated(call, rng.int(0, 1 << 50), cap or 0, steered)
        if (
            cap
            and steered < _ALL_DRAWS
            and any(self.ruler.count(a) > 20 * _SMALL for a in made[:1])
        ):
            return []
        return [(group, args) for args in made]

    def from_constraints(self, rng: Rng, cap: int | None) -> list[tuple[str, Args]]:
        with suppress(Impossible):
            if self.sampler:
                # Where there is a generator, it knows better what keeps a solution busy.
                if cap and cap > 3 and not self.calls and rng.chance(0.5):
                    styles = busy_styles(rng, self.sampler.order, cap)
                else:
                    styles = random_styles(rng, self.sampler.order, cap)
                return [(rng.choice(self.groups), self.sampler.sample(rng, styles))]
        return []

    def neighbour(self, rng: Rng, group: str, args: Args) -> tuple[str, Args]:
        """A random input near a valid one. It may well be valid too."""
        sampler = self.sampler
        assert sampler
        move = rng.choice({"tweak": 6, "cut": 2, "play on": 2})
        if move == "cut" and (axes := axes_of(sampler, args)):
            axis = rng.choice(list(axes))
            together = [each for each in axes if axes[each] == axes[axis]]
            start = rng.choice((0, axes[axis] - 1, rng.int(0, axes[axis] - 1)))
            plan = dict.fromkeys(together if rng.chance(0.5) else [axis], (start, start + 1))
            return group, cut(sampler, args, plan, shift=True)
        if move == "play on":
            args = self._played_on(group, args)
            group = rng.choice(self.groups)
        for _ in range(rng.choice((1, 1, 2, 3))):
            args = tweak(rng, sampler, args)
        return group, args

    def _played_on(self, group: str, args: Args) -> Args:
        """Where the answer is a next state, such as a board after a move, it is a new input."""
        signature = self.problem.signature
        assert signature
        wanted = replace(signature.answer_type(args), as_list=False)
        names = [p.name for p in signature.params if p.type == wanted and p.type.is_sequence]
        if names and (case := self.case(encode_args(signature, args), group)):
            return args | {names[0]: decode_answer(signature, case.expected)}
        return args
