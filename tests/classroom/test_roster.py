import csv
import io

import pytest

from judge.classroom.intake.handins import HandIn
from judge.classroom.intake.joining import enrol
from judge.classroom.intake.roster import read_roster
from judge.classroom.intake.sites import CourseSite
from judge.classroom.output.gradebook import GradebookRow, column_to_fill, filled_export, new_import
from judge.model.errors import InputError

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Lab 2 (70),Lab 3 (71),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,20.00,(read only)
"Quill, Zoë",11,007,zq,A,4.00,,80
"Tern, Bo",12,008,bt,A,3.00,7.00,60
"Student, Test",99,,abc,A,,,
"""
MOODLE = """Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 11,Zoë Quill,,"10,00",-,
Participant 12,Bo Tern,,"10,00",-,
"""
BLACKBOARD = """"Last Name"\t"First Name"\t"Username"\t"Lab 3 [Total Pts: 50 Score] |4711"
"Quill"\t"Zoë"\t"11"\t"Needs Grading"
"""
BRIGHTSPACE = """OrgDefinedId,Last Name,First Name,Lab 2 Points Grade <Numeric MaxPoints:5>,End-of-Line Indicator
#007,Quill,Zoë,4,#
"""


@pytest.fixture
def roster(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "roster.csv").write_bytes(text.encode(encoding))
        return read_roster(tmp_path / "roster.csv")

    return read


def work(own_id, name=None, site=None, folder=""):
    return HandIn(own_id, name or own_id, site, (), (), folder)


def joined(hand_ins, roster):
    return {s.id: s.doubt or (s.hand_in and s.hand_in.id) for s in enrol(hand_ins, roster)}


def rows(gradebook):
    wide = gradebook.file_name.endswith(".xls")
    text = gradebook.content.decode("utf-16" if wide else "utf-8-sig")
    return list(csv.reader(io.StringIO(text), delimiter="\t" if wide else ","))


def filled(roster, name="Zoë Quill"):
    students = enrol([work("11", name, roster.site)], roster)
    entries = [GradebookRow(s, 75 if s.hand_in else None, "a<b") for s in students]
    column = column_to_fill(roster, ["lab 3"], None)
    return rows(filled_export(roster, column, entries, "Lab 3", 100))


@pytest.mark.parametrize(
    "hand_in",
    [
        work("007"),
        work("7"),
        work("ZQ"),
        work("zoe_quill"),
        work("Quill, Zoë"),
        work("4711", "quillzoë", CourseSite.CANVAS),
        work("8", "Zoë Quill", CourseSite.MOODLE),
        work("4711", "007 - Zo Quill", CourseSite.BRIGHTSPACE),
        work("q", site=CourseSite.GITHUB, folder="lab-3-z-q"),
    ],
)
def test_work_is_joined_by_number_login_or_name(roster, hand_in):
    text = (
        "Surname;First name;Student no.;E-mail;GitHub\nQuill;Zoë;007;zq@x.test;z-q\nTern;Bo;8;;\n"
    )
    assert joined([hand_in], roster(text)) == {"007": hand_in.id, "8": None}


def test_namesakes_stay_two_and_neither_is_guessed_at(roster):
    hand_ins = [work("11", "Bo Tern", CourseSite.MOODLE), work("12", "Bo Tern", CourseSite.MOODLE)]
    assert joined(hand_ins, None) == {"11": "11", "12": "12"}
    assert joined(hand_ins, roster("Name,ID\nBo Tern,a\nBo Tern,b\n")) == {
        "11": "may be the student on line 2 or 3 of the roster",
        "12": "may be the student on line 2 or 3 of the roster",
        "a": "the hand-in 11 or 12 may be theirs, or a namesake's",
        "b": "the hand-in 11 or 12 may be theirs, or a namesake's",
    }


def test_a_namesake_who_left_the_course_does_not_take_the_place(roster):
    found = joined([work("40", "ternbo", CourseSite.CANVAS)], roster(CANVAS))
    assert found == {"11": None, "12": None, "40": "not on the roster"}


def test_a_site_number_that_equals_someone_elses_id_stays_apart(roster):
    found = joined([work("8", "Cy Vole", CourseSite.MOODLE)], roster("Name,ID\nBo Tern,8\n"))
    assert found == {"8": None, "8 (2)": "not on the roster"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name,ID\nAda,1\nBo,1\n", r"roster\.csv:3: 'Bo' has the id '1', as 'Ada' on line 2"),
        ("Name,ID\nAda,1.23E+11\n", r"roster\.csv:2: a spreadsheet has rounded"),
        ("Name,ID\n", "lists no students"),
        ("Ada,1\n", "no header row"),
    ],
)
def test_a_roster_that_cannot_be_trusted_is_refused(roster, text, message):
    with pytest.raises(InputError, match=message):
        roster(text)


def test_canvas_gets_its_export_back_with_one_cell_changed(roster):
    expected = list(csv.reader(io.StringIO(CANVAS), skipinitialspace=True))
    expected[3][6] = "15"
    assert filled(roster(CANVAS)) == expected


@pytest.mark.parametrize(
    "text",
    [
        CANVAS.replace("20.00", "2.00E+01"),
        CANVAS.replace("20.00", "\uff12\uff10").replace("(71)", "\uff0871\uff09"),
        "\n".join(f",{line}" for line in CANVAS.splitlines()),
    ],
    ids=["exponent", "full width", "another first column"],
)
def test_the_columns_maximum_is_found_as_a_spreadsheet_left_it(roster, text):
    assert filled(roster(text))[3][-2] == "15"


def test_moodle_gets_a_scaled_grade_and_a_comment(roster):
    assert filled(roster(MOODLE))[1:] == [
        ["Participant 11", "Zoë Quill", "7.5", "10,00", "-", "a&lt;b"],
        ["Participant 12", "Bo Tern", "", "10,00", "-", ""],
    ]


def test_blackboard_gets_utf16_with_tabs(roster):
    assert filled(roster(BLACKBOARD, "utf-16"))[1] == ["Quill", "Zoë", "11", "37.5"]


def test_another_assignments_marks_are_never_overwritten(roster):
    header, row = filled(roster(BRIGHTSPACE))
    assert header[-2:] == ["Lab 3 Points Grade", "End-of-Line Indicator"]
    assert row == ["#007", "Quill", "Zoë", "4", "75", "#"]


def test_a_column_that_was_asked_for_must_exist(roster):
    assert column_to_fill(roster(CANVAS), ["Lab 3"], "lab 2") == 5
    with pytest.raises(InputError, match=r"no one column is called 'Labb 3'.*'Lab 3'"):
        column_to_fill(roster(CANVAS), [], "Labb 3")


@pytest.mark.parametrize(
    ("site", "last_row"),
    [
        (CourseSite.CANVAS, ["Bo", "11", "", "", "", "75"]),
        (CourseSite.MOODLE, ["Participant 11", "Bo", "75", "-", ""]),
        (CourseSite.BLACKBOARD, ["11", "75"]),
    ],
)
def test_without_a_roster_the_downloads_ids_serve(site, last_row):
    [student] = enrol([work("11", "Bo", site)], None)
    assert rows(new_import(site, [GradebookRow(student, 75, "")], "Lab", 100))[-1] == last_row


def test_brightspace_needs_a_roster(roster):
    def written(roster):
        [student] = enrol([work("11", "Bo", CourseSite.BRIGHTSPACE)], roster)
        return new_import(CourseSite.BRIGHTSPACE, [GradebookRow(student, 75, "")], "Lab", 100)

    assert written(None) is None
    assert rows(written(roster("Name,Username\nBo,bt\n")))[1] == ["#bt", "75", "#"]
