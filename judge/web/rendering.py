"""The templates' environment, and the parts of pages that are worth keeping."""

import hashlib
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup

from judge.contest import visibility
from judge.contest.clock import format_elapsed, format_moment, format_span
from judge.contest.contest import Contest
from judge.contest.problems import Entry
from judge.contest.records import Change
from judge.contest.scoring import Row
from judge.model.limits import format_seconds, format_size
from judge.problem import wording
from judge.reports import pages
from judge.reports.visibility import failing_lines
from judge.web.statements import statement_html

ROWS_A_PAGE = 100
_HERE = Path(__file__).parent


@cache
def static_files() -> dict[str, bytes]:
    files = {path.name: path.read_bytes() for path in (_HERE / "static").iterdir()}
    files["site.css"] = pages.asset("style.css").encode() + files["site.css"]
    return files


@cache
def _static_url(name: str) -> str:
    return f"/static/{name}?v={hashlib.sha256(static_files()[name]).hexdigest()[:10]}"


def refusal_sentence(message: str) -> str:
    """One that begins with a file's name keeps its case."""
    is_name = re.match(r"\S*[._/]\w", message)
    return f"{message if is_name else message[:1].upper() + message[1:]}."


@cache
def environment() -> jinja2.Environment:
    made = pages.environment(_HERE / "templates")
    made.globals.update(
        static=_static_url, visibility=visibility, wording=wording, markdown=statement_html
    )
    made.globals.update(failing_lines=failing_lines)
    made.globals.update(whole_style=lambda: Markup(static_files()["site.css"].decode()))
    made.filters.update(elapsed=format_elapsed, span=format_span, moment=format_moment)
    made.filters.update(seconds=format_seconds, size=format_size, refusal=refusal_sentence)
    return made


class Renderer:
    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._statements: dict[str, Markup] = {}
        self._boards: dict[bool, tuple[Sequence[Row], dict[int, Markup]]] = {}
        contest.listeners.append(self._notice)

    def _notice(self, change: Change) -> None:
        if change.kind == "problem":
            self._statements.pop(change.key, None)

    def render(self, template: str, **context: object) -> str:
        return environment().get_template(template).render(context, contest=self._contest)

    def statement(self, entry: Entry) -> Markup:
        if entry.id not in self._statements:
            self._statements[entry.id] = Markup(
                self.render("statement.html", problem=entry.problem)
            )
        return self._statements[entry.id]

    def rows(self, rows: Sequence[Row]) -> Markup:
        return Markup(self.render("rows.html", rows=rows))

    def board_page(self, rows: Sequence[Row], page: int, *, public: bool) -> Markup:
        if public not in self._boards or self._boards[public][0] is not rows:
            self._boards[public] = rows, {}
        kept = self._boards[public][1]
        if page not in kept:
            kept[page] = self.rows(rows[(page - 1) * ROWS_A_PAGE : page * ROWS_A_PAGE])
        return kept[page]
