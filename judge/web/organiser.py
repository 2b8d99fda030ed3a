"""The organiser's pages."""

import hashlib
import shutil
import time
from collections import Counter

from msgspec.structs import replace
from starlette.responses import Response

from judge.contest import visibility
from judge.contest.accounts import Slip, name_key
from judge.contest.clock import read_moment, read_span
from judge.contest.passwords import hashed, new_password
from judge.contest.records import Submission
from judge.contest.refusals import NotAllowed
from judge.contest.reveal import reveal
from judge.model.errors import InputError
from judge.model.judgement import Verdict
from judge.web.paging import paging
from judge.web.routing import Endpoint
from judge.web.visit import Visit


async def overview(visit: Visit) -> Response:
    contest = visit.contest
    counts: Counter[tuple[str, str]] = Counter()
    for each in contest.submissions.values():
        counts[each.problem, "sent"] += 1
        if (ruling := contest.ruling(each.id)) and (entry := contest.entries.get(each.problem)):
            counts[each.problem, "accepted"] += ruling.verdict is Verdict.AC
            counts[each.problem, "stale"] += ruling.fingerprint != entry.fingerprint
    return visit.page(
        "admin/overview.html",
        counts=counts,
        connected=sum(visit.site.live.is_connected(team.username) for team in contest.teams),
        free=shutil.disk_usage(contest.config.folder).free,
    )


async def set_clock(visit: Visit) -> Response:
    clock, now = visit.contest.clock, visit.contest.now()
    match visit.field("action"):
        case "start":
            clock = clock.started(now, now)
        case "schedule":
            clock = clock.started(read_moment(visit.field("when"), now), now)
        case "pause":
            clock = clock.paused(now)
        case "resume":
            clock = clock.resumed(now)
        case "extend":
            clock = clock.extended(read_span(visit.field("by")), now)
        case "end":
            clock = clock.ended(now)
        case "unfreeze":
            visit.contest.set_clock(clock.unfrozen(now))
            return visit.redirect("/scoreboard")
        case _:
            raise InputError("the clock has no such action")
    visit.contest.set_clock(clock)
    return visit.redirect("/admin")


async def queue(visit: Visit) -> Response:
    judging = visit.site.judging
    return visit.page(
        "admin/queue.html",
        pool=visit.site.pool,
        running=judging.dispatcher.running,
        waiting=judging.dispatcher.waiting,
        faults=judging.faults,
        now=time.time(),
    )


async def submissions(visit: Visit) -> Response:
    contest = visit.contest
    team, problem, verdict = (visit.query(name) for name in ("team", "problem", "verdict"))

    teams = _teams_called(visit, team)

    def verdict_of(submission: Submission) -> str:
        return ruling.verdict if (ruling := contest.ruling(submission.id)) else "pending"

    found = [
        each
        for each in reversed(contest.submissions.values())
        if each.team in teams
        and (not problem or each.problem == problem)
        and (not verdict or verdict_of(each) == verdict)
    ]
    pages = paging(visit, len(found))
    verdicts = [each.value for each in Verdict if each is not Verdict.JE] + ["pending"]
    empty = "No submission fits this filter." if team or problem or verdict else ""
    return visit.page(
        "admin/submissions.html",
        submissions=found[pages.rows],
        pages=pages,
        verdicts=verdicts,
        empty=empty if teams or not team else f"No team is called “{team}”.",
    )


def _teams_called(visit: Visit, text: str) -> set[str]:
    """By username, or else by the whole name, or else by a part of it."""
    teams, wanted = visit.contest.teams, name_key(" ".join(text.split()))
    return (
        {team.username for team in teams if team.username.lower() == wanted}
        or {team.username for team in teams if name_key(team.name) == wanted}
        or {team.username for team in teams if wanted in name_key(team.name)}
    )


async def teams(visit: Visit, slip: Slip | None = None) -> Response:
    found = visit.contest.teams
    pages = paging(visit, len(found))
    return visit.page("admin/teams.html", teams=found[pages.rows], pages=pages, slip=slip)


async def change_team(visit: Visit) -> Response:
    contest, action = visit.contest, visit.field("action")
    if action == "add":
        password = new_password()
        team = contest.add_team(visit.field("username"), visit.field("name"), hashed(password))
        return await teams(visit, Slip(team.username, password, team.role, team.name))
    team = contest.team(visit.field("username"))
    if action == "reset":
        return await teams(visit, contest.reset_password(team))
    if action not in ("disqualify", "reinstate"):
        raise InputError("a team has no such action")
    contest.save_accounts([replace(team, disqualified=action == "disqualify")])
    return visit.redirect(f"/admin/teams?page={paging(visit, len(contest.teams)).number}")


async def rejudge(visit: Visit) -> Response:
    rejudging = visit.site.rejudging
    return visit.page("admin/rejudge.html", rejudge=rejudging.current, changes=rejudging.changes())


async def change_rejudge(visit: Visit) -> Response:
    contest, rejudging = visit.contest, visit.site.rejudging
    match visit.field("action"):
        case "problem":
            entry = await rejudging.reload(contest.entry(visit.field("problem")))
            own = [each for each in contest.submissions.values() if each.problem == entry.id]
            rejudging.begin(f"{entry.label}. {entry.problem.title}", own)
        case "submission":
            one = visibility.own_submission(contest, visit.viewer, visit.field("submission"))
            rejudging.begin(f"submission {one.id}", [one])
        case "apply":
            rejudging.apply()
            return visit.redirect("/admin")
        case "discard":
            rejudging.discard()
            return visit.redirect("/admin")
        case _:
            raise InputError("a rejudge has no such action")
    return visit.redirect("/admin/rejudge")


async def ceremony(visit: Visit) -> Response:
    contest, boards = visit.contest, visit.site.boards
    if contest.phase != "over":
        raise NotAllowed("the reveal opens when the contest is over")
    if not contest.is_final:
        return visit.page("admin/reveal_waiting.html")
    frozen, final = boards.rows(public=True), boards.rows(public=False)
    version = hashlib.sha256(ascii((frozen, final)).encode()).hexdigest()[:12]
    # The page's script asks only whether the results have changed under it.
    steps = [] if visit.is_live else list(reveal(contest.config.rules, frozen, final))
    return visit.page("admin/reveal.html", rows=frozen, steps=steps, version=version)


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
