"""`judge course`, `judge submit` to a course, and the example."""

import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from contests import WRONG, Person
from courses import DUE, make_folder, text_of, write_assignment
from samples import RIGHT

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_submit_hands_in_and_tells_what_the_assignment_allows(teach, cli, tmp_path):
    campus = teach(DUE)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/a.py").write_text(RIGHT)
    (tmp_path / "wrong.py").write_text(WRONG)

    def submit(*args):
        who = "--url", campus.url, "--user", "ada", "--password", campus.passwords["ada"]
        return cli("submit", *args, *who)

    wrong = submit("lab", "wrong.py")
    assert (wrong.returncode, "Hand-in 1 is saved" in wrong.stderr) == (1, True)
    assert re.search(r"k +3", wrong.stdout)
    right = json.loads(submit("LAB", "mine", "--json").stdout)
    assert (right["id"], right["verdict"], right["complete"]) == ("2", "AC", False)
    assert submit("lab", "wrong.py", "--samples").returncode == 0
    assert "did you mean 'lab'" in submit("lbb", "wrong.py").stderr
    campus.at("03-11 12:00")
    late = submit("lab", "wrong.py")
    assert (late.returncode, "has closed" in late.stderr) == (2, True)
    assert len(campus.course.receipts) == 2


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("attempts: 0\n", "lab.yaml:4"),
        ("feedback: all\n", "lab.yaml:4"),
        (f"{DUE}opens: 2030-04-01 00:00\n", "lab.yaml:6"),
        (f"{DUE}closes: 2030-03-01 00:00\n", "lab.yaml:6"),
    ],
)
def test_init_names_the_line_of_a_bad_term_and_makes_nothing(tmp_path, cli, settings, said):
    make_folder(tmp_path)
    write_assignment(tmp_path / "lab.yaml", settings)
    done = cli("course", "init", "new", "--roster", "class.csv", "--assignment", "lab.yaml")
    assert (done.returncode, said in done.stderr) == (2, True), done.stderr
    assert not (tmp_path / "new").exists()


def test_init_and_export_overwrite_nothing_that_is_not_theirs(tmp_path, cli):
    folder = make_folder(tmp_path)
    before = (folder / "accounts.csv").read_bytes()
    assert cli("course", "init", "cs1", "--roster", "class.csv").returncode == 2
    assert (folder / "accounts.csv").read_bytes() == before
    (mine := tmp_path / "out/lab/handins/notes.txt").parent.mkdir(parents=True)
    mine.write_text("mine")
    assert "no course wrote" in cli("course", "export", "cs1", "--out", "out").stderr
    assert mine.exists()


def test_the_example_serves_a_class_with_work_in_it():
    command = [sys.executable, EXAMPLES / "course/try.py", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            said = ""
            while not (found := re.search(r"(http://\S+).*teacher +teacher +(\S+)", said, re.S)):
                line = process.stdout.readline()
                assert line, said
                said += line
            teacher = Person(found[1], "teacher", found[2])
            overview = text_of(teacher.get("/teach"))
            teacher.close()
        finally:
            process.send_signal(signal.SIGINT)
    assert re.search(r"Lab 1: Minesweeper .* 1\d of 14", overview)
    assert process.returncode == 0
