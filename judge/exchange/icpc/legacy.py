"""Writing a problem in the legacy format, which is the one that Kattis's problemtools verifies."""

from collections.abc import Sequence

from judge.engine.job import Job
from judge.engine.samples import Sample
from judge.exchange.draft import Settings
from judge.exchange.icpc.exporter import Export, folder_name
from judge.exchange.icpc.points import PASS_FAIL
from judge.model.case import Case
from judge.model.errors import InputError
from judge.model.judgement import CaseResult, GroupResult, Judgement, Verdict
from judge.problem.problem import Group, tidy_points

_VERDICT_FOLDERS = {
    Verdict.WA: "wrong_answer",
    Verdict.TLE: "time_limit_exceeded",
    **dict.fromkeys((Verdict.RTE, Verdict.MLE), "run_time_error"),
}
_ANY = "accept_if_any_accepted"


class LegacyExport(Export):
    keeps_credit = False
    validator_folder = "output_validators/validate"
    statement_folder = "problem_statement"
    python_entry = "main.py"

    def _write_rest(self) -> None:
        self._write_settings()
        self._put(".timelimit", f"{self._problem.limits.time:g}\n")
        self._write_statement()
        self._write_input_validators()
        self._write_tree()
        self._write_graders()
        self._write_submissions()

    def _write_settings(self) -> None:
        """And the output validator, which they name."""
        problem = self._problem
        if problem.scores and self._is_scoring:
            self.notes.append("scores: this format cannot say what a submission should score")
        if any(group.checker_arguments is not None for group in self._groups):
            raise InputError(
                f"{problem.path}: this format cannot have 'checker_arguments'; remove them, or "
                "export it to icpc"
            )
        flags = self._joined(self._write_output_validator())
        has_program = (self._folder / self.validator_folder).exists()
        validation = "custom interactive" if problem.interactor else "custom"
        limits = self._limits()
        settings = {
            "name": problem.title,
            "uuid": self._uuid(),
            "type": "scoring" if self._is_scoring else "",
            "validation": validation if has_program else "",
            "validator_flags": flags,
            "limits": {key: limits[key] for key in ("memory", "output")},
        }
        self._put_yaml("problem.yaml", settings)

    def _joined(self, flags: Sequence[str]) -> str:
        if any(len(flag.split()) != 1 for flag in flags):
            raise InputError(
                f"{self._problem.path}: this format splits arguments at spaces; write none so"
            )
        return " ".join(flags)

    def _flags_of(self, group: Group) -> Settings:
        """Here all validators get the same. Ours reads its own only to learn the group."""
        given = self._input_arguments(group)
        wanted = {tuple(given.get(name, ())) for name in {*self._validators, *given}}
        if len(wanted) > 1:
            raise InputError(
                f"{self._problem.path}: this format gives every validator the same arguments; "
                "make them so, or export it to icpc"
            )
        return {"input_validator_flags": self._joined(next(iter(wanted), ()))}

    def _write_tree(self) -> None:
        problem = self._problem
        examples, groups = problem.groups[0], self._groups or problem.groups
        if not self._is_scoring:
            self._write_folder("sample", examples, self._of(examples), {})
            for group in groups:
                self._write_folder(self._folders[group.name], group, self._of(group), {})
            return
        self._put_yaml("data/testdata.yaml", self._summed(problem.max_score, "ignore_sample"))
        self._put_yaml("data/secret/testdata.yaml", self._summed(problem.max_score, _ANY))
        nothing = self._summed(0) | {"accept_score": 0}
        self._write_folder("sample", examples, self._of(examples), nothing)
        for number, group in enumerate(groups, 1):
            folder, cases = f"secret/{folder_name(number, group)}", self._of(group)
            if not group.by_case:
                self._write_whole(folder, group, self._required(group) + cases, group.points)
            elif group.requires:
                raise self._unscorable(group)
            else:
                self._write_by_case(folder, group, cases)

    def _summed(self, most: float, *flags: str) -> Settings:
        return {
            "on_reject": "continue",
            "grader_flags": " ".join(("sum", *flags)),
            "range": f"0 {most}",
        }

    def _unscorable(self, group: Group) -> InputError:
        return InputError(
            f"{self._problem.path}: this format cannot score {group.name}; give it "
            f"'scoring: all', {PASS_FAIL}"
        )

    def _write_by_case(self, folder: str, group: Group, cases: Sequence[Case]) -> None:
        # Rounded down, as a sum above the range is a judge error.
        each = int(group.points / max(len(cases), 1) * 1e9) / 1e9
        settings = self._summed(group.points, _ANY) | {"accept_score": each}
        settings |= {"on_reject": "break"} if group.until_failure else {}
        self._write_folder(folder, group, cases, settings)

    def _required(self, group: Group) -> list[Case]:
        """No folder can require another, so it has that one's cases too."""
        names = set(group.requires)
        for earlier in reversed(self._problem.groups):
            names.update(earlier.requires if earlier.name in names else ())
        return [case for case in self._cases if case.group in names]

    def _write_whole(self, folder: str, group: Group, cases: Sequence[Case], most: float) -> None:
        settings = {
            "on_reject": "break",
            "grader_flags": "min",
            "accept_score": tidy_points(most),
            "range": f"0 {tidy_points(most)}",
        }
        self._write_folder(folder, group, cases, settings)

    def _write_folder(
        self, folder: str, group: Group, cases: Sequence[Case], settings: Settings
    ) -> None:
        if cases:
            self._put_yaml(f"data/{folder}/testdata.yaml", settings | self._flags_of(group))
            self._write_cases(folder, cases)

    def _folder_for(self, sample: Sample) -> str | None:
        """There a submission with any points is accepted, and each folder is one verdict."""
        if sample.folder == "accepted":
            return sample.folder
        if sample.folder in _VERDICT_FOLDERS.values() and not self._is_scoring:
            return sample.folder
        judgement = Job(self._problem, sample.source).run(self._bench)
        if self._is_scoring and any(each.verdict is Verdict.AC for each in self._scored(judgement)):
            return "partially_accepted"
        return _VERDICT_FOLDERS.get(judgement.verdict)

    def _scored(self, judgement: Judgement) -> list[CaseResult | GroupResult]:
        """Its results that the format scores apart."""
        by_case = {group.name: group.by_case for group in self._groups or self._problem.groups}
        whole = [each for each in judgement.groups if by_case.get(each.name) is False]
        return [*whole, *(each for each in judgement.cases if by_case.get(each.group))]
