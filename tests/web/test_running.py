"""What teams and the organiser do during a contest."""

import json
import re
from concurrent.futures import Future

import pytest
from contests import API, PROBLEM, WRONG, submission_body
from samples import RIGHT, first_sum
from sqlalchemy import event
from waiting import wait_until


def try_code(person, code, action, **fields):
    fields = {"csrf": person.csrf(), "code": code, "language": "python", "action": action, **fields}
    return person.post("/problems/A", data=fields, headers={"x-live": "outcome"})


def test_a_try_shows_what_happened_and_costs_nothing(cup):
    team = cup["team1"]
    assert "1 of 1 examples passed" in try_code(team, WRONG, "examples").text
    assert "Expected 9, got 0" in try_code(team, first_sum("return 0"), "examples").text
    chatty = first_sum("print('<hello>')", "return sum(numbers[:k])")
    ran = try_code(team, chatty, "input", input="numbers = [100, 23, 7]\r\nk:2").text
    assert ">123<" in ran
    assert re.search("It printed, on your input.*&lt;hello&gt;", ran)
    assert "It printed, on example 1" in try_code(team, chatty, "examples").text
    assert "Compile error" in try_code(team, "def (", "input", input="numbers: []\nk: 0").text
    assert team.api("/submissions") == []


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("numbers: [1, x]\nk: 1", "numbers[1] must be a whole number"),
        ("numbers: [1]", "lacks &#39;k&#39;"),
        ("number: [1]\nk: 1", "did you mean"),
        ("numbers: [1, 2\nk: 1", "every bracket closed"),
        ("numbers: [1]\nk: 1\nk: 2", "Line 3 of your input: this cannot be read"),
        ("[1, 2] 2", "on a line of its own"),
        ("", "on a line of its own"),
        ("[" * 500, "cannot be read"),
    ],
)
def test_a_faulty_input_of_ones_own_is_explained(cup, typed, said):
    response = try_code(cup["team1"], RIGHT, "input", input=typed)
    assert (response.status_code, said in response.text) == (400, True)
    assert not re.search("YAML|file|key", response.text)


def test_a_file_is_uploaded_as_it_was_saved_and_a_refusal_keeps_the_code(cup):
    team = cup["team1"]
    saved = ("..\\my answer.PY", RIGHT.replace("\n", "\r\n").encode("utf-16"))
    assert team.send_form("/problems/A", files={"file": saved}).status_code == 303
    assert team.get("/submissions/1/source").text == RIGHT
    assert wait_until(lambda: team.api("/judgements"))[0]["judgement_type_id"] == "AC"
    refused = team.send_form("/problems/A", code="int main() { keep_me(); }", language="c")
    assert (refused.status_code, "keep_me" in refused.text) == (400, True)
    assert "does not take c; use python, java" in refused.text


def test_time_spent_paused_is_not_counted(cup):
    cup.time.pass_minutes(10)
    cup["team1"].judged(WRONG)
    cup.clock("pause")
    cup.time.pass_minutes(500)
    cup.clock("resume")
    cup.time.pass_minutes(5.9)
    cup["team1"].judged(RIGHT)
    assert cup[None].scores()["team1"] == {
        "num_solved": 1,
        "total_time": "0:35:00",
        "time": "0:15:00",
    }


def test_a_submission_is_timed_by_its_last_byte(cup):
    def slowly():
        body = json.dumps(submission_body(RIGHT)).encode()
        yield body[:10]
        cup[None].api("/state")
        cup.time.pass_minutes(7)
        yield body[10:]

    sent = cup["team1"].post(f"{API}/submissions", content=slowly())
    assert sent.json()["contest_time"] == "0:07:00.000"


def test_the_organiser_adds_resets_and_disqualifies_a_team(cup):
    def change(action, **fields):
        page = cup["admin"].send_form("/admin/teams", action=action, **fields).text
        return (found := re.search(r'id="password">([\w-]+)', page)) and found[1]

    late = cup.person("team4", change("add", name="Latecomers"))
    late.judged(RIGHT)
    password = change("reset", username="team4")
    assert (late.get("/").status_code, late.submit(RIGHT).status_code) == (303, 401)
    late = cup.person("team4", password)
    change("disqualify", username="team4")
    assert "team4" not in cup[None].scores()
    assert "disqualified" in late.submit(RIGHT).json()["message"]
    change("reinstate", username="team4")
    assert cup[None].scores()["team4"]["num_solved"] == 1


def test_a_rejudge_shows_what_would_change_before_it_changes_anything(cup):
    admin = cup["admin"]
    cup["team1"].judged(WRONG)
    cup["team2"].judged(RIGHT)
    (cup.folder / "../sum/problem.yaml").write_text(PROBLEM.replace("k: 5", "k: 1"))
    for ending, solved in (("discard", 0), ("apply", 1)):
        admin.send_form("/admin/rejudge", action="problem", problem="sum")
        wait_until(
            lambda: "2 of 2 judged again; <b>1 would change" in admin.get("/admin/rejudge").text
        )
        assert "2 judged by an older version" in admin.get("/admin").text
        assert cup[None].scores()["team1"]["num_solved"] == 0
        admin.send_form("/admin/rejudge", action=ending)
        assert cup[None].scores()["team1"]["num_solved"] == solved
    judgements = cup[None].api("/judgements?submission_id=1")
    assert [(j["judgement_type_id"], j["current"]) for j in judgements] == [
        ("WA", False),
        ("AC", True),
    ]


def test_a_problem_that_no_longer_verifies_is_not_taken_up(cup):
    (cup.folder / "../sum/solution.py").write_text(first_sum("return 0"))
    response = cup["admin"].send_form("/admin/rejudge", action="problem", problem="sum")
    assert (response.status_code, "disagrees" in response.text) == (400, True)
    cup["team1"].judged(RIGHT)
    assert cup[None].scores()["team1"]["num_solved"] == 1


class Unwell:
    """A pool whose work fails until it is told otherwise."""

    condition = None

    def __init__(self, pool):
        self.size, self.bench, self.well, self._pool = 1, pool.bench, False, pool

    def submit(self, work):
        if self.well:
            return self._pool.submit(work)
        (future := Future()).set_result(work.crashed("the worker caught fire"))
        return future


def test_a_judge_error_is_retried_and_never_penalised(hold, pool):
    cup = hold(judges=(judges := Unwell(pool)))
    cup["team1"].submit(RIGHT)
    wait_until(lambda: "caught fire" in cup["admin"].get("/admin/queue").text)
    page = cup["team1"].get("/submissions/1").text
    assert "Delayed" in page
    assert "caught fire" not in page + try_code(cup["team1"], RIGHT, "examples").text
    judges.well = True
    wait_until(lambda: cup[None].api("/judgements"))
    assert cup[None].scores()["team1"]["total_time"] == "0:00:00"


def test_a_judgement_that_cannot_be_stored_is_made_again(cup, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(cup.contest.store, "add_judgements", lambda _: 1 / 0)
        cup["team1"].submit(RIGHT)
        wait_until(lambda: "division by zero" in cup["admin"].get("/admin/queue").text)
    assert [j["judgement_type_id"] for j in wait_until(lambda: cup[None].api("/judgements"))] == [
        "AC"
    ]


def test_a_full_disk_refuses_a_submission_clearly_and_then_recovers(cup):
    team, pages = cup["team1"], [1]

    # At its limit of pages, SQLite fails exactly as it does on a full disk.
    @event.listens_for(cup.contest.store._engine, "checkout")
    def limit(connection, *_):
        connection.execute(f"PRAGMA max_page_count = {pages[0]}")

    refused = team.submit(RIGHT + "#" * 50_000)
    assert refused.status_code == 507
    assert re.search("not saved.*disk is full", refused.json()["message"])
    assert team.api("/submissions") == []
    pages[0] = 1_000_000
    assert team.judged(RIGHT + "#" * 50_000) == "1"


def test_ioi_adds_up_the_best_of_each_group(hold):
    cup = hold(settings="scoring: ioi\n")
    team = cup["team1"]
    team.judged(WRONG)
    assert team.scores()["team1"]["score"] == 40
    assert "40 / 40" in team.get("/submissions/1").text
    team.judged(first_sum("return sum(numbers[:k]) * (numbers != [1, 2])"))
    assert team.scores()["team1"]["score"] == 100
    assert "✓ Solved" in team.get("/").text
    assert 'class="cell first"><b>' in team.get("/scoreboard").text


def test_submissions_are_filtered_by_a_teams_name_or_username(hold):
    cup = hold(teams=10)
    for team in ("team1", "team10"):
        cup[team].submit(WRONG)

    def listed(text):
        page = cup["admin"].get("/admin/submissions", params={"team": text}).text
        return re.findall(r'data-submission="(\d+)"', page) or re.findall('"empty">(.*)<', page)

    assert [listed(text) for text in ("TEAM1", " team  1", "m 1", "Team 2", "Owls")] == [
        ["1"],
        ["1"],
        ["2", "1"],
        ["No submission fits this filter."],
        ["No team is called “Owls”."],
    ]


def test_the_rules_give_the_freeze_as_it_has_become(cup):
    cup.time.pass_minutes(100)
    cup.clock("extend", by="15m")
    assert "lasts 2 h 15 min. For the last 45 min" in cup["team1"].get("/").text


def test_the_organiser_is_told_when_a_team_comes_and_goes(hold):
    cup = hold(start=False)
    with cup["admin"].stream("GET", "/events") as response:
        topics = (line for line in response.iter_lines() if line == "data: queue")
        with cup["team3"].stream("GET", "/events"):
            next(topics)
            assert "<dd>1 <small" in cup["admin"].get("/admin").text
        next(topics)
        assert "<dd>0 <small" in cup["admin"].get("/admin").text
