"""Turning a package into one of our problems."""

import glob
import re
from collections import Counter
from pathlib import Path

from judge.engine.timing import RunTime
from judge.exchange.draft import Draft, Settings, in_folder
from judge.exchange.icpc import limits
from judge.exchange.icpc.claims import claimed_scores
from judge.exchange.icpc.flags import default_checker, flags_in
from judge.exchange.icpc.grader import CustomGrader
from judge.exchange.icpc.package import Package, section, words
from judge.exchange.icpc.scoring import Subgroup, read_groups
from judge.exchange.icpc.shipping import shipped_text
from judge.exchange.icpc.statement import read_statement
from judge.files.text import read_text
from judge.languages import registry
from judge.languages.graders import entry_of
from judge.languages.sources import SOURCE_LIMIT
from judge.model.case import EXAMPLES
from judge.model.errors import InputError
from judge.model.judgement import Judgement, Verdict
from judge.model.limits import MIB
from judge.model.source import Source
from judge.problem.problem import tidy_points
from judge.problem.reading.checktestdata import ENDING as CHECKTESTDATA
from judge.submission.jury_programs import read_source_or_folder

_VERDICT_FOLDERS = {
    **{name: name for name in ("accepted", "partially_accepted", "wrong_answer", "rejected")},
    **{name: name for name in ("time_limit_exceeded", "run_time_error", "brute_force")},
    "runtime_error": "run_time_error",
}
_NOT_CARRIED = {
    "attachments": "files are not handed out with a problem",
    "static_validator": "sources are not checked statically",
    "generators": "the test data is taken as it is",
    "submissions/submissions.yaml": "of what it asks, only whole scores are checked",
    **dict.fromkeys(("input_visualizer", "output_visualizer"), "cases are shown as text"),
}


def import_icpc(draft: Draft) -> None:
    _Import(draft, Package(draft.package)).run()


class _Import:
    def __init__(self, draft: Draft, package: Package) -> None:
        self._draft, self._package = draft, package
        self._notes, self._spec = package.notes, draft.spec
        self._data = package.folder / "data"
        self._is_interactive = "interactive" in package.kinds
        self._folders: list[Path] = []
        """That of each of our groups."""

    def run(self) -> None:
        package, draft = self._package, self._draft
        self._notes += [
            f"{k}: {why}" for k, why in _NOT_CARRIED.items() if (package.folder / k).exists()
        ]
        if words(package.settings.get("languages")) not in ([], ["all"]):
            self._notes.append("languages: a problem takes every language")
        keys = ("author", "credits", "source", "license", "rights_owner")
        credits = "; ".join(str(each) for each in map(package.settings.get, keys) if each)
        draft.origin = f"Imported from an ICPC problem package. {credits}"
        self._set_limits(2.0)
        self._copy_statement()
        validator = self._output_validator()
        self._copy_data()
        groups = read_groups(package, validator is not None, grader := CustomGrader(draft))
        self._lay_out(groups)
        self._copy_output_validator(validator)
        self._say_how_points_count(groups, grader)
        self._copy_input_validators()
        self._copy_included()
        self._copy_submissions()

    def _set_limits(self, seconds: float) -> None:
        memory, output = self._package.limit("memory") or 2048, self._package.limit("output") or 8
        self._draft.set_limits(seconds, memory * MIB, output * MIB)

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
        self._draft.put("statement.md", text)
        for picture in pictures:
            self._draft.copy(picture, picture.name)

    def _copy_data(self) -> None:
        package = self._package
        inputs = [
            i for name in ("sample", "secret") for i in package.inputs_under(self._data / name)
        ]
        if not inputs:
            raise InputError(f"{package.name}: there is no .in file in data/sample or data/secret")
        for folder in dict.fromkeys(input.parent for input in inputs):
            if package.group_settings(folder).get("args"):
                raise package.error(folder, "a submission gets no arguments here; remove 'args'")
        for input in inputs:
            has_answer = package.holds(answer := input.with_suffix(".ans"))
            if not (has_answer or self._is_interactive):
                raise InputError(f"{package.name}: {package.shown(answer)} is missing; add it")
            own = package.read_settings(input.with_suffix(".yaml"))
            if (
                own.get("args")
                or "output_validator_args" in own
                or input.with_suffix(".files").exists()
            ):
                raise package.error(
                    input, "a case has no arguments or files of its own here; remove them"
                )
            if own:
                self._notes.append(f"{package.shown(input)}: a case has no settings of its own")
            stem = package.shown(input).removesuffix(".in")
            self._draft.add_case(stem, input, answer if has_answer else None)

    def _lay_out(self, groups: list[Subgroup]) -> None:
        """The inputs of an interactive problem are secret, even those of its samples."""
        package, samples = self._package, self._data / "sample"
        shown = [] if self._is_interactive else package.inputs_under(samples)
        self._spec["examples"] = [{"file": package.shown(input)} for input in shown]
        self._spec["groups"] = []
        names: dict[Subgroup, str] = {}
        for group in groups:
            is_shown = group.inputs[0] in shown
            if is_shown and not group.points:
                names[group] = EXAMPLES
                continue
            parts = group.folder.relative_to(self._data).parts
            names[group] = self._draft.group_name("-".join(parts[1:] or parts))
            entry: Settings = {"name": names[group], "points": tidy_points(group.points)}
            entry |= {"scoring": group.scoring} if group.scoring != "all" else {}
            if requires := list(dict.fromkeys(map(names.__getitem__, group.requires))):
                entry["requires"] = requires
            if is_shown or package.group_settings(group.folder).get("full_feedback") is True:
                entry["hidden"] = self._is_interactive
            self._spec["groups"].append(entry | {"files": self._patterns(group)})
            self._folders.append(group.folder)

    def _patterns(self, group: Subgroup) -> str | list[str]:
        folder = glob.escape(self._package.shown(group.folder))
        everything = self._package.inputs_under(group.folder)
        # A pattern's files are taken in another order, in which 2 comes before 10.
        if group.scoring != "until-failure":
            if set(group.inputs) == {each for each in everything if each.parent == group.folder}:
                return f"{folder}/*.in"
            if set(group.inputs) == set(everything):
                return f"{folder}/**/*.in"
        return [glob.escape(self._package.shown(input)) for input in group.inputs]

    def _copy_program(self, path: Path) -> str:
        self._draft.copy_program(path, self._package.shown(path), self._package.with_constants)
        return self._package.shown(path)

    def _output_validator(self) -> Path | None:
        package = self._package
        programs = package.children("output_validators")
        if inside := package.children("output_validator"):
            nested = len(inside) == 1 and inside[0].is_dir()
            programs = inside if nested else [package.folder / "output_validator"]
        wanted = "custom" in package.kinds or self._is_interactive
        if wanted and not programs:
            raise InputError(f"{package.name}: problem.yaml asks for an output validator; add it")
        if not programs or (package.legacy and not wanted):
            return None
        self._notes += [
            f"{package.shown(other)}: a problem has one checker" for other in programs[1:]
        ]
        return programs[0]

    def _copy_output_validator(self, path: Path | None) -> None:
        package = self._package
        folders = [self._data / "sample"] * bool(self._spec["examples"]) + self._folders
        first, *others = (flags_in(package, folder, "output") for folder in folders)
        if path is None:
            usual, *rest = (default_checker(package, flags) for flags in (first, *others))
            if usual and all(each == usual for each in rest):
                self._spec["checker"] = usual
                return
            self._draft.put(name := "default_validator.py", shipped_text("compare_output.py"))
        else:
            try:
                name = self._copy_program(path)
            except InputError as error:
                raise InputError(
                    f"{package.name}: no answer could be checked, because of {error}"
                ) from None
        key = "interactor" if self._is_interactive else "checker"
        self._spec[key] = {"program": name, "arguments": first, "protocol": "icpc"}
        self._spec["kind"] = "interactive" if self._is_interactive else "stdin"
        for group, folder in zip(self._spec["groups"], self._folders, strict=True):
            if (flags := flags_in(package, folder, "output")) != first:
                group["checker_arguments"] = flags

    def _say_how_points_count(self, groups: list[Subgroup], grader: CustomGrader) -> None:
        package = self._package
        program = self._spec.get("interactor") or self._spec.get("checker", {})
        if "program" not in program:
            return
        if "scoring" not in package.kinds or (package.legacy and "score" not in package.kinds):
            source = read_source_or_folder(self._draft.out / program["program"])
            if any("score.txt" in text for text in source.files.values()):
                program["points"] = "ignored"
        elif all(group.is_capped for group in groups if group.points):
            program["points"] = "capped"
        elif grader.is_used:
            self._notes.append(
                "a score above a group's range: it is a judge error here; if the validator can "
                "give one, add 'points: capped' to the checker"
            )

    def _copy_input_validators(self) -> None:
        package, entries, arguments = self._package, [], {}
        for path in package.children("input_validators", "input_format_validators"):
            entry: Settings = {"program": (name := package.shown(path)), "protocol": "icpc"}
            try:
                if path.suffix == CHECKTESTDATA and path.is_file():
                    self._draft.put(name, package.with_constants(read_text(path, SOURCE_LIMIT)))
                else:
                    self._copy_program(path)
                    folders = self._data / "sample", *self._folders
                    entry["arguments"], *arguments[name] = (
                        flags_in(package, folder, "input", path.name) for folder in folders
                    )
                entries.append(entry)
            except InputError as error:
                self._notes.append(str(error))
        self._draft.keep_validators(entries, arguments)

    def _copy_included(self) -> None:
        package, graders = self._package, {}
        folders = {path.name: path for path in package.children("include") if path.is_dir()}
        samples = [
            path for folder in package.children("submissions") if folder.is_dir()
            for path in package.children(package.shown(folder))
        ]  # fmt: skip
        for language in registry.languages():
            folder = folders.get(language.contest_api_id) or folders.get("default")
            if not (folder and (files := list(package.files_under(folder)))):
                continue
            code = ""
            for file in files:
                self._draft.copy(file, name := package.shown(file))
                if registry.by_extension(name, headers=True):
                    self._draft.put(name, text := package.with_constants(read_text(file, MIB)))
                    code += text
            # A driver imports a submission by the name that the package's own have.
            stems = Counter(path.stem for path in samples if path.suffix in language.extensions)
            used = (stem for stem, _ in stems.most_common() if stem in re.findall(r"\w+", code))
            module = {"module": next(used, "solution")} if not language.links_units else {}
            graders[language.name] = {"files": package.shown(folder), **module}
        self._spec["graders"] = graders
        if graders and any(map(entry_of, self._draft.load().graders)):
            self._notes.append("include: a language with no driver there gets a compile error")
        elif folders and not graders:
            self._notes.append("include: it is for no language that is known here")

    def _copy_submissions(self) -> None:
        package, draft, wanted = self._package, self._draft, []
        for path in package.children("submissions"):
            if path.is_dir() and path.name in _VERDICT_FOLDERS:
                inside = package.children(package.shown(path))
                wanted += [(each, _VERDICT_FOLDERS[path.name]) for each in inside]
            elif path.is_dir():
                self._notes.append(f"{package.shown(path)}: the folder's name is no verdict")
            elif path.name != "submissions.yaml":
                self._notes.append(f"{package.shown(path)}: it is in no verdict's folder")
        samples = draft.add_samples(wanted, package.with_constants)
        times = draft.time(in_folder(samples, "accepted"))
        if is_scoring := "scoring" in package.kinds:
            groups = self._spec["groups"]
            is_plain = "score" not in package.kinds and not any("scoring" in g for g in groups)
            points = [group["points"] for group in groups] if is_plain else []
            self._spec["scores"] = claimed_scores(package, samples, points)
        self._set_limits(
            package.stated_time_limit()
            or limits.derive_time_limit(draft, package, times.values(), samples)
        )
        if is_scoring:
            self._check_scores(samples, times)
        draft.note_failures(times)
        # A package's own checker may want more from an answer file than a solution prints.
        if not ("program" in self._spec.get("checker", {}) or self._is_interactive):
            draft.choose_reference(samples, times)

    def _check_scores(self, samples: dict[str, Source], times: dict[str, RunTime]) -> None:
        claims = {claim.sample: claim for claim in self._draft.load().scores}
        short = [name for name, run_time in times.items() if run_time.verdict is not Verdict.AC]
        judged = self._draft.judge({name: samples[name] for name in (*claims, *short)})
        for name, claim in claims.items():
            if (score := judged[name].score) is not None and not claim.allows(score):
                self._notes.append(
                    f"submissions/{name}: it scores {score:g} here, and the package says {claim}"
                )
        for name in short:
            if judged[name].score:
                self._move_to_partial(name, judged[name], times)

    def _move_to_partial(self, name: str, judgement: Judgement, times: dict[str, RunTime]) -> None:
        """The format may accept what has only some of the points. Here that is no acceptance."""
        draft, scores = self._draft, self._spec["scores"]
        moved = f"partially_accepted/{name.partition('/')[2]}"
        if not (target := draft.place(f"submissions/{moved}")).exists():
            (draft.out / "submissions" / name).rename(target)
            scores |= {moved: scores.pop(name)} if name in scores else {}
            why = times.pop(name).message.partition("\n")[0]
            self._notes.append(
                f"submissions/{name}: it scores {judgement.score:g} of {judgement.max_score:g} "
                f"({why}), so it is now in partially_accepted"
            )
