"""A problem as the zip that DOMjudge's import reads: the legacy package format, in its dialect."""

from base64 import b64encode
from collections.abc import Sequence
from mimetypes import guess_type
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
from mdit_py_plugins.dollarmath import dollarmath_plugin

from judge.exchange.draft import Settings
from judge.exchange.icpc.legacy import LegacyExport
from judge.exchange.icpc.shipping import shipped_text
from judge.languages import registry
from judge.model.case import Case
from judge.model.errors import InputError
from judge.model.judgement import CaseResult, GroupResult, Judgement
from judge.problem.problem import Group

_MAIN = "__main__.py"
_BUILT_THERE = (".c", ".cpp", ".cc", ".java", ".py")


class DomjudgeExport(LegacyExport):
    is_flat = shows_svg = True
    python_entry = _MAIN

    def _write_rest(self) -> None:
        problem = self._problem
        if problem.graders:
            raise InputError(f"{problem.path}: DOMjudge cannot add 'graders'; do without them")
        self._write_settings()
        self._put("domjudge-problem.ini", f"timelimit='{problem.limits.time:g}'\n")
        self._write_statement()
        self._write_page()
        self._write_tree()
        self._write_submissions()
        if self._is_scoring:
            self.notes.append(
                "pass-fail contests: points need a DOMjudge that has them, and a contest whose "
                "scoreboard type is score; for any other, add --pass-fail"
            )

    def _write_page(self) -> None:
        markdown, title = self._statement(), self._problem.title
        parser = MarkdownIt("commonmark", {"html": False}).enable("table")
        page = parser.use(dollarmath_plugin, renderer=_formula).render(markdown)
        for name, content in self._pictures().items():
            held = f"data:{guess_type(name)[0]};base64,{b64encode(content).decode()}"
            page = page.replace(f'src="{name}"', f'src="{held}"')
        head = f'<!doctype html>\n<meta charset="utf-8">\n<h1>{escapeHtml(title)}</h1>\n'
        self._put("problem_statement/problem.html", head + page)

    def _flags_of(self, group: Group) -> Settings:
        return {}

    def _summed(self, most: float, *flags: str) -> Settings:
        """It keeps the points of a rejected group, and warns of a flag that it does not know."""
        known = (flag for flag in flags if flag == "ignore_sample")
        return {"on_reject": "continue", "grader_flags": " ".join(("sum", *known))}

    def _write_by_case(self, folder: str, group: Group, cases: Sequence[Case]) -> None:
        """There a folder of cases is all or nothing."""
        if group.until_failure:
            raise self._unscorable(group)
        self._put_yaml(f"data/{folder}/testdata.yaml", self._summed(group.points))
        for place, case in enumerate(cases, 1):
            own = f"{folder}/{place:0{len(str(len(cases)))}}"
            self._write_whole(own, group, [case], case.worth)

    def _scored(self, judgement: Judgement) -> list[CaseResult | GroupResult]:
        """It has no partial acceptance."""
        return []

    def _put_files(self, folder: str, files: dict[str, str]) -> None:
        """It builds, or runs, whichever source in a folder it sees first."""
        if _MAIN in files and len(files) > 1:
            held = "FILES = {\n" + "".join(f"{n!r}: {text!r},\n" for n, text in files.items()) + "}"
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
