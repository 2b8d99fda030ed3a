"""A team's pages: problems, submissions and clarifications."""

from collections import defaultdict

from starlette.datastructures import UploadFile
from starlette.responses import PlainTextResponse, Response

from judge.contest import sight
from judge.contest.problems import Entry, starters
from judge.contest.records import Clarification, Submission
from judge.contest.tries import example_input, read_input
from judge.model.errors import InputError, JudgeError
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.web.paging import paging
from judge.web.routing import Endpoint, status_of
from judge.web.visit import Visit


async def home(visit: Visit) -> Response:
    contest = visit.contest
    tried: defaultdict[str, list[Submission]] = defaultdict(list)
    for submission in contest.by_team[visit.account.username]:
        tried[submission.problem].append(submission)
    solved = {
        problem
        for problem, own in tried.items()
        if any((r := contest.ruling(each.id)) and r.verdict is Verdict.AC for each in own)
    }
    notices = [m for m in contest.clarifications.values() if not (m.sender or m.recipient)]
    entries = sight.entries(contest, visit.viewer)
    return visit.page(
        "home.html", entries=entries, tried=tried, solved=solved, notices=notices[-3:]
    )


def _entry(visit: Visit) -> Entry:
    return sight.entry(visit.contest, visit.viewer, visit.part("problem"))


async def problem(visit: Visit) -> Response:
    return _problem_page(visit, _entry(visit))


def _problem_page(visit: Visit, entry: Entry, status: int = 200, **outcome: object) -> Response:
    contest = visit.contest
    own = [each for each in contest.by_team[visit.account.username] if each.problem == entry.id]
    return visit.page(
        "problem.html",
        status,
        entry=entry,
        starters=starters(entry.problem, list(contest.languages.values())),
        example=example_input(entry.problem),
        submissions=own[:-6:-1],
        outcome=outcome,
    )


async def send_code(visit: Visit) -> Response:
    """Submit or try. Without scripts the page comes back with the code still in it."""
    entry, account, judging = _entry(visit), visit.account, visit.site.judging
    outcome: dict[str, object]
    status = 200
    try:
        source = await _source(visit, entry)
        if visit.field("action") == "examples":
            outcome = {"examples": await judging.try_examples(account, entry, source)}
        elif visit.field("action") == "input":
            input = read_input(entry.problem, visit.field("input"))
            outcome = {"run": await judging.try_input(account, entry, source, input)}
        else:
            submission = visit.contest.submit(account, entry, source, visit.arrived)
            if not visit.is_live:
                return visit.redirect(f"/submissions/{submission.id}")
            outcome = {"submission": submission}
    except (InputError, JudgeError) as error:
        outcome, status = {"error": str(error)}, status_of(error)
    if visit.is_live:
        return visit.page("outcome.html", status, entry=entry, outcome=outcome)
    return _problem_page(visit, entry, status, **outcome)


async def _source(visit: Visit, entry: Entry) -> Source:
    upload, read = visit.form.get("file"), visit.contest.read_source
    if isinstance(upload, UploadFile) and upload.filename:
        return read(entry, upload.filename, await upload.read(), None)
    code = visit.field("code").replace("\r\n", "\n").encode(errors="replace")
    return read(entry, "solution", code, visit.field("language"))


async def history(visit: Visit) -> Response:
    if visit.account.is_admin:
        return visit.redirect("/admin/submissions")
    own = visit.contest.by_team[visit.account.username][::-1]
    pages = paging(visit, len(own))
    return visit.page("history.html", submissions=own[pages.rows], pages=pages)


async def submission(visit: Visit) -> Response:
    contest = visit.contest
    found = sight.own_submission(contest, visit.viewer, visit.part("id"))
    open_cases = sight.sees_hidden_cases(contest, visit.viewer)
    return visit.page(
        "submission.html",
        submission=found,
        entry=contest.entries.get(found.problem),
        source=contest.source(found),
        judgement=sight.feedback(contest, visit.viewer, found),
        searching=open_cases and visit.site.judging.explain(found),
    )


async def download(visit: Visit) -> Response:
    found = sight.own_submission(visit.contest, visit.viewer, visit.part("id"))
    headers = {"content-disposition": f'attachment; filename="{found.file_name}"'}
    return PlainTextResponse(visit.contest.source(found).content, headers=headers)


async def clarifications(visit: Visit) -> Response:
    threads: dict[int, list[Clarification]] = {}
    root_of: dict[int, int] = {}
    for message in visit.contest.clarifications.values():
        if message.is_for(visit.viewer):
            root_of[message.id] = root = root_of.get(message.reply_to or 0, message.id)
            threads.setdefault(root, []).append(message)
    newest = sorted(threads.values(), key=lambda thread: -thread[-1].id)
    pages = paging(visit, len(newest))
    return visit.page("clarifications.html", threads=newest[pages.rows], pages=pages)


async def clarify(visit: Visit) -> Response:
    contest, text = visit.contest, visit.field("text")
    reply_to = sight.read_id(visit.field("reply_to")) or None
    question = contest.clarifications.get(reply_to or 0)
    recipient = visit.field("recipient") or None
    if visit.account.is_admin and question and not recipient and text.strip():
        # The others have not seen the question.
        quoted = question.text if len(question.text) < 1000 else question.text[:1000] + "…"
        text = f"Question: {quoted}\n\nAnswer: {text}"
    contest.clarify(visit.account, text, visit.field("problem") or None, recipient, reply_to)
    return visit.redirect("/clarifications")


ENDPOINTS = (
    Endpoint("GET", "/", "signed in", home),
    Endpoint("GET", "/problems/{problem}", "signed in", problem),
    Endpoint("POST", "/problems/{problem}", "signed in", send_code),
    Endpoint("GET", "/submissions", "signed in", history),
    Endpoint("GET", "/submissions/{id}", "signed in", submission),
    Endpoint("GET", "/submissions/{id}/source", "signed in", download),
    Endpoint("GET", "/clarifications", "signed in", clarifications),
    Endpoint("POST", "/clarifications", "signed in", clarify),
)
