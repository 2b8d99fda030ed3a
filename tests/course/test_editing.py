"""Assignments that change while they are served."""

import pytest
from contests import PROBLEM, SECRET, WRONG
from courses import LATE, TEACH, course_command, make_folder, served, text_of, write_assignment
from samples import RIGHT
from waiting import wait_until

EASIER = PROBLEM.replace(f"[{SECRET}, 1, 2, 3, 4], k: 5", f"[{SECRET}, 1, 0], k: 3")


def test_a_new_assignment_appears_by_itself(teach):
    campus = teach()
    (campus.folder / "assignments").mkdir()
    (campus.folder / "assignments/two.yaml").write_text("format: 1\nproblems: [../../sum]\n")
    wait_until(lambda: campus["ada"].get("/assignments/two").status_code == 200)
    campus.hand_in("ada", RIGHT, assignment="two")
    assert "Ada Alder,ada,ada,,100" in campus["teacher"].get("/marks.csv").text


def test_a_changed_test_moves_no_mark_until_its_preview_is_applied(teach, tmp_path):
    campus = teach("feedback: tests\n")
    campus.hand_in("ada", WRONG)
    campus.hand_in("bo", RIGHT)
    (tmp_path / "sum/problem.yaml").write_text(EASIER)
    campus.read_files()

    def preview():
        said = text_of(campus["teacher"].get(f"{TEACH}/rejudge"))
        return "Apply" in said and said

    assert "1 mark would move" in (said := wait_until(preview))
    assert "Ada Alder 40 → 100" in said
    assert campus.marks()["ada"] == 40
    campus.act("teacher", f"{TEACH}/rejudge", action="discard")
    assert "older tests" in text_of(campus["teacher"].send_form(f"{TEACH}/publish"))

    campus.act("teacher", f"{TEACH}/rejudge", action="begin")
    wait_until(preview)
    campus.act("teacher", f"{TEACH}/rejudge", action="apply")
    assert campus.marks() == {"ada": 100, "bo": 100, "cy": None}
    assert "rejudged: the tests went from 40 to 100" in campus.log()
    campus.publish()


def test_a_broken_edit_changes_nothing_and_is_shown(teach, tmp_path):
    campus = teach()
    write_assignment(tmp_path / "lab.yaml", "counts: worst\n")
    campus.read_files()
    said = text_of(campus["teacher"].get("/teach"))
    assert "lab stays as it was" in said
    assert "lab.yaml:4" in said
    campus.hand_in("ada", RIGHT)

    write_assignment(tmp_path / "lab.yaml")
    (tmp_path / "sum/solution.py").write_text(WRONG.replace("2", "1"))
    campus.read_files()
    assert "lab stays as it was" in text_of(campus["teacher"].get("/teach"))
    assert campus.hand_in("bo", RIGHT)["reports"][0]["result"]["verdict"] == "AC"


def test_a_moved_deadline_moves_marks_and_is_logged(teach, tmp_path):
    campus = teach(LATE)
    campus.hand_in("ada", RIGHT)
    write_assignment(tmp_path / "lab.yaml", LATE.replace("03-10", "03-04"))
    campus.read_files()
    assert campus.marks()["ada"] == 90
    assert "100 → 90" in campus.log()


def test_an_assignment_that_is_taken_off_the_list_keeps_its_work(teach):
    campus = teach()
    campus.hand_in("ada", RIGHT)
    listed = (path := campus.folder / "course.yaml").read_text()
    path.write_text("format: 1\n")
    campus.read_files()
    assert campus["ada"].get("/assignments/lab").status_code == 404
    assert campus["ada"].get("/hand-ins/1/files").text == RIGHT
    path.write_text(listed)
    campus.read_files()
    assert campus.marks()["ada"] == 100


@pytest.mark.parametrize("change", [("name: long", "name: longer"), ("numbers", "values")])
def test_results_of_older_tests_are_not_read_by_the_new_ones(teach, tmp_path, cli, change):
    campus = teach()
    campus.hand_in("ada", WRONG)
    (tmp_path / "sum/problem.yaml").write_text(PROBLEM.replace(*change))
    campus.read_files()
    for who, path in ("ada", "/hand-ins/1"), ("tam", f"{TEACH}/students/ada"):
        assert "tests have changed" in text_of(campus[who].get(path))
    assert "Older tests" in text_of(campus["tam"].get(f"{TEACH}/mistakes"))
    assert campus.settled("ada", 1)["reports"][0]["result"] is None
    assert campus.marks()["ada"] == 40
    assert cli("course", "export", campus.folder).returncode == 0


def test_a_deadline_that_moves_past_an_extension_holds_for_that_student_too(teach, tmp_path):
    campus = teach(LATE)
    campus.decide("ada", "extend", extension="2030-03-12 12:00")
    write_assignment(tmp_path / "lab.yaml", LATE.replace("03-10", "03-20"))
    campus.read_files()
    campus.at("03-15 12:00")
    assert not campus.hand_in("ada", RIGHT)["late"]
    assert campus.marks()["ada"] == 100


def test_a_broken_draft_does_not_keep_a_running_course_from_starting_again(tmp_path, pool, cli):
    folder = make_folder(tmp_path)
    (draft := folder / "assignments/draft.yaml").parent.mkdir()
    draft.write_text("format: 1\nproblems: [unwritten.py]\n")
    assert cli("course", "serve", folder, "--port", "0", "--jobs", "1").returncode == 2
    draft.rename(aside := tmp_path / draft.name)
    with served(folder, pool) as campus:
        campus.hand_in("ada", RIGHT)
    aside.rename(draft)
    with course_command(folder, "--jobs", "1") as campus:
        assert campus.marks()["ada"] == 100
        wait_until(lambda: "draft is not served" in text_of(campus["teacher"].get("/teach")))
