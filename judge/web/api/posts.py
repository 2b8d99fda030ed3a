"""What can be sent to the API."""

import base64
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from judge.contest.clarifications import clarify
from judge.contest.records import Clarification, ContestAccount, ContestSubmission
from judge.contest.timing.notation import read_moment
from judge.model.errors import InputError
from judge.model.source import Source
from judge.service.index import read_id
from judge.service.problems import ServedProblem
from judge.service.refusals import NotAllowed, NotFound
from judge.web.api.site import ApiRequest
from judge.web.forms import read_form
from judge.web.uploads import uploaded
from judge.web.zips import unwrapped

T = TypeVar("T")
_NOTICE = 30
_SET_BY_SERVER = "the server sets 'id', 'time' and 'contest_time'; leave them out"


class _Zip(Struct):
    data: str
    mime: Literal["application/zip"] | None = None


class _Timed(Struct, kw_only=True):
    id: object = None
    time: object = None
    contest_time: object = None


class _Submission(_Timed):
    problem_id: str
    files: list[_Zip]
    language_id: str | None = None
    team_id: str | None = None
    entry_point: str | None = None


class _Clarification(_Timed):
    text: str
    problem_id: str | None = None
    from_team_id: str | None = None
    to_team_ids: list[str] | None = None
    to_team_id: str | None = None
    """Its name before 2026-01."""
    to_group_ids: list[str] | None = None
    reply_to_id: str | None = None


class _Contest(Struct):
    id: str
    start_time: str | msgspec.UnsetType | None = msgspec.UNSET
    scoreboard_thaw_time: str | None = None


async def _body(request: ApiRequest, shape: type[T]) -> T:
    try:
        body = msgspec.json.decode(await request.raw.body(), type=shape)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the request's JSON will not do: {error}") from None
    if isinstance(body, _Timed) and (body.id, body.time, body.contest_time) != (None, None, None):
        raise InputError(_SET_BY_SERVER)
    return body


async def read_code(request: ApiRequest) -> tuple[ServedProblem, Source, str | None]:
    """With the entry point that was given."""
    contest = request.site.contest
    contest.require_open(request.account, request.arrived)
    body, files = await (_multipart_code if request.is_multipart else _json_code)(request)
    if body.team_id not in (None, request.account.username):
        raise NotAllowed("a team can submit only as itself")
    try:
        entry = contest.problems.find(body.problem_id)
    except NotFound as error:
        raise InputError(str(error)) from None
    main = body.entry_point or None
    source = await request.site.uploads.read(request.account, entry, files, body.language_id, main)
    return entry, source, main if source.companions else None


async def _json_code(request: ApiRequest) -> tuple[_Submission, dict[str, bytes]]:
    body = await _body(request, _Submission)
    if len(body.files) != 1:
        raise InputError("'files' must hold one zip")
    try:
        packed = base64.b64decode("".join(body.files[0].data.split()), validate=True)
    except ValueError:
        raise InputError("'data' must be a zip in base64") from None
    return body, unwrapped(packed, request.site.contest.quotas.source_limit)


async def _multipart_code(request: ApiRequest) -> tuple[_Submission, dict[str, bytes]]:
    """As DOMjudge takes it."""
    await read_form(request)
    if any(map(request.field, _Timed.__struct_fields__)):
        raise InputError(_SET_BY_SERVER)
    if not (files := await uploaded(request, "code[]", "code")):
        raise InputError("send each source file as a part called 'code[]'")
    body = _Submission(
        problem_id=request.field("problem") or request.field("problem_id"),
        files=[],
        language_id=request.field("language") or request.field("language_id") or None,
        team_id=request.field("team_id") or None,
        entry_point=request.field("entry_point"),
    )
    return body, files


async def post_submission(request: ApiRequest) -> ContestSubmission:
    entry, source, entry_point = await read_code(request)
    return request.site.contest.submit(request.account, entry, source, request.arrived, entry_point)


async def post_clarification(request: ApiRequest) -> Clarification:
    body, author = await _body(request, _Clarification), request.account
    if body.from_team_id is not None and (author.is_admin or body.from_team_id != author.username):
        raise NotAllowed("a clarification can be sent only as oneself")
    recipients = _recipients(author, body, await _body(request, dict[str, object]))
    reply_to = None if body.reply_to_id is None else read_id(body.reply_to_id)
    try:
        return clarify(
            request.site.contest, author, body.text, body.problem_id, recipients, reply_to
        )
    except NotFound as error:
        raise InputError(str(error)) from None


def _recipients(
    author: ContestAccount, body: _Clarification, fields: dict[str, object]
) -> list[str]:
    """What is made public cannot be taken back, so an audience is never guessed at."""
    if body.to_group_ids:
        raise InputError("this contest has no groups; list teams in 'to_team_ids'")
    if author.is_admin and body.to_team_ids is None and body.to_team_id is None:
        for name, value in fields.items():
            if name not in body.__struct_fields__ and value is not None:
                raise InputError(
                    f"{name[:40]!r} is unknown, and this would go to everyone; leave it out, or "
                    "list teams in 'to_team_ids'"
                )
    if body.to_team_ids is None:
        return [] if body.to_team_id is None else [body.to_team_id]
    if not body.to_team_ids:
        raise InputError("'to_team_ids' is empty; list teams or, for everyone, leave it out")
    if body.to_team_id not in (None, *body.to_team_ids):
        raise InputError("'to_team_id' and 'to_team_ids' disagree; give only one of them")
    return body.to_team_ids


async def patch_contest(request: ApiRequest) -> None:
    body, contest = await _body(request, _Contest), request.site.contest
    clock, now = contest.clock, contest.now()
    if body.id != contest.config.id:
        raise InputError(f"'id' must be '{contest.config.id}'")
    if body.scoreboard_thaw_time:
        if read_moment(body.scoreboard_thaw_time, now) > now + 1 or not clock.is_frozen(now):
            raise NotAllowed("only a frozen scoreboard can be thawed, and only at once")
        contest.set_clock(clock.unfrozen(now))
    elif body.start_time is msgspec.UNSET:
        raise InputError("give 'start_time' or 'scoreboard_thaw_time'")
    else:
        start = read_moment(body.start_time, now) if body.start_time else None
        if any(each is not None and each < now + _NOTICE for each in (start, clock.start)):
            raise NotAllowed(f"the start can be changed only with {_NOTICE} s of notice")
        contest.set_clock(clock.started(start, now))
