"""A contest's export as hand-ins: `TEAM/PROBLEM/N-file`, or `TEAM/PROBLEM/N/` for several files."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.classroom.intake.handins import Download, DownloadedFile, HandIn
from judge.classroom.intake.sites import CourseSite, Label
from judge.files.table import MAX_BYTES, parse_table
from judge.files.text import read_bytes
from judge.model.errors import InputError
from judge.submission.listing import Item
from judge.submission.target import Target

_SUBMISSION = re.compile(r"([^/]+)/([^/]+)/([0-9]{1,9})(?:-([^/]+)|/(.+))")
_LISTING = "submissions.csv"


def contest_sources(
    items: Sequence[Item], targets: Sequence[Target], place: Path
) -> Download | None:
    """A student a team, with an attempt for each submission. None if it is laid out otherwise."""
    files = {"/".join(item.parts): item for item in items if item.read}
    tops = (re.match(r"(?:[^/]+/)?sources/", path) for path in files)
    top = next((found[0] for found in tops if found), "")
    uploads = []
    for path, item in files.items():
        found = _SUBMISSION.fullmatch(path.removeprefix(top)) if path.startswith(top) else None
        if found and item.read:
            label = Label(found[1], found[1], "", attempt=int(found[3]), problem=found[2])
            uploads.append(DownloadedFile(found[4] or found[5], item.read, label))
        elif path.count("/") >= max(1, top.count("/")):  # The tables lie beside `sources`.
            return None
    labels = {upload.label for upload in uploads}
    if not labels or len({label.attempt for label in labels}) < len(labels):
        return None

    theirs = sorted({label.problem for label in labels})
    ours = {each.casefold(): target.names[0] for target in targets for each in target.names}
    if len(theirs) == len(targets) == 1:
        ours[theirs[0].casefold()] = targets[0].names[0]
    present = {ours.get(problem.casefold()) for problem in theirs}
    absent = [target.names[0] for target in targets if target.names[0] not in present]
    lacks = f"no submission is to {' or '.join(absent)}; the contest has {', '.join(theirs)}"
    if len(absent) == len(targets):
        raise InputError(f"{place}: {lacks}; name one of those problems")
    warnings = [lacks] if absent else []
    if practice := _practice(files.get(top.removesuffix("sources/") + _LISTING), place):
        uploads = [upload for upload in uploads if str(upload.label.attempt) not in practice]
        warnings.append("practice submissions, made after the contest's end, are left out")
    by_team = defaultdict(list)
    for upload in uploads:
        problem = ours.get(upload.label.problem.casefold(), upload.label.problem)
        by_team[upload.label.id].append(
            replace(upload, label=replace(upload.label, problem=problem))
        )
    hand_ins = (
        HandIn(
            team,
            team,
            CourseSite.CONTEST,
            tuple(team_files),
            tuple(upload.label for upload in team_files),
        )
        for team, team_files in by_team.items()
    )
    return Download(CourseSite.CONTEST, tuple(hand_ins), tuple(warnings))


def _practice(listing: Item | None, place: Path) -> set[str]:
    """Their numbers, by the table in the export. Hidden cases are open by the time of those."""
    beside = place.resolve().with_name(_LISTING) if place.resolve().name == "sources" else None
    if listing and listing.read:
        data = listing.read(MAX_BYTES)
    elif beside and beside.is_file():
        data = read_bytes(beside, MAX_BYTES)
    else:
        return set()
    table = parse_table(data, Path(_LISTING), "practice".__eq__, "a column practice")
    if (column := table.column("practice")) is None:
        return set()
    return {row.cells[0] for row in table.rows if row.cells[column] == "yes"}
