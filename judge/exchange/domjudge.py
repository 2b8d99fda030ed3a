"""A problem as the zip that DOMjudge's import reads: the legacy package format, in its dialect."""

from base64 import b64encode
from collections.abc import Sequence
from mimetypes import guess_type
from pprint import pformat
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
from mdit_py_plugins.dollarmath import dollarmath_plugin

from judge.exchange.icpc.exporter import Export, folder_name
from judge.exchange.icpc.latex import as_latex
from judge.exchange.icpc.points import PASS_FAIL
from judge.exchange.icpc.shipping import shipped_text
from judge.languages import registry
from judge.model.case import Case
from judge.model.errors import InputError
from judge.problem.problem import Group, tidy_points

_MAIN = "__main__.py"
_BUILT_THERE = (".c", ".cpp", ".cc", ".java", ".py")
_GOES_ON = {"on_reject": "continue", "grader_flags": "sum"}


class DomjudgeExport(Export):
    is_flat = True
    keeps_credit = False
    validator_folder = "output_validators/validate"
    verdict_folders = ("accepted", "wrong_answer", "time_limit_exceeded", "run_time_error")

    def _write_rest(self) -> None:
        problem = self._problem
        if problem.graders:
            raise InputError(f"{problem.path}: DOMjudge cannot add 'graders'; do without them")
        own = {group.checker_arguments for group in self._groups} - {None}
        if own:
            raise InputError(f"{problem.path}: DOMjudge has no 'checker_arguments'; remove them")
        flags = self._write_output_validator()
        if any(len(flag.split()) != 1 for flag in flags):
            raise InputError(f"{problem.path}: DOMjudge splits arguments at spaces; write none so")
        has_program = (self._folder / self.validator_folder).exists()
        validation = "custom interactive" if problem.interactor else "custom"
        limits = self._limits()
        settings = {
            "name": problem.title,
            "type": "scoring" if self._is_scoring else "",
            "validation": validation if has_program else "",
            "validator_flags": " ".join(flags),
            "limits": {key: limits[key] for key in ("memory", "output")},
        }
        self._put_yaml("problem.yaml", settings)
        self._put("domjudge-problem.ini", f"timelimit='{problem.limits.time:g}'\n")
        self._write_page()
        self._write_cases("sample", self._of(problem.groups[0]))
        if self._is_scoring:
            self._write_scored()
        else:
            for group in self._groups or problem.groups:
                self._write_cases(self._folders[group.name], self._of(group))
        self._write_submissions()

    def _write_page(self) -> None:
        markdown, title = self._statement(), self._problem.title
        self._put("problem_statement/problem.en.tex", as_latex(title, markdown))
        parser = MarkdownIt("commonmark", {"html": False}).enable("table")
        page = parser.use(dollarmath_plugin, renderer=_formula).render(markdown)
        for name, content in self._pictures().items():
            self._put(f"problem_statement/{name}", content)
            held = f"data:{guess_type(name)[0]};base64,{b64encode(content).decode()}"
            page = page.replace(f'src="{name}"', f'src="{held}"')
        head = f'<!doctype html>\n<meta charset="utf-8">\n<h1>{escapeHtml(title)}</h1>\n'
        self._put("problem_statement/problem.html", head + page)

    def _write_scored(self) -> None:
        """There a folder of cases is all or nothing, and no folder can require another."""
        problem = self._problem
        self.notes.append(
            "pass-fail contests: points need a DOMjudge that has them, and a contest whose "
            "scoreboard type is score; for any other, add --pass-fail"
        )
        self._put_yaml("data/testdata.yaml", _GOES_ON | {"grader_flags": "sum ignore_sample"})
        self._put_yaml("data/secret/testdata.yaml", _GOES_ON)
        if problem.examples:
            self._put_yaml("data/sample/testdata.yaml", _GOES_ON | {"accept_score": 0})
        for number, group in enumerate(self._groups or problem.groups, 1):
            folder, cases = f"secret/{folder_name(number, group)}", self._of(group)
            if not group.by_case:
                self._write_whole(folder, self._required(group) + cases, group.points)
            elif group.until_failure or group.requires:
                raise InputError(
                    f"{problem.path}: DOMjudge cannot score {group.name}; give it 'scoring: all', "
                    f"{PASS_FAIL}"
                )
            else:
                self._put_yaml(f"data/{folder}/testdata.yaml", _GOES_ON)
                for place, case in enumerate(cases, 1):
                    own = f"{folder}/{place:0{len(str(len(cases)))}}"
                    self._write_whole(own, [case], case.worth)

    def _required(self, group: Group) -> list[Case]:
        names = set(group.requires)
        for earlier in reversed(self._problem.groups):
            names.update(earlier.requires if earlier.name in names else ())
        return [case for case in self._cases if case.group in names]

    def _write_whole(self, folder: str, cases: Sequence[Case], points: float) -> None:
        settings = {
            "on_reject": "break",
            "grader_flags": "min",
            "accept_score": tidy_points(points),
        }
        self._put_yaml(f"data/{folder}/testdata.yaml", settings)
        self._write_cases(folder, cases)

    def _put_files(self, folder: str, files: dict[str, str]) -> None:
        """It builds, or runs, whichever source in a folder it sees first."""
        if _MAIN in files and len(files) > 1:
            held = f"FILES = {pformat(files, sort_dicts=False)}"
            files = {
                "main.py": shipped_text("one_file.py").replace("FILES: dict[str, str] = {}", held)
            }
        sources = [name for name in files if registry.by_extension(name)]
        is_plain = len(sources) == 1 and not any("/" in name for name in files)
        if folder == self.validator_folder and not (is_plain and sources[0].endswith(_BUILT_THERE)):
            raise InputError(
                f"{self._problem.path}: DOMjudge builds a checker from one file of C, C++, Java or "
                "Python, with its headers beside it; make it so"
            )
        for name, text in files.items():
            self._put(f"{folder}/{name}", text)


def _formula(latex: str, options: dict[str, Any]) -> str:
    try:
        return str(convert(latex, display="block" if options["display_mode"] else "inline"))
    except Exception:  # The converter has an exception of its own for each slip.
        return f"<code>{escapeHtml(latex)}</code>"
