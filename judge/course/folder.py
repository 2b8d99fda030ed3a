"""A course's folder: making one, and taking it over in order to serve it."""

import json
import os
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from string import Template

from msgspec.structs import replace

from judge.classroom.intake.roster import parse_roster
from judge.course import config, people
from judge.course.assignments import ServedAssignment, load_served, verify
from judge.course.course import Course
from judge.course.records import STUDENT, TEACHER, CourseAccount
from judge.course.storage import store
from judge.course.watching import note_changed_files
from judge.files.table import MAX_BYTES
from judge.files.text import read_bytes
from judge.model.errors import InputError
from judge.service.accounts.enrolment import enrol
from judge.service.accounts.slips import FILE_NAME as ACCOUNTS
from judge.service.accounts.slips import SLIPS, Slip, slips_csv
from judge.service.folder import require_unused, write_private
from judge.service.judging.dispatch import JudgePool

MAIL_MERGE = "mail-merge.csv"


def create(
    folder: Path, roster: Path, assignments: Sequence[str], unsafe: bool = False
) -> list[Slip]:
    """Gives all the accounts, the teacher's among them."""
    require_unused(folder, (config.FILE_NAME, ACCOUNTS, store.FILE_NAME, SLIPS, MAIL_MERGE))
    ids = [config.assignment_id(name).casefold() for name in assignments]
    for id, name in zip(ids, assignments, strict=True):
        if ids.count(id) > 1:
            raise InputError(f"{name}: two assignments are called {id!r}; rename one")
        load_served(id, name, unsafe)
    content = read_bytes(roster, MAX_BYTES)
    issued = people.changes_for(parse_roster(content, roster), []).added
    if not any(account.is_teacher for account, _ in issued):
        username = people.free_username(TEACHER, {each.username.lower() for each, _ in issued})
        issued.insert(0, people.issue(username, "Teacher", TEACHER))
    slips = [slip for _, slip in issued]
    text = Template(Path(__file__).with_name("course.template.yaml").read_text("utf-8")).substitute(
        title=json.dumps(folder.resolve().name, ensure_ascii=False),
        assignments="".join(f"  - {_as_listed(name, folder)}\n" for name in assignments),
    )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        write_private(folder / ACCOUNTS, slips_csv(slips))
    except OSError as error:
        raise InputError(f"{folder}: cannot be written ({error.strerror}); name another") from None
    write_mail_merge(folder, issued)
    with store.CourseStore(folder) as made:
        listed = (replace(each, listed_hash=each.password_hash) for each, _ in issued)
        made.save_roster(roster.name, content, listed)
    write_private(folder / config.FILE_NAME, text.encode(errors="replace"))
    return slips


def _as_listed(name: str, folder: Path) -> str:
    listed = (
        os.path.relpath(os.path.abspath(name), folder.resolve()) if os.path.exists(name) else name
    )
    return json.dumps(listed, ensure_ascii=False)


def write_mail_merge(folder: Path, issued: Sequence[people.Issued]) -> Path:
    """Each batch of new accounts has a sheet of its own, so that nobody is written to twice."""
    names = (MAIL_MERGE.replace(".", f"-{n}.") if n > 1 else MAIL_MERGE for n in count(1))
    path = next(folder / name for name in names if not (folder / name).exists())
    write_private(path, people.mail_merge(issued))
    return path


def load_assignments(settings: config.CourseConfig, unsafe: bool) -> list[ServedAssignment]:
    return [load_served(id, name, unsafe) for id, name in settings.assignments.items()]


def verified_assignments(
    settings: config.CourseConfig, pool: JudgePool, progress: Callable[[str], None]
) -> tuple[list[ServedAssignment], list[str]]:
    """With warnings. Once there is work, one bad file must not keep the rest from being served."""
    assignments, faults = [], {}
    for id, name in settings.assignments.items():
        progress(id)
        try:
            verify(served := load_served(id, name, pool.bench.sandbox.unsafe), pool)
            assignments.append(served)
        except InputError as error:
            faults[id] = error
    if faults:
        with open_store(settings) as opened:
            if not opened.receipts():
                raise next(iter(faults.values()))
    return assignments, [f"{id} is not served: {error}" for id, error in faults.items()]


def open_store(settings: config.CourseConfig) -> store.CourseStore:
    """A course without its database would seem to have lost everyone's work."""
    if not (path := settings.folder / store.FILE_NAME).exists():
        raise InputError(f"{path}: is missing; put a backup in its place")
    return store.CourseStore(settings.folder)


def adopt(course: Course, slips: Sequence[Slip] | None) -> list[str]:
    """Follow accounts.csv, as a server begins. Gives warnings."""
    path, warnings = course.config.folder / ACCOUNTS, []
    if slips is not None:
        unlisted = (each for each in course.accounts.values() if not each.listed_hash)
        if not any(slip.role == TEACHER for slip in slips) and not any(
            each.is_teacher for each in unlisted
        ):
            raise InputError(f"{path}: no account has the role teacher; add one")
        # A student's row may go once it is handed out: the roster says who is in the class.
        lasting = {a.username for a in course.accounts.values() if a.rostered and a.role == STUDENT}
        kept = enrol(course.accounts, path, slips, course.active | lasting, _named_by_roster)
        gone = [replace(each, dropped=True) for each in kept if each.username not in lasting]
        course.accounts.save(gone)
        warnings = [f"{path} no longer lists {each.username}, who is dropped" for each in gone]
        course.count_class()
    note_changed_files(course, [])
    return warnings + [each for _, own in course.arranged.values() for each in own]


def _named_by_roster(old: CourseAccount | None, new: CourseAccount) -> CourseAccount:
    return replace(new, name=old.name) if old and old.rostered else new
