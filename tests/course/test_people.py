"""Accounts from a roster, newer rosters, and passwords."""

import csv
import re

import pytest
from courses import ROSTER, make_folder, served, text_of
from samples import RIGHT

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,The lab (77)
    Points Possible,,,,,100
"Alder, Ada",101,s1,ada,A,
"Birch, Bo",102,s2,bo,A,
"""


def send_roster(campus, content, **fields):
    files = {"file": ("class.csv", content)}
    return campus["teacher"].send_form("/people", files=files, action="roster", **fields)


def rows_of(path):
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    ("roster", "usernames"),
    [
        (ROSTER, ["ada", "bo", "cy", "tam"]),
        (CANVAS, ["ada", "bo"]),
        ("Name;E-mail\nZoë Yew;zy@a.example\nZed Yew;zy@b.example\n", ["zy", "zy2"]),
        ("Name,Username\nA Student,teacher\n", ["teacher"]),
    ],
)
def test_everyone_gets_an_account_and_a_row_for_the_mail_merge(tmp_path, roster, usernames):
    folder = make_folder(tmp_path, roster=roster)
    teacher, *rest = accounts = rows_of(folder / "accounts.csv")
    assert (teacher["role"], [each["username"] for each in rest]) == ("teacher", usernames)
    assert teacher["username"] not in usernames
    merged = [(row["Username"], row["Password"]) for row in rows_of(folder / "mail-merge.csv")]
    assert merged == [(row["username"], row["password"]) for row in accounts]
    for name in ("accounts.csv", "mail-merge.csv", "course.db"):
        assert (folder / name).stat().st_mode & 0o077 == 0


def test_a_newer_roster_adds_and_drops_and_loses_no_work(tmp_path, pool):
    folder = make_folder(tmp_path)
    newer = ROSTER.replace("Bo Birch,bo,bo@", "Di Damson,di,di@").replace("Alder", "Ash")
    with served(folder, pool) as campus:
        campus.hand_in("bo", RIGHT)
        campus.hand_in("ada", RIGHT)
        assert "1 added, 1 dropped" in text_of(send_roster(campus, newer.encode("utf-16")))
        assert campus.send("bo", RIGHT).status_code == 403
    with served(folder, pool) as campus:
        assert campus.marks() == {"ada": 100, "cy": None, "di": None}
        [new] = rows_of(folder / "mail-merge-2.csv")
        assert "Nothing handed in" in campus.person("di", new["Password"]).get("/").text
        assert "Ada Ash" in campus["teacher"].get("/people").text
        assert "1 back" in text_of(send_roster(campus, ROSTER))
        assert campus.marks() == {"ada": 100, "bo": 100, "cy": None}


def test_the_wrong_roster_drops_nobody_unasked(teach):
    campus, other = teach(), "Name,Username\nEd Elm,ed\n"
    assert "would drop 3 of 3" in text_of(send_roster(campus, other))
    assert list(campus.marks()) == ["ada", "bo", "cy"]
    send_roster(campus, other, sure="on")
    assert list(campus.marks()) == ["ed"]


def test_a_changed_password_lasts_until_the_teacher_resets_it(tmp_path, pool):
    folder = make_folder(tmp_path)

    def signs_in(password):
        sent = campus.person().send_form("/login", username="ada", password=password)
        return sent.status_code == 303

    with served(folder, pool) as campus:
        old, new = campus.passwords["ada"], {"new": "my own words", "again": "my own words"}
        elsewhere = campus.person("ada", old)
        assert campus["ada"].send_form("/password", old="a guess", **new).status_code == 400
        campus.act("ada", "/password", old=old, **new)
        assert (campus["ada"].get("/").status_code, elsewhere.get("/").status_code) == (200, 303)
    with served(folder, pool) as campus:
        assert (signs_in(old), signs_in("my own words")) == (False, True)
        page = campus.act("teacher", "/people", action="reset", username="ada").text
        reset = re.search(r'id="password">([^<]+)', page)[1]
        assert (signs_in("my own words"), signs_in(reset)) == (False, True)


def test_the_gradebook_is_the_course_sites_own_file_with_the_marks_in_it(teach):
    campus = teach(roster=CANVAS)
    campus.hand_in("bo", RIGHT)
    rows = list(csv.reader(campus["teacher"].get("/teach/lab/gradebook").text.splitlines()))
    assert [(row[1], row[-1]) for row in rows if row[1]] == [
        ("ID", "The lab (77)"),
        ("101", ""),
        ("102", "100"),
    ]


def test_another_assignment_does_not_take_the_gradebooks_only_column(teach):
    campus = teach(roster=CANVAS)
    (campus.folder / "assignments").mkdir()
    (campus.folder / "assignments/two.yaml").write_text(
        "format: 1\ntitle: Second\nproblems: [../../sum]\n"
    )
    campus.read_files()
    header = campus["teacher"].get("/teach/two/gradebook").text.splitlines()[0]
    assert header.endswith("The lab (77),Second")


def test_the_teacher_is_told_of_a_mark_that_the_gradebook_will_lack(teach):
    campus = teach(roster=CANVAS)
    page = campus.act("teacher", "/people", action="add", name="Di", username="di", role="student")
    di = campus.person("di", re.search(r'id="password">([^<]+)', page.text)[1])
    di.send_form("/assignments/lab", files={"file": ("a.py", RIGHT)})
    assert "Di is not on the roster" in text_of(campus["teacher"].get("/teach/lab"))


def test_a_mark_that_moves_with_a_students_group_is_logged(teach):
    roster = "Name,Username,Group\nAda Alder,ada,Owls\nBo Birch,bo,Larks\n"
    campus = teach("students: {Larks: {adjust: -5}}\n", roster=roster)
    campus.hand_in("ada", RIGHT)
    send_roster(campus, roster.replace("Owls", "Larks"))
    assert "A newer roster changed 100 → 95" in campus.log()
