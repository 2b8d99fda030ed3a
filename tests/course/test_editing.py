"""Assignments that change while they are served."""

from contests import PROBLEM, SECRET, WRONG
from courses import LATE, TEACH, text_of, write_assignment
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
