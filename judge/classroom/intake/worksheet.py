"""Finds the columns of Moodle's offline grading worksheet, in any language.

Their titles are translated, but their order is fixed: the participant, the name and other fields,
the status, perhaps the group and the marker, the grade, its maximum, and further on "Last modified
(submission)", "Last modified (grade)" and the feedback comments.
"""

import re
from dataclasses import dataclass

from judge.files.table import Table, heading_key, plain

_PARTICIPANT = re.compile(r"(\D+)\d+")
_BRACKETED = re.compile(r"([^(\uff08]+)[(\uff08](.+)[)\uff09]")


@dataclass(frozen=True)
class Worksheet:
    identifier: int
    name: int | None
    """None where marking is anonymous."""
    groups: tuple[int, ...]
    """Those that may hold the group."""
    grade: int
    maximum: int | None
    submitted: int | None
    comments: int | None


def find_worksheet(table: Table) -> Worksheet | None:
    identifier, grade = table.column("identifier"), table.column("grade")
    if identifier is None or grade is None:
        return _translated(table)
    group = table.column("group")
    return Worksheet(
        identifier,
        table.column("full name"),
        () if group is None else (group,),
        grade,
        table.column("maximum grade"),
        table.column("last modified (submission)"),
        table.column("feedback comments"),
    )


def participant_word(identifier: str) -> str:
    """What comes before the number. An anonymous download has it in place of every name."""
    found = _PARTICIPANT.fullmatch(identifier)
    return found[1].strip() if found else ""


def _translated(table: Table) -> Worksheet | None:
    columns = [
        [plain(cell) for cell in column]
        for column in zip(*(r.cells for r in table.rows), strict=True)
    ]
    titles = {i: found for i, t in enumerate(table.header) if (found := _BRACKETED.fullmatch(t))}
    if not columns or not titles:
        return None
    words = set(map(participant_word, columns[0]))
    if len(words) != 1 or not min(words):
        return None
    modified = max(titles)
    same = [i for i in titles if heading_key(titles[i][1]) == heading_key(titles[modified][1])]
    constant = [
        index
        for index in range(2, same[0])
        if len(set(columns[index])) == 1 and re.fullmatch(r"\d[\d., ]*", columns[index][0])
    ]
    # The word in the brackets is, in most languages, the title of the grade's own column.
    grade = table.column(titles[modified][2])
    if grade is None and len(same) == 2 and constant:
        grade = constant[-1] - 1
    if grade is None or not 0 < grade < same[0]:
        return None
    has_names = grade > 1 and len(set(columns[1])) * 2 > len(columns[1])
    return Worksheet(
        0,
        1 if has_names else None,
        tuple(range(max(2, grade - 2), grade)),
        grade,
        grade + 1 if grade + 1 in constant else None,
        same[0] if len(same) > 1 else None,
        modified + 1 if modified + 1 < len(table.header) else None,
    )
