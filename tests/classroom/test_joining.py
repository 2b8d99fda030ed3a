"""Whose work a download's entry is, and which row of the site's import gets its mark."""

import csv
import io
import random

import pytest
from downloads import write_folder, zipped

from judge.classroom.assignment.assignment import load_assignment, single
from judge.classroom.intake.roster import read_roster
from judge.classroom.intake.works import take_in
from judge.classroom.marking.judging import Result
from judge.classroom.marking.marks import Part, mark_of
from judge.classroom.output.folder import gradebook_for
from judge.classroom.output.gradebook import column_to_fill
from judge.classroom.output.warnings import warnings_for
from judge.model.errors import InputError
from judge.model.judgement import Verdict

PROBLEM = """
format: 1
title: Lab
signature: {method: f, params: {n: int}, returns: int}
examples: [{args: {n: 1}, expected: 2}]
"""
MOODLE = "Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (grade)\n"
CANVAS = "Student,ID,SIS User ID,SIS Login ID,Section,Lab (7)\n    Points Possible,,,,,100\n"


def worth(points):
    return f"def f(n):\n    return {points}\n"


def moodle(**points):
    return {f"{name}_assignsubmission_file/s.py": worth(n) for name, n in points.items()}


def worksheet(*rows):
    return MOODLE + "".join(f"Participant {n},{name},,{team},,100,-\n" for n, name, team in rows)


class Graded:
    """A grading in which each source scores the number that it returns."""

    def __init__(self, assignment, handins, roster):
        intake = take_in(assignment, handins, roster, ())
        marks = []
        for work in intake.works:
            [solution], result = work.solutions, None
            if solution.source:
                score = int(solution.source.content.split()[-1])
                result = Result("", Verdict.WA, score, 100, "", (), (), "", "")
            part = Part(assignment.exercises[0], solution, result)
            marks.append(mark_of(work.student, [part], work.arrangement, assignment))
        column = column_to_fill(roster, ["Lab"], None) if roster else None
        self.book = gradebook_for(assignment, marks, intake.site, roster, column)
        self.warnings = "\n".join(warnings_for(assignment, intake, roster, marks, self.book, False))
        self.scores = {own.student.name: own.score for own in marks}
        self.said = {own.student.name: "; ".join(own.doubts + own.all_notes) for own in marks}

    def imported(self, key, column):
        rows = csv.DictReader(io.StringIO(self.book.content.decode("utf-8-sig")))
        return {row[key]: row[column] for row in rows if row[key]}


@pytest.fixture
def graded(make_problem, tmp_path):
    assignment = single(make_problem(PROBLEM, "lab"))

    def grade(files, roster=None, path="in.zip", assignment=assignment):
        write_folder(tmp_path, {"r.csv": roster or ""})
        write_folder(tmp_path, {path: zipped(files)} if path == "in.zip" else files)
        return Graded(assignment, tmp_path / path, roster and read_roster(tmp_path / "r.csv"))

    return grade


@pytest.mark.parametrize("seed", range(20))
def test_whatever_the_numbers_each_member_gets_their_own_groups_mark(graded, seed):
    draw = random.Random(seed)
    teams = draw.sample(["Team Red", "A_B", "R&D", "Gruppe 1", "Gruppe 11", "7", "Alder", "ทีม"], 4)
    names = ["Ada Alder", "Bo Birch", "Cy Red", "Di Team", "Ed Elm", "Fen Fir", "Gus Gorse"]
    rows = list(zip(draw.sample(range(1, 9), 7), names, draw.choices(teams, k=7), strict=True))
    handed_in = sorted({team for *_, team in rows})[1:] or [rows[0][2]]
    points = dict(zip(handed_in, draw.sample(range(1, 9), 4), strict=False))
    files = {f"{team.replace('_', ' ').replace('&', '')}_{n}": n for team, n in points.items()}
    done = graded(moodle(**files), worksheet(*rows))
    assert done.scores == {name: points.get(team) for _, name, team in rows}
    assert done.imported("Identifier", "Grade") == {
        f"Participant {n}": str(points.get(team, "")) for n, _, team in rows
    }


@pytest.mark.parametrize(
    "roster",
    [
        "Identifier,Full name,Grade,Last modified (grade)\nParticipant 12,Bo Red,,-\n",
        "Name,ID\nBo Red,12\n",
        "ID\n12\n",
    ],
)
def test_a_groups_number_is_never_a_participants(graded, roster):
    done = graded(moodle(**{"Team Red_12": 70}), roster)
    assert [name for name, score in done.scores.items() if score] == ["Team Red"]
    assert "column Group" in done.said["Team Red"]
    assert done.book is None or done.imported("Identifier", "Grade") == {"Participant 12": ""}


@pytest.mark.parametrize("entry", ["Ada Alder_12_assignsubmission_file/s.py", "alderada_12_9_s.py"])
def test_a_sites_number_and_a_first_name_are_not_enough(graded, entry):
    done = graded({entry: worth(70)}, "Name,ID\nAda Birch,12\nAda Alder,13\n")
    assert done.scores == {"Ada Alder": 70, "Ada Birch": None}


def test_without_a_worksheet_moodle_gets_no_file_for_what_looks_like_groups(graded):
    done = graded(moodle(**{"Team Red_12": 70, "Owls_13": 60}))
    assert done.book is None
    assert "give its grading worksheet as --roster" in done.warnings
    assert "If this was group work, do not upload it" in graded(moodle(Owls_13=60)).book.advice[0]


def test_anonymous_marking_on_moodle_joins_by_number(graded):
    roster = "Identifier,Grade,Last modified (grade)\nParticipant 11,,-\nParticipant 12,,-\n"
    done = graded(moodle(Participant_11=70, Participant_12=60), roster)
    assert done.imported("Identifier", "Grade") == {"Participant 11": "70", "Participant 12": "60"}


@pytest.mark.parametrize(
    ("header", "word"),
    [
        (
            "ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Zuletzt geändert (Abgabe),"
            "Zuletzt geändert (Bewertung),Feedback als Kommentar",
            "Teilnehmer/in",
        ),
        (
            "Identifiant,Nom complet,Statut,Groupe,Note,Note maximale,"
            "Dernière modification (travail remis),Dernière modification (note),Commentaires",
            "Participant",
        ),
        ("ID,氏名,状態,グループ,評点,最大評点,最終更新 (提出),最終更新 (評定),コメント", "参加者 "),
    ],
)
@pytest.mark.parametrize(
    ("files", "second"), [({"Rot_12": 70}, "7"), ({"Zoë Yew_11": 70, "Bo Birch_12": 50}, "5")]
)
def test_a_worksheet_in_another_language_is_filled_in(graded, header, word, files, second):
    rows = "".join(f'\n{word}{who},-,Rot,,"10,00",-,-,' for who in ("11,Zoë Yew", "12,Bo Birch"))
    titles = header.split(",")
    assert graded(moodle(**files), header + rows).imported(titles[0], titles[4]) == {
        f"{word}11": "7",
        f"{word}12": second,
    }


CANVAS_GROUPS = {"teamred_11_90_s.py": worth(70), "owls_12_91_s.py": worth(60)}
EXPECTED = {"11": "70", "12": "60", "13": "70"}
PEOPLE = [("Alder, Ada", 11, "Team Red"), ("Birch, Bo", 12, "Owls"), ("Cedar, Cy", 13, "Team Red")]


def test_canvass_list_of_groups_gives_each_member_the_mark(graded):
    roster = "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id\n"
    roster += "".join(f'"{name}",{n},9{n},u{n},A,{team},5,\n' for name, n, team in PEOPLE)
    assert graded(CANVAS_GROUPS, roster).imported("ID", "Lab") == EXPECTED


def test_a_column_of_groups_may_be_added_to_canvass_export_and_is_not_sent_back(graded):
    roster = CANVAS.replace("\n", ",Group\n", 1)
    roster += "".join(f'"{name}",{n},,,A,,{team}\n' for name, n, team in PEOPLE)
    done = graded(CANVAS_GROUPS, roster)
    assert done.imported("ID", "Lab (7)") == EXPECTED
    assert b"Group" not in done.book.content


def test_without_groups_canvass_other_members_are_blank_and_the_cause_is_named(graded):
    done = graded(CANVAS_GROUPS, CANVAS + "".join(f'"{name}",{n},,,A,\n' for name, n, _ in PEOPLE))
    assert done.imported("ID", "Lab (7)") == EXPECTED | {"13": ""}
    assert "which group they are in" in done.said["Cedar, Cy"]
    assert "Canvas names only one member of each group" in done.warnings


@pytest.mark.parametrize("name", ["शर्मा, प्रिया", "ใจดี, สมศักดิ์", "王, 小明", "Ødegård, Åse"])
@pytest.mark.parametrize("roster", [CANVAS + '"{}",11,,,A,\n', 'Name,ID\n"{}",s1\n'])
def test_a_name_in_any_script_is_joined(graded, name, roster):
    entry = name.replace(", ", "").lower()
    done = graded({f"{entry}_LATE_11_90_s.py": worth(70)}, roster.format(name))
    assert (done.scores, done.warnings) == ({name: 70}, "")


@pytest.mark.parametrize("written", ["4711.0", '"4,711"', "4711.00", "４７１１"])  # noqa: RUF001
def test_an_id_that_was_taken_for_a_number_makes_no_second_student(graded, written):
    assert graded({"4711.py": worth(70)}, f"Name,ID\nAda,{written}\n").scores == {"Ada": 70}
    done = graded({"ada_4711_9_s.py": worth(70)}, f"{CANVAS}Ada,{written},,,A,\n")
    assert done.imported("ID", "Lab (7)") == {"4711": "70"}


def test_canvass_anonymous_marking_is_named_and_can_be_joined(graded):
    files = {"anon_a1B2c_90_s.py": worth(70), "anon_Zz9Yy_91_s.py": worth(60)}
    done = graded(files, CANVAS + "Ada,11,,,A,\n")
    assert "anonymous marking is on" in done.warnings
    assert done.imported("ID", "Lab (7)") == {"11": ""}
    roster = CANVAS.replace("\n", ",Anonymous ID\n", 1) + "Ada,11,,,A,,a1B2c\nBo,12,,,A,,Zz9Yy\n"
    done = graded(files, roster)
    assert done.imported("ID", "Lab (7)") == {"11": "70", "12": "60"}
    assert b"Anonymous" not in done.book.content


def test_an_arrangement_for_a_group_holds_for_members_without_their_own(cli, graded, tmp_path):
    graded(moodle(Owls_5=2), worksheet((1, "Ada Alder", "Owls"), (2, "Bo Birch", "Owls")))
    terms = "format: 1\nproblems: [lab]\nroster: r.csv\nstudents: {Owls: {mark: 9}, 2: {mark: 7}}"
    write_folder(tmp_path, {"a.yaml": terms})
    cli("grade", "a.yaml", "in.zip", "--out", "out")
    rows = (tmp_path / "out/grades.csv").read_text().splitlines()[1:]
    assert [row.split(",")[:3] for row in rows] == [["Ada Alder", "1", "9"], ["Bo Birch", "2", "7"]]


EXPORT = {
    "export/standings.csv": "rank\n",
    "export/submissions.csv": "id,username,practice\n2,owls,no\n12,elks,yes\n",
    "export/sources/owls/lab/2-a.py": worth(10),
    "export/sources/owls/lab/9-b.py": worth(20),
    "export/sources/owls/lab/10/a.py": "import aid\n" + worth(30),
    "export/sources/owls/lab/10/aid.py": "",
    "export/sources/owls/other/11-a.py": worth(99),
    "export/sources/elks/lab/3-a.py": worth(40),
    "export/sources/elks/lab/12-a.py": worth(100),
}


@pytest.mark.parametrize("path", ["export/sources", "export", "in.zip"])
def test_a_contests_team_is_one_student_whose_last_submission_in_time_counts(graded, path):
    done = graded(EXPORT, path=path)
    assert done.scores == {"elks": 40, "owls": 30}
    assert done.said["owls"] == "submission 10 counts, as the latest of 3"
    assert "practice submissions" in done.warnings


def test_a_contest_without_the_problem_is_refused(graded):
    with pytest.raises(InputError, match="no submission is to lab; the contest has a, b"):
        graded({"owls/a/1-s.py": worth(1), "owls/b/2-s.py": worth(1)})


def numbered(*points):
    return {f"{number}.py": worth(n) for number, n in enumerate(points, 1)}


def test_tutorial_groups_are_not_taken_for_teams(graded):
    files = {f"team{n}.py": worth(10 * n) for n in (1, 2, 3)}
    roster = "Name,Group,Team\nAda,3,Team 1\nBo,2,Team 1\nCy,1,Team 2\nDi,1,Team 3 (late)\n"
    assert graded(files, roster).scores == {"Ada": 10, "Bo": 10, "Cy": 20, "Di": None, "team3": 30}
    assert graded(files, "Name,Group\nAda,1\nBo,2\n").scores["Ada"] is None


@pytest.mark.parametrize(
    ("roster", "cause"),
    [
        ("Name,ID,Group,Team\nAda,101,2,1\nBo,102,1,2\n", "columns Group and Team both name"),
        ("Name,ID,Group,Team\nAda,101,1,1\nBo,102,2,1\n", "columns Group and Team both name"),
        ("Number,Name,Team\n1,Ada,2\n2,Bo,1\n3,Cy,1\n", "as both students and groups"),
        ("ID,Name,Group\n2,Ada,1\n3,Bo,2\n", "as both students and groups"),
    ],
)
def test_where_a_name_has_two_readings_nobody_gets_its_mark(graded, roster, cause):
    result = graded(numbered(100, 20), roster)
    assert result.scores["Ada"] is result.scores["Bo"] is None
    assert cause in result.said["1"]


def test_numbers_are_students_where_that_explains_more_hand_ins(graded):
    scores = graded(numbered(10, 20, 30), "Number,Name,Team\n1,Ada,2\n2,Bo,1\n3,Cy,1\n").scores
    assert scores == {"Ada": 10, "Bo": 20, "Cy": 30}


def test_a_member_of_two_groups_needs_a_look(graded):
    result = graded(numbered(100, 20), "Name,ID,Team\nAda,101,1\nBo,102,1\nBo,102,2\nCy,103,2\n")
    assert result.scores == {"Ada": 100, "Bo": None, "Cy": 20}
    assert "1 or 2 may be theirs" in result.said["Bo"]


def test_a_members_own_file_counts_and_the_teacher_is_told(graded):
    files = {"Owls.py": worth(100), "Ada.py": worth(10)}
    result = graded(files, "Name,Team\nAda,Owls\nBo,Owls\n")
    assert result.scores == {"Ada": 10, "Bo": 100}
    assert "not that of the group Owls" in result.said["Ada"]


@pytest.mark.parametrize(
    "names",
    [
        ("group1.py", "Group 02.py"),
        [f"55{n}-88 - Group {n} - Ada Alder - Oct 2, 2026 914 PM - s.py" for n in (1, 2)],
    ],
)
def test_a_group_is_known_by_its_number(graded, names):
    roster = "Name,ID,Group\nAda Alder,101,1\nBo Birch,102,1\nCy Cedar,103,2\n"
    scores = graded(dict(zip(names, (worth(100), worth(20)), strict=True)), roster).scores
    assert scores == {"Ada Alder": 100, "Bo Birch": 100, "Cy Cedar": 20}


def test_moodles_number_alone_joins_nothing_to_a_list_of_ids(graded):
    files = moodle(Owls_12=100, **{"Ada Alder_11": 20})
    result = graded(files, "ID,Email\n11,ada.alder@example.org\n12,bo@example.org\n")
    assert result.scores == {"11": 20, "12": None, "Owls": 100}
    assert "may be theirs" in result.said["12"]


def test_one_nickname_on_canvas_is_no_group_work(graded):
    rows = ['"Jones, Kate",11', '"Birch, Bo",12', '"İnce, Irem",13', '"Elm, Ed",14']
    files = {
        "smithk_11_1_s.py": worth(1),
        "birchbo_12_2_s.py": worth(2),
        "İnceirem_13_3_s.py": worth(3),
    }
    result = graded(files, CANVAS + "".join(f"{row},,,,\n" for row in rows))
    assert result.scores == {"Jones, Kate": 1, "Birch, Bo": 2, "İnce, Irem": 3, "Elm, Ed": None}
    assert "group" not in result.warnings


@pytest.mark.parametrize(
    ("group", "own", "scores"),
    [
        ("extension: 5 days", "comment: Good talk.", (80, 80)),
        ("adjust: -10", "extension: 5 days", (70, 46)),
        ("adjust: -10", "adjust: 0", (56, 46)),
        ("mark: 50", "adjust: 5", (55, 50)),
        ("adjust: -10", "mark: 90", (90, 46)),
    ],
)
def test_a_members_entry_keeps_the_rest_of_the_groups(graded, tmp_path, group, own, scores):
    text = (
        "format: 1\ntitle: Lab\nproblems: [lab]\ndeadline: 2026-10-02 23:59\ntime_zone: UTC\n"
        f"late: {{penalty: 10%, per: day}}\nstudents: {{Owls: {{{group}}}, Ada: {{{own}}}}}\n"
    )
    assignment = load_assignment(write_folder(tmp_path, {"a.yaml": text}) / "a.yaml")
    # Three days late, by the one row that has a time.
    roster = "Name,Team,Submitted\nAda,Owls,\nBo,Owls,2026-10-05 12:00\n"
    result = graded({"Owls.py": worth(80)}, roster, assignment=assignment)
    assert (result.scores["Ada"], result.scores["Bo"]) == scores


def test_the_usual_answer_to_a_short_exercise_is_not_taken_for_the_teachers_file(graded):
    files = {f"{name}/s.py": worth(100) for name in ("ada", "bo", "cy", "di")}
    result = graded(files | {"ada/old/s.py": worth(0)})
    assert result.scores == {"ada": None, "bo": 100, "cy": 100, "di": 100}


def test_a_group_that_handed_in_nothing_can_be_given_a_mark(graded, tmp_path):
    text = "format: 1\ntitle: Lab\nproblems: [lab]\nstudents: {Larks: {mark: 50}}\n"
    assignment = load_assignment(write_folder(tmp_path, {"a.yaml": text}) / "a.yaml")
    roster = "Name,Team\nAda,Owls\nBo,Larks\n"
    assert graded({"Owls.py": worth(80)}, roster, assignment=assignment).scores == {
        "Ada": 80,
        "Bo": 50,
    }
