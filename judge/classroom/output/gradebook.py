"""The file that a course site imports: its own export with one column filled in, or a new one."""

import re
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace
from html import escape
from unicodedata import normalize

from judge.classroom.intake.names import squashed
from judge.classroom.intake.roster import ANONYMOUS_ID, GROUP_TITLES, Roster, whole_number
from judge.classroom.intake.sites import CourseSite
from judge.classroom.intake.students import Student
from judge.classroom.intake.teams import sounds_like_a_team
from judge.files.table import Cell, Table, csv_bytes, heading_key, plain
from judge.model.errors import InputError, did_you_mean
from judge.model.judgement import Verdict

FILE_NAMES = ("canvas.csv", "moodle.csv", "blackboard.csv", "blackboard.xls", "brightspace.csv")

_COLUMN_TITLES = {
    CourseSite.CANVAS: r"(?P<title>.*) \(\d+\)",
    CourseSite.BLACKBOARD: r"(?P<title>.*?)\s*(\[[^\[\d]*(?P<points>[\d.,]+)[^\[]*\])?\s*\|\d+",
    CourseSite.BRIGHTSPACE: r"(?P<title>.*) Points Grade( <.*?MaxPoints:(?P<points>[\d.,]+).*)?",
}
_TICK = (
    "If Moodle already has marks for this, tick 'Allow updating records that have been modified "
    "more recently in Moodle than in the spreadsheet' as you upload it, or it will keep them."
)
_NO_GROUPS = (
    "If this was group work, do not upload it: its numbers are then those of groups, which Moodle "
    "would take for participants. Give the grading worksheet as --roster."
)


@dataclass(frozen=True)
class GradebookRow:
    student: Student
    score: float | None
    summary: str
    """One sentence on the verdicts and the mark."""
    comment: str = ""


@dataclass(frozen=True)
class Gradebook:
    file_name: str
    content: bytes
    remark: str
    advice: tuple[str, ...] = ()


def column_to_fill(
    roster: Roster, titles: Sequence[str], asked: str | None, *, is_shared: bool = False
) -> int | None:
    """The export's column for this work. None means a new column: old marks are never replaced
    on a guess. If the roster `is_shared` with other work, its only column may be theirs."""
    if roster.site is None:
        return None
    if roster.worksheet:
        return roster.worksheet.grade
    table, pattern = roster.table, _COLUMN_TITLES[roster.site]
    found = {i: re.fullmatch(pattern, normalize("NFKC", t)) for i, t in enumerate(table.header)}
    columns = {index: match["title"] for index, match in found.items() if match}
    names = {i: (squashed(title), squashed(table.header[i])) for i, title in columns.items()}
    for title in [asked] if asked else titles:
        same = [index for index in columns if squashed(title) in names[index]]
        if len(same) == 1:
            return same[0]
    if asked:
        hint = did_you_mean(asked, columns.values())
        raise InputError(
            f"{table.name}: no one column is called {asked!r}{hint}; "
            "correct `gradebook_column` in the assignment file"
        )
    empty = [i for i in columns if not any(_has_mark(m.row.cells[i]) for m in roster.members)]
    words = [rf"(?i)\b{re.escape(title)}\b" for title in titles]
    mentioned = [i for i in columns if any(re.search(word, columns[i]) for word in words)]
    chosen = mentioned or (empty if len(columns) == 1 and not is_shared else [])
    return chosen[0] if len(chosen) == 1 else None


def filled_export(
    roster: Roster, column: int | None, entries: Sequence[GradebookRow], title: str, out_of: float
) -> Gradebook:
    table, site = roster.table, roster.site
    assert site is not None
    header: list[Cell] = list(table.header)
    rows: dict[int, list[Cell]] = {row.line: list(row.cells) for row in table.rows}
    stated = out_of if column is None else _maximum(roster, column)
    maximum = stated or out_of
    remark = f"fills the column {header[column]!r}" if column is not None else ""
    if column is None:
        column = len(header) - (site is CourseSite.BRIGHTSPACE)
        header.insert(column, f"{title} Points Grade" if site is CourseSite.BRIGHTSPACE else title)
        for cells in rows.values():
            cells.insert(column, out_of if _is_points_row(cells) else None)
        remark = f"adds the column {header[column]!r}"
    if not stated:
        remark += f", out of {out_of:g}, since it states no maximum"
    elif maximum != out_of:
        remark += f", scaled to its maximum of {maximum:g}"
    comments = roster.worksheet.comments if roster.worksheet else None
    for entry in entries:
        if entry.student.member and entry.score is not None:
            cells = rows[entry.student.member.row.line]
            cells[column] = round(entry.score * maximum / out_of, 2)
            if comments is not None:
                cells[comments] = _comment(entry, str(cells[comments]))
    lines = [header, *rows.values()]
    if site is CourseSite.CANVAS:
        _tidy_for_canvas(lines, table)
    book = _file(site, lines, remark, tabs=table.separator == "\t")
    if roster.worksheet and any("\n" in "".join(row.cells[column + 1 :][:1]) for row in table.rows):
        scale = "This assignment is graded on a scale, so Moodle will ignore these numbers."
        return replace(book, advice=(scale,))
    return book


def new_import(
    site: CourseSite,
    entries: Sequence[GradebookRow],
    title: str,
    out_of: float,
    roster: Roster | None = None,
) -> Gradebook | None:
    """What the site accepts, from the ids in its download. None if those are not enough."""
    from_site = [(e.student.hand_in, e) for e in entries if e.student.hand_in]
    from_site = [(hand_in, entry) for hand_in, entry in from_site if hand_in.site is site]
    ids = [(hand_in.id, entry) for hand_in, entry in from_site]
    if roster and roster.ids_from is site:
        ids = [(entry.student.member.id, entry) for entry in entries if entry.student.member]
    elif site is not CourseSite.BRIGHTSPACE and any(
        _is_a_groups(e.student, site) for _, e in from_site
    ):
        return None
    rows: list[list[Cell]]
    if site is CourseSite.CANVAS and all(own_id.isdigit() for own_id, _ in ids):
        rows = [["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title]]
        rows += [["    Points Possible", "", "", "", "", out_of]]
        rows += [[e.student.name, own_id, "", "", "", e.score] for own_id, e in ids]
    elif site is CourseSite.MOODLE:
        rows = [["Identifier", "Full name", "Grade", "Last modified (grade)", "Feedback comments"]]
        rows += [
            [f"Participant {own_id}", e.student.name, e.score, "-", _comment(e, "")]
            for own_id, e in ids
        ]
    elif site is CourseSite.BLACKBOARD:
        rows = [["Username", title], *([own_id, e.score] for own_id, e in ids)]
    elif site is CourseSite.BRIGHTSPACE and (known := [e for e in entries if _brightspace_id(e)]):
        by_login = all(e.student.member and e.student.member.logins for e in known)
        key = "Username" if by_login else "OrgDefinedId"
        rows = [[key, f"{title} Points Grade", "End-of-Line Indicator"]]
        rows += [[f"#{_brightspace_id(e, by_login)}", e.score, "#"] for e in known]
    else:
        return None
    book = _file(site, rows, f"marks out of {out_of:g}", tabs=False)
    if site is CourseSite.MOODLE and not all(entry.student.member for _, entry in from_site):
        return replace(book, advice=(_NO_GROUPS, *book.advice))
    return book


def _is_a_groups(student: Student, site: CourseSite) -> bool:
    """Then the id in the download is not each member's, and on Moodle it is someone else's."""
    is_unknown = site is CourseSite.MOODLE and not student.member
    return bool(student.team) or (is_unknown and sounds_like_a_team(student.name))


def _tidy_for_canvas(rows: list[list[Cell]], table: Table) -> None:
    """It would not find the student `4711.0`, and takes a column added for us for an assignment."""
    ids = table.column("id")
    found = map(table.column, (*GROUP_TITLES, ANONYMOUS_ID))
    added = sorted((index for index in found if index is not None), reverse=True)
    for cells in rows:
        if ids is not None:
            cells[ids] = whole_number(str(cells[ids]))
        for index in added:
            del cells[index]


def _brightspace_id(entry: GradebookRow, by_login: bool = False) -> str:
    member = entry.student.member
    return (member.logins[0] if by_login else member.id) if member else ""


def _file(site: CourseSite, rows: list[list[Cell]], remark: str, tabs: bool) -> Gradebook:
    if site is CourseSite.BLACKBOARD and tabs:
        return Gradebook("blackboard.xls", csv_bytes(rows, "\t", "utf-16"), remark)
    return Gradebook(
        f"{site.lower()}.csv", csv_bytes(rows), remark, (_TICK,) * (site is CourseSite.MOODLE)
    )


def _maximum(roster: Roster, column: int) -> float | None:
    table, site, text = roster.table, roster.site, ""
    assert site is not None
    if site is CourseSite.CANVAS:
        text = next((row.cells[column] for row in table.rows if _is_points_row(row.cells)), "")
    elif roster.worksheet:
        if (index := roster.worksheet.maximum) is not None:
            text = statistics.mode(row.cells[index] for row in table.rows)
    elif match := re.fullmatch(_COLUMN_TITLES[site], table.header[column]):
        text = match["points"] or ""
    text = normalize("NFKC", plain(text))
    if re.fullmatch(r"\d(\.\d+)?[Ee]\+?\d\d?", text):
        return float(text)
    # Sites write two decimals at most, so a mark before three digits parts the thousands.
    text = re.sub(r"[.,](?=\d{3}(?!\d))", "", text).replace(",", ".").replace(" ", "")
    return float(text) if re.fullmatch(r"\d+(\.\d+)?", text) else None


def _is_points_row(cells: Sequence[Cell]) -> bool:
    return any(heading_key(str(cell)) == "pointspossible" for cell in cells)


def _has_mark(cell: str) -> bool:
    return any(map(str.isdigit, cell))


def _comment(entry: GradebookRow, there: str) -> str:
    """Moodle shows it as HTML. A teacher's own words stay, and our earlier verdicts do not."""
    summary, comment = (escape(text, quote=False) for text in (entry.summary, entry.comment))
    title = re.escape(summary.partition(": ")[0])
    meanings = "|".join(verdict.meaning for verdict in Verdict)
    earlier = re.match(rf"{title}: (?:{meanings})(?:[^.]|\.(?! |$))*\.", there)
    if there and not earlier:
        return there
    rest = there[earlier.end() :].strip() if earlier else ""
    return " ".join(filter(None, (summary, "" if comment in rest else comment, rest)))
