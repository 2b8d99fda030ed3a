"""`judge grade`, run as a teacher runs it."""

import csv
import json
import os
import shutil
import signal
import subprocess
import sys
import time

import pytest
from downloads import notebook, write_folder, zipped

from judge.classroom.marking.store import JudgementLog

PROBLEM = """
format: 1
title: Doubling
signature: {method: double, params: {n: int}, returns: int}
limits: {time: 300ms}
examples: [{args: {n: 1}, expected: 2}]
groups:
  - {name: small, points: 40, cases: [{args: {n: 3}, expected: 6}, {args: {n: 4}, expected: 8}]}
  - {name: large, points: 60, cases: [{args: {n: 70707}, expected: 141414}]}
"""
RIGHT = "def double(n):\n    return 2 * n\n"
HALF = "def double(n):\n    return 2 * n if n != 70707 else 0\n"
WRONG = "def double(n):\n    return n\n"
DUE = "deadline: 2026-10-02 23:59\ntime_zone: Europe/Berlin\n"


@pytest.fixture
def grade(cli, write_problem, tmp_path):
    write_problem(PROBLEM, "double")

    def run(files=(), *options, terms=None, problems="[double]", status=0):
        write_folder(tmp_path / "in", dict(files))
        name = "double"
        if terms is not None:
            (tmp_path / (name := "lab.yaml")).write_text(
                f"format: 1\nproblems: {problems}\n{terms}"
            )
        done = cli("grade", name, "in", "--out", "out", *options)
        assert done.returncode == status, done.stderr
        return done

    return run


def sheet(tmp_path, column="Score"):
    with open(tmp_path / "out/grades.csv", encoding="utf-8-sig", newline="") as file:
        return {row["ID"]: row[column] for row in csv.DictReader(file)}


def stored(tmp_path):
    lines = (tmp_path / "out/state/judgements.jsonl").read_text().splitlines()
    return [json.loads(line)["judgement"] for line in lines]


def snapshot(folder):
    return {
        path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes())
        for path in folder.rglob("*")
    }


def test_one_command_goes_from_the_download_to_the_gradebook(cli, write_problem, tmp_path):
    files = {"quillzoë_11_90_a.py": RIGHT, "ternbo_12_91_a.py": HALF, "volecy_13_92_a.pdf": "%PDF-"}
    (tmp_path / "in.zip").write_bytes(zipped(files))
    done = cli("grade", write_problem(PROBLEM), "in.zip", "--out", "out", "--json")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == 0
    assert [(x["student"], x["id"], x["score"], x["max_score"]) for x in lines] == [
        ("quillzoë", "11", 100, 100),
        ("ternbo", "12", 40, 100),
        ("volecy", "13", None, 100),
    ]
    assert [[run["verdict"] for run in line["results"]] for line in lines] == [["AC"], ["WA"], []]
    assert sheet(tmp_path) == {"11": "100", "12": "40", "13": ""}
    assert "ternbo,12,,,,40" in (tmp_path / "out/canvas.csv").read_text()
    assert len(list((tmp_path / "out/feedback").iterdir())) == 3


def test_one_students_trouble_touches_nobody_else_and_no_hand_in_is_changed(grade, tmp_path):
    files = {
        "loop.py": "def double(n):\n    while True: pass\n",
        "flood.py": "def double(n):\n    for _ in range(99): print('x' * 200_000)\n",
        "broken.zip": "PK\3\4",
        "syntax.py": "def double(n)\n",
        "rust.rs": "fn main() {}",
        "zed.py": RIGHT,
    }
    before = snapshot(write_folder(tmp_path / "in", files))
    grade()
    zeros = dict.fromkeys(["flood", "loop", "syntax"], "0")
    assert sheet(tmp_path) == {"broken": "", "rust": "", "zed": "100", **zeros}
    assert snapshot(tmp_path / "in") == before


def test_a_second_run_judges_only_what_changed_and_says_whose_marks_moved(grade, tmp_path):
    grade({"ada.py": RIGHT, "bo.py": WRONG, "cy.py": HALF})
    pages = snapshot(tmp_path / "out/feedback")
    assert "No mark moved" in grade().stdout
    assert snapshot(tmp_path / "out/feedback") == pages

    (tmp_path / "in/cy.py").unlink()
    said = grade({"bo.py": RIGHT, "di.py": HALF}).stdout
    moved = said.split("Marks that moved\n")[1].split("\n\n")[0]
    assert moved.split("\n") == ["  bo  0 -> 100", "  cy  40 -> gone", "  di  new -> 40"]
    assert sorted(line["source"] for line in stored(tmp_path)[3:]) == ["bo.py", "di.py"]
    assert sorted(os.listdir(tmp_path / "out/feedback")) == ["ada.html", "bo.html", "di.html"]
    assert "accepted" in (tmp_path / "out/feedback/bo.html").read_text()


def test_a_sheet_that_was_edited_by_hand_is_kept(grade, tmp_path):
    grade({"ada.py": RIGHT})
    assert grade().stderr == ""
    (tmp_path / "out/grades.csv").write_text("my notes")
    assert "is kept as grades-edited-1.csv" in grade().stderr
    assert (tmp_path / "out/grades-edited-1.csv").read_text() == "my notes"
    assert sheet(tmp_path) == {"ada": "100"}


@pytest.mark.skipif(not all(map(shutil.which, ("javac", "g++", "node"))), reason="no compilers")
def test_a_class_may_mix_languages_and_spread_work_over_files(grade, write_problem, tmp_path):
    write_problem(PROBLEM.replace("method: double", "class: Solution, method: twice"), "double")
    files = {
        "ada/src/Solution.java": "class Solution { int twice(int n) { return Aid.add(n, n); } }",
        "ada/src/Aid.java": "class Aid { static int add(int a, int b) { return a + b; } }",
        "ada/src/SolutionTest.java": "import org.junit.Test; class SolutionTest { Solution s; }",
        "bo/s.cpp": '#include "aid.h"\nstruct Solution { int twice(int n) { return add(n, n); } };',
        "bo/aid.h": "struct Unguarded {}; int add(int a, int b);",
        "bo/aid.cpp": '#include "aid.h"\nint add(int a, int b) { return a + b; }',
        "cy/s.js": "const aid = require('./aid');\nvar twice = function (n) { return aid(n, n); };",
        "cy/aid.js": "module.exports = (a, b) => a + b;",
        "di.zip": zipped({"s.ipynb": notebook("class Solution:\n  def twice(_, n): return 2 * n")}),
    }
    grade(files)
    assert sheet(tmp_path) == dict.fromkeys(["ada", "bo", "cy", "di"], "100")


def test_a_second_run_may_have_a_locale_that_cannot_spell_a_name(grade, cli, tmp_path):
    (tmp_path / "list.csv").write_text("Name,ID\nZoë Yew,7\n", encoding="utf-8")
    grade({"7.py": RIGHT}, "--roster", "list.csv")
    plain = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = cli("grade", "double", "in", "--out", "out", "--roster", "list.csv", env=plain)
    assert done.returncode == 0
    assert (tmp_path / "out" / sheet(tmp_path, "Feedback")["7"]).exists()


def test_changed_tests_are_judged_again(grade, write_problem, tmp_path):
    grade({"ada.py": HALF})
    write_problem(PROBLEM.replace("70707", "5").replace("141414", "10"), "double")
    assert "ada  40 -> 100" in grade().stdout


def test_a_killed_run_goes_on_from_where_it_was(grade, tmp_path):
    sleeper = "import time\ndef double(n):\n    time.sleep(0.1)\n    return 2 * n\n"
    write_folder(tmp_path / "in", {f"s{n}.py": sleeper for n in range(6)})
    log = tmp_path / "out/state/judgements.jsonl"
    command = [sys.executable, "-m", "judge", "grade", "double", "in", "--out", "out", "-j1"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None and not (log.exists() and b"\n" in log.read_bytes()):
            time.sleep(0.01)
        process.send_signal(signal.SIGKILL)
    finished = log.read_bytes().count(b"\n")
    assert 0 < finished < 6
    with log.open("ab") as file:
        file.write(b'{"format": 1, "key": "torn')
    assert f"{6 - finished} judged now, {finished} unchanged" in grade().stdout
    assert set(sheet(tmp_path).values()) == {"100"}
    assert "0 judged now" in grade().stdout


def test_a_time_out_is_judged_once_since_the_engine_does_the_retrying(grade, tmp_path):
    slow = "def double(n):\n    while n > 9: pass\n    return 2 * n\n"
    grade({"ada.py": RIGHT, "bo.py": slow})
    assert sorted((line["source"], line["verdict"]) for line in stored(tmp_path)) == [
        ("ada.py", "AC"),
        ("bo.py", "TLE"),
    ]


def test_a_problem_that_nobody_can_pass_gives_no_marks_until_it_is_mended(
    grade, write_problem, tmp_path
):
    greedy = "def double(n):\n    bytearray(b'x') * (80 << 20)\n    return 2 * n\n"
    spec = PROBLEM.replace("time: 300ms", "time: 5s, memory: 64MiB") + "reference: ref.py\n"
    write_problem(spec, "double", ref_py=greedy)
    for _ in range(2):
        done = grade({"ada.py": greedy, "bo.py": "def ("}, status=3)
        assert "raise 'memory' under 'limits'" in done.stdout
        assert sheet(tmp_path) == {"ada": "", "bo": ""}
    write_problem(spec.replace("64MiB", "256MiB"), "double")
    grade()
    assert sheet(tmp_path) == {"ada": "100", "bo": "0"}


def test_a_class_in_which_nobody_passes_keeps_its_marks_if_the_reference_does(
    grade, write_problem, tmp_path
):
    write_problem(PROBLEM + "reference: ref.py\n", "double", ref_py=RIGHT)
    said = grade({"ada.py": WRONG, "bo.py": WRONG + "#", "cy.py": "def ("}).stderr
    assert sheet(tmp_path) == {"ada": "0", "bo": "0", "cy": "0"}
    assert "nobody has a point on double" in said


def test_the_teacher_is_told_of_full_marks_that_fail_an_example(grade, tmp_path):
    said = grade({"ada.py": "def double(n):\n    return 2 * n * (n - 1) // (n - 1)\n"}).stderr
    assert sheet(tmp_path) == {"ada": "100"}
    assert "full marks, though a case that carries no points fails: ada" in said
    assert "fails cases without points in examples" in sheet(tmp_path, "Notes")["ada"]


def test_work_that_fails_only_away_from_its_solution_is_judged_on_its_merit(grade, tmp_path):
    colab = '"""Automatically generated by Colab.\n"""\n!pip install otter-grader\n'
    files = {
        "unguarded.py": RIGHT + "print(double(int(input())))\n",
        "otter.ipynb": notebook(
            "import otter\ngrader = otter.Notebook()", RIGHT, "grader.export()"
        ),
        "unfinished.ipynb": notebook(RIGHT, "def q2():\n    raise NotImplementedError", "q2()"),
        "awaits.ipynb": notebook("import asyncio\nawait asyncio.sleep(0)", RIGHT),
        "awaited.ipynb": notebook(
            "async def two():\n    return 2\nK = await two()", "def double(n):\n    return K * n"
        ),
        "drive.ipynb": notebook("from google.colab import drive\ndrive.mount('/content')", RIGHT),
        "script.py": colab + RIGHT,
        "renamed.py": notebook("%matplotlib inline", RIGHT),
    }
    grade(files)
    assert sheet(tmp_path) == {name.partition(".")[0]: "100" for name in files}
    assert "unguarded.py:3: " in sheet(tmp_path, "Notes")["unguarded"]
    assert "unguarded.py:3: " in (tmp_path / "out/feedback/unguarded.html").read_text()


def test_each_member_of_a_moodle_group_gets_its_mark_and_is_no_copy(grade, tmp_path):
    worksheet = """\
Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 11,Ada Alder,Submitted,Team Red,,10.00,-,
Participant 12,Bo Birch,Submitted,Team Blue,,10.00,-,
Participant 13,Cy Cedar,Submitted,Team Red,,10.00,-,
"""
    write_folder(tmp_path, {"w.csv": worksheet})
    entry = "Team {}_assignsubmission_file/s.py".format
    said = grade({entry("Red_12"): RIGHT, entry("Blue_11"): HALF}, "--roster", "w.csv").stdout
    assert sheet(tmp_path) == {"11": "100", "12": "40", "13": "100"}
    written = (tmp_path / "out/moodle.csv").read_text(encoding="utf-8-sig").splitlines()
    assert [row["Grade"] for row in csv.DictReader(written)] == ["10", "4", "10"]
    assert "0 similar pairs" in said
    assert "tick 'Allow updating records that have been modified more recently" in said


def test_the_judges_fault_is_a_blank_and_is_tried_again(grade, write_problem, tmp_path):
    spec = PROBLEM.replace(", expected: 141414", "") + "reference: ref.py\n"
    write_problem(spec, "double", ref_py="def double(n):\n    raise OSError\n")
    grade({"ada.py": RIGHT}, status=3)
    assert sheet(tmp_path) == {"ada": ""}
    grade(status=3)
    assert len(stored(tmp_path)) == 2


def test_weights_lateness_extensions_and_adjustments(grade, write_problem, tmp_path):
    write_problem(PROBLEM.replace("double", "twice"), "twice")
    both = RIGHT + HALF.replace("double", "twice")
    entry = "Lab_{}_attempt_2026-10-{}_s.py".format
    files = {
        entry("ada", "02-23-59-30"): both,
        entry("bo", "04-00-10-00"): both,
        entry("cy", "04-00-10-00"): both,
        entry("di", "01-09-00-00"): RIGHT,
        entry("ed", "01-09-00-00"): "",
    }
    terms = f"""{DUE}late: {{penalty: 10%, per: day}}
students:
  cy: {{extension: 2 days}}
  di: {{adjust: -2.5, comment: =cheeky}}
  ed: {{mark: 7}}
  nobody: {{adjust: 1}}
"""
    problems = "[{problem: double, weight: 30}, {problem: twice, weight: 20}]"
    done = grade(files, terms=terms, problems=problems)
    expected = {"ada": "38", "bo": "30.4", "cy": "38", "di": "27.5", "ed": "7"}
    assert sheet(tmp_path) == expected
    assert sheet(tmp_path, "Comment")["di"] == "'=cheeky"
    assert "lab.yaml:10: nobody in the class is 'nobody'" in done.stderr
    grade({entry("di", "02-09-00-00"): both}, terms=terms, problems=problems)
    assert sheet(tmp_path) == expected | {"di": "35.5"}


@pytest.mark.parametrize(
    ("terms", "mark"),
    [
        ("late: {penalty: 25%}", "75"),
        ("late: {penalty: 25%, per: day}", ""),
        ("late: {penalty: 25%, per: day}\nstudents: {12: {submitted: 2026-10-04 08:00}}", "50"),
    ],
)
def test_canvas_says_that_work_is_late_but_not_how_late(grade, tmp_path, terms, mark):
    grade({"ada_11_90_s.py": RIGHT, "bo_LATE_12_91_s.py": RIGHT}, terms=DUE + terms)
    assert sheet(tmp_path) == {"11": "100", "12": mark}


def test_a_time_on_the_roster_that_is_unclear_needs_a_look(grade, tmp_path):
    write_folder(tmp_path, {"r.csv": "ID,Submitted\nada,03/10/2026 9:00\nbo,03.10.2026 9:00\n"})
    grade({"ada.py": RIGHT, "bo.py": RIGHT}, terms=DUE + "late: {penalty: 25%}\nroster: r.csv")
    assert sheet(tmp_path) == {"ada": "", "bo": "75"}
    assert "'03/10/2026 9:00' is unclear" in sheet(tmp_path, "Needs a look")["ada"]


def test_a_penalty_with_no_times_to_go_by_is_warned_of(grade):
    said = grade({"ada.py": RIGHT}, terms=DUE + "late: {penalty: 25%}").stderr
    assert "no time of handing in is known, so no late penalty: ada" in said


def test_the_teacher_picks_between_two_files(grade, tmp_path):
    files = {"ada/a.py": WRONG, "ada/b.py": RIGHT, "bo/a.py": RIGHT}
    grade(files, terms="students: {ada: {file: b.py}, bo: {file: c.py}}")
    assert sheet(tmp_path) == {"ada": "100", "bo": ""}


def test_nobody_on_the_roster_or_off_it_vanishes(grade, tmp_path):
    write_folder(tmp_path / "in", {"list.csv": "Name;ID\nZoë Quill;007\nBo Tern;008\n"})
    said = grade({"007.py": RIGHT, "cy.py": HALF}, "--roster", "in/list.csv").stderr
    assert sheet(tmp_path) == {"007": "100", "008": "", "cy": "40"}
    assert "not joined to a row of the roster: cy" in said


def test_names_that_differ_only_in_case_or_punctuation_get_their_own_pages(grade, tmp_path):
    grade({"Bo.py": RIGHT, "bo.py": HALF, "bo!.py": WRONG})
    assert len({name.casefold() for name in sheet(tmp_path, "Feedback").values()}) == 3


def test_a_hidden_case_is_shown_only_if_the_teacher_allows(grade, tmp_path):
    telltale = "def double(n):\n    print(n)\n    assert n % 70000 != 707, n\n    return 2 * n\n"
    page = tmp_path / "out/feedback/ada.html"
    grade({"ada.py": telltale})
    assert "70707" not in page.read_text()
    assert "70707" in (tmp_path / "out/report.html").read_text()
    grade((), "--show-hidden")
    assert "70707" in page.read_text()


def test_results_in_a_newer_format_are_left_alone(grade, tmp_path):
    write_folder(tmp_path, {"out/state/judgements.jsonl": '{"format": 2}\n'})
    assert "by a newer judge" in grade({"ada.py": RIGHT}, status=2).stderr


def test_two_runs_never_share_a_folder(grade, tmp_path):
    with JudgementLog(tmp_path / "out"):
        assert "another grading is writing here" in grade({"ada.py": RIGHT}, status=2).stderr


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({"in/": ""}, [], "in: holds no hand-ins"),
        ({"in/a.py": RIGHT, "out": "x"}, [], "out: this is a file"),
        ({"in/a.py": RIGHT, "out/grades.csv": "mine"}, [], "grades.csv: already exists"),
        ({"in/a.py": RIGHT}, ["--out", "in"], "the hand-ins are never changed"),
        ({"in/a.py": RIGHT}, ["--roster", "none.csv"], "none.csv: no such file"),
        ({"in/a.py": RIGHT, "out/canvas.csv": "ID\n1"}, ["--roster", "out/canvas.csv"], "replace"),
    ],
)
def test_bad_input_is_named_and_nothing_is_lost(grade, tmp_path, files, options, message):
    before = snapshot(write_folder(tmp_path, files))
    assert message in grade((), *options, status=2).stderr
    assert snapshot(tmp_path) == before
