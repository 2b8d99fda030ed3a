"""Points that a teacher gives by hand, in sheets that come back as spreadsheets save them."""

import json
from types import SimpleNamespace

import openpyxl
import pytest
from downloads import write_folder
from samples import ROOT

from judge.classroom.assignment.assignment import load_assignment
from judge.classroom.assignment.rubric import Criterion
from judge.classroom.intake.students import Student
from judge.classroom.marking.rubric_sheet import RubricSheets
from judge.files.table import parse_table
from judge.model.errors import InputError

PROBLEM = """format: 2
title: Doubling
signature: {method: double, params: {n: int}, returns: int}
examples: [{args: {n: 1}, expected: 2}, {args: {n: 2}, expected: 4}, {args: {n: 3}, expected: 6}]
"""
ASSIGNMENT = """format: 1
title: Lab
problems: [{problem: double, weight: 80}]
deadline: 2026-10-02 23:59
time_zone: UTC
late: {penalty: 10%}
students: {bo: {submitted: 2026-10-03 10:00}}
rubric:
  - {name: Style, points: 20, description: Clear names.}
"""
RIGHT = "def double(n):\n    return 2 * n\n"
STYLE, DESIGN = Criterion("Style", 10), Criterion("Design (UML)", 5)
HAND_IN = SimpleNamespace(id="")
CLASS = [
    Student("007", "Zoë Yew", hand_in=HAND_IN),
    Student("123456789012345678", "=Ada()", hand_in=HAND_IN),
    Student("c", "Cy", hand_in=HAND_IN, team="Owls"),
    Student("d", "Di", hand_in=HAND_IN, team="Owls"),
    Student("e", "Ed"),
]


def points(folder, rubric=(STYLE,)):
    sheets = RubricSheets(folder, rubric, CLASS)
    return [sheets.awards(student)[0].points for student in CLASS]


def rows(path):
    table = parse_table(path.read_bytes(), path, bool, "")
    return [table.header, *(row.cells for row in table.rows)]


def test_a_class_is_marked_in_two_steps_and_the_sheet_is_never_rewritten(cli, tmp_path):
    files = {"a.yaml": ASSIGNMENT, "double/problem.yaml": PROBLEM}
    write_folder(tmp_path, files | {"in/ada.py": RIGHT, "in/bo.py": RIGHT + "#"})

    def grade():
        done = cli("grade", "a.yaml", "in", "--out", "out", "--json", "-j", 1)
        return {line["id"]: line for line in map(json.loads, done.stdout.splitlines())}

    first = grade()["ada"]
    assert (first["score"], first["max_score"]) == (None, 100)
    assert first["needs_a_look"] == ["not marked yet: Style"]
    sheet = tmp_path / "out/rubric.csv"
    filled = "Student,ID,Style (out of 20),Comment\nada,ada,0,<b>Terse</b>\nbo,bo,10,\n"
    sheet.write_text(filled)
    write_folder(tmp_path, {"in/cy.py": "def double(n):\n    return 1 // (n - 2) + 9\n"})
    marks = grade()
    assert [marks[who]["score"] for who in ("ada", "bo", "cy")] == [80, 81, None]
    assert marks["bo"]["rubric"] == [{"name": "Style", "score": 10, "max_score": 20, "comment": ""}]
    assert sheet.read_text() == filled
    assert rows(tmp_path / "out/rubric-2.csv")[1:] == [("cy", "cy", "", "")]
    assert "Style" in rows(tmp_path / "out/grades.csv")[0]
    page = (tmp_path / "out/feedback/ada.html").read_text()
    assert all(part in page for part in ("&lt;b&gt;Terse", "Clear names.", "0 from the rubric"))
    page = (tmp_path / "out/feedback/cy.html").read_text()
    assert "Not marked yet" in page
    assert all(part in page for part in ("examples/2", "ZeroDivisionError", "expected 6, got 10"))


def test_a_sheet_has_a_row_for_each_hand_in_and_a_new_item_gets_a_new_sheet(tmp_path):
    assert rows(RubricSheets(tmp_path, [STYLE], CLASS).write_missing()) == [
        ("Student", "ID", "Style (out of 10)", "Comment"),
        ("Zoë Yew", "007", "", ""),
        ("'=Ada()", "123456789012345678", "", ""),
        ("Cy, Di", "group Owls", "", ""),
    ]
    assert RubricSheets(tmp_path, [STYLE], CLASS).write_missing() is None
    more = RubricSheets(tmp_path, [STYLE, DESIGN], CLASS).write_missing()
    assert rows(more)[0] == ("Student", "ID", "Design (UML) (out of 5)", "Comment")
    assert RubricSheets(tmp_path, [STYLE, DESIGN], CLASS).write_missing() is None
    assert points(tmp_path) == [None] * 5


def test_a_sheet_is_read_as_a_german_excel_saves_it(tmp_path):
    text = (
        "Student;ID;Style (out of 10);Comment;Style comment;Total\r\n"
        'Zoë Yew;7;7,5;"Good.\nBut; long.";Tidy;7,5\r\n'
        "'=Ada();1,23457E+17;0;;;0\r\nCy, Di;group Owls;4;;;4\r\nDi;;6;;;\r\n;;;;;\r\n"
    )
    (tmp_path / "rubric.csv").write_bytes(text.encode("cp1252"))
    assert points(tmp_path) == [7.5, 0, 4, 6, None]
    sheets = RubricSheets(tmp_path, [STYLE], CLASS)
    assert (sheets.comment(CLASS[0]), sheets.awards(CLASS[0])[0].comment) == (
        "Good.\nBut; long.",
        "Tidy",
    )
    assert sheets.warnings == []


def test_a_heading_may_be_retyped_and_a_number_reformatted(tmp_path):
    text = "STUDENT,ID,STYLE\uff08OUT OF 10\uff09\nCy,c,\uff17\nDi,d,7.50E+00\n"
    (tmp_path / "rubric.csv").write_text(text, encoding="utf-8")
    assert points(tmp_path)[2:4] == [7, 7.5]


def test_a_workbook_beside_the_empty_sheet_counts(tmp_path):
    RubricSheets(tmp_path, [STYLE], CLASS).write_missing()
    book = openpyxl.Workbook()
    for row in (["Student", "ID", "Style (out of 10)"], ["Zoë Yew", 7, 9.5]):
        book.active.append(row)
    book.save(tmp_path / "rubric.xlsx")
    assert points(tmp_path)[:2] == [9.5, None]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        *(
            (f"Cy,c,{cell},", "write a number from 0 to 10")
            for cell in ("11", "-1", "07-May", "nan")
        ),
        ("Cy,c,1,\nCy,c,2,", "is 2, but 1 at"),
        ("Cy,d,1,", "sorted without the rest"),
        ("Cy,c,1,#NAME?", "taken for a formula"),
    ],
)
def test_a_cell_that_is_no_mark_is_refused_by_its_line(tmp_path, body, message):
    (tmp_path / "rubric.csv").write_text(f"Student,ID,Style (out of 10),Comment\n{body}\n")
    with pytest.raises(InputError, match=rf"rubric.csv:[23]: .*{message}"):
        points(tmp_path)


def test_work_that_does_not_count_is_never_passed_over_in_silence(tmp_path):
    text = "Student,ID,Style (out of 5),Stile (out of 3)\nFay,f,1,\nCy,c,4,2\n"
    write_folder(tmp_path, {"rubric.csv": text, "rubric (1).csv": text})
    warnings = "\n".join(RubricSheets(tmp_path, [STYLE], CLASS).warnings)
    for part in ("(1).csv is not read", "now counts out of 10", "'Stile", "nobody in the class"):
        assert part in warnings


@pytest.mark.parametrize("rubric", ["{Style: 0}", "{Style: 1, STYLE: 2}", "{ID: 1}", "[Style]"])
def test_a_faulty_rubric_is_refused(tmp_path, rubric):
    text = f"format: 1\nproblems: [double]\nrubric: {rubric}"
    write_folder(tmp_path, {"a.yaml": text, "double/problem.yaml": PROBLEM})
    with pytest.raises(InputError, match=r"a\.yaml:3: "):
        load_assignment(str(tmp_path / "a.yaml"))


def test_the_example_is_graded(cli):
    folder = ROOT / "examples/rubric"
    done = cli("grade", folder, folder / "handins", "--out", "out", "--json", "-j", 1)
    lines = [json.loads(line) for line in done.stdout.splitlines()[:2]]
    assert [[each["verdict"] for each in line["results"]] for line in lines] == [
        ["AC", "AC"],
        ["WA", "CE"],
    ]
