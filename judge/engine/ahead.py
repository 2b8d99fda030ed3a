"""Idle cores, which work backwards from a submission's last case while it is judged from its first.

Only what passes is kept, and a helper gives up at anything else. So every failure is found as it
would be on one core, in order.
"""

import threading
from collections.abc import Sequence
from contextlib import closing

from msgspec.structs import replace

from judge.engine.checking import CaseRun, attempt_once
from judge.engine.workbench import Workbench
from judge.model.case import Case, blob_size
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.problem.problem import Problem

# What makes it worth starting a second copy: so much time spent, or so much input to come.
_SECONDS, _SECONDS_IF_WARM, _BYTES = 0.1, 0.005, 4 << 20


class RunAhead:
    def __init__(
        self, bench: Workbench, problem: Problem, source: Source, cases: Sequence[Case], cores: int
    ) -> None:
        self._bench, self._problem, self._source = bench, problem, source
        # What a visible case prints is shown, and a test file's tests may depend on their order.
        firsts: dict[object, Case] = {}
        for case in (each for each in cases[1:] if each.hidden and cores and not problem.suite):
            firsts.setdefault((case.input, case.expected), case)
        self._untaken = {case.name: case for case in firsts.values()}
        self._under_way: set[str] = set()
        self._passed: dict[str, CaseRun] = {}
        self._changed = threading.Condition()
        self._helpers: list[tuple[threading.Thread, Workbench]] = []
        self._cores, self._spent = cores, 0.0
        self.saw_points = False
        """As `Jury.gives_points`, of the helpers' own juries."""
        if sum(blob_size(case.input) for case in self._untaken.values()) >= _BYTES:
            self._start()

    def passed(self, case: Case) -> CaseRun | None:
        """None if the caller is to run it."""
        with self._changed:
            self._untaken.pop(case.name, None)
            self._changed.wait_for(lambda: case.name not in self._under_way)
            return self._passed.pop(case.name, None)

    def note(self, run: CaseRun) -> None:
        """One that the caller has run."""
        self._spent += run.outcome.cpu
        worth_it = _SECONDS_IF_WARM if self._bench.has_spares else _SECONDS
        if self._spent >= worth_it and run.verdict is Verdict.AC:
            self._start()

    def close(self) -> None:
        with self._changed:
            self._untaken.clear()
        for _, bench in self._helpers:
            bench.sandbox.interrupted.set()
        for thread, bench in self._helpers:
            thread.join()
            bench.sandbox.interrupted.clear()

    def _start(self) -> None:
        for place in range(0 if self._helpers else min(self._cores, len(self._untaken) - 1)):
            bench = self._bench.spare(place)
            thread = threading.Thread(target=self._help, args=(bench,), daemon=True)
            try:
                thread.start()
            except RuntimeError:  # The machine has no thread to spare, and none is needed.
                return
            self._helpers.append((thread, bench))

    def _help(self, bench: Workbench) -> None:
        try:
            self._work(bench)
        except Exception:  # If it matters, the judging in order meets it too, and reports it.
            bench.reset()

    def _work(self, bench: Workbench) -> None:
        jury = bench.jury(self._problem)
        program = bench.program(self._problem, self._source, rules=False, shares=True)
        with closing(program):
            while case := self._take():
                run = None
                try:
                    if self._problem.isolate_cases or program.leaks_state:
                        program.restart()
                    run = attempt_once(jury, program, case)
                    if jury.gives_points:
                        self.saw_points = True
                finally:
                    self._give_back(case, run)
                if run.verdict is not Verdict.AC:
                    return

    def _take(self) -> Case | None:
        with self._changed:
            if not self._untaken:
                return None
            name, case = self._untaken.popitem()
            self._under_way.add(name)
            return case

    def _give_back(self, case: Case, run: CaseRun | None) -> None:
        with self._changed:
            self._under_way.remove(case.name)
            if run and run.verdict is Verdict.AC:
                # Hundreds may wait here, and a right answer is never looked at again.
                self._passed[case.name] = replace(run, outcome=replace(run.outcome, answer=b""))
            self._changed.notify_all()
