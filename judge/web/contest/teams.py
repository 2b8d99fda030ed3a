"""A team's pages: problems and submissions."""

from collections import Counter
from functools import partial

from starlette.responses import PlainTextResponse, Response

from judge.contest import visibility
from judge.contest.results.scoreboards import team_tally
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.service.index import read_id
from judge.service.problems import ServedProblem, starters
from judge.web.contest.site import ContestRequest
from judge.web.paging import paging
from judge.web.routing import Endpoint
from judge.web.solving import answer_editor, editor_context
from judge.web.uploads import saved_as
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
        starters=starters(entry.problem, list(contest.languages.values())),
        submissions=own[:-6:-1],
        **editor_context(request, entry, loaded, outcome),
    )


async def send_code(request: ContestRequest) -> Response:
    entry = _entry(request)

    def submit(source: Source) -> tuple[object, str]:
        made = request.site.contest.submit(request.account, entry, source, request.arrived)
        return made, f"/submissions/{made.id}"

    return await answer_editor(request, entry, submit, partial(_problem_page, request, entry))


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
        request.site.contest.submissions.source(found).content, 200, saved_as(found.file_name)
    )


async def download_all(request: ContestRequest) -> Response:
    found = visibility.own_submission(request.site.contest, request.viewer, request.part("id"))
    headers = saved_as(f"submission-{found.id}.zip")
    return Response(
        zipped(request.site.contest.submissions.source(found)), 200, headers, "application/zip"
    )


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
