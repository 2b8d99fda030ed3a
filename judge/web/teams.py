"""A team's pages: problems and submissions."""

from collections import Counter
from urllib.parse import quote

from starlette.responses import JSONResponse, PlainTextResponse, Response

from judge.contest import visibility
from judge.contest.boards import team_tally
from judge.contest.custom_input import example_input, read_input
from judge.contest.problems import Entry, starters
from judge.model.errors import InputError, JudgeError
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.web.paging import paging
from judge.web.routing import Endpoint, status_of
from judge.web.uploads import beside, form_source
from judge.web.visit import Visit
from judge.web.zips import zipped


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
        entries=visibility.entries(contest, visit.viewer),
        cells=dict(zip(contest.entries, cells, strict=True)),
        tries=Counter(each.problem for each in own if not each.practice),
        practised=practised,
        notices=[each for each in contest.clarifications.values() if not each.teams][-3:],
    )


def _entry(visit: Visit) -> Entry:
    return visibility.entry(visit.contest, visit.viewer, visit.part("problem"))


async def problem(visit: Visit) -> Response:
    entry, loaded = _entry(visit), None
    if number := visit.query("from"):
        loaded = visit.contest.source(
            visibility.own_submission(visit.contest, visit.viewer, number)
        )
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
        beside=beside(loaded) if loaded and loaded.name else visit.field("beside"),
        outcome=outcome,
    )


async def send_code(visit: Visit) -> Response:
    """Submit, try, or open files. Without scripts the page comes back with the code in it."""
    entry, account, judging = _entry(visit), visit.account, visit.site.judging
    outcome: dict[str, object]
    status = 200
    visit.changed_nothing = visit.field("action") in ("open", "examples", "input")
    try:
        source = await form_source(visit, entry)
        if visit.field("action") == "open":
            opened = {"language": source.language, "text": source.content, "beside": beside(source)}
            return JSONResponse(opened)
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


async def history(visit: Visit) -> Response:
    if visit.account.is_admin:
        return visit.redirect("/admin/submissions")
    own = visit.contest.by_team[visit.account.username][::-1]
    pages = paging(visit, len(own))
    return visit.page("history.html", submissions=own[pages.rows], pages=pages)


async def submission(visit: Visit) -> Response:
    contest = visit.contest
    found = visibility.own_submission(contest, visit.viewer, visit.part("id"))
    open_cases = visibility.sees_hidden_cases(contest, visit.viewer)
    return visit.page(
        "submission.html",
        submission=found,
        entry=contest.entries.get(found.problem),
        source=contest.source(found),
        judgement=visibility.feedback(contest, visit.viewer, found),
        searching=open_cases and visit.site.judging.explain(found),
    )


async def download(visit: Visit) -> Response:
    """The main file."""
    found = visibility.own_submission(visit.contest, visit.viewer, visit.part("id"))
    return PlainTextResponse(visit.contest.source(found).content, 200, _saved_as(found.file_name))


async def download_all(visit: Visit) -> Response:
    found = visibility.own_submission(visit.contest, visit.viewer, visit.part("id"))
    headers = _saved_as(f"submission-{found.id}.zip")
    return Response(zipped(visit.contest.source(found)), 200, headers, "application/zip")


def _saved_as(name: str) -> dict[str, str]:
    spelled = f'filename="{name}"' if quote(name) == name else f"filename*=UTF-8''{quote(name)}"
    return {"content-disposition": f"attachment; {spelled}"}


async def domjudge_link(visit: Visit) -> Response:
    """Where DOMjudge's client tells a team to look for its verdict."""
    return visit.redirect(f"/submissions/{visibility.read_id(visit.part('id'))}")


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
