"""Writing a problem as a package in the format of 2025-09.

It is always pass-fail, as ICPC contests are: the tools that check that format take no other kind.
"""

import hashlib
import math
import re
import shutil
import tempfile
import uuid
import zipfile
from collections import defaultdict
from decimal import Decimal
from pathlib import Path
from typing import Any

import yaml

from judge.engine.samples import samples_of
from judge.engine.workbench import Workbench
from judge.exchange.icpc.forms import form_of, program_files
from judge.exchange.icpc.latex import as_latex
from judge.exchange.icpc.shipping import shipped_program
from judge.exchange.markdown import PICTURES
from judge.files import atomic
from judge.model.case import EXAMPLES, Blob, Case, blob_size, open_blob
from judge.model.errors import InputError
from judge.model.limits import MIB
from judge.model.source import Source
from judge.problem.problem import Group, Problem
from judge.problem.wording import constraint_sentences, input_lines

_FOLDERS = {name: name for name in ("accepted", "wrong_answer", "time_limit_exceeded")}
_FOLDERS |= dict.fromkeys(("run_time_error", "memory_limit_exceeded"), "run_time_error")
_FOLDERS |= dict.fromkeys(("rejected", "brute_force", "partially_accepted"), "rejected")


def export_package(bench: Workbench, problem: Problem, out: Path) -> list[str]:
    """Write a new folder, or a zip if `out` ends in .zip, and name all that was left out."""
    # The package is pass-fail, so a group needs no case that an earlier one has.
    export = _Export(problem, tuple(c for c in bench.test_set(problem).cases if not c.repeats))
    if out.suffix.lower() != ".zip":
        with atomic.new_folder(out) as draft:
            export.write(draft)
    else:
        with tempfile.TemporaryDirectory() as folder, atomic.replacing(out) as file:
            export.write(Path(folder))
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
                for path in sorted(filter(Path.is_file, Path(folder).rglob("*"))):
                    archive.write(path, Path(out.stem, path.relative_to(folder)))
    if not re.fullmatch("[a-z0-9]+", out.stem):
        export.notes.append(f"{out.stem}: the format wants a name of lower-case letters and digits")
    return export.notes


class _Export:
    def __init__(self, problem: Problem, cases: tuple[Case, ...]) -> None:
        self.notes: list[str] = []
        self._problem, self._cases = problem, cases
        self._form = form_of(problem, cases)
        self._groups = problem.groups[1:]
        self._input_arguments: dict[str, list[str]] = {}

    def write(self, folder: Path) -> None:
        self._folder, problem = folder, self._problem
        if problem.packages:
            self.notes.append(f"packages: the other judge must have {', '.join(problem.packages)}")
        self._write_metadata()
        self._write_statement()
        self._write_input_validators()
        self._write_data(self._write_output_validator())
        self._write_submissions()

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
        for name, text in files.items():
            self._put(f"{folder}/{name}", text)

    def _put_program(self, folder: str, source: Source, main: str | None = None) -> None:
        self._put_files(folder, program_files(source, main))

    def _put_shipped(self, folder: str, name: str, **facts: object) -> None:
        facts |= {"form": self._form.plain, "has_structures": self._form.has_structures}
        self._put_files(folder, shipped_program(name, **facts))

    def _write_metadata(self) -> None:
        problem, limits = self._problem, self._problem.limits
        longest = max(blob_size(case.expected) for case in self._cases)
        resolution = next(
            step
            for step in (1.0, 0.5, 0.25, 0.1, 0.01, 0.001)
            if round(limits.time / step, 6) % 1 == 0 or step == 0.001
        )
        metadata = {
            "problem_format_version": "2025-09",
            "type": "interactive" if problem.interactor else "pass-fail",
            "name": problem.title,
            "uuid": str(uuid.uuid5(uuid.NAMESPACE_URL, f"judge:{problem.id}:{problem.title}")),
            "limits": {
                "time_limit": round(limits.time, 3),
                "time_resolution": resolution,
                "memory": math.ceil(limits.memory / MIB),
                "output": max(8, math.ceil(2 * longest / MIB)),
            },
        }
        self._put_yaml("problem.yaml", metadata)

    def _write_statement(self) -> None:
        problem = self._problem
        parts = [problem.statement.strip() or problem.title, *self._form.sections()]
        if lines := input_lines(problem):
            parts.append(f"## Input\n\n{lines}")
        if sentences := constraint_sentences(problem):
            parts.append("## Constraints\n\n" + "\n".join(f"- {each}" for each in sentences))
        markdown = "\n\n".join(parts) + "\n"
        self._put("statement/problem.en.md", markdown)
        self._put("statement/problem.en.tex", as_latex(problem.title, markdown))
        for name in re.findall(r"!\[[^\]]*\]\(([^)\s/\\]+)", problem.statement):
            picture = Path(problem.statement_folder, name)
            if picture.suffix.lower() in PICTURES and picture.is_file():
                self._put(f"statement/{name}", picture.read_bytes())

    def _write_input_validators(self) -> None:
        problem, folder = self._problem, "input_validators/validate"
        for number, validator in enumerate(problem.validators, 1):
            if validator.standalone:
                self._put_program(f"input_validators/own{number}", validator.source)
                self._input_arguments[f"own{number}"] = list(validator.arguments)
            else:
                self._put_program(folder, validator.source, "jury_module.py")
        known = []
        if not (problem.kind.traits.has_typed_input or problem.kind.layout or problem.validators):
            inputs = (case.input for case in self._cases)
            known = [
                hashlib.sha256(i).hexdigest() if isinstance(i, bytes) else i.digest for i in inputs
            ]
            self.notes.append("a validator: the problem has none, so only its own inputs are valid")
        if problem.kind.layout or not self._input_arguments:
            has_module = any(not each.standalone for each in problem.validators)
            facts = {"known": known, "has_module": has_module, "layout": problem.kind.layout}
            self._put_shipped(folder, "validate_input", constraints=problem.constraints, **facts)

    def _write_output_validator(self) -> list[str]:
        """Gives the arguments for it, or for the default one."""
        problem, rules = self._problem, self._problem.comparison
        program = problem.interactor or problem.checker
        if program and program.standalone:
            self._put_program("output_validator", program.source)
            return list(program.arguments)
        if program or rules.order != "fixed" or self._form.has_free_order:
            self._put_shipped(
                "output_validator", "validate_output", comparison=rules, has_module=bool(program)
            )
            if program:
                self._put_program("output_validator", program.source, "jury_module.py")
            return []
        rules = self._form.by_text(rules)
        flags = ["case_sensitive"] * (not rules.ignore_case)
        flags += ["space_change_sensitive"] * (not rules.by_tokens)
        for kind, tolerance in (("absolute", rules.absolute), ("relative", rules.relative)):
            if tolerance is not None:
                flags += [f"float_{kind}_tolerance", f"{Decimal(repr(tolerance)):f}"]
        return flags

    def _write_data(self, flags: list[str]) -> None:
        problem, settings = self._problem, {"output_validator_args": flags}
        self._write_group("sample", problem.groups[0], settings)
        if len(self._groups) > 1 or any(group.by_case for group in self._groups):
            self.notes.append("points: the package is pass-fail, and its groups are only folders")
        for number, group in enumerate(self._groups or problem.groups, 1):
            name = f"{number:02}-{re.sub('[^A-Za-z0-9_]', '-', group.name)}"
            self._write_group(f"secret/{name}" if self._groups[1:] else "secret", group, settings)

    def _write_group(self, folder: str, group: Group, settings: dict[str, Any]) -> None:
        cases = [case for case in self._cases if case.group == group.name]
        by_group = any("group" in each.source.content for each in self._problem.validators)
        arguments: Any = [group.name] if by_group else []
        if self._input_arguments:
            arguments = {name: given for name, given in self._input_arguments.items() if given}
        if cases:
            self._put_yaml(
                f"data/{folder}/test_group.yaml", settings | {"input_validator_args": arguments}
            )
        for number, case in enumerate(cases, 1):
            stem = re.sub(r"[^A-Za-z0-9_]", "-", case.name.partition("/")[2])
            name = f"data/{folder}/{number:0{len(str(len(cases)))}}" + f"-{stem}" * (
                group.name != EXAMPLES
            )
            input, answer = self._form.texts(case)
            self._put(f"{name}.in", input)
            self._put(f"{name}.ans", answer)

    def _write_submissions(self) -> None:
        sources = [("accepted", f"reference-{s.file_name}", s) for s in self._problem.references]
        sources += [
            (s.folder, s.name.partition("/")[2], s.source) for s in samples_of(self._problem)
        ]
        left_out: dict[str, list[str]] = defaultdict(list)
        written = set()
        for folder, name, source in sources:
            if folder not in _FOLDERS:
                left_out["the format has no such verdict"].append(f"{folder}/{name}")
                continue
            if (files := self._form.submission(source)) is None:
                left_out["only Python gets a standard-input wrapper"].append(f"{folder}/{name}")
                continue
            place = f"submissions/{_FOLDERS[folder]}/{re.sub(r'[^A-Za-z0-9_]', '-', name)}"
            self._put_files(place, files)
            written.add(_FOLDERS[folder])
        if "accepted" not in written:
            lacking = self._form.lacking_solution
            raise InputError(f"{self._problem.path}: a package needs a solution; add {lacking}")
        # Our folders name the first failure, and say nothing of later cases.
        anything = ["AC", "WA", "TLE", "RTE"]
        loosened = {folder: {"permitted": anything[:]} for folder in sorted(written - {"accepted"})}
        self._put_yaml("submissions/submissions.yaml", loosened)
        self.notes += [f"{', '.join(names)}: {why}" for why, names in left_out.items()]
