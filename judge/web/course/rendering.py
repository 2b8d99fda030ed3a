"""A course's templates, and the addresses of its pages."""

from datetime import UTC, datetime, tzinfo
from functools import cache
from pathlib import Path
from urllib.parse import quote

from markupsafe import Markup

from judge.classroom.output.feedback import steps_of
from judge.classroom.output.grades_csv import explanation
from judge.course import marking, visibility
from judge.course.assignments import ServedAssignment
from judge.course.records import TEACHER
from judge.course.rejudge import tests_points
from judge.course.window import state_of
from judge.web.rendering import Templates
from judge.web.slips import SlipSheet


@cache
def templates() -> Templates:
    made = Templates(Path(__file__).parent)
    made.environment.globals.update(visibility=visibility, marking=marking, state_of=state_of)
    made.environment.globals.update(
        steps_of=steps_of, explanation=explanation, tests_points=tests_points
    )
    made.environment.globals.update(student_path=student_path, staff_path=staff_path)
    made.environment.filters.update(when=_when, plain=_plain)
    return made


def slip_sheet(folder: Path, title: str) -> SlipSheet:
    return SlipSheet(templates(), "course", TEACHER, folder, title)


def student_path(served: ServedAssignment, *rest: str) -> str:
    return _path("assignments", served.id, *rest)


def staff_path(served: ServedAssignment, *rest: str) -> str:
    return _path("teach", served.id, *rest)


def _path(*parts: str) -> str:
    return "".join(f"/{quote(part, safe='', errors='replace')}" for part in parts)


def _when(moment: float, zone: tzinfo | None = None, seconds: bool = False) -> Markup:
    """A script writes it again in the reader's own time zone."""
    local = datetime.fromtimestamp(moment, zone or UTC)
    text = f"{local:%a} {local.day} {local:%b %Y, %H:%M}{f'{local::%S}' * seconds} {local:%Z}"
    exact = Markup(" data-seconds") * seconds
    written = local.astimezone(UTC).isoformat(timespec="seconds")
    return Markup('<time datetime="{}"{}>{}</time>').format(written, exact, text)


def _plain(value: float | None) -> str:
    """For a field, so with every digit."""
    return "" if value is None else f"{value:.6f}".rstrip("0").rstrip(".")
