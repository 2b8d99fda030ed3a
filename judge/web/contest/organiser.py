"""The organiser's pages."""

import hashlib
import shutil
from collections import Counter

from msgspec.structs import replace
from starlette.responses import Response

from judge.contest import visibility
from judge.contest.records import ContestSubmission
from judge.contest.results.reveal import reveal
from judge.contest.teams import add_team
from judge.contest.timing.notation import read_moment, read_span
from judge.model.errors import InputError
from judge.model.judgement import Verdict
from judge.service.accounts.names import name_key
from judge.service.accounts.passwords import hashed, new_password
from judge.service.accounts.slips import Slip
from judge.service.refusals import NotAllowed
from judge.web.contest.site import ContestRequest
from judge.web.paging import paging
from judge.web.routing import Endpoint


async def overview(request: ContestRequest) -> Response:
    contest = request.site.contest
    counts: Counter[tuple[str, str]] = Counter()
    for each in contest.submissions.values():
        counts[each.problem, "sent"] += 1
        if (summary := contest.submissions.judgement(each.id)) and (
            entry := contest.problems.get(each.problem)
        ):
            counts[each.problem, "accepted"] += summary.verdict is Verdict.AC
            counts[each.problem, "stale"] += summary.fingerprint != entry.fingerprint
    return request.page(
        "admin/overview.html",
        counts=counts,
        connected=sum(request.site.live.is_connected(team.username) for team in contest.teams),
        free=shutil.disk_usage(contest.config.folder).free,
    )


async def set_clock(request: ContestRequest) -> Response:
    clock, now = request.site.contest.clock, request.site.contest.now()
    match request.field("action"):
        case "start":
            clock = clock.started(now, now)
        case "schedule":
            clock = clock.started(read_moment(request.field("when"), now), now)
        case "pause":
            clock = clock.paused(now)
        case "resume":
            clock = clock.resumed(now)
        case "extend":
            clock = clock.extended(read_span(request.field("by")), now)
        case "end":
            clock = clock.ended(now)
        case "unfreeze":
            request.site.contest.set_clock(clock.unfrozen(now))
            return request.redirect("/scoreboard")
        case _:
            raise InputError("the clock has no such action")
    request.site.contest.set_clock(clock)
    return request.redirect("/admin")


async def queue(request: ContestRequest) -> Response:
    return request.page("admin/queue.html", 200, **request.site.jobs())


async def submissions(request: ContestRequest) -> Response:
    contest = request.site.contest
    team, problem, verdict = (request.query(name) for name in ("team", "problem", "verdict"))

    teams = _teams_called(request, team)

    def verdict_of(submission: ContestSubmission) -> str:
        return (
            summary.verdict
            if (summary := contest.submissions.judgement(submission.id))
            else "pending"
        )

    found = [
        each
        for each in reversed(contest.submissions.values())
        if each.team in teams
        and (not problem or each.problem == problem)
        and (not verdict or verdict_of(each) == verdict)
    ]
    pages = paging(request, len(found))
    verdicts = [each.value for each in Verdict if each is not Verdict.JE] + ["pending"]
    empty = "No submission fits this filter." if team or problem or verdict else ""
    return request.page(
        "admin/submissions.html",
        submissions=found[pages.rows],
        pages=pages,
        verdicts=verdicts,
        empty=empty if teams or not team else f"No team is called “{team}”.",
    )


def _teams_called(request: ContestRequest, text: str) -> set[str]:
    """By username, or else by the whole name, or else by a part of it."""
    teams, wanted = request.site.contest.teams, name_key(" ".join(text.split()))
    return (
        {team.username for team in teams if team.username.lower() == wanted}
        or {team.username for team in teams if name_key(team.name) == wanted}
        or {team.username for team in teams if wanted in name_key(team.name)}
    )


async def teams(request: ContestRequest, slip: Slip | None = None) -> Response:
    found = request.site.contest.teams
    pages = paging(request, len(found))
    return request.page("admin/teams.html", teams=found[pages.rows], pages=pages, slip=slip)


async def change_team(request: ContestRequest) -> Response:
    contest, action = request.site.contest, request.field("action")
    if action == "add":
        password = new_password()
        team = add_team(contest, request.field("username"), request.field("name"), hashed(password))
        return await teams(request, Slip(team.username, password, team.role, team.name))
    team = contest.team(request.field("username"))
    if action == "reset":
        return await teams(request, contest.accounts.reset_password(team))
    if action not in ("disqualify", "reinstate"):
        raise InputError("a team has no such action")
    contest.accounts.save([replace(team, disqualified=action == "disqualify")])
    return request.redirect(f"/admin/teams?page={paging(request, len(contest.teams)).number}")


async def rejudge(request: ContestRequest) -> Response:
    rejudging = request.site.rejudging
    changes = rejudging.changes(by_group=request.site.contest.config.rules.kind == "ioi")
    return request.page("admin/rejudge.html", rejudge=rejudging.current, changes=changes)


async def change_rejudge(request: ContestRequest) -> Response:
    contest, rejudging = request.site.contest, request.site.rejudging
    match request.field("action"):
        case "problem":
            entry = await rejudging.reload(contest.problems.find(request.field("problem")))
            own = [each for each in contest.submissions.values() if each.problem == entry.id]
            rejudging.begin(f"{entry.label}. {entry.problem.title}", own)
        case "submission":
            one = visibility.own_submission(contest, request.viewer, request.field("submission"))
            rejudging.begin(f"submission {one.id}", [one])
        case "apply":
            rejudging.apply()
            return request.redirect("/admin")
        case "discard":
            rejudging.discard()
            return request.redirect("/admin")
        case _:
            raise InputError("a rejudge has no such action")
    return request.redirect("/admin/rejudge")


async def ceremony(request: ContestRequest) -> Response:
    contest, boards = request.site.contest, request.site.boards
    if contest.phase != "over":
        raise NotAllowed("the reveal opens when the contest is over")
    if not contest.is_final:
        return request.page("admin/reveal_waiting.html")
    frozen, final = boards.rows(public=True), boards.rows(public=False)
    version = hashlib.sha256(ascii((frozen, final)).encode()).hexdigest()[:12]
    # The page's script asks only whether the results have changed under it.
    steps = [] if request.is_live else list(reveal(contest.config.rules, frozen, final))
    return request.page("admin/reveal.html", rows=frozen, steps=steps, version=version)


ENDPOINTS = (
    Endpoint("GET", "/admin", "admin", overview),
    Endpoint("POST", "/admin/clock", "admin", set_clock),
    Endpoint("GET", "/admin/queue", "admin", queue),
    Endpoint("GET", "/admin/submissions", "admin", submissions),
    Endpoint("GET", "/admin/teams", "admin", teams),
    Endpoint("POST", "/admin/teams", "admin", change_team),
    Endpoint("GET", "/admin/rejudge", "admin", rejudge),
    Endpoint("POST", "/admin/rejudge", "admin", change_rejudge),
    Endpoint("GET", "/admin/reveal", "admin", ceremony),
)
