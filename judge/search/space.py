"""A problem's valid inputs: telling them from the rest, answering them, and drawing new ones."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property

from msgspec.structs import replace

from judge.engine.programs.jury import Jury
from judge.engine.workbench import Workbench
from judge.kinds.function.kind import function_of
from judge.model.case import Blob, Case
from judge.model.errors import ProblemError
from judge.problem.problem import FROM_CONSTRAINTS, GeneratorCall, Problem
from judge.problem.sampling import case_sampler, typed_sampler
from judge.values.rng import Rng
from judge.values.sampling.domain import Impossible
from judge.values.sampling.style import busy_styles, random_styles
from judge.values.shrinking.cuts import axes_of, cut
from judge.values.shrinking.edits import tweak
from judge.values.signature import Args, standard_args

_REMEMBERED = 50_000
_REMEMBERED_SIZE = 400
_SMALL = 120
"""Values in a case, for a generator's function to count as one that can make small cases."""
_ALL_DRAWS = 2000


class Space:
    """A group's narrower constraints are no bar here, but its name is given to the validator."""

    def __init__(self, jury: Jury) -> None:
        self.jury = jury
        self.problem = problem = jury.problem
        kind = problem.kind
        self.parts = {name: Space(part) for name, part in jury.parts.items()}
        """Where a solution is several functions, the search is in one of these."""
        self.ruler = kind.ruler(example.input for example in problem.examples)
        self.calls = [
            (group.name, call)
            for group in problem.groups
            for call in group.calls
            if call.function != FROM_CONSTRAINTS
        ]
        self.groups = [group.name for group in problem.groups[1:] or problem.groups]
        described = bool(problem.constraints or problem.validators)
        self.can_tell = described or (kind.traits.has_typed_input and not self.calls)
        """Whether validity can be checked. If not, only what the generator makes is valid."""
        self.sampler = None
        if kind.traits.has_typed_input and self.can_tell:
            self.sampler = typed_sampler(problem)
        self.drawer = case_sampler(problem) if kind.layout else self.sampler
        """It draws inputs, even where there is no `sampler` to edit them by."""
        self.edits = kind.edits
        if kind.layout:
            from judge.kinds.text.declared import edits_of

            self.edits = edits_of(kind.layout, problem.constraints)
        self._cases: dict[tuple[str, bytes], Case | None] = {}

    @classmethod
    def of(cls, bench: Workbench, problem: Problem) -> "Space":
        return bench.derived(problem, _space_of)

    def around(self, input: Blob) -> "Space":
        return self.parts[function_of(input)] if self.parts else self

    @property
    def open_parts(self) -> "list[Space]":
        """Those in which there is more to try than their examples."""
        return [part for part in self.parts.values() if not part.has_only_examples]

    def args_of(self, input: Blob, text_limit: int = -1) -> Args:
        """In the form that is sampled and edited."""
        kind = self.problem.kind
        return standard_args(kind.params, kind.args_of(input, text_limit))

    @property
    def has_only_examples(self) -> bool:
        """If so, nothing says which other inputs are fair."""
        problem = self.problem
        more = (g for g in problem.groups[1:] if g.calls or g.cases != problem.examples)
        return not (any(more) or problem.constraints or problem.validators)

    @property
    def answerable(self) -> bool:
        if self.problem.comparison.match != "whole" and not self.calls:
            # The reference's whole output is not what such a problem's cases ask for.
            return False
        if self.problem.kind.traits.has_answers:
            return bool(self.problem.references)
        # An interactor that is given answer files may need one, and a new case has none.
        return not any(case.expected for group in self.problem.groups for case in group.cases)

    def encoded(self, args: Args) -> bytes | None:
        """The input, unless it breaks the types or the constraints."""
        valid = self.sampler.conformed(args) if self.sampler else args
        return None if valid is None else self.problem.kind.encode(valid)

    def case(self, input: bytes, group: str) -> Case | None:
        """The input with its answer; None if the validator or the reference cannot take it."""
        if (group, input) in self._cases:
            return self._cases[group, input]
        case = None
        with suppress(ProblemError):
            if self.jury.validator.accepted([input], group):
                case = self.answered(input, group)
        if len(input) <= _REMEMBERED_SIZE and len(self._cases) < _REMEMBERED:
            self._cases[group, input] = case
        return case

    def answered(self, input: bytes, group: str) -> Case:
        return Case("", group, input, self.problem.kind.stored(self.jury.answer_new(input)))

    def valid(self, candidates: Iterable[tuple[str, Args]]) -> Iterator[tuple[str, Args, bytes]]:
        """Those that are valid in the group that comes with them, each once."""
        by_group: dict[str, dict[bytes, Args]] = {}
        for group, args in candidates:
            if input := self.encoded(args):
                by_group.setdefault(group, {})[input] = args
        for group, inputs in by_group.items():
            for input in self.jury.validator.accepted(list(inputs), group):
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
            return self.jury.generator_of(call).generate(call, seed, reach, steered)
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
            if drawer := self.drawer:
                # Where there is a generator, it knows better what keeps a solution busy.
                if cap and cap > 3 and not self.calls and rng.chance(0.5):
                    styles = busy_styles(rng, drawer.order, cap)
                else:
                    styles = random_styles(rng, drawer.order, cap)
                if cap and cap < 6:
                    styles = {name: replace(each, rounds="one") for name, each in styles.items()}
                return [(rng.choice(self.groups), drawer.sample(rng, styles))]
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
        """Where the answer is a next state, it is a new input."""
        kind = self.problem.kind
        if (name := kind.state_param) and (case := self.case(kind.encode(args), group)):
            return args | {name: kind.answer_of(case.expected)}
        return args


def _space_of(bench: Workbench, problem: Problem) -> Space:
    return Space(bench.jury(problem))
