"""The page of questions, answers and announcements."""

from starlette.responses import Response

from judge.contest import visibility
from judge.contest.contest import TEXT_LENGTH
from judge.contest.records import Clarification
from judge.model.errors import InputError, JudgeError
from judge.web.paging import paging
from judge.web.routing import Endpoint, status_of
from judge.web.visit import Visit

_QUOTED = TEXT_LENGTH // 4


async def messages(visit: Visit, status: int = 200, error: str = "") -> Response:
    threads: dict[int, list[Clarification]] = {}
    root_of: dict[int, int] = {}
    for message in visit.contest.clarifications.values():
        if message.is_for(visit.viewer):
            root_of[message.id] = root = root_of.get(message.reply_to or 0, message.id)
            threads.setdefault(root, []).append(message)
    newest = sorted(threads.values(), key=lambda thread: -thread[-1].id)
    pages = paging(visit, len(newest))
    return visit.page(
        "clarifications.html", status, threads=newest[pages.rows], pages=pages, error=error
    )


async def clarify(visit: Visit) -> Response:
    contest, text = visit.contest, visit.field("text")
    reply_to = visibility.read_id(visit.field("reply_to")) if visit.field("reply_to") else None
    question = contest.clarifications.get(reply_to or 0)
    recipients = visit.field("recipient").split()
    if visit.account.is_admin and question and question.sender and not recipients and text.strip():
        # The others have not seen the question.
        quoted = question.text if len(question.text) < _QUOTED else question.text[:_QUOTED] + "…"
        text = f"Question: {quoted}\n\nAnswer: {text}"
    try:
        if visit.field("private") and not recipients:
            raise InputError("choose the team to write to")
        contest.clarify(visit.account, text, visit.field("problem") or None, recipients, reply_to)
    except (InputError, JudgeError) as error:
        return await messages(visit, status_of(error), str(error))
    return visit.redirect("/clarifications")


ENDPOINTS = (
    Endpoint("GET", "/clarifications", "signed in", messages),
    Endpoint("POST", "/clarifications", "signed in", clarify),
)
