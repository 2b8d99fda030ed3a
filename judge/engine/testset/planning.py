"""A group's cases from constraints alone: a plan of boundaries and shapes, and random ones."""

from collections import Counter
from collections.abc import Container, Iterator

from judge.engine.programs.jury import Jury
from judge.model.case import Blob
from judge.model.errors import InputError
from judge.problem.problem import GeneratorCall, Group
from judge.problem.sampling import case_sampler, is_strong
from judge.values.rng import Rng
from judge.values.sampling.domain import Impossible
from judge.values.sampling.hurting import middle_plan
from judge.values.sampling.sampler import Plan
from judge.values.sampling.style import Styles, busy_styles, random_styles, small_plan

DEFAULT_COUNT = 300
_COSTLY_COUNT = 160
"""Where each case costs a process."""
_CAPS = {2: 1, 3: 3, 4: 4, 5: 4, 6: 4, 8: 4, 12: 3, 20: 2, 50: 1, 200: 0.5}
_BUSY_SHARE = 0.6
_TRIES_PER_CASE = 15
_PATIENCE = 400
"""Tries in a row that give nothing, after which we take it that nothing will."""
_LEAST_SHARE_ACCEPTED = 0.02
_LARGE_BYTES = 24 << 20
_STORED_BYTES = 120 << 20


class _Maker:
    def __init__(self, jury: Jury, group: Group, seed: int) -> None:
        jury = jury.of_group(group)
        problem = jury.problem
        self.rng = Rng(seed)
        self.sampler = case_sampler(problem, group.constraints)
        self._jury, self._group = jury, group
        self._impossible: Counter[str] = Counter()
        self._refusals: Counter[str] = Counter()
        self._verdicts: dict[int, str | None] = {}

    def make(self, styles: Styles) -> bytes | None:
        try:
            input = self._jury.problem.kind.encode(self.sampler.sample(self.rng, styles))
        except Impossible as reason:
            self._impossible[str(reason)] += 1
            return None
        if (key := hash(input)) not in self._verdicts:
            self._verdicts[key] = self._jury.own_validator.refusal(input, self._group.name)
            if refusal := self._verdicts[key]:
                self._refusals[refusal] += 1
        return None if self._verdicts[key] else input

    def follow(self, plan: Plan, tries: int) -> Iterator[tuple[str, bytes]]:
        for stem, styles in plan:
            if made := next(filter(None, (self.make(styles) for _ in range(tries))), None):
                yield stem, made

    def make_random(self, cap: int | None) -> bytes | None:
        if cap and self.rng.chance(_BUSY_SHARE):
            return self.make(busy_styles(self.rng, self.sampler.order, cap))
        return self.make(random_styles(self.rng, self.sampler.order, cap))

    def complain_if_barren(self, place: str) -> None:
        tried, refused = len(self._verdicts), self._refusals.total()
        if not tried:
            reason = self._impossible.most_common(1)[0][0]
            raise InputError(f"{place}: no case satisfies the constraints: {reason}; loosen them")
        if tried - refused < _LEAST_SHARE_ACCEPTED * tried:
            raise InputError(
                f"{place}: the validator refuses {refused} of {tried} cases that the constraints "
                f"allow (most often: {self._refusals.most_common(1)[0][0]}); "
                "say more in the constraints, or write a generator"
            )


def planned_inputs(
    jury: Jury, group: Group, call: GeneratorCall, seed: int, seen: Container[Blob]
) -> Iterator[tuple[str, bytes]]:
    """A name's stem and the input for each case, the small ones first.

    Those that are drawn but have been `seen` come last, and do not count toward the call's number.
    """
    problem, maker = jury.of_group(group).problem, _Maker(jury, group, seed)
    strong, is_costly = is_strong(problem), problem.kind.traits.process_per_case
    wanted = call.count or (_COSTLY_COUNT if is_costly else DEFAULT_COUNT)
    names = maker.sampler.order
    chosen: dict[bytes, str] = {}
    again: dict[bytes, str] = {}

    def follow(plan: Plan, most: int, tries: int) -> None:
        room = _LARGE_BYTES
        for stem, made in maker.follow(plan if len(chosen) < most else iter(()), tries):
            if made in seen:
                again.setdefault(made, stem)
            else:
                chosen.setdefault(made, stem)
                room -= len(made)
            if len(chosen) >= most or room <= 0:
                break

    large = list(maker.sampler.large_plan())[: max(1, wanted // (3 if strong else 5))]
    follow(small_plan(names), wanted // (4 if strong else 2), _TRIES_PER_CASE)
    if strong:
        follow(middle_plan(names), wanted // 3, 3)
    answers: Counter[object] = Counter()
    fruitless = 0
    for tried in range(wanted * _TRIES_PER_CASE + _PATIENCE):
        if len(chosen) >= wanted - len(large) or fruitless > _PATIENCE:
            break
        fruitless += 1
        made = maker.make_random(maker.rng.choice(_CAPS))
        if made and made in seen:
            again.setdefault(made, "random")
        elif made and made not in chosen:
            # While there is time to be choosy, no answer gets to be the usual one.
            answer = jury.answer_new(made)
            if answers[answer] <= 2 + answers.total() // 2 or tried > wanted * _TRIES_PER_CASE // 2:
                answers[answer] += 1
                chosen[made], fruitless = "random", 0
            else:
                fruitless = 0
    if wanted > len(large):
        maker.complain_if_barren(call.place)
    if not strong:
        follow(iter(large), wanted, 3)
    for input in sorted(chosen, key=len):
        yield chosen[input], input
    # One at a time, so that they are never all in memory.
    room = _STORED_BYTES if is_costly else 2 * _LARGE_BYTES
    for stem, input in maker.follow(iter(large if strong else ()), 2):
        yield stem, input
        if (room := room - len(input)) <= 0:
            break
    yield from ((stem, input) for input, stem in again.items())


def random_input(jury: Jury, group: Group, seed: int) -> bytes:
    maker = _Maker(jury, group, seed)
    for _ in range(_PATIENCE):
        if made := maker.make_random(None if maker.rng.chance(0.1) else maker.rng.choice(_CAPS)):
            return made
    maker.complain_if_barren(jury.problem.path)
    raise AssertionError("no case was made, so there was cause to complain")
