from datetime import datetime, timedelta

import pytest

from judge.classroom.assignment.assignment import load_assignment
from judge.model.errors import InputError

DUE = "deadline: 2026-10-24 23:59\ntime_zone: Europe/Berlin\n"


@pytest.fixture
def load(tmp_path):
    def load(terms="", problems="[minesweeper]"):
        (tmp_path / "lab.yaml").write_text(f"format: 1\nproblems: {problems}\n{terms}")
        return load_assignment(str(tmp_path / "lab.yaml"))

    return load


def test_a_problem_is_an_assignment_of_one():
    assignment = load_assignment("529")
    assert (assignment.title, assignment.max_score) == ("Minesweeper", 100)


def test_weights_are_points_and_ids_keep_their_zeros(load):
    assignment = load("students: {007: {adjust: -2.5}}", "[{problem: 529, weight: 30}, minemapper]")
    assert assignment.max_score == 130
    assert assignment.arrangements["007"].adjust == -2.5


@pytest.mark.parametrize(
    "terms",
    [
        DUE,
        "deadline: 2026-10-24\ntime_zone: Europe/Berlin",
        "deadline: 2026-10-24 23:59 Europe/Berlin",
        "deadline: 2026-10-24T23:59+02:00",
        "deadline: 24 October 2026, 11:59 pm\ntime_zone: Europe/Berlin",
    ],
)
def test_a_deadline_lasts_to_the_end_of_its_minute(load, terms):
    deadline = load(terms).deadline
    assert deadline.lateness(datetime(2026, 10, 25), None) == timedelta(seconds=1)


def test_lateness_is_real_time_and_an_extension_keeps_the_hour_when_clocks_change(load):
    deadline, day_after = load(DUE).deadline, datetime(2026, 10, 25, 23, 59, 59)
    assert deadline.lateness(day_after, None) == timedelta(hours=25)
    assert deadline.lateness(day_after, timedelta(days=1)) == timedelta()


@pytest.mark.parametrize(
    ("late", "hours", "penalty"),
    [
        ("{penalty: 10%, per: day}", 0, 0),
        ("{penalty: 10%, per: day}", 24, 8),
        ("{penalty: 10%, per: day}", 24.01, 16),
        ("{penalty: 10%, per: day}", 999, 80),
        ("{penalty: 10%, per: 6 hours, at_most: 25%}", 99, 20),
        ("{penalty: 5 points, grace: 30 min}", 0.5, 0),
        ("{penalty: 5 points, grace: 30 min}", 99, 5),
    ],
)
def test_late_penalties(load, late, hours, penalty):
    assert load(f"{DUE}late: {late}").deadline.late.penalty(80, timedelta(hours=hours)) == penalty


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ("dedline: x", r"3: unknown key 'dedline' \(did you mean 'deadline'"),
        ("deadline: 2026-10-02 23:59", "3: a deadline needs its time zone"),
        ("time_zone: UTC\ndeadline: 02/10/2026 23:59", "4: .* write it as 2026-10-02 23:59"),
        ("time_zone: Europe/Berlim", "3: unknown time zone .*'Europe/Berlin'"),
        ("time_zone: EST", "3: unknown time zone"),
        ("time_zone: ../x/y", "3: unknown time zone"),
        ("late: {penalty: 10%}", "3: 'late' needs a 'deadline'"),
        (f"{DUE}late: {{penalty: 0.1}}", "5: '0.1' is not a penalty"),
        (f"{DUE}late: {{penalty: 1%, per: 0 days}}", "5: 'per' must be longer"),
        (f"{DUE}late: {{penalty: 1%, at_most: 5 points}}", "5: .* both in %"),
        (f"{DUE}students:\n  a: {{extension: 2}}", "6: '2' is not a length of time"),
        ("students:\n  a: {mark: 5, adjust: 1}", "4: 'mark' sets the whole mark"),
        ("languages: [pithon]", "3: unknown language 'pithon'"),
    ],
)
def test_a_mistake_is_named_with_its_line(load, terms, message):
    with pytest.raises(InputError, match=rf"lab\.yaml:{message}"):
        load(terms)


@pytest.mark.parametrize(
    ("problems", "message"),
    [("[]", "is empty"), ("[529, minesweeper]", "already listed"), ("[minemaper]", "minemapper")],
)
def test_the_problems_must_exist_and_differ(load, problems, message):
    with pytest.raises(InputError, match=rf"lab\.yaml:2: .*{message}"):
        load(problems=problems)
