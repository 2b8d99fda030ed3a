"""For the same files and times, a course gives the marks of `judge grade`."""

import json
from datetime import UTC, datetime

import pytest
from contests import WRONG
from courses import LATE, TEACH, ZERO, make_folder, moment, served, text_of
from downloads import zipped
from samples import RIGHT

TERM = {
    "ada": [("03-05 08:00", ZERO), ("03-10 12:00:59", RIGHT)],
    "bo": [("03-12 12:00", RIGHT)],
    "cy": [("03-10 12:01", WRONG)],
    "di": [("03-05 08:00", RIGHT), ("03-11 12:01", WRONG)],
    "ed": [("03-05 08:00", "def broken(:\n")],
    "fen": [("03-25 00:00", RIGHT)],
    "gus": [("03-10 12:01", RIGHT)],
}
MARKS = {"ada": 100, "bo": 90, "cy": 31, "di": 32, "ed": 0, "fen": 0, "gus": 90, "hana": 12}
ROSTER = "Last Name,First Name,Username,Student ID,Last Access,Availability\n" + "".join(
    f"Sample,{name.title()},{name},,,Yes\n" for name in MARKS
)
SETTINGS = f"""{LATE}students:
  bo: {{extension: 1 day}}
  cy: {{adjust: -5, comment: Agreed.}}
  hana: {{mark: 12}}
"""


def download():
    """As Blackboard names them."""
    return zipped(
        {
            f"Lab_{name}_attempt_{datetime.fromtimestamp(moment(time), UTC):%Y-%m-%d-%H-%M-%S}"
            "_solution.py": code
            for name, own in TERM.items()
            for time, code in own
        }
    )


def marks_in(done):
    assert done.returncode == 0, done.stderr
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    return {
        line["id"]: (line["score"], [(p["verdict"], p["score"]) for p in line["results"]])
        for line in lines
    }


@pytest.mark.parametrize("way", ["handed in", "loaded"])
def test_the_marks_are_those_of_grade(tmp_path, pool, cli, way):
    folder = make_folder(tmp_path, SETTINGS, ROSTER)
    (tmp_path / "all.zip").write_bytes(download())
    with served(folder, pool) as campus:
        if way == "loaded":
            for said in ("Loaded the work of 7 students", "that of 7 was here already"):
                files = {"file": ("all.zip", download())}
                assert said in text_of(campus["teacher"].send_form(f"{TEACH}/load", files=files))
        for name, own in TERM.items() if way == "handed in" else ():
            for time, code in own:
                campus.at(time)
                campus.send(name, code)
        for number in campus.course.receipts:
            campus.settled("teacher", number)
        exported = marks_in(cli("course", "export", folder, "--json"))
    options = "--roster", "class.csv", "--out", "graded", "--json"
    assert exported == marks_in(cli("grade", "lab.yaml", "all.zip", *options))
    assert {name: score for name, (score, _) in exported.items()} == MARKS

    book = "blackboard.csv"
    assert (folder / "export/lab" / book).read_bytes() == (tmp_path / "graded" / book).read_bytes()

    def written(out):
        return {path.name for path in out.iterdir()}

    assert written(tmp_path / "graded") <= written(folder / "export/lab")
