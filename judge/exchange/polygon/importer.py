"""Turning a package, standard or full, into one of our problems."""

import os
import re
from collections import defaultdict
from pathlib import Path

from judge.exchange.draft import Draft, Settings, in_folder
from judge.exchange.polygon import making, scoring
from judge.exchange.polygon.descriptor import Element, read_descriptor
from judge.exchange.polygon.scoring import Batch, PolygonTest
from judge.exchange.polygon.statement import copy_statement
from judge.languages import registry
from judge.model.case import EXAMPLES
from judge.model.errors import InputError, did_you_mean
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.problem.problem import tidy_points
from judge.submission.jury_programs import read_with_imports

_FOLDERS = {
    **dict.fromkeys(("main", "accepted"), "accepted"),
    **dict.fromkeys(("wrong-answer", "presentation-error"), "wrong_answer"),
    "time-limit-exceeded": "time_limit_exceeded",
    "memory-limit-exceeded": "memory_limit_exceeded",
    "time-limit-exceeded-or-memory-limit-exceeded": "brute_force",
    "rejected": "rejected",
}
_PYTHON_2 = ("python.2", "python.pypy2")
_STREAMS = ("", "stdin", "stdout")
_GIVES_POINTS = re.compile(r"\b(quitp\w*|_points)\b")


def import_polygon(draft: Draft) -> None:
    _Import(draft, read_descriptor(draft.package)).run()


class _Import:
    def __init__(self, draft: Draft, root: Element) -> None:
        self._draft, self._root, self._package, self._spec = draft, root, draft.package, draft.spec
        self._judging = root.one("judging")
        testsets = self._judging.all("testset")
        named = (each for each in testsets if each.get("name") == "tests")
        self._testset = next(named, None) or self._judging.one("testset")
        draft.notes += [
            f"the testset {each.get('name')}: only {self._testset.get('name')} is judged"
            for each in testsets
            if each is not self._testset
        ]
        self._tests = scoring.read_tests(self._testset)
        self._batches = scoring.batches_of(self._testset, self._tests)
        self._is_interactive = bool(root.all("assets/interactor"))
        self._inputs: dict[int, str] = {}
        self._groups: list[str] = []
        """Polygon's name for each of ours."""

    def run(self) -> None:
        draft, root, testset = self._draft, self._root, self._testset
        self._require_one_run()
        draft.origin = f"Imported from a Polygon package. {root.get('url')}"
        copy_statement(draft, root, self._is_interactive)
        seconds = testset.one("time-limit").number(least=1) / 1000
        draft.set_limits(seconds, testset.one("memory-limit").number(least=1))
        for key in () if self._is_interactive else ("input-file", "output-file"):
            if (name := self._judging.get(key)) not in _STREAMS:
                if not re.fullmatch(r"[A-Za-z0-9][\w.-]{0,79}", name, re.ASCII):
                    raise self._judging.error(f"{key} must be a plain name, such as input.txt")
                self._spec[key.replace("-", "_")] = name
        self._copy_resources()
        self._copy_referee()
        self._lay_out_groups()
        self._copy_tests()
        self._copy_validators()
        self._copy_solutions()

    def _require_one_run(self) -> None:
        if self._judging.number("run-count") > 1:
            raise self._judging.error("a solution runs once a test here, so run-count must be 1")
        for scorer in self._root.all("assets/scorer"):
            raise scorer.error("a scorer cannot be run here; give the tests points, and remove it")

    def _copy_resources(self) -> None:
        """Those for solutions are graders. The rest lie beside the problem's own programs."""
        graders: dict[str, list[str]] = defaultdict(list)
        resources = self._root.all("files/resources/file")
        linked = [
            r for r in resources if "solution" in [a.get("name") for a in r.all("assets/asset")]
        ]
        for resource in resources:
            name = Path(resource.need("path")).name
            language = registry.by_extension(name, headers=True)
            if any(resource is each for each in linked):
                kinds = re.findall(r"(?:^|[;,\s])([a-z]+)", resource.get("for-types"))
                known = [each for each in registry.languages() if each.name in kinds]
                if not (known := known or ([language] if language else [])):
                    self._draft.notes.append(f"{name}: it is for no language that is known here")
                for each in known:
                    graders[each.name].append(self._draft.copy(resource.file(), f"graders/{name}"))
            if language:
                self._draft.copy(resource.file(), f"programs/{name}")
        if linked and not graders:
            raise linked[0].error("no grader can be built here; add one in C++")
        self._spec["graders"] = dict(graders)

    def _program(self, source: Element, folder: str = "programs") -> str:
        """Raises InputError, which says why, for one that we cannot run."""
        file = source.file()
        if source.get("type").startswith(_PYTHON_2):
            raise InputError(f"{self._package.shown(file)}: it is in Python 2")
        self._draft.copy_program(file, name := f"{folder}/{file.name}")
        return name

    def _needed(self, source: Element, folder: str = "programs") -> str:
        source.file()
        try:
            return self._program(source, folder)
        except InputError as error:
            raise source.error(f"{error}; write it in C++, Java or Python 3") from None

    def _copy_referee(self) -> None:
        is_percent = self._judging.is_set("treat-points-from-checker-as-percent")
        has_points = scoring.has_points(self._testset, self._tests)
        for role in ("interactor", "checker"):
            for element in self._root.all(f"assets/{role}")[:1]:
                name = self._needed(source := element.one("source"))
                self._spec[role] = {"program": name, "protocol": "testlib"}
                self._spec[role] |= {"out_of": 100} if is_percent else {}
                code = self._code(name)
                if re.search(r"\b_pc\s*\(", code):
                    raise source.error("every judge reads _pc in its own way; use quitp in it")
                is_whole = any(b.points and not b.by_case and b.tests[1:] for b in self._batches)
                if _GIVES_POINTS.search(code) and (not has_points or (is_whole and not is_percent)):
                    raise source.error(
                        f"the {role} gives points, but nothing says what they are out of; give "
                        "each test its own, with each-test, or treat them as percents"
                    )
        if self._is_interactive:
            self._spec["kind"] = "interactive"
        elif "checker" not in self._spec:
            self._draft.notes.append("the checker: the package has none, so tokens are compared")

    def _code(self, name: str) -> str:
        source = read_with_imports(self._draft.out / name)
        return registry.syntax_of(source.language).blanked(source.content)

    def _lay_out_groups(self) -> None:
        """The inputs of an interactive problem are secret, even those of its samples."""
        samples = [test for test in self._tests if test.is_sample and not self._is_interactive]
        is_whole = not scoring.has_points(self._testset, self._tests)
        width = len(str(len(self._tests)))
        ours: dict[str, list[str]] = defaultdict(list)
        groups = []
        for batch in self._batches:
            name = EXAMPLES
            if batch.points or batch.requires or batch.tests != samples:
                name = self._draft.group_name(batch.group or "tests")
                needs = [EXAMPLES] * bool(is_whole and samples and batch.points)
                needs += [each for group in batch.requires for each in ours[group]]
                groups.append(self._group(batch, name, list(dict.fromkeys(needs))))
                self._groups.append(batch.group)
            ours[batch.group].append(name)
            self._inputs |= {t.number: f"data/{name}/{t.number:0{width}}.in" for t in batch.tests}
        self._spec["examples"] = [{"file": self._inputs[test.number]} for test in samples]
        self._spec["groups"] = groups

    def _group(self, batch: Batch, name: str, requires: list[str]) -> Settings:
        group: Settings = {"name": name, "points": tidy_points(batch.points)}
        group |= {"scoring": "each"} if batch.by_case else {}
        group |= {"requires": requires} if requires else {}
        if (checker := self._spec.get("checker")) and re.search(
            r"\bchecker\s*\.\s*(group|testset)\b", self._code(checker["program"])
        ):
            # An older testlib would take these for the names of files.
            group["checker_arguments"] = self._told(batch.group)
            if any(test.is_sample for test in batch.tests):
                checker["arguments"] = self._told(batch.group)
        return group | {"files": f"data/{name}"}

    def _told(self, group: str) -> list[str]:
        testset = ["--testset", self._testset.get("name") or "tests"]
        return [*testset, "--group", group] if group else testset

    def _copy_tests(self) -> None:
        draft, package = self._draft, self._package
        patterns = [self._testset.one(f"{each}-path-pattern") for each in ("input", "answer")]
        missing: dict[Path, PolygonTest] = {}
        unanswered = []
        for test in self._tests:
            input, answer = (pattern.numbered(test.number) for pattern in patterns)
            path = draft.place(self._inputs[test.number])
            has_answer = package.holds(answer) and answer.is_file()
            draft.progress(f"Copying test {test.number} of {len(self._tests)}")
            if package.holds(input) and input.is_file():
                draft.copy(input, self._inputs[test.number])
            elif test.element.get("cmd"):
                missing[path] = test
            else:
                raise test.element.error(
                    f"the package has no {package.shown(input)}, and this test has no cmd to make "
                    "it; download the package again"
                )
            if has_answer and path not in missing:
                draft.copy(answer, self._inputs[test.number].removesuffix(".in") + ".ans")
            else:
                unanswered.append(path)
        making.make_inputs(draft, missing, self._generator)
        if missing:
            draft.notes.append(
                f"{len(missing)} generated tests: they were made here, and are Polygon's own only "
                "if the generators draw from testlib alone; a full package has the originals"
            )
        if unanswered:
            self._answer(unanswered)

    def _generator(self, name: str, test: Element) -> Source:
        sources = self._root.all("files/executables/executable/source")
        known = {Path(source.need("path")).stem: source for source in sources}
        if not (source := known.get(name) or known.get(os.path.splitext(name)[0])):
            hint = did_you_mean(name, known) or "; add it under <executables>"
            raise test.error(f"no executable is named {name!r}{hint}")
        return read_with_imports(self._draft.out / self._needed(source))

    def _answer(self, inputs: list[Path]) -> None:
        solutions = self._root.all("assets/solutions/solution")
        if not (mains := [each for each in solutions if each.get("tag") == "main"]):
            raise self._root.error(
                'some tests have no answer, and no solution has tag="main" to give one; tag one, '
                "or download the full package"
            )
        name = self._needed(mains[0].one("source"), "submissions/accepted")
        problem = self._draft.load(reference=name, examples=[])
        making.make_answers(self._draft, problem, problem.references[0], inputs)

    def _copy_validators(self) -> None:
        entries, root = [], self._root
        example = next((test.group for test in self._tests if test.is_sample), "")
        for source in root.all("assets/validators/validator/source") + root.all(
            "assets/validator/source"
        ):
            try:
                name = self._program(source)
            except InputError as error:
                self._draft.notes.append(str(error))
            else:
                entries.append(
                    {"program": name, "arguments": self._told(example), "protocol": "testlib"}
                )
        by_group = list(map(self._told, self._groups))
        self._draft.keep_validators(entries, {str(e["program"]): by_group for e in entries})

    def _copy_solutions(self) -> None:
        draft, wanted, main = self._draft, [], ""
        for solution in self._root.all("assets/solutions/solution"):
            tag, source = solution.get("tag"), solution.one("source")
            shown = source.need("path")
            if not self._package.holds(file := source.inside(shown)):
                draft.notes.append(f"{shown}: the package does not have it")
            elif tag not in _FOLDERS:
                draft.notes.append(f"{shown}: no folder of samples stands for the tag {tag}")
            elif source.get("type").startswith(_PYTHON_2):
                draft.notes.append(f"{shown}: it is in Python 2")
            else:
                wanted.append((file, _FOLDERS[tag]))
                main = f"accepted/{file.name}" if tag == "main" else main
        times = draft.time(in_folder(draft.add_samples(wanted), "accepted"))
        draft.note_failures(times)
        if main in times and times[main].verdict is Verdict.AC and not self._is_interactive:
            self._spec["reference"] = f"submissions/{main}"
