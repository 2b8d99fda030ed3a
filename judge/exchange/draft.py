"""The problem that an import is writing, and the steps that every format's import takes."""

import hashlib
import os
import re
import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import yaml
from msgspec.structs import replace

from judge.engine.job import Job
from judge.engine.pool.local import Pool
from judge.engine.programs.faults import compile_fault
from judge.engine.programs.jury import Jury
from judge.engine.timing import RunTime, Timing
from judge.exchange.package_folder import PackageFolder
from judge.languages import registry
from judge.languages.program import CompileError
from judge.languages.registry import HOST_LANGUAGE
from judge.model.errors import InputError, JudgeError
from judge.model.judgement import Judgement, Verdict
from judge.model.limits import GIB, MIB, format_seconds, format_size
from judge.model.source import Source
from judge.problem.load import load_file
from judge.problem.problem import Problem
from judge.problem.spec import FORMAT
from judge.submission.jury_programs import read_source_or_folder

Settings = dict[str, Any]

LONGEST_TIMING = 30.0
_LONGEST_NAME = 70


class Draft:
    def __init__(
        self, pool: Pool, package: PackageFolder, out: Path, progress: Callable[[str], None]
    ) -> None:
        self.pool, self.package, self.out, self.progress = pool, package, out, progress
        self.notes = package.notes
        self.spec: Settings = {"format": FORMAT, "title": "Untitled", "kind": "stdin"}
        self.origin = ""
        """For a comment at the head of its YAML."""
        self._cases: dict[tuple[bytes, ...], Path] = {}
        self._group_names = {"examples"}
        self._loaded: tuple[str, Problem] | None = None

    def load(self, **changes: object) -> Problem:
        """As it is so far, with those keys changed for this once."""
        origin = "".join(filter(str.isprintable, " ".join(self.origin.split())))
        spec = {key: value for key, value in (self.spec | changes).items() if value not in ([], {})}
        body = yaml.dump(
            spec, Dumper=_Plain, sort_keys=False, allow_unicode=True, default_flow_style=None
        )
        if not self._loaded or self._loaded[0] != body:
            self.put("problem.yaml", f"# {origin}\n{body}")
            self._loaded = body, load_file(self.out / "problem.yaml")
        return self._loaded[1]

    def _runnable(self) -> Problem:
        """Its validators have had their say."""
        return replace(self.load(), validators=())

    def finish(self) -> None:
        """Raises what any use of the problem would."""
        self.progress("Checking the test set")
        problem = self._runnable()
        self.pool.bench.test_set(problem)
        for role, program in (("checker", problem.checker), ("interactor", problem.interactor)):
            if program and (error := self._compile_error(problem, program.source, is_jury=True)):
                fault = compile_fault(role, program.source, error)
                raise InputError(f"{fault}\nNo answer could be checked; correct it in the package.")

    def place(self, name: str) -> Path:
        """For a file that is about to be written."""
        self._loaded = None
        (path := self.out / name).parent.mkdir(parents=True, exist_ok=True)
        return path

    def put(self, name: str, text: str) -> None:
        self.place(name).write_text(text, encoding="utf-8")

    def copy(self, file: Path, name: str) -> str:
        shutil.copyfile(file, self.place(name))
        return name

    def add_case(self, stem: str, input: Path, answer: Path | None) -> str:
        """Gives its input's path. One that another folder has already is a link to that."""
        self.progress(f"Copying {self.package.shown(input)}")
        files = {".in": input, ".ans": answer} if answer else {".in": input}
        here = self.place(stem)
        first = self._cases.setdefault(tuple(map(_digest, files.values())), here)
        for ending, file in files.items():
            if first.parent == here.parent:
                self.copy(file, stem + ending)
            else:
                self.place(stem + ending).symlink_to(os.path.relpath(first, here.parent) + ending)
        return f"{stem}.in"

    def group_name(self, wanted: str) -> str:
        name = re.sub(r"^[\W_]+|[^\w.-]", "", wanted, flags=re.ASCII)[:_LONGEST_NAME] or "group"
        base, number = name, 1
        while name.lower() in self._group_names:
            name = f"{base}-{(number := number + 1)}"
        self._group_names.add(name.lower())
        return name

    def set_limits(self, seconds: float, memory: float, output: float | None = None) -> None:
        """In seconds and bytes."""
        time, room = min(max(seconds, 0.001), 600), min(max(memory, 16 * MIB), 64 * GIB)
        if (time, room) != (seconds, memory):
            self.notes.append(
                f"the limits: the nearest here are {format_seconds(time)} and "
                f"{format_size(int(room))}"
            )
        self.spec["limits"] = {"time": f"{time:g}s", "memory": f"{room / MIB:g}MiB"}
        if output:
            self.spec["limits"]["output"] = f"{min(output, GIB) / MIB:g}MiB"

    def read_program(self, path: Path) -> Source:
        """Raises InputError, which says why, for one that we cannot run."""
        package, shown = self.package, self.package.shown(path)
        files = list(package.files_under(path))
        if path.is_dir() and any(file.name in ("build", "run") for file in files):
            raise InputError(f"{shown}: it has its own build or run script")
        if not any(registry.by_extension(file.name) for file in files):
            raise InputError(f"{shown}: it is in no language that is known here")
        try:
            source = read_source_or_folder(path)
        except InputError as error:
            raise InputError(str(error).replace(f"{package.folder}/", "")) from None
        if re.match("#!.*python2", source.content):
            raise InputError(f"{shown}: it is in Python 2")
        return source

    def copy_program(self, path: Path, name: str, edit: Callable[[str], str] = str) -> Source:
        source = self.read_program(path)
        for part, text in source.files.items() if path.is_dir() else [("", source.content)]:
            self.put(f"{name}/{part}", edit(text))
        return read_source_or_folder(self.out / name)

    def keep_validators(
        self, entries: Sequence[Settings], arguments: Mapping[str, Sequence[list[str]]]
    ) -> None:
        """Those that run here and accept every case. `arguments` has each one's, for each group."""
        working = []
        for entry in entries:
            self._set_validators([entry], arguments)
            try:
                self._validate(self.load(), entry["program"])
                working.append(entry)
            except (InputError, JudgeError) as error:
                reason = str(error).replace(f"{self.out}/", "").partition("\n")[0]
                self.notes.append(
                    f"{entry['program']}: {reason.removeprefix(entry['program'] + ': ')}"
                )
        self._set_validators(working, arguments)

    def _set_validators(
        self, entries: list[Settings], arguments: Mapping[str, Sequence[list[str]]]
    ) -> None:
        self.spec["validator"] = entries
        for index, group in enumerate(self.spec["groups"]):
            own = {
                entry["program"]: given[index]
                for entry in entries
                if (given := arguments.get(entry["program"]))
                # Left to itself, a testlib validator would be told of our name for the group.
                if given[index] != entry.get("arguments", []) or entry["protocol"] == "testlib"
            }
            group.pop("validator_arguments", None)
            if own:
                group["validator_arguments"] = own if entries[1:] else own.popitem()[1]

    def _validate(self, problem: Problem, name: str) -> None:
        cases = [(group.name, case) for group in problem.groups for case in group.cases]
        with closing(Jury(self.pool.bench.sandbox, problem)) as jury:
            for number, (group, case) in enumerate(cases, 1):
                self.progress(f"Validating case {number} of {len(cases)} with {name}")
                if refusal := jury.validator.refusal(case.input, group):
                    raise InputError(f"on {case.place}, {refusal}")

    def add_samples(
        self, samples: Iterable[tuple[Path, str]], edit: Callable[[str], str] = str
    ) -> dict[str, Source]:
        """Each is a program and its verdict's folder. Gives those that run here, by their names."""
        problem, runnable = self._runnable(), {}
        for path, folder in samples:
            shown, name = self.package.shown(path), f"{folder}/{path.name}"
            self.progress(f"Compiling {shown}")
            try:
                source = self.copy_program(path, f"submissions/{name}", edit)
            except InputError as error:
                self.notes.append(str(error))
                continue
            if lacking := registry.missing_toolchain(source.language):
                self.notes.append(f"{shown} was not timed: {lacking}")
            elif fault := self._compile_error(problem, source):
                reason = str(fault).partition("\n")[0]
                self.notes.append(f"{shown}: it does not compile here: {reason}")
                copy = self.out / "submissions" / name
                shutil.rmtree(copy) if copy.is_dir() else copy.unlink()
            else:
                runnable[name] = source
        return runnable

    def _compile_error(
        self, problem: Problem, source: Source, is_jury: bool = False
    ) -> CompileError | None:
        try:
            alone = replace(problem, graders=()) if is_jury else problem
            self.pool.bench.program(alone, source).close()
        except CompileError as error:
            return error
        return None

    def time(
        self, sources: Mapping[str, Source], limit: float = LONGEST_TIMING
    ) -> dict[str, RunTime]:
        problem, times = self._runnable(), {}
        runs = iter(self.pool.map(Timing(problem, source, limit) for source in sources.values()))
        for number, name in enumerate(sources, 1):
            self.progress(f"Running {name}, {number} of {len(sources)}")
            times[name] = next(runs)
        # To its end, so that the pool is free again.
        next(runs, None)
        return times

    def judge(self, sources: Mapping[str, Source], limit: float = 0) -> dict[str, Judgement]:
        """With that time limit, if one is given."""
        problem, judged = self._runnable(), {}
        if limit:
            problem = replace(problem, limits=replace(problem.limits, time=limit))
        jobs = (Job(problem, source, checks_limits=False) for source in sources.values())
        for judgement, name in zip(self.pool.map(jobs), sources, strict=True):
            judged[name] = judgement
            self.progress(f"Judged {name}, {len(judged)} of {len(sources)}")
        return judged

    def note_failures(self, times: Mapping[str, RunTime]) -> None:
        """Of samples that the package calls accepted."""
        for name, run_time in times.items():
            if run_time.verdict is not Verdict.AC:
                why = run_time.message.partition("\n")[0]
                self.notes.append(f"submissions/{name} gets {run_time.verdict} here: {why}")

    def choose_reference(self, sources: Mapping[str, Source], times: Mapping[str, RunTime]) -> None:
        """The fastest that is right, Python first."""
        right = [name for name, run_time in times.items() if run_time.verdict is Verdict.AC]
        right.sort(key=lambda name: (sources[name].language != HOST_LANGUAGE, times[name].seconds))
        if right:
            self.spec["reference"] = f"submissions/{right[0]}"


def in_folder(samples: Mapping[str, Source], *folders: str) -> dict[str, Source]:
    return {name: source for name, source in samples.items() if name.split("/")[0] in folders}


def _digest(file: Path) -> bytes:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").digest()


class _Plain(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True
