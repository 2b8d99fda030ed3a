"""When one student may hand in one assignment, and what they may see of it when."""

import math
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from judge.classroom.assignment.assignment import Assignment


@dataclass(frozen=True)
class Window:
    opens: float | None
    due: float | None
    closes: float | None
    is_extended: bool
    published: float | None
    """When this student's mark came out, or will."""

    def has_opened(self, at: float) -> bool:
        return self.opens is None or at >= self.opens

    def is_late(self, at: float) -> bool:
        return self.due is not None and math.floor(at) > self.due

    def is_published(self, at: float) -> bool:
        return self.published is not None and at >= self.published

    def why_shut(self, at: float) -> str | None:
        if not self.has_opened(at):
            return "this assignment has not opened"
        if self.is_published(at):
            return "the marks are published, so this assignment takes no more work"
        if self.closes is not None and math.floor(at) > self.closes:
            return "this assignment has closed; only an extension from your teacher can reopen it"
        return None


def window_of(
    assignment: Assignment, extension: datetime | timedelta | None, published: float | None
) -> Window:
    terms, deadline = assignment.terms, assignment.deadline
    opens, closes = (each.timestamp() if each else None for each in (terms.opens, terms.closes))
    if deadline is None:
        return Window(opens, None, closes, False, published)
    due = deadline.extended(extension).timestamp()
    delay = due - deadline.due.timestamp()
    if closes is not None:
        closes += max(0, delay)
    elif deadline.late is None:
        closes = due
    # Nobody is shown a mark, or shut out, while their own time still runs.
    if published is not None and delay > 0:
        published = max(published, due + 1)
    return Window(opens, due, closes, delay > 0, published)


def as_datetime(moment: float) -> datetime:
    return datetime.fromtimestamp(moment, UTC)


def state_of(window: Window, at: float) -> str:
    if not window.has_opened(at):
        return "not open yet"
    if window.is_published(at):
        return "published"
    if window.why_shut(at):
        return "closed"
    return "open for late work" if window.is_late(at) else "open"
