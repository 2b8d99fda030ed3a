"""Turning a package into one of our problems."""

import re
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

import yaml
from msgspec.structs import replace

from judge.engine.pool.local import Pool
from judge.exchange.icpc import groups, limits
from judge.exchange.icpc.package import Package, Settings, section, words
from judge.exchange.icpc.statement import read_statement
from judge.files.archive import Archive, ArchiveLimits
from judge.files.atomic import new_folder
from judge.files.text import read_text
from judge.languages import registry
from judge.languages.program import CompileError
from judge.languages.registry import HOST_LANGUAGE
from judge.languages.sources import SOURCE_LIMIT
from judge.model.errors import InputError, JudgeError
from judge.model.judgement import Verdict
from judge.model.limits import GIB
from judge.model.source import Source
from judge.problem.load import load_file
from judge.problem.problem import Problem
from judge.submission.jury_programs import read_source_or_folder

_ARCHIVE_LIMITS = ArchiveLimits(entries=50_000, total_bytes=4 * GIB)
_VERDICT_FOLDERS = (
    *("accepted", "partially_accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"),
    *("rejected", "brute_force"),
)
_NOT_CARRIED = {
    "include": "files are not added to submissions",
    "attachments": "files are not handed out with a problem",
    "graders": "groups are scored in the default ways",
    "static_validator": "sources are not checked statically",
    "generators": "the test data is taken as it is",
    "submissions/submissions.yaml": "a submission's folder alone says what it should get",
    **dict.fromkeys(("input_visualizer", "output_visualizer"), "cases are shown as text"),
}


def import_package(pool: Pool, path: Path, out: Path, progress: Callable[[str], None]) -> list[str]:
    """Write the problem to the new folder `out`, and name all that could not be carried over."""
    if not path.exists():
        raise InputError(f"{path}: no such folder or zip; check the name")
    with (
        new_folder(out) as draft,
        tempfile.TemporaryDirectory(dir=draft.parent, prefix=".") as spare,
    ):
        if not path.is_dir():
            progress("Unpacking")
            with Archive(path, str(path), _ARCHIVE_LIMITS) as archive:
                archive.extract(Path(spare))
        package = Package(_root(path if path.is_dir() else Path(spare), path), str(path))
        try:
            _Import(pool, package, draft, progress).run()
        except (InputError, JudgeError) as error:
            raise type(error)(str(error).replace(str(draft), str(path))) from None
    return [note.replace(f"{draft}/", "") for note in dict.fromkeys(package.notes)]


def _root(folder: Path, name: Path) -> Path:
    roots = [each for each in (folder, *sorted(folder.glob("*/"))) if (each / "data").is_dir()]
    if not roots or (len(roots) > 1 and roots[0] != folder):
        found = f"holds {len(roots)} problems; import each" if roots else "has no 'data' folder"
        raise InputError(f"{name}: this is not one problem package: it {found}")
    return roots[0]


class _Import:
    def __init__(
        self, pool: Pool, package: Package, out: Path, progress: Callable[[str], None]
    ) -> None:
        self._pool, self._package, self._out, self._progress = pool, package, out, progress
        self._notes = package.notes
        self._folders = groups.group_folders(package)
        self._spec: Settings = {"format": 1, "title": "", "kind": "stdin"}

    def run(self) -> None:
        package, spec = self._package, self._spec
        self._notes += [
            f"{k}: {why}" for k, why in _NOT_CARRIED.items() if (package.folder / k).exists()
        ]
        if words(package.settings.get("languages")) not in ([], ["all"]):
            self._notes.append("languages: a problem takes every language")
        memory, output = package.limit("memory") or 2048, package.limit("output") or 8
        spec["limits"] = {
            "time": "2s",
            "memory": f"{max(16, memory):g}MiB",
            "output": f"{output:g}MiB",
        }
        self._copy_statement()
        self._copy_data()
        self._copy_output_validator()
        self._progress("Trying the input validators")
        self._copy_input_validators()
        self._progress("Timing the submissions")
        self._copy_submissions()
        self._pool.bench.test_set(load_file(self._write()))

    def _write(self) -> Path:
        credits = (
            self._package.settings.get(k)
            for k in ("author", "credits", "source", "license", "rights_owner")
        )
        origin = " ".join("; ".join(str(each) for each in credits if each).split())
        origin = "".join(filter(str.isprintable, origin))
        heading = f"# Imported from an ICPC problem package. {origin}".strip()
        body = yaml.safe_dump(
            self._spec, sort_keys=False, allow_unicode=True, default_flow_style=None
        )
        (self._out / "problem.yaml").write_text(f"{heading}\n{body}", encoding="utf-8")
        return self._out / "problem.yaml"

    def _copy(self, file: Path, name: str | None = None) -> None:
        target = self._out / (name or self._package.shown(file))
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target)

    def _copy_statement(self) -> None:
        package = self._package
        text, title, pictures = read_statement(package)
        names = section(package.settings, "name")
        name = names.get("en") or next(iter(names.values()), package.settings.get("name"))
        self._spec["title"] = str(name or title or Path(package.name).stem or "Untitled")
        talks = [file for file in package.children("data/sample") if file.suffix == ".interaction"]
        for talk in talks:
            lines = read_text(talk, SOURCE_LIMIT).splitlines()
            text += "\n## A conversation\n\n`<` is read and `>` is written.\n\n"
            text += "".join(f"    {line}\n" for line in lines)
        (self._out / "statement.md").write_text(text, encoding="utf-8")
        for picture in pictures:
            self._copy(picture, picture.name)

    def _copy_data(self) -> None:
        package, data = self._package, self._package.folder / "data"
        samples = groups.inputs_under(package, data / "sample")
        inputs = samples + groups.inputs_under(package, data / "secret")
        if not inputs:
            raise InputError(f"{package.name}: there is no .in file in data/sample or data/secret")
        for input in inputs:
            if (
                not package.holds(answer := input.with_suffix(".ans"))
                and "interactive" not in package.kinds
            ):
                raise InputError(f"{package.name}: {package.shown(answer)} is missing; add it")
            for file in filter(Path.is_file, (input, answer)):
                self._copy(file)
            for extra in filter(Path.exists, map(input.with_suffix, (".files", ".yaml"))):
                self._notes.append(
                    f"{package.shown(extra)}: a case has no settings or files of its own"
                )
        scored = groups.read_groups(package, self._folders)
        if "interactive" not in package.kinds:
            self._spec["examples"] = [{"file": package.shown(input)} for input in samples]
        elif samples:
            # The inputs of an interactive problem are secret, even those of its samples.
            for group in scored:
                group.setdefault("points", 100 / len(scored))
            scored.insert(
                0,
                {"name": "sample", "points": 0 if scored else 100, "files": "data/sample/**/*.in"},
            )
        self._spec["groups"] = scored

    def _copy_program(self, path: Path) -> Source:
        """Raises InputError, which says why, for one that we cannot run."""
        shown = self._package.shown(path)
        files = list(self._package.files_under(path))
        if any(file.name in ("build", "run") for file in files):
            raise InputError(f"{shown}: it has its own build or run script")
        if not any(registry.by_extension(file.name) for file in files):
            raise InputError(f"{shown}: it is in no language that is known here")
        try:
            source = read_source_or_folder(path)
        except InputError as error:
            raise InputError(str(error).replace(f"{self._package.folder}/", "")) from None
        if re.match("#!.*python2", source.content):
            raise InputError(f"{shown}: it is in Python 2")
        for name, text in source.files.items() if path.is_dir() else [("", source.content)]:
            target = self._out / shown / name
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(self._package.with_constants(text), encoding="utf-8")
        return read_source_or_folder(self._out / shown)

    def _copy_output_validator(self) -> None:
        package = self._package
        flags = groups.common_flags(package, self._folders, "output")
        if flags is None:
            flags = groups.common_flags(package, self._folders[:1], "output") or []
            self._notes.append(
                "output validator flags that differ by group: the first group's hold"
            )
        flags = words(package.settings.get("validator_flags")) + flags
        programs = package.children("output_validators")
        if inside := package.children("output_validator"):
            nested = len(inside) == 1 and inside[0].is_dir()
            programs = inside if nested else [package.folder / "output_validator"]
        wanted = "custom" in package.kinds or "interactive" in package.kinds
        if wanted and not programs:
            raise InputError(f"{package.name}: problem.yaml asks for an output validator; add it")
        if not programs or (package.legacy and not wanted):
            self._spec["checker"] = groups.default_checker(package, flags)
            return
        try:
            source = self._copy_program(programs[0])
        except InputError as error:
            raise InputError(
                f"{package.name}: no answer could be checked, because of {error}"
            ) from None
        self._notes += [
            f"{package.shown(other)}: a problem has one checker" for other in programs[1:]
        ]
        if (
            any('"score.txt' in text or "/score.txt" in text for text in source.files.values())
            and "scoring" in package.kinds
        ):
            self._notes.append(
                "score.txt: it is ignored; only score_multiplier.txt gives partial credit"
            )
        key = "interactor" if "interactive" in package.kinds else "checker"
        self._spec[key] = {"program": package.shown(programs[0]), "arguments": flags}
        self._spec["kind"] = "interactive" if key == "interactor" else "stdin"

    def _copy_input_validators(self) -> None:
        package, working = self._package, []
        samples = [package.folder / "data" / "sample"] * bool(package.children("data/sample"))
        for path in package.children("input_validators", "input_format_validators"):
            flags = groups.common_flags(package, samples + self._folders, "input", path.stem)
            try:
                if flags is None:
                    raise InputError(f"{package.shown(path)}: its flags differ between groups")
                self._copy_program(path)
                self._spec["validator"] = [
                    entry := {"program": package.shown(path), "arguments": flags}
                ]
                self._pool.bench.test_set(load_file(self._write()))
                working.append(entry)
            except (InputError, JudgeError) as error:
                self._notes.append(str(error))
            self._spec.pop("validator", None)
        self._spec |= {"validator": working} if working else {}

    def _compile_fault(self, problem: Problem, source: Source) -> str | None:
        try:
            self._pool.bench.program(problem, source).close()
        except CompileError as error:
            return str(error).partition("\n")[0]
        return None

    def _copy_submissions(self) -> None:
        package, problem = self._package, replace(load_file(self._write()), validators=())
        runnable: dict[str, dict[Source, str]] = {name: {} for name in _VERDICT_FOLDERS}
        for folder in filter(Path.is_dir, package.children("submissions")):
            if folder.name not in runnable:
                self._notes.append(f"{package.shown(folder)}: the folder's name is no verdict")
                continue
            for path in package.children(package.shown(folder)):
                try:
                    source = self._copy_program(path)
                except InputError as error:
                    self._notes.append(str(error))
                    continue
                if lacking := registry.missing_toolchain(source.language):
                    self._notes.append(f"{package.shown(path)} was not timed: {lacking}")
                elif fault := self._compile_fault(problem, source):
                    self._notes.append(f"{package.shown(path)}: it does not compile here: {fault}")
                    copy = self._out / package.shown(path)
                    shutil.rmtree(copy) if copy.is_dir() else copy.unlink()
                else:
                    runnable[folder.name][source] = package.shown(path)
        run_times = limits.time_all(self._pool, problem, list(runnable["accepted"]))
        for source, run_time in run_times.items():
            if run_time.verdict is not Verdict.AC:
                name, why = runnable["accepted"][source], run_time.message.partition("\n")[0]
                self._notes.append(f"{name} gets {run_time.verdict} here: {why}")
        seconds = package.stated_time_limit() or limits.derive_time_limit(
            self._pool,
            package,
            problem,
            list(run_times.values()),
            [*runnable["wrong_answer"], *runnable["run_time_error"]],
            list(runnable["time_limit_exceeded"]),
        )
        self._spec["limits"]["time"] = f"{seconds:g}s"
        right = [source for source, run_time in run_times.items() if run_time.verdict is Verdict.AC]
        # A package's own checker may want more from an answer file than a solution prints.
        if right and not (problem.checker or problem.interactor):
            best = min(
                right,
                key=lambda source: (source.language != HOST_LANGUAGE, run_times[source].seconds),
            )
            self._spec["reference"] = runnable["accepted"][best]
