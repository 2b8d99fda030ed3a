"""A team's pages: problems and submissions."""

from collections import Counter

from starlette.datastructures import UploadFile
from starlette.responses import PlainTextResponse, Response

from judge.contest import sight
from judge.contest.boards import team_tally
from judge.contest.problems import Entry, starters
from judge.contest.tries import example_input, read_input
from judge.model.errors import InputError, JudgeError
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.web.paging import paging
from judge.web.routing import Endpoint, status_of
from judge.web.visit import Visit


async def home(visit: Visit) -> Response:
    contest, own = visit.contest, visit.contest.by_team[visit.account.username]
    cells = team_tally(contest, visit.account, public=False).row.cells
    practised = {
        each.problem
        for each in own
        if each.practice and (r := contest.ruling(each.id)) and r.verdict is Verdict.AC
    }
    return visit.page(
        "home.html",
        entries=sight.entries(contest, visit.viewer),
        cells=dict(zip(contest.entries, cells, strict=True)),
        tries=Counter(each.problem for each in own if not each.practice),
        practised=practised,
        notices=[each for each in contest.clarifications.values() if not each.teams][-3:],
    )


def _entry(visit: Visit) -> Entry:
    return sight.entry(visit.contest, visit.viewer, visit.part("problem"))


async def problem(visit: Visit) -> Response:
    entry, loaded = _entry(visit), None
    if number := visit.query("from"):
        loaded = visit.contest.source(sight.own_submission(visit.contest, visit.viewer, number))
    return _problem_page(visit, entry, loaded, {})


def _problem_page(
    visit: Visit, entry: Entry, loaded: Source | None, outcome: dict[str, object], status: int = 200
) -> Response:
    contest = visit.contest
    own = [each for each in contest.by_team[visit.account.username] if each.problem == entry.id]
    return visit.page(
        "problem.html",
        status,
        entry=entry,
        starters=starters(entry.problem, list(contest.languages.values())),
        example=example_input(entry.problem),
        submissions=own[:-6:-1],
        loaded=loaded,
        outcome=outcome,
    )


async def send_code(visit: Visit) -> Response:
    """Submit or try. Without scripts the page comes back with the code still in it."""
    entry, account, judging = _entry(visit), visit.account, visit.site.judging
    outcome: dict[str, object]
    status = 200
    visit.changed_nothing = visit.field("action") in ("examples", "input")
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
    typed = Source("", visit.field("code"), visit.field("language"))
    return _problem_page(visit, entry, typed if typed.content else None, outcome, status)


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


async def domjudge_link(visit: Visit) -> Response:
    """Where DOMjudge's client tells a team to look for its verdict."""
    return visit.redirect(f"/submissions/{sight.read_id(visit.part('id'))}")


ENDPOINTS = (
    Endpoint("GET", "/", "signed in", home),
    Endpoint("GET", "/problems/{problem}", "signed in", problem),
    Endpoint("POST", "/problems/{problem}", "signed in", send_code),
    Endpoint("GET", "/submissions", "signed in", history),
    Endpoint("GET", "/submissions/{id}", "signed in", submission),
    Endpoint("GET", "/submissions/{id}/source", "signed in", download),
    Endpoint("GET", "/team/submission/{id}", "anyone", domjudge_link),
)
