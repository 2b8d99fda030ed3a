"""The teacher's list of people, and anyone's own password."""

import asyncio
import base64
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace
from starlette.responses import Response

from judge.classroom.intake.names import squashed
from judge.classroom.intake.roster import parse_roster
from judge.course import people
from judge.course.folder import write_mail_merge
from judge.course.records import MEMBER, STUDENT, TEACHER
from judge.model.errors import InputError
from judge.service.refusals import Conflict, NotFound, NotSignedIn
from judge.web.course.site import CourseRequest
from judge.web.paging import paging
from judge.web.routing import Endpoint, status_of
from judge.web.uploads import uploaded


async def listing(request: CourseRequest) -> Response:
    return _people_page(request)


def _people_page(request: CourseRequest, **news: object) -> Response:
    wanted, accounts = squashed(request.query("q")), request.site.course.accounts.values()
    found = [
        a for a in accounts if not wanted or wanted in squashed(a.name + a.username + a.student_id)
    ]
    found.sort(key=lambda each: (each.role == STUDENT, each.dropped, squashed(each.name)))
    pages = paging(request, len(found))
    return request.page("teach/people.html", people=found[pages.rows], pages=pages, news=news)


async def change(request: CourseRequest) -> Response:
    course, action = request.site.course, request.field("action")
    if action == "roster":
        return await _new_roster(request)
    if action == "add":
        slip = people.add_person(course, *map(request.field, ("name", "username", "role")))
        return _people_page(request, slip=slip)
    if (account := course.accounts.get(request.field("username").lower())) is None:
        raise NotFound("there is no such account")
    if action == "reset":
        if account.username == request.account.username:
            return request.redirect("/password")
        return _people_page(request, slip=course.accounts.reset_password(account))
    if action not in ("drop", "reinstate"):
        raise InputError("there is no such action")
    people.set_dropped(course, request.account, account, action == "drop")
    return _people_page(request)


async def _new_roster(request: CourseRequest) -> Response:
    course, files = request.site.course, await uploaded(request, "file")
    if len(files) != 1:
        raise InputError("choose one file, with the whole class in it")
    [(name, content)] = files.items()
    roster = await asyncio.to_thread(parse_roster, content, Path(name[-200:].replace("\0", "")))
    accounts = list(course.accounts.values())
    changes = await asyncio.to_thread(people.changes_for, roster, accounts)
    if accounts != list(course.accounts.values()):
        raise Conflict("an account changed while the roster was being read; send it again")
    is_sure = bool(request.field("sure"))
    people.adopt_roster(request.site.standings, roster, content, changes, is_sure=is_sure)
    sheet = None
    # The page has the passwords too.
    with suppress(OSError):
        sheet = write_mail_merge(course.config.folder, changes.added) if changes.added else None
    merge = base64.b64encode(people.mail_merge(changes.added)).decode()
    return _people_page(request, changes=changes, sheet=sheet, merge=merge)


async def password_form(request: CourseRequest) -> Response:
    return request.page("password.html", error="")


async def change_password(request: CourseRequest) -> Response:
    site, username = request.site, request.account.username
    try:
        if request.field("new") != request.field("again"):
            raise InputError("the two new passwords differ; type them again")
        try:
            proven = await site.authenticator.check(username, request.field("old"), request.address)
        except NotSignedIn:
            raise InputError("your present password is not that") from None
        fresh = await site.authenticator.hash(request.field("new"))
        if not site.course.accounts.is_current(proven):
            raise Conflict("your password has just been reset; sign in again")
    except InputError as error:
        return request.page("password.html", status_of(error), error=str(error))
    account = replace(site.course.accounts[username.lower()], password_hash=fresh)
    site.course.accounts.save([account])
    site.sessions.close(request.token)
    request.token = site.sessions.open(account)
    return request.redirect("/password?changed=1")


ENDPOINTS = (
    Endpoint("GET", "/people", TEACHER, listing),
    Endpoint("POST", "/people", TEACHER, change),
    Endpoint("GET", "/password", MEMBER, password_form),
    Endpoint("POST", "/password", MEMBER, change_password),
)
