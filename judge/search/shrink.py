"""Making a failing input as small as we can while it stays valid and fails in the same way.

First come inputs that are known to be valid, smallest first: the corpus and the test set. Then the
best is cut and simplified, and shaken at random for a way further down. Effort is counted in
estimated microseconds, not by the clock, so that the same source gives the same input each time.

An input is hidden if a hidden case has it, or if it is most of one. A search for a student passes
over those, and takes a larger input that can be shown before a smaller one that cannot.
"""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import chain, cycle, islice

from msgspec.structs import replace

from judge.engine.checking import CaseRun, attempt_once
from judge.engine.workbench import Workbench
from judge.languages import registry
from judge.languages.program import MISSING, Language, Program
from judge.model.case import Case, blob_size
from judge.model.errors import ProblemError
from judge.model.judgement import Verdict
from judge.problem.problem import Problem
from judge.problem.sampling import is_strong
from judge.search.corpus import Corpus, corpus_of
from judge.search.hidden import HiddenInputs
from judge.search.ladder import Ladder
from judge.search.space import Space
from judge.values.rng import Rng
from judge.values.shrinking import cuts, edits
from judge.values.signature import Args

_EFFORT = 1_700_000
_SECONDS_AT_MOST = 8.0
_SUBMISSION_SECONDS = 2.0
"""These two are for what the estimate cannot foresee, such as a slow submission or reference."""
_EDIT_COST = 80
_SHORTEST_LIMIT = 0.2
_ENDLESS_LIMIT = 0.08
_DECLARED_EFFORT = 0.4
"""What an estimate counts for where the input is declared, as so few edits are then in vain."""
_LARGEST_EDITED = 2 << 20
_TINY_BYTES = 200
_TELLING_BITS = 40
"""A tiny input gives nothing away by being near a hidden case, unless it has this much of it."""
_NEIGHBOURS = 400
_STYLES_TRIED = 5
_LARGEST_SHOWN = 1000


class _Spent(Exception):
    pass


class Watch:
    """What a search for an endless run has seen."""

    def __init__(self) -> None:
        self.saw_a_slow_run = self.is_complete = False


def shrink(
    bench: Workbench,
    problem: Problem,
    language: str,
    program: Program,
    case: Case,
    result: CaseRun,
    avoid_hidden: bool = False,
    watch: Watch | None = None,
) -> tuple[Case, CaseRun] | None:
    """A smaller case, and how the program fails on it."""
    whole, hidden = Space.of(bench, problem), HiddenInputs.of(bench, problem)
    space = whole.around(case.input)
    if result.outcome.kind == MISSING or (whole.parts and space.has_only_examples):
        return None
    limits = program.limits
    # A candidate on which it loops for ever must not use up the whole search.
    quick = min(limits.time, max(_SHORTEST_LIMIT, 4 * result.outcome.cpu))
    runner = registry.named(language)
    if watch:
        quick = min(limits.time, _ENDLESS_LIMIT * (1 if runner.time_factor == 1 else 5))
    program.limits = replace(limits, time=quick)
    cost = _cost_of_a_run(problem, runner)
    search = _Search(whole, program, case, result, cost, hidden, avoid_hidden, watch)
    try:
        with suppress(_Spent, ProblemError):
            search.run(bench)
            if watch:
                watch.is_complete = True
        if watch and watch.saw_a_slow_run:
            return None
        if avoid_hidden and search.best_is_hidden:
            with suppress(_Spent, ProblemError):
                search.find_one_to_show(bench)
    finally:
        program.limits = limits
    # A used process may fail where a new one would not.
    for smaller in search.trail[: -2 if watch else -4 : -1]:
        program.restart()
        with suppress(ProblemError):
            if search.is_the_same(again := attempt_once(space.jury, program, smaller)):
                return smaller, again
    return None


def _cost_of_a_run(problem: Problem, language: Language) -> int:
    if not problem.kind.traits.process_per_case:
        return language.call_microseconds
    return 4000 if language.time_factor == 1 else 60_000


def _cost_of_solving(size: int) -> float:
    """Beyond a few hundred bytes the estimate is kept low, or a large case would never be cut."""
    return 3 * min(size, 300) + size / 4


class _Search:
    def __init__(
        self,
        whole: Space,
        program: Program,
        case: Case,
        result: CaseRun,
        cost: int,
        hidden: HiddenInputs,
        avoid_hidden: bool,
        watch: Watch | None,
    ) -> None:
        self.trail: list[Case] = []
        """Each failing case that was smaller than the last."""
        self._whole, space = whole, whole.around(case.input)
        self._space, self._program, self._first, self._run_cost = space, program, case, cost
        self._wanted = result.verdict, result.outcome.kind
        self._best = space.args_of(case.input, _LARGEST_EDITED)
        self._size = space.ruler.size(self._best)
        self._hidden, self._avoided = hidden, hidden if avoid_hidden else ()
        self._cut_from = case if case.input in hidden else None
        """The hidden case that the best input descends from."""
        self._tried = {hash(case.input)}
        self._effort, self._cpu = 0.0, 0.0
        self._deadline = float("inf")
        self._watch, self._fastest = watch, float("inf")
        self._rate = _DECLARED_EFFORT if space.problem.kind.layout else 1

    @property
    def best_is_hidden(self) -> bool:
        return self.trail[-1].hidden if self.trail else self._cut_from is not None

    def is_the_same(self, result: CaseRun) -> bool:
        return (result.verdict, result.outcome.kind) == self._wanted

    def run(self, bench: Workbench) -> None:
        space, group = self._space, self._first.group
        tests = bench.test_set(self._whole.problem).cases
        corpus = self._corpus(bench)
        self._deadline = time.monotonic() + _SECONDS_AT_MOST
        if corpus:
            # One of the same size will do for a hidden case, since it can be shown.
            at_most = self._size[0] - (not self.best_is_hidden)
            self._scan(self._allowed(corpus.of_group(group, at_most)), _EFFORT / 2)
        if not self.trail:
            below = min(blob_size(self._first.input), _LARGEST_SHOWN if self._watch else 1 << 62)
            smaller = [c for c in tests if blob_size(c.input) < below and c.group == group]
            self._scan(
                sorted(smaller, key=lambda c: blob_size(c.input)), self._effort + _EFFORT / 8
            )
        if self._watch and not self.trail and blob_size(self._first.input) > _LARGEST_SHOWN:
            return
        can_draw = space.drawer and space.answerable and is_strong(space.problem)
        if self._size[0] > _LARGEST_SHOWN and can_draw:
            self._scale_down()
        whole = self.trail or blob_size(self._first.input) <= _LARGEST_EDITED
        if not (space.answerable and space.can_tell and whole):
            return
        self._descend()
        while space.sampler and self._shake():
            self._descend()

    def _scale_down(self) -> None:
        """Drawing the same sort of case at smaller sizes is far quicker than cutting this one."""
        ladder = Ladder(self._space, self._first.group)
        for styles in ladder.like(self._first.name)[:_STYLES_TRIED]:
            passes, too_large, size, before = 0, None, 16, len(self.trail)
            while too_large is None or too_large - passes > 1:
                if size > 4 * self._size[0] + 64 or (input := ladder.input(styles, size)) is None:
                    break
                self._spend(len(input) / 10)
                if len(input) >= blob_size((self.trail or [self._first])[-1].input):
                    too_large = size
                elif self._fails(case := self._space.answered(input, self._first.group), rate=0.2):
                    self._cut_from, too_large = None, size
                    self._adopt(self._space.args_of(input), case)
                else:
                    passes = size
                size = 4 * size if too_large is None else (passes + too_large) // 2
                # One that has not failed at nearly the full size is not worth closing in on.
                if too_large and len(self.trail) == before and too_large - passes < too_large / 16:
                    break
            if len(self.trail) > before:
                return

    def find_one_to_show(self, bench: Workbench) -> None:
        """With nothing smaller that can be shown, a larger input will do."""
        space, group, near = self._space, self._first.group, self._best
        is_tiny = blob_size((self.trail or [self._first])[-1].input) <= _TINY_BYTES
        self._effort, self._cpu = _EFFORT / 2, _SUBMISSION_SECONDS / 2
        self._deadline = time.monotonic() + _SECONDS_AT_MOST / 2
        self._size = _LARGEST_SHOWN, 0
        stock = corpus.of_group(group) if (corpus := self._corpus(bench)) else ()
        visible = sorted(self._hidden.visible, key=lambda case: blob_size(case.input))
        for cases in (stock, visible):
            untried = (case for case in self._allowed(cases) if hash(case.input) not in self._tried)
            self._scan(untried, self._effort + _EFFORT / 8)
            if not self.best_is_hidden:
                break
        if not (space.answerable and space.sampler):
            return
        if self.best_is_hidden and is_tiny:
            rng, around = Rng(0), [near, *cuts.growths(space.sampler, near)]
            tweaked = (edits.tweak(rng, space.sampler, each) for each in cycle(around))
            any(map(self._improves, chain(around, islice(tweaked, _NEIGHBOURS))))
        if not self.best_is_hidden:
            self._descend()

    def _corpus(self, bench: Workbench) -> Corpus | None:
        space = self._space
        return corpus_of(bench, self._whole.problem, space) if space.answerable else None

    def _allowed(self, cases: Iterable[Case]) -> Iterable[Case]:
        return (case for case in cases if case.input not in self._avoided)

    def _scan(self, cases: Iterable[Case], until: float) -> None:
        for case in cases:
            if self._effort > until:
                return
            if self._whole.around(case.input) is not self._space:
                continue
            self._tried.add(hash(case.input))
            if self._fails(case):
                args = self._space.args_of(case.input, _LARGEST_EDITED)
                if self._space.ruler.count(args) <= self._size[0]:
                    self._cut_from = case if case.input in self._hidden else None
                    self._adopt(args, case)
                    return

    def _descend(self) -> None:
        sampler, ruler = self._space.sampler, self._space.ruler
        before = None
        while before != self._size:
            before = self._size
            if sampler is None:
                if untyped := self._space.edits:
                    self._cut(untyped.longest_run(self._best), untyped.cuts)
                    self._exhaust(untyped.simplifications)
                continue
            # Fewer kinds of value first: that is what lets a strict validator accept the cuts.
            self._exhaust(partial(edits.substitutions, sampler, ruler), if_at_most=2600)
            self._cut(
                max(cuts.axes_of(sampler, self._best).values(), default=0),
                partial(cuts.cuts, sampler),
            )
            self._exhaust(partial(edits.prunings, sampler))
            self._exhaust(partial(cuts.contractions, sampler))
            if before[0] == self._size[0]:
                self._exhaust(partial(edits.simplifications, sampler, ruler))

    def _cut(self, longest: int, cutter: Callable[..., Iterable[Args]]) -> None:
        width = longest
        while width > 1:
            width = (width + 1) // 2
            self._exhaust(partial(cutter, width=width))
        if longest == 1:
            self._exhaust(partial(cutter, width=1))

    def _exhaust(
        self, edit: Callable[[Args], Iterable[Args]], if_at_most: int | None = None
    ) -> None:
        """Take the first improvement that an edit offers, until it offers none."""
        skipped = 0
        while if_at_most is None or self._size[0] <= if_at_most:
            # Those that came before the last improvement were no use, and will get another turn.
            for place, args in enumerate(edit(self._best)):
                if place < skipped:
                    self._spend(_EDIT_COST)
                elif self._improves(args):
                    skipped = place if self._size[0] > 30 else 0
                    break
            else:
                return

    def _improves(self, args: Args) -> bool:
        # A declared input is read again, and written, for each edit.
        self._spend(_EDIT_COST + self._size[0] * (8 if self._space.problem.kind.layout else 0.25))
        if self._space.ruler.size(args) >= self._size or not (case := self._failing(args)):
            return False
        self._adopt(args, case)
        return True

    def _shake(self) -> bool:
        """Wander among failing inputs of the same size, looking for one that can be cut."""
        sampler, count = self._space.sampler, self._size[0]
        assert sampler
        rng, here = Rng(count), self._best
        allowance = self._effort + min(_EFFORT / 4, 500 * count * max(0, count - 8))
        while self._effort < allowance:
            self._spend(50)
            _, near = self._space.neighbour(rng, self._first.group, here)
            if self._improves(near) and self._size[0] < count:
                return True
            if self._space.ruler.count(near) <= count and self._failing(near):
                here = near
                if any(map(self._improves, cuts.cuts(sampler, here, 1))):
                    return True
        return False

    def _failing(self, args: Args) -> Case | None:
        input = self._space.encoded(args)
        if input is None or hash(input) in self._tried or input in self._avoided:
            return None
        self._tried.add(hash(input))
        own_cost = 3000 if self._space.problem.kind.traits.process_per_case else 100
        self._spend(own_cost + len(input) / 10)
        if (case := self._space.case(input, self._first.group)) is None:
            return None
        self._spend(own_cost + _cost_of_solving(len(input)))
        return case if self._fails(case) else None

    def _fails(self, case: Case, rate: float = 1) -> bool:
        self._spend(self._run_cost + rate * _cost_of_solving(blob_size(case.input)))
        result = attempt_once(self._space.jury, self._program, case)
        self._cpu += result.outcome.cpu
        if result.verdict is Verdict.TLE:
            self._effort += (_ENDLESS_LIMIT / 2 if self._watch else _SHORTEST_LIMIT) * 1e6
        if self._watch and result.outcome.finished and blob_size(case.input) < _TINY_BYTES * 3:
            self._fastest = min(self._fastest, result.outcome.cpu)
            if result.outcome.cpu > 2 * self._fastest + self._program.limits.time / 4:
                self._watch.saw_a_slow_run = True
                raise _Spent
        return self.is_the_same(result)

    def _adopt(self, args: Args, case: Case) -> None:
        self._best, self._size = args, self._space.ruler.size(args)
        is_hidden = case.input in self._hidden or self._gives_away(args, blob_size(case.input))
        self.trail.append(replace(case, name="", group=self._first.group, hidden=is_hidden))

    def _gives_away(self, args: Args, size: int) -> bool:
        if self._cut_from is None or size <= blob_size(self._cut_from.input) // 2:
            return False
        if size > _TINY_BYTES:
            return True
        secret = self._space.args_of(self._cut_from.input)
        return self._space.ruler.bits_told(args, secret) > _TELLING_BITS

    def _spend(self, effort: float) -> None:
        self._effort += effort * self._rate
        if (
            self._effort > _EFFORT
            or self._cpu > _SUBMISSION_SECONDS
            or time.monotonic() > self._deadline
        ):
            raise _Spent
