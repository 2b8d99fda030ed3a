"""A team's pages: problems and submissions."""

from collections import Counter
from urllib.parse import quote

from starlette.responses import JSONResponse, PlainTextResponse, Response

from judge.contest import visibility
from judge.contest.results.scoreboards import team_tally
from judge.model.errors import InputError, JudgeError
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.service.index import read_id
from judge.service.judging.custom_input import example_input, read_input
from judge.service.problems import ServedProblem, starters
from judge.web.contest.site import ContestRequest
from judge.web.paging import paging
from judge.web.routing import Endpoint, status_of
from judge.web.uploads import beside, form_source
from judge.web.zips import zipped


async def home(request: ContestRequest) -> Response:
    contest, own = (
        request.site.contest,
        request.site.contest.submissions.by_owner[request.account.username],
    )
    cells = team_tally(contest, request.account, public=False).row.cells
    practised = {
        each.problem
        for each in own
        if each.practice
        and (r := contest.submissions.judgement(each.id))
        and r.verdict is Verdict.AC
    }
    return request.page(
        "home.html",
        entries=visibility.problems(contest, request.viewer),
        cells=dict(zip(contest.problems, cells, strict=True)),
        tries=Counter(each.problem for each in own if not each.practice),
        practised=practised,
        notices=[each for each in contest.clarifications.values() if not each.teams][-3:],
    )


def _entry(request: ContestRequest) -> ServedProblem:
    return visibility.problem(request.site.contest, request.viewer, request.part("problem"))


async def problem(request: ContestRequest) -> Response:
    entry, loaded = _entry(request), None
    if number := request.query("from"):
        loaded = request.site.contest.submissions.source(
            visibility.own_submission(request.site.contest, request.viewer, number)
        )
    return _problem_page(request, entry, loaded, {})


def _problem_page(
    request: ContestRequest,
    entry: ServedProblem,
    loaded: Source | None,
    outcome: dict[str, object],
    status: int = 200,
) -> Response:
    contest = request.site.contest
    own = [
        each
        for each in contest.submissions.by_owner[request.account.username]
        if each.problem == entry.id
    ]
    return request.page(
        "problem.html",
        status,
        entry=entry,
        starters=starters(entry.problem, list(contest.languages.values())),
        example=example_input(entry.problem),
        submissions=own[:-6:-1],
        loaded=loaded,
        beside=beside(loaded) if loaded and loaded.name else request.field("beside"),
        outcome=outcome,
    )


async def send_code(request: ContestRequest) -> Response:
    """Submit, try, or open files. Without scripts the page comes back with the code in it."""
    entry, account, trials = _entry(request), request.account, request.site.trials
    outcome: dict[str, object]
    status = 200
    request.changed_nothing = request.field("action") in ("open", "examples", "input")
    try:
        source = await form_source(request, entry)
        if request.field("action") == "open":
            opened = {"language": source.language, "text": source.content, "beside": beside(source)}
            return JSONResponse(opened)
        if request.field("action") == "examples":
            outcome = {"examples": await trials.on_examples(account, entry, source)}
        elif request.field("action") == "input":
            input = read_input(entry.problem, request.field("input"))
            outcome = {"run": await trials.on_input(account, entry, source, input)}
        else:
            submission = request.site.contest.submit(account, entry, source, request.arrived)
            if not request.is_live:
                return request.redirect(f"/submissions/{submission.id}")
            outcome = {"submission": submission}
    except (InputError, JudgeError) as error:
        outcome, status = {"error": str(error)}, status_of(error)
    if request.is_live:
        return request.page("outcome.html", status, entry=entry, outcome=outcome)
    typed = Source("", request.field("code"), request.field("language"))
    return _problem_page(request, entry, typed if typed.content else None, outcome, status)


async def history(request: ContestRequest) -> Response:
    if request.account.is_admin:
        return request.redirect("/admin/submissions")
    own = request.site.contest.submissions.by_owner[request.account.username][::-1]
    pages = paging(request, len(own))
    return request.page("history.html", submissions=own[pages.rows], pages=pages)


async def submission(request: ContestRequest) -> Response:
    contest = request.site.contest
    found = visibility.own_submission(contest, request.viewer, request.part("id"))
    open_cases = visibility.sees_hidden_cases(contest, request.viewer)
    return request.page(
        "submission.html",
        submission=found,
        entry=contest.problems.get(found.problem),
        source=contest.submissions.source(found),
        judgement=visibility.feedback(contest, request.viewer, found),
        searching=open_cases and request.site.judging.explain(found),
    )


async def download(request: ContestRequest) -> Response:
    """The main file."""
    found = visibility.own_submission(request.site.contest, request.viewer, request.part("id"))
    return PlainTextResponse(
        request.site.contest.submissions.source(found).content, 200, _saved_as(found.file_name)
    )


async def download_all(request: ContestRequest) -> Response:
    found = visibility.own_submission(request.site.contest, request.viewer, request.part("id"))
    headers = _saved_as(f"submission-{found.id}.zip")
    return Response(
        zipped(request.site.contest.submissions.source(found)), 200, headers, "application/zip"
    )


def _saved_as(name: str) -> dict[str, str]:
    spelled = f'filename="{name}"' if quote(name) == name else f"filename*=UTF-8''{quote(name)}"
    return {"content-disposition": f"attachment; {spelled}"}


async def domjudge_link(request: ContestRequest) -> Response:
    """Where DOMjudge's client tells a team to look for its verdict."""
    return request.redirect(f"/submissions/{read_id(request.part('id'))}")


ENDPOINTS = (
    Endpoint("GET", "/", "signed in", home),
    Endpoint("GET", "/problems/{problem}", "signed in", problem),
    Endpoint("POST", "/problems/{problem}", "signed in", send_code),
    Endpoint("GET", "/submissions", "signed in", history),
    Endpoint("GET", "/submissions/{id}", "signed in", submission),
    Endpoint("GET", "/submissions/{id}/source", "signed in", download),
    Endpoint("GET", "/submissions/{id}/files", "signed in", download_all),
    Endpoint("GET", "/team/submission/{id}", "anyone", domjudge_link),
)
