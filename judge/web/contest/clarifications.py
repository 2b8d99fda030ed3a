"""The page of questions, answers and announcements."""

from starlette.responses import Response

from judge.contest.clarifications import TEXT_LENGTH, clarify
from judge.contest.records import Clarification
from judge.model.errors import InputError, JudgeError
from judge.service.index import read_id
from judge.web.contest.site import ContestRequest
from judge.web.paging import paging
from judge.web.routing import Endpoint, status_of

_QUOTED = TEXT_LENGTH // 4


async def messages(request: ContestRequest, status: int = 200, error: str = "") -> Response:
    threads: dict[int, list[Clarification]] = {}
    root_of: dict[int, int] = {}
    for message in request.site.contest.clarifications.values():
        if message.is_for(request.viewer):
            root_of[message.id] = root = root_of.get(message.reply_to or 0, message.id)
            threads.setdefault(root, []).append(message)
    newest = sorted(threads.values(), key=lambda thread: -thread[-1].id)
    pages = paging(request, len(newest))
    return request.page(
        "clarifications.html", status, threads=newest[pages.rows], pages=pages, error=error
    )


async def send_message(request: ContestRequest) -> Response:
    contest, text = request.site.contest, request.field("text")
    reply_to = read_id(request.field("reply_to")) if request.field("reply_to") else None
    question = contest.clarifications.get(reply_to or 0)
    recipients = request.field("recipient").split()
    if (
        request.account.is_admin
        and question
        and question.sender
        and not recipients
        and text.strip()
    ):
        # The others have not seen the question.
        quoted = question.text if len(question.text) < _QUOTED else question.text[:_QUOTED] + "…"
        text = f"Question: {quoted}\n\nAnswer: {text}"
    try:
        if request.field("private") and not recipients:
            raise InputError("choose the team to write to")
        clarify(
            contest, request.account, text, request.field("problem") or None, recipients, reply_to
        )
    except (InputError, JudgeError) as error:
        return await messages(request, status_of(error), str(error))
    return request.redirect("/clarifications")


ENDPOINTS = (
    Endpoint("GET", "/clarifications", "signed in", messages),
    Endpoint("POST", "/clarifications", "signed in", send_message),
)
