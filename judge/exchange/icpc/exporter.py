"""Writing a problem as a package in the format of 2025-09."""

import hashlib
import math
import re
import shutil
import tempfile
import uuid
import zipfile
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

import yaml
from msgspec.structs import replace

from judge.engine.samples import Sample, samples_of
from judge.engine.workbench import Workbench
from judge.exchange.draft import Settings
from judge.exchange.icpc import points
from judge.exchange.icpc.adapting import adapted
from judge.exchange.icpc.forms import form_of, program_files
from judge.exchange.icpc.latex import as_latex
from judge.exchange.icpc.shipping import shipped_program, shipped_text
from judge.exchange.markdown import PICTURES
from judge.files import atomic
from judge.languages import registry
from judge.languages.graders import entry_of
from judge.languages.registry import HOST_LANGUAGE
from judge.model.case import EXAMPLES, Blob, Case, blob_size, open_blob
from judge.model.errors import InputError
from judge.model.limits import MIB
from judge.model.source import Source
from judge.problem.problem import Group, JuryProgram, Problem, tidy_points
from judge.problem.wording import constraint_sentences, input_lines

_FOLDERS = {name: name for name in ("accepted", "wrong_answer", "time_limit_exceeded")}
_FOLDERS |= dict.fromkeys(("run_time_error", "memory_limit_exceeded"), "run_time_error")
_FOLDERS |= dict.fromkeys(("rejected", "brute_force", "partially_accepted"), "rejected")
_NO_CREDIT = "partial credit: if the checker gives any, the answer counts as wrong there"
# The format asks for this file beside __main__.py, and BAPCtools runs whichever sorts first.
_STARTS_MAIN = """\
if __name__ == "__main__":
    import os, runpy

    runpy.run_path(os.path.join(os.path.dirname(__file__), "__main__.py"), run_name="__main__")
"""
_ANY_VERDICT = ("AC", "WA", "TLE", "RTE")


def export_package(export: "Export", out: Path) -> list[str]:
    """Write a new folder, or a zip if `out` ends in .zip, and name all that was left out."""
    if out.suffix.lower() != ".zip":
        with atomic.new_folder(out) as draft:
            export.write(draft)
    else:
        top = "" if export.is_flat else out.stem
        with tempfile.TemporaryDirectory() as folder, atomic.replacing(out) as file:
            export.write(Path(folder))
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
                for path in sorted(Path(folder).rglob("*")):
                    archive.write(path, Path(top, path.relative_to(folder)))
    if not (export.is_flat or re.fullmatch("[a-z0-9]+", out.stem)):
        export.notes.append(f"{out.stem}: the format wants a name of lower-case letters and digits")
    return export.notes


def folder_name(number: int, group: Group) -> str:
    return f"{number:02}-{re.sub('[^A-Za-z0-9_]', '-', group.name)}"


class Export:
    is_flat = False
    """Whether its zip has no folder around the package."""
    keeps_credit = True
    """Whether a scoring package can give a share of a case's points."""
    validator_folder = "output_validator"
    statement_folder = "statement"
    python_entry = "__main__.py"
    shows_svg = False

    def __init__(
        self, bench: Workbench, problem: Problem, pass_fail: bool = False, markdown: bool = False
    ) -> None:
        self.notes: list[str] = []
        self._bench, self._markdown, test_set = bench, markdown, bench.test_set(problem)
        self._problem, self._groups = problem, problem.groups[1:]
        self._is_scoring = points.has_partial_scores(problem) and not pass_fail
        # Without scores, a group needs no case that an earlier one has.
        self._cases = tuple(c for c in test_set.cases if self._is_scoring or not c.repeats)
        self._form = form_of(problem, self._cases)
        self._factor = points.whole_factor(problem) if self._is_scoring else 1
        self._validators: dict[str, JuryProgram] = {}
        """The stand-alone ones, by their names in the package."""
        self._folders = {EXAMPLES: "secret"} | {
            group.name: f"secret/{folder_name(number, group)}" if self._groups[1:] else "secret"
            for number, group in enumerate(self._groups, 1)
        }

    def write(self, folder: Path) -> None:
        self._folder, problem = folder, self._problem
        if problem.packages:
            self.notes.append(f"packages: the other judge must have {', '.join(problem.packages)}")
        self._write_rest()

    def _write_rest(self) -> None:
        self._write_metadata()
        self._write_statement()
        self._write_input_validators()
        self._write_data(self._write_output_validator())
        self._write_graders()
        self._write_expectations(self._write_submissions())
        if self._problem.graders:
            self.notes.append("graders: BAPCtools does not add include/ to a submission")
        if self._is_scoring:
            self.notes.append(
                "pass-fail contests: this is a scoring package, which BAPCtools does not read; "
                "for that, add --pass-fail"
            )

    def _put(self, name: str, content: str | Blob) -> None:
        (path := self._folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (
            open_blob(content.encode() if isinstance(content, str) else content) as source,
            path.open("wb") as target,
        ):
            shutil.copyfileobj(source, target)

    def _put_yaml(self, name: str, settings: dict[str, Any]) -> None:
        if given := {key: value for key, value in settings.items() if value or value == 0}:
            self._put(name, yaml.safe_dump(given, sort_keys=False, allow_unicode=True))

    def _put_files(self, folder: str, files: dict[str, str]) -> None:
        if "__main__.py" in files and self.python_entry == "__main__.py":
            files = {"__init__.py": _STARTS_MAIN, **files}
        elif "__main__.py" in files:
            files = {self.python_entry if n == "__main__.py" else n: t for n, t in files.items()}
        for name, text in files.items():
            self._put(f"{folder}/{name}", text)

    def _put_program(self, folder: str, source: Source, main: str | None = None) -> None:
        self._put_files(folder, program_files(source, main))

    def _shipped(self, name: str, **facts: object) -> dict[str, str]:
        facts |= {"form": self._form.plain, "has_structures": self._form.has_structures}
        return shipped_program(name, **facts)

    def _put_shipped(self, folder: str, name: str, **facts: object) -> None:
        self._put_files(folder, self._shipped(name, **facts))

    def _limits(self) -> dict[str, float]:
        limits = self._problem.limits
        longest = max(blob_size(case.expected) for case in self._cases)
        resolution = next(
            step
            for step in (1.0, 0.5, 0.25, 0.1, 0.01, 0.001)
            if round(limits.time / step, 6) % 1 == 0 or step == 0.001
        )
        return {
            "time_limit": round(limits.time, 3),
            "time_resolution": resolution,
            "memory": math.ceil(limits.memory / MIB),
            "output": max(8, math.ceil(2 * longest / MIB)),
        }

    def _write_metadata(self) -> None:
        problem = self._problem
        kinds = ["scoring"] * self._is_scoring + ["interactive"] * bool(problem.interactor)
        metadata = {
            "problem_format_version": "2025-09",
            "type": kinds if kinds[1:] else next(iter(kinds), "pass-fail"),
            "name": problem.title,
            "uuid": self._uuid(),
            "limits": self._limits(),
        }
        self._put_yaml("problem.yaml", metadata)

    def _uuid(self) -> str:
        name = f"judge:{self._problem.id}:{self._problem.title}"
        return str(uuid.uuid5(uuid.NAMESPACE_URL, name))

    def _statement(self) -> str:
        problem = self._problem
        parts = [problem.statement.strip() or problem.title, *self._form.sections()]
        if lines := input_lines(problem):
            parts.append(f"## Input\n\n{lines}")
        if sentences := constraint_sentences(problem):
            parts.append("## Constraints\n\n" + "\n".join(f"- {each}" for each in sentences))
        return "\n\n".join(parts) + "\n"

    def _pictures(self) -> dict[str, bytes]:
        names = re.findall(r"!\[[^\]]*\]\(([^)\s/\\]+)", self._problem.statement)
        files = (Path(self._problem.statement_folder, name) for name in names)
        return {
            f.name: f.read_bytes() for f in files if f.suffix.lower() in PICTURES and f.is_file()
        }

    def _write_statement(self) -> None:
        """A language may have one, and BAPCtools reads only LaTeX."""
        folder, text, pictures = self.statement_folder, self._statement(), self._pictures()
        if self._markdown:
            self._put(f"{folder}/problem.en.md", text)
        else:
            drawn = [name for name in pictures if not name.lower().endswith(".svg")]
            self._put(f"{folder}/problem.en.tex", as_latex(self._problem.title, text, drawn))
            for name in () if self.shows_svg else sorted(pictures.keys() - drawn):
                self.notes.append(f"the picture {name}: LaTeX shows no SVG; make it a PNG")
        for name, content in pictures.items():
            self._put(f"{folder}/{name}", content)

    def _write_input_validators(self) -> None:
        problem, folder = self._problem, "input_validators/validate"
        for number, validator in enumerate(problem.validators, 1):
            if not validator.standalone:
                self._put_program(folder, validator.source, "jury_module.py")
            elif validator.script:
                self._put(f"input_validators/own{number}.ctd", validator.script)
                self._validators[f"own{number}"] = validator
            elif source := adapted(validator, "validator"):
                self._put_program(f"input_validators/own{number}", source)
                self._validators[f"own{number}"] = validator
            else:
                raise self._unadaptable(validator)
        known = []
        if not (problem.kind.traits.has_typed_input or problem.kind.layout or problem.validators):
            inputs = (case.input for case in self._cases)
            known = [
                hashlib.sha256(i).hexdigest() if isinstance(i, bytes) else i.digest for i in inputs
            ]
            self.notes.append("a validator: the problem has none, so only its own inputs are valid")
        if problem.kind.layout or not self._validators:
            has_module = any(not each.standalone for each in problem.validators)
            facts = {"known": known, "has_module": has_module, "layout": problem.kind.layout}
            self._put_shipped(folder, "validate_input", constraints=problem.constraints, **facts)

    def _unadaptable(self, program: JuryProgram) -> InputError:
        return InputError(
            f"{program.source.name}: only C and C++ can be adapted from the protocol of "
            f"{program.protocol}; make this exit with 42 or 43, as ICPC's programs do"
        )

    def _write_own_validator(self, program: JuryProgram) -> None:
        problem, keeps = self._problem, self.keeps_credit and self._is_scoring
        if problem.interactor and problem.checker:
            raise InputError(
                f"{problem.path}: a package has an interactor or a checker, not both; let the "
                "interactor give the verdict, and remove 'checker'"
            )
        source = adapted(program, "interactor" if problem.interactor else "checker", keeps)
        if source is None:
            raise self._unadaptable(program)
        if points.gives_credit(program):
            self._require_same_credit(program, keeps)
        self._put_program(self.validator_folder, source)

    def _require_same_credit(self, program: JuryProgram, keeps: bool) -> None:
        """The adapter can turn a share into a rejection, but knows no case's points."""
        is_icpc = program.protocol == "icpc"
        if program.points == "capped":
            raise InputError(
                f"{self._problem.path}: a package cannot have 'points: capped'; cap them in "
                f"{program.source.file_name}, and remove that"
            )
        if not is_icpc and (program.protocol == "cms" or program.out_of):
            self.notes += [_NO_CREDIT] * (not keeps)
            return
        is_share = is_icpc and "score_multiplier" in program.source.content
        is_same = self._factor == 1 and all(g.points for g in self._groups) and not program.out_of
        if not (keeps and (is_share or is_same)):
            raise InputError(
                f"{program.source.name}: the points that this gives would mean something else "
                "there; make it accept or reject, or give a share of each case's points"
            )

    def _write_output_validator(self) -> list[str]:
        """Gives the arguments for it, or for the default one."""
        problem, rules = self._problem, self._problem.comparison
        program = problem.interactor or problem.checker
        if program and program.standalone:
            self._write_own_validator(program)
            return list(program.arguments)
        if program or rules.order != "fixed" or self._form.has_free_order:
            files = self._shipped("validate_output", comparison=rules, has_module=bool(program))
            own = program_files(program.source, "jury_module.py") if program else {}
            self._put_files(self.validator_folder, own | files)
            is_required = any(g.requires not in ((), (EXAMPLES,)) for g in self._groups)
            if program and (is_required or not (self.keeps_credit and self._is_scoring)):
                self.notes.append(_NO_CREDIT)
            return []
        rules = self._form.by_text(rules)
        flags = ["case_sensitive"] * (not rules.ignore_case)
        flags += ["space_change_sensitive"] * (not rules.by_tokens)
        if rules.keeps_lines or not rules.by_tokens:
            # The default one knows no lines, and forgives nothing at their ends.
            self._put_files(
                self.validator_folder, {"compare.py": shipped_text("compare_output.py")}
            )
            flags.append("by_lines")
        for kind, tolerance in (("absolute", rules.absolute), ("relative", rules.relative)):
            if tolerance is not None:
                flags += [f"float_{kind}_tolerance", f"{Decimal(repr(tolerance)):f}"]
        return flags

    def _of(self, group: Group) -> list[Case]:
        return [case for case in self._cases if case.group == group.name]

    def _write_data(self, flags: list[str]) -> None:
        problem = self._problem
        self._write_group("sample", problem.groups[0], flags, {})
        if self._factor > 1:
            self.notes.append(
                f"points: they must be whole, so all are {self._factor} times as many"
            )
        if self._is_scoring and self._groups[1:]:
            most = sum(round(group.points * self._factor) for group in self._groups)
            self._put_yaml("data/secret/test_group.yaml", {"max_score": most})
        folders = self._folders | {EXAMPLES: "sample"}
        for group in self._groups or problem.groups:
            scoring = (
                points.group_scoring(problem, group, folders, self._factor)
                if self._is_scoring
                else {}
            )
            self._write_group(self._folders[group.name], group, flags, scoring)

    def _input_arguments(self, group: Group) -> dict[str, list[str]]:
        """Of the validators that get any."""
        given = {name: list(group.arguments_for(v)) for name, v in self._validators.items()}
        modules = (each for each in self._problem.validators if not each.standalone)
        given["validate"] = [group.name] * any("group" in each.source.content for each in modules)
        return {name: own for name, own in given.items() if own}

    def _write_group(self, folder: str, group: Group, flags: list[str], scoring: Settings) -> None:
        problem, given = self._problem, self._input_arguments(group)
        arguments = given if self._validators else given.get("validate")
        if group.checker_arguments is not None:
            flags = list(group.checker_arguments)
        is_module = problem.checker and not problem.checker.standalone
        if is_module and scoring.get("score_aggregation") in ("sum", "min"):
            flags = ["partial"]
        if cases := self._of(group):
            settings = {"output_validator_args": flags, "input_validator_args": arguments}
            self._put_yaml(f"data/{folder}/test_group.yaml", scoring | settings)
            self._write_cases(folder, cases)

    def _write_graders(self) -> None:
        for grader in self._problem.graders:
            language = registry.named(grader.language)
            entry = None if language.links_units else entry_of(grader)
            names = {entry: self.python_entry} if language.name == HOST_LANGUAGE else {}
            if entry:
                self.notes.append(
                    f"the grader for {language.title}: there a submission must be named "
                    f"{grader.module}{language.extensions[0]}"
                )
            for file in grader.files:
                name = names.get(file.name, file.name)
                self._put(f"include/{language.contest_api_id}/{name}", file.content)

    def _write_cases(self, folder: str, cases: Sequence[Case]) -> None:
        for number, case in enumerate(cases, 1):
            stem = re.sub(r"[^A-Za-z0-9_]", "-", case.name.partition("/")[2])
            name = f"data/{folder}/{number:0{len(str(len(cases)))}}" + f"-{stem}" * (
                case.group != EXAMPLES
            )
            input, answer = self._form.texts(case)
            self._put(f"{name}.in", input)
            self._put(f"{name}.ans", answer)

    def _folder_for(self, sample: Sample) -> str | None:
        return _FOLDERS.get(sample.folder)

    def _as_imported(self, source: Source) -> Source:
        """Under the name by which its grader imports it."""
        language = registry.named(source.language)
        for grader in () if language.links_units else self._problem.graders:
            if grader.language == source.language and entry_of(grader):
                return replace(source, name=grader.module + language.extensions[0])
        return source

    def _write_submissions(self) -> dict[str, Sample]:
        """Gives those that were written, by their paths."""
        problem = self._problem
        samples = [Sample(f"/reference-{s.file_name}", s, "accepted") for s in problem.references]
        left_out: dict[str, list[str]] = defaultdict(list)
        written = {}
        for sample in (*samples, *samples_of(problem)):
            name = sample.name.partition("/")[2]
            if not (folder := self._folder_for(sample)):
                left_out["the format has no such verdict"].append(f"{sample.folder}/{name}")
            elif (files := self._form.submission(self._as_imported(sample.source))) is None:
                left_out["only Python gets a standard-input wrapper"].append(
                    f"{sample.folder}/{name}"
                )
            else:
                written[place := f"{folder}/{re.sub(r'[^A-Za-z0-9_]', '-', name)}"] = sample
                self._put_files(f"submissions/{place}", files)
        if not any(sample.folder == "accepted" for sample in written.values()):
            lacking = self._form.lacking_solution
            raise InputError(f"{problem.path}: a package needs a solution; add {lacking}")
        self.notes += [f"{', '.join(names)}: {why}" for why, names in left_out.items()]
        return written

    def _write_expectations(self, samples: dict[str, Sample]) -> None:
        # Our folders name the first failure, and say nothing of later cases.
        folders = sorted({place.partition("/")[0] for place in samples} - {"accepted"})
        rules: Settings = {folder: {"permitted": list(_ANY_VERDICT)} for folder in folders}
        for place, sample in samples.items() if self._is_scoring else ():
            if score := sample.score:
                ends = score.low, min(score.high, self._problem.max_score)
                low, high = (tidy_points(end * self._factor) for end in ends)
                rules[place] = {"score": low if low == high else [low, high]}
        self._put_yaml("submissions/submissions.yaml", rules)
