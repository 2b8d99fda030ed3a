"""A contest's templates, and the parts of its pages that are worth keeping."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from markupsafe import Markup

from judge.contest import visibility
from judge.contest.contest import Contest
from judge.contest.scoring import ScoreRow
from judge.contest.timing.notation import format_elapsed, format_moment, format_span
from judge.service.events import Change
from judge.service.problems import ServedProblem
from judge.web.paging import ROWS_A_PAGE
from judge.web.rendering import Templates


@cache
def templates() -> Templates:
    made = Templates(Path(__file__).parent)
    made.environment.globals.update(visibility=visibility)
    made.environment.filters.update(elapsed=format_elapsed, span=format_span, moment=format_moment)
    return made


class Fragments:
    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._statements: dict[str, Markup] = {}
        self._boards: dict[bool, tuple[Sequence[ScoreRow], dict[int, Markup]]] = {}
        contest.events.subscribe(self._notice)

    def _notice(self, change: Change) -> None:
        if change.kind == "problem":
            self._statements.pop(change.key, None)

    def _render(self, template: str, **context: object) -> str:
        return templates().render(template, contest=self._contest, **context)

    def statement(self, entry: ServedProblem) -> Markup:
        if entry.id not in self._statements:
            by_group = self._contest.config.rules.kind == "ioi"
            self._statements[entry.id] = Markup(
                self._render("statement.html", problem=entry.problem, by_group=by_group)
            )
        return self._statements[entry.id]

    def rows(self, rows: Sequence[ScoreRow]) -> Markup:
        return Markup(self._render("rows.html", rows=rows))

    def board_page(self, rows: Sequence[ScoreRow], page: int, *, public: bool) -> Markup:
        if public not in self._boards or self._boards[public][0] is not rows:
            self._boards[public] = rows, {}
        kept = self._boards[public][1]
        if page not in kept:
            kept[page] = self.rows(rows[(page - 1) * ROWS_A_PAGE : page * ROWS_A_PAGE])
        return kept[page]
