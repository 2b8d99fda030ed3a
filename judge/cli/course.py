"""`judge course`"""

from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import click

from judge.cli import options, serving, terminal
from judge.cli.terminal import clean_line, plural, say, style

if TYPE_CHECKING:
    from judge.course.course import Course


@click.group("course")
def command() -> None:
    """Run a course from one machine: init a folder, serve it all term, and export the marks."""


@command.command()
@serving.folder
@click.option(
    "--roster",
    required=True,
    type=options.any_path,
    metavar="CSV",
    help="The class list; best of all, the course site's gradebook export.",
)
@click.option(
    "--assignment",
    "names",
    multiple=True,
    metavar="FILE",
    type=options.any_path,
    help="What 'judge grade' takes; give it once for each.",
)
@options.unsafe
def init(folder: Path, roster: str, names: tuple[str, ...], unsafe: bool) -> None:
    """Make a course in DIR: its settings, its accounts, and slips to hand out."""
    from judge.course import folder as layout
    from judge.service.accounts.slips import FILE_NAME, SLIPS
    from judge.web.course.rendering import slip_sheet

    slips = layout.create(folder, Path(roster), names, unsafe)
    slip_sheet(folder, folder.resolve().name).write(slips)
    students = sum(slip.role == "student" for slip in slips)
    files = [
        ["course.yaml", "the title and the assignments"],
        [FILE_NAME, f"passwords for {plural(students, 'student')} and the staff"],
        [SLIPS, "the same, to print and cut; 'serve' adds the title and the address"],
        [layout.MAIL_MERGE, "the same with e-mail addresses, to send"],
    ]
    say(*terminal.table([[clean_line(str(folder / name)), what] for name, what in files]))
    say("", f"Next: judge course serve {clean_line(str(folder))}")


@command.command()
@serving.folder
@serving.host
@serving.port
@options.jobs
@options.broker
@options.unsafe
def serve(
    folder: Path, host: str, port: int, jobs: int | None, broker: str | None, unsafe: bool
) -> None:
    """Check the assignments of the course in DIR, and serve it until interrupted.

    After a stop or a crash, the same command carries on where it left off.
    """
    from judge.cli.pools import open_pool
    from judge.course import folder as layout
    from judge.course.config import load_config
    from judge.course.course import Course
    from judge.course.records import ROLES
    from judge.languages.registry import missing_toolchain
    from judge.service.accounts.slips import listed_slips
    from judge.service.folder import sole_server
    from judge.service.problems import offered_languages

    config = load_config(folder)
    slips = listed_slips(config.folder, ROLES)
    with sole_server(config.folder), open_pool(jobs, unsafe, broker) as pool:
        pool.start()
        with terminal.progress() as progress:
            assignments, warnings = layout.verified_assignments(
                config, pool, lambda id: progress(f"Checking {clean_line(id)}")
            )

        from judge.web import server
        from judge.web.course.rendering import slip_sheet
        from judge.web.course.routes import ENDPOINTS
        from judge.web.course.site import CourseWebsite

        with layout.open_store(config) as store, server.listen(host, port) as listener:
            course = Course(config, store, assignments, offered_languages(config.languages))
            address = serving.Address(listener, config.url)
            warnings += layout.adopt(course, slips)
            sheet = slip_sheet(config.folder, config.title)
            warnings += sheet.renew(
                course.accounts, slips, address.given_out, local=address.is_local
            )
            warnings += [] if broker else filter(None, map(missing_toolchain, course.languages))
            for warning in warnings:
                terminal.warn(warning)
            lines = _summary(course, " or ".join(address.given_out))
            address.serve(CourseWebsite(course, pool), ENDPOINTS, lines, "the class")
    say("Stopped. All is saved, and deadlines run on.")


def _summary(course: "Course", address: str) -> list[str]:
    from judge.course.window import state_of

    rows = [
        [
            clean_line(served.id),
            clean_line(served.title),
            state_of(course.class_window(served), course.now()),
        ]
        for served in course.assignments.values()
    ]
    title = style(clean_line(course.config.title), bold=True)
    return [
        f"{title}: {plural(len(course.students), 'student')}, {plural(len(rows), 'assignment')}",
        *terminal.table(rows, indent="  "),
        *serving.how_to_sign_in(address, "teacher", course.config.folder),
    ]


@command.command()
@serving.folder
@serving.out
@serving.backup
@options.unsafe
@options.as_json
def export(folder: Path, out: str | None, backup: bool, unsafe: bool, as_json: bool) -> None:
    """Write the marks of the course in DIR, as 'judge grade' would. Safe while it is served."""
    from judge.course import folder as layout
    from judge.course.config import load_config
    from judge.course.course import Course
    from judge.course.export import all_marks_csv, export
    from judge.course.standings import Standings
    from judge.engine.pool.local import Pool
    from judge.files import atomic

    config = load_config(folder)
    target = serving.export_folder(config.folder, out)
    rows = []
    with ExitStack() as stack:
        store = stack.enter_context(layout.open_store(config))
        # First, so that a broken assignment file does not cost a night's backup.
        if backup:
            store.backup(target / store.path.name)
            rows.append([store.path.name, "the backup"])
        progress = stack.enter_context(terminal.progress())
        standings = Standings(Course(config, store, layout.load_assignments(config, unsafe)))
        pool = cache(lambda: stack.enter_context(Pool(unsafe=unsafe)))
        for served in standings.course.assignments.values():
            progress(f"Writing {clean_line(served.id)}")
            lines, warnings = export(standings, served, target / served.id, pool)
            for warning in warnings:
                terminal.warn(f"{served.id}: {warning}")
            for line in lines if as_json else ():
                terminal.say_json(line)
            marked = sum(line["score"] is not None for line in lines)
            rows.append([served.id, f"marks for {marked} of {plural(len(lines), 'student')}"])
        atomic.write(target / "marks.csv", all_marks_csv(standings))
        rows.append(["marks.csv", "every assignment in one table"])
    if not as_json:
        say(*terminal.table([[clean_line(str(target / name)), what] for name, what in rows]))
