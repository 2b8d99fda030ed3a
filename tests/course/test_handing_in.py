"""What is taken when, which attempt counts, and what a student is told."""

import hashlib
import json
import threading
import time
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest
from contests import WRONG, zip_of
from courses import DUE, LATE, TEACH, ZERO, text_of, write_assignment
from samples import RIGHT
from waiting import wait_until


def test_a_wrong_answer_is_shown_on_a_small_input_at_once(teach):
    campus = teach()
    receipt = campus.hand_in("ada", WRONG)
    assert receipt["sha256"] == hashlib.sha256(WRONG.encode()).hexdigest()
    [report] = receipt["reports"]
    assert (report["complete"], report["result"]["verdict"]) == (False, "WA")
    assert len(report["result"]["counterexample"]["args"]["numbers"]) == 3
    assert campus["ada"].get("/hand-ins/1/files").text == WRONG


def test_files_come_as_a_zip_a_notebook_or_as_windows_saved_them(teach):
    campus = teach()
    notebook = {"nbformat": 4, "cells": [{"cell_type": "code", "source": RIGHT}], "metadata": {}}
    packed = zip_of({"lab/My Answer.py": RIGHT, "__MACOSX/._a.py": "\0", "lab/notes.txt": "hello"})
    campus.hand_in("ada", packed, name="lab.zip")
    campus.hand_in("bo", json.dumps(notebook), name="lab.ipynb")
    campus.hand_in("cy", RIGHT.replace("\n", "\r\n").encode("utf-16"), name="LAB.PY")
    assert campus.marks() == {"ada": 100, "bo": 100, "cy": 100}
    assert campus["ada"].get("/hand-ins/1/files").content == packed


@pytest.mark.parametrize(
    "files", [{"essay.pdf": b"%PDF-1.4"}, {"lab.zip": b"PK\3\4 cut short"}, {"a.py": b""}]
)
def test_what_holds_no_solution_is_refused_and_replaces_nothing(teach, files):
    campus = teach()
    campus.hand_in("ada", RIGHT)
    refused = campus.send("ada", files)
    assert refused.status_code == 400
    assert "Nothing was handed in." in text_of(refused)
    assert campus.marks()["ada"] == 100


def test_a_deadline_lasts_to_the_end_of_its_minute(teach):
    campus = teach(LATE + "closes: 2030-03-12 12:00\n")
    campus.at("03-10 12:00:59.999")
    assert not campus.hand_in("ada", RIGHT)["late"]
    campus.at("03-10 12:01")
    assert campus.hand_in("bo", RIGHT)["late"]
    campus.at("03-12 12:01")
    assert "has closed" in text_of(campus.send("cy", RIGHT))
    assert campus.marks() == {"ada": 100, "bo": 90, "cy": None}


def test_lateness_goes_by_arrival_and_not_by_judging(teach, held):
    campus = teach(LATE, held)
    assert campus.send("ada", RIGHT).status_code == 303
    campus.at("03-20 12:00")
    assert "still being judged" in text_of(campus["teacher"].send_form(f"{TEACH}/publish"))
    held.release()
    wait_until(lambda: campus.marks()["ada"] == 100)


def test_an_extension_reopens_it_for_one_and_holds_back_their_mark(teach):
    campus = teach(DUE)
    campus.at("03-11 12:00")
    assert campus.send("ada", RIGHT).status_code == 403
    assert "not after the deadline" in text_of(
        campus.decide("ada", "extend", extension="2030-01-01")
    )
    assert campus.decide("ada", "extend", extension="2 days").status_code == 303
    campus.publish()
    assert campus.send("bo", RIGHT).status_code == 403
    assert not campus.hand_in("ada", RIGHT)["late"]
    page = campus["ada"].get("/assignments/lab")
    assert 'datetime="2030-03-12T12:00' in page.text
    assert "Your mark" not in text_of(page)
    campus.at("03-12 12:01")
    assert "Your mark 100 of 100" in text_of(campus["ada"].get("/assignments/lab"))
    assert campus.send("ada", RIGHT).status_code == 403


def test_attempts_run_out_but_tries_and_unchanged_code_use_none(teach):
    campus = teach("attempts: 2\n")
    campus.hand_in("ada", ZERO)
    assert "what you last handed in" in text_of(campus.send("ada", ZERO))
    tried = campus.act(
        "ada", "/assignments/lab/problems/sum", action="examples", code=RIGHT, language="python"
    )
    assert "1 attempt left" in text_of(tried)
    campus.hand_in("ada", WRONG)
    assert "used all your attempts" in text_of(campus.send("ada", RIGHT))
    assert campus.marks()["ada"] == 40


@pytest.mark.parametrize(
    ("counts", "marks"), [("latest", [40, 0, 90, 30]), ("best", [40, 40, 90, 90])]
)
def test_the_latest_or_the_best_counts_after_its_penalty(teach, counts, marks):
    campus, found = teach(f"{LATE}counts: {counts}\n"), []
    for day, code in ("03-05", WRONG), ("03-06", ZERO), ("03-11", RIGHT), ("03-17", RIGHT + "\n#"):
        campus.at(f"{day} 11:00")
        campus.hand_in("ada", code)
        found.append(campus.marks()["ada"])
    assert found == marks


def test_late_work_on_another_problem_never_lowers_the_best(teach):
    campus = teach()
    campus.set_two_problems(f"{LATE}counts: best\n")
    campus.solve("ada", "sum", RIGHT)
    campus.at("03-11 11:00")
    campus.solve("ada", "extra", RIGHT)
    assert campus.marks()["ada"] == 100
    campus.comment("tam", "ada", text="Neat.", line="2")
    campus.publish()
    said = text_of(campus["ada"].get("/assignments/lab"))
    assert "would lower the mark" in said
    assert "sum/solution.py:2: Neat." in said


@pytest.mark.parametrize("counts", ["latest", "best"])
def test_a_download_loaded_again_with_its_times_goes_by_them(teach, tmp_path, counts):
    settings = f"{LATE}counts: {counts}\n"
    campus = teach(settings)
    campus.at("03-20 12:00")
    download = zip_of({"Ada Alder_12_assignsubmission_file/solution.py": RIGHT})

    def load():
        said = text_of(campus.act("teacher", f"{TEACH}/load", files={"file": ("a.zip", download)}))
        campus.settled("teacher", len(campus.course.receipts))
        return said

    assert "load the zip again" in load()
    (tmp_path / "sheet.csv").write_text(
        "Identifier,Full name,Grade,Last modified (submission),Last modified (grade)\n"
        'Participant 12,Ada Alder,,"Monday, 11 March 2030, 9:00 AM",-\n'
    )
    write_assignment(tmp_path / "lab.yaml", settings + "roster: sheet.csv\n")
    campus.read_files()
    load()
    assert campus.marks()["ada"] == 90


def test_the_teacher_sees_who_has_not_started_and_who_is_stuck(teach):
    campus = teach("feedback: tests\n")
    for number in range(3):
        campus.hand_in("ada", f"{WRONG}# {number}")
    campus.hand_in("bo", WRONG)

    def listed(view):
        page = campus["tam"].get(f"{TEACH}?view={view}").text.partition('id="students"')[2]
        return [name for name in ("ada", "bo", "cy") if f"/students/{name}" in page]

    assert (listed("stuck"), listed("absent")) == (["ada"], ["cy"])


def test_work_is_timed_by_when_it_reached_a_server_too_busy_to_read_it(teach):
    campus, stalled, freed = teach(counts_waiting=True), threading.Event(), threading.Event()
    form = {"csrf": campus["ada"].csrf(), "code": RIGHT, "language": "python"}
    cookie = "; ".join(f"{name}={value}" for name, value in campus["ada"].cookies.items())
    headers = {"cookie": cookie, "content-type": "application/x-www-form-urlencoded"}

    def stall(_):
        stalled.set()
        freed.wait(60)

    campus.course.events.subscribe(stall)
    (first := threading.Thread(target=campus.send, args=("bo", RIGHT))).start()
    assert stalled.wait(60)
    link = HTTPConnection(campus.url.removeprefix("http://"))
    link.request("POST", "/assignments/lab/problems/sum", urlencode(form), headers)
    time.sleep(0.5)
    freed.set()
    assert link.getresponse().status == 303
    link.close()
    first.join()
    assert 0.45 < campus.course.now() - campus.course.receipts[2].time < 120


def test_with_no_hidden_test_nothing_is_said_to_be_held_back(teach, tmp_path):
    campus = teach("counts: best\n")
    problem = tmp_path / "sum/problem.yaml"
    problem.write_text(problem.read_text().replace("    points:", "    hidden: false\n    points:"))
    campus.read_files()
    [report] = campus.hand_in("ada", WRONG)["reports"]
    assert (report["complete"], report["result"]["score"]) == (True, 40)
    assert "40 of 100 Counts" in text_of(campus["ada"].get("/assignments/lab"))
