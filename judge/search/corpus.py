"""A cached stock of a problem's smallest valid inputs, with their answers.

It owes nothing to any submission, so it is built once, and everyone who makes the same mistake is
shown the same input. It owes nothing to the hidden cases either, though it may chance on one. It
grows from valid inputs by small steps, which is how it reaches those that a validator makes rare.
"""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from judge.engine.workbench import Workbench
from judge.files.blobs import have_their_files
from judge.files.cache import cached
from judge.model.case import EXAMPLES, Case, blob_size
from judge.model.errors import ProblemError
from judge.problem.fingerprint import fingerprint
from judge.problem.problem import Problem
from judge.search.space import Space
from judge.values.rng import Rng
from judge.values.signature import Args

_VERSION = 1
_CASES = 1600
_COSTLY_CASES = 120
"""Where each costs a process, for the reference and again for a submission."""
_SEED_BYTES = 400
_LARGEST = 150
_SIZES = 16
_ROUNDS = 4
_SECONDS_TO_ANSWER = 20.0
"""For a reference that is slow even on a tiny input. It then answers only the smallest."""


class Corpus(Struct, frozen=True):
    cases: tuple[Case, ...]
    """Smallest first."""
    counts: tuple[int, ...]
    """The number of values in each."""
    valid_in: dict[str, tuple[int, ...]]

    def of_group(self, group: str, at_most: int = _LARGEST) -> Iterator[Case]:
        for index in self.valid_in[group]:
            if self.counts[index] > at_most:
                return
            yield self.cases[index]


def corpus_of(bench: Workbench, problem: Problem, space: Space | None = None) -> Corpus:
    """With `space`, which is one of the problem's parts, that part's alone."""
    space = space or Space.of(bench, problem)
    if space.parts:
        parts = [corpus_of(bench, problem, part) for part in space.open_parts]
        return Corpus(tuple(case for part in parts for case in part.cases), (), {})
    loaded = bench.derived(problem, _loaded)
    if space not in loaded:
        name = f"small/{_VERSION}-{search_key(space.problem)}"
        decode = msgspec.msgpack.Decoder(Corpus).decode
        content = cached(
            name,
            lambda: msgspec.msgpack.encode(_build(space)),
            lambda old: have_their_files(decode(old).cases),
        )
        loaded[space] = decode(content)
    return loaded[space]


def _loaded(bench: Workbench, problem: Problem) -> dict[Space, Corpus]:
    return {}


def search_key(problem: Problem) -> str:
    """Neither the test set's seed nor the cases that hardening adds change what is searched."""
    groups = tuple(replace(group, found=()) for group in problem.groups)
    return fingerprint(replace(problem, groups=groups, seed=0))


def _build(space: Space) -> Corpus:
    problem, rng = space.problem, Rng(0)
    wanted = _COSTLY_CASES if problem.kind.traits.process_per_case else _CASES
    by_count: dict[int, dict[bytes, tuple[str, Args]]] = defaultdict(dict)

    def admit(candidates: list[tuple[str, Args]]) -> None:
        for group, args, input in space.valid(candidates):
            if (count := space.ruler.count(args)) <= _LARGEST:
                by_count[count].setdefault(input, (group, args))

    small = [case for case in problem.examples if blob_size(case.input) < _SEED_BYTES]
    seeds = [(EXAMPLES, space.args_of(case.input)) for case in small]
    for _ in range(250):
        seeds += space.from_generator(rng, rng.choice((1, 2, 2, 3, 3, 4)))
    for _ in range(wanted * 3 // 4):
        seeds += space.from_constraints(rng, rng.choice((1, 2, 2, 3, 3, 4, 4, 5)))
    admit(seeds)
    for _ in range(_ROUNDS if space.sampler and by_count else 0):
        shelves = [list(by_count[count].values()) for count in sorted(by_count)[:10]]
        weights = {index: min(len(shelf), 30) / (3 + index) for index, shelf in enumerate(shelves)}
        parents = (rng.choice(shelves[rng.choice(weights)]) for _ in range(wanted * 3 // 4))
        admit([space.neighbour(rng, *parent) for parent in parents])

    cases: list[Case] = []
    counts = []
    deadline = time.monotonic() + _SECONDS_TO_ANSWER
    for count in sorted(by_count)[:_SIZES]:
        shelf = by_count[count]
        chosen = rng.sample(list(shelf), min(len(shelf), (wanted - len(cases) + 2) // 3))
        for input in sorted(chosen, key=lambda input: (space.ruler.size(shelf[input][1]), input)):
            if time.monotonic() >= deadline:
                break
            with suppress(ProblemError):
                cases.append(space.answered(input, shelf[input][0]))
                counts.append(count)
    return Corpus(tuple(cases), tuple(counts), _validity(space, cases))


def _validity(space: Space, cases: list[Case]) -> dict[str, tuple[int, ...]]:
    index_of = {
        case.input: index for index, case in enumerate(cases) if isinstance(case.input, bytes)
    }
    groups = [group.name for group in space.problem.groups]
    if not space.problem.validates_by_group:
        return dict.fromkeys(groups, tuple(index_of.values()))
    accepted = space.jury.validator.accepted
    return {
        group: tuple(map(index_of.__getitem__, accepted(list(index_of), group))) for group in groups
    }
