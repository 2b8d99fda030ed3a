"""`judge contest`"""

import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from judge.cli import options, serving, terminal
from judge.cli.terminal import clean_line, plural, say, style

if TYPE_CHECKING:
    from judge.contest.contest import Contest
    from judge.service.problems import ServedProblem


@click.group("contest")
def command() -> None:
    """Run a contest from one machine: init a folder, serve it, and export the results."""


@command.command()
@serving.folder
@click.option(
    "--teams", type=click.IntRange(0, 9999), metavar="N", help="Make N teams.  [default: 10]"
)
@click.option("--roster", type=options.any_path, metavar="CSV", help="Take teams from a list.")
@click.option(
    "--problem",
    "names",
    multiple=True,
    metavar="PROBLEM",
    shell_complete=options.complete_problem,
    help="A problem; give it once for each.  [default: the bundled ones]",
)
def init(folder: Path, teams: int | None, roster: str | None, names: tuple[str, ...]) -> None:
    """Make a contest in DIR: its settings, its accounts, and slips to hand out."""
    from judge.contest.startup import folder as layout
    from judge.contest.teams import numbered_teams, read_roster
    from judge.service.accounts.slips import FILE_NAME, SLIPS
    from judge.web.contest.printouts import slip_sheet

    if roster and teams is not None:
        raise click.UsageError("Give --teams or --roster, not both.")
    teams = 10 if teams is None else teams
    listed = read_roster(Path(roster)) if roster else numbered_teams(teams)
    slips = layout.create(folder, listed, names or layout.bundled_names())
    slip_sheet(folder, folder.resolve().name).write(slips)
    count = sum(slip.role == "team" for slip in slips)
    files = [
        ["contest.yaml", "the problems, the times and the rules"],
        [FILE_NAME, f"passwords for the organiser and {plural(count, 'team')}"],
        [SLIPS, "the same, to print and cut; 'serve' adds the title and the address"],
    ]
    say(*terminal.table([[clean_line(str(folder / name)), what] for name, what in files]))
    say("", f"Next: judge contest serve {clean_line(str(folder))} --start now")
    if not names:
        terminal.warn(
            "the bundled problems' solutions are public; for a real contest, list your own "
            "in contest.yaml"
        )


@command.command()
@serving.folder
@serving.host
@serving.port
@click.option("--start", metavar="WHEN", help="now, +10m, 14:30, or a date and time.")
@options.jobs
@options.broker
@options.unsafe
def serve(
    folder: Path,
    host: str,
    port: int,
    start: str | None,
    jobs: int | None,
    broker: str | None,
    unsafe: bool,
) -> None:
    """Check the problems of the contest in DIR, and serve it until interrupted.

    After a stop or a crash, the same command carries on where it left off.
    """
    from judge.cli.pools import open_pool
    from judge.contest.config import load_config
    from judge.contest.contest import Contest
    from judge.contest.problems import load_problems
    from judge.contest.records import ROLES
    from judge.contest.startup import folder as layout
    from judge.contest.storage.store import ContestStore
    from judge.contest.timing.notation import read_moment
    from judge.service.accounts.slips import listed_slips
    from judge.service.folder import sole_server
    from judge.service.judging.verification import verified
    from judge.service.problems import offered_languages

    config, launched = load_config(folder), time.time()
    slips = listed_slips(config.folder, ROLES)
    if start:
        read_moment(start, launched)
    with sole_server(config.folder), open_pool(jobs, unsafe, broker) as pool:
        # The workers are forked here, so no database, socket or thread may be open yet.
        with ContestStore(config.folder) as store:
            entries = load_problems(config, store.seed)
        with terminal.progress() as progress:
            progress("Checking the problems")
            entries = verified(entries, pool)

        from judge.web import server
        from judge.web.api.routes import ENDPOINTS
        from judge.web.api.site import ApiSite
        from judge.web.contest import printouts

        with ContestStore(config.folder) as store, server.listen(host, port) as listener:
            contest = Contest(config, store, entries, offered_languages(config.languages))
            resumed = contest.was_seen_to_begin
            warnings = layout.adopt(contest, slips, start, launched) + _doubts(contest, not broker)
            address = serving.Address(listener, config.url)
            sheet = printouts.slip_sheet(config.folder, config.title)
            warnings += sheet.renew(
                contest.accounts, slips, address.given_out, local=address.is_local
            )
            for warning in warnings:
                terminal.warn(warning)
            entries, given_out = list(contest.problems.values()), " or ".join(address.given_out)
            lines = _summary(contest, entries, given_out, resumed)
            address.serve(ApiSite(contest, pool), ENDPOINTS, lines, "the room")
    say("Stopped. All is saved, and the contest's clock runs on unless it was paused.")


def _doubts(contest: "Contest", judged_here: bool) -> list[str]:
    from judge.languages.registry import missing_toolchain

    needed = contest.languages.values() if judged_here else ()
    doubts = [why for each in needed if (why := missing_toolchain(each.name))]
    for problem in {each.problem for each in contest.submissions.values()} - set(contest.problems):
        doubts.append(f"'{problem}' has submissions but is no longer listed, so they do not count")
    return doubts


def _summary(
    contest: "Contest", entries: "list[ServedProblem]", address: str, resumed: bool
) -> list[str]:
    from judge.contest.timing.notation import format_elapsed

    clock = contest.clock
    left = format_elapsed(clock.length - clock.elapsed(contest.now()) + 0.5)
    state = {
        "before": "waiting for the organiser to start it"
        if clock.start is None
        else f"starts at {time.strftime('%Y-%m-%d %H:%M:%S', time.localtime(clock.start))}",
        "running": f"{'still ' * resumed}running, with {left} left",
        "paused": f"paused, with {left} left",
        "over": "over, and open for practice",
    }[contest.phase]
    rows = [[e.label, clean_line(e.problem.title), plural(e.cases, "case")] for e in entries]
    title = style(clean_line(contest.config.title), bold=True)
    return [
        f"{title}: {plural(len(contest.teams), 'team')}, {state}",
        *terminal.table(rows, right=[2], indent="  "),
        *serving.how_to_sign_in(address, "organiser", contest.config.folder),
    ]


@command.command()
@serving.folder
@serving.out
@serving.backup
def export(folder: Path, out: str | None, backup: bool) -> None:
    """Write the standings and every source of the contest in DIR. Safe while it is served."""
    from judge.contest.config import load_config
    from judge.contest.contest import Contest
    from judge.contest.problems import load_problems
    from judge.contest.results.export import write_results
    from judge.contest.results.scoreboards import Scoreboards
    from judge.contest.startup.edits import check_rules, checked_lineup
    from judge.contest.storage.store import FILE_NAME, ContestStore
    from judge.files import atomic
    from judge.web.contest.printouts import standings_page

    config = load_config(folder)
    target = serving.export_folder(config.folder, out)
    with ContestStore(config.folder) as store:
        contest = Contest(config, store, load_problems(config, store.seed))
        if backup:
            store.backup(target / FILE_NAME)
        checked_lineup(contest)
        for warning in check_rules(contest):
            terminal.warn(warning)
        rows = Scoreboards(contest).rows(public=False)
        write_results(contest, rows, target)
        atomic.write(target / "standings.html", standings_page(contest, rows))
    sources, teams = plural(len(contest.submissions), "source"), plural(len(rows), "team")
    say(f"Wrote {sources} and the standings of {teams} to {clean_line(str(target))}")
    if contest.undecided:
        waiting = plural(contest.undecided, "submission")
        terminal.warn(f"the standings lack the verdicts of {waiting}; serve it, and export again")
    elif not contest.is_final:
        terminal.warn("the contest is not over, so these standings are not final")
    if contest.is_frozen:
        terminal.warn("these are the true standings, and the scoreboard is still frozen")
