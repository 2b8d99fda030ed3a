"""Nothing is lost: by a crash, a full disk or a restored backup."""

import shutil

from contests import PROBLEM, WRONG
from courses import RUBRIC, TEACH, course_command, make_folder, served, text_of
from msgspec.structs import replace
from samples import RIGHT
from sqlalchemy import event
from waiting import wait_until

from judge.problem.fingerprint import content_hash


def test_what_was_acknowledged_survives_kill_9(tmp_path):
    folder = make_folder(tmp_path)
    with course_command(folder, "--jobs", "1") as campus:
        for student, code in ("ada", RIGHT), ("bo", WRONG), ("cy", RIGHT):
            assert campus.send(student, code).status_code == 303
        campus.process.kill()
        campus.process.wait()
    with course_command(folder, "--jobs", "1") as campus:
        wait_until(lambda: campus.marks() == {"ada": 100, "bo": 40, "cy": 100})


def test_a_full_disk_refuses_clearly_and_uses_no_attempt(teach):
    campus = teach("attempts: 1\n")
    engine, long = campus.course.store._engine, RIGHT + "#" * 100_000
    campus["ada"].get("/")
    pages = 1

    @event.listens_for(engine, "checkout")
    def limit(link, *_):
        link.execute(f"PRAGMA max_page_count = {pages}")

    refused = campus.send("ada", long)
    assert refused.status_code == 507
    assert "Nothing was handed in." in text_of(refused)
    assert "disk is full" in text_of(refused)
    pages = 1_000_000
    assert campus.hand_in("ada", long)["id"] == "1"


def test_a_backup_taken_while_serving_restores_everything(tmp_path, pool, cli):
    folder = make_folder(tmp_path, RUBRIC)
    pages = ("ada", "/assignments/lab"), ("ada", "/hand-ins/1"), ("teacher", f"{TEACH}/log")
    with served(folder, pool, at="01-01 12:00") as campus:
        campus.hand_in("ada", WRONG)
        campus.give_points("tam", "ada", "7", comment="Nearly.")
        campus.comment("tam", "ada", text="Stops at two.", points="-1", line="3")
        campus.publish()
        campus.act("ada", "/assignments/lab/regrade", text="Why?")
        before = [text_of(campus[who].get(path)) for who, path in pages]
        assert cli("course", "export", folder, "--backup").returncode == 0
    for path in folder.glob("course.db*"):
        path.unlink()
    assert "put a backup in its place" in cli("course", "export", folder).stderr
    shutil.copy(folder / "export/course.db", folder)
    with served(folder, pool, at="01-01 12:00") as campus:
        assert [text_of(campus[who].get(path)) for who, path in pages] == before
        assert campus.marks()["ada"] == 46


def test_an_upgrade_outdates_no_result(make_problem):
    """Courses have stored this very hash. A new field of a problem needs a default, to keep it."""
    problem = make_problem(PROBLEM, solution_py=RIGHT)
    assert content_hash(problem)[:16] == "9f4e8e52e608d69a"
    assert content_hash(replace(problem, isolate_cases=True)) != content_hash(problem)
