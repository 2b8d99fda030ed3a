"""Results are called final only when they are, and then they stay."""

import json

from contests import API, WRONG
from samples import RIGHT
from waiting import wait_until

from judge.web.contest.printouts import standings_page


def called_final(cup):
    rows = cup.site.boards.rows(public=False)
    return [
        ">Final<" in cup[None].get("/scoreboard").text,
        "Final standings" in cup["admin"].get("/admin").text,
        'id="steps"' in cup["admin"].get("/admin/reveal").text,
        b"Final standings" in standings_page(cup.contest, rows),
        cup[None].api("/state")["finalized"] is not None,
    ]


def test_nothing_says_final_while_a_submission_that_counts_is_unjudged(hold, held):
    cup = hold(judges=held)
    cup["team1"].submit(RIGHT)
    cup.time.pass_minutes(1)
    with cup[None].stream("GET", f"{API}/event-feed") as response:
        cup.clock("end")
        assert not any(called_final(cup))
        assert "1 submission is still being judged" in cup[None].get("/scoreboard").text
        cup.time.pass_minutes(2)
        held.release()
        events = (json.loads(line)["data"] for line in response.iter_lines() if line)
        assert next(filter(None, (each.get("finalized") for each in events)))[11:16] == "08:03"
    assert all(called_final(cup))


def test_the_feed_does_not_take_final_back_at_the_thaw(cup):
    def fed(since=""):
        lines = cup[None].get(f"{API}/event-feed?stream=false{since}").text.splitlines()
        events = [json.loads(line) for line in lines]
        finals = [bool(each["data"]["finalized"]) for each in events if each["type"] == "state"]
        return finals, f"&since_token={events[-1]['token']}"

    _, while_running = fed()
    cup.time.pass_minutes(120)
    finals, once_final = fed()
    assert finals == [False, True]
    cup.clock("unfreeze")
    assert fed(once_final)[0] == [True]
    assert fed(while_running)[0] == [False, True]


def test_nothing_says_final_while_one_that_arrived_in_time_is_being_taken_in(hold):
    cup = hold(settings="")
    with cup.contest.receiving(cup.contest.now()):
        cup.time.pass_minutes(120)
        assert not any(called_final(cup))
    assert all(called_final(cup))


def test_practice_holds_up_neither_the_results_nor_the_resolver(hold, held):
    def fed():
        lines = cup["admin"].get(f"{API}/event-feed?stream=false{since}").text.splitlines()
        return [json.loads(line) for line in lines]

    cup, since = hold(judges=held, settings=""), ""
    cup.time.pass_minutes(120)
    cup["team1"].submit(RIGHT)
    assert all(called_final(cup))
    assert "submissions" not in [event["type"] for event in fed()]
    since = f"&since_token={fed()[-1]['token']}"
    held.release()
    wait_until(lambda: cup["team1"].api("/judgements"))
    assert [event["type"] for event in fed()][:2] == ["submissions", "judgements"]
    home = cup["team1"].get("/").text
    assert ("Done in practice" in home, "Solved" in home) == (True, False)
    assert "Accepted, in practice" in cup["team1"].get("/submissions").text


def test_nothing_says_final_while_a_rejudge_that_counts_is_open(hold):
    cup = hold(settings="")
    cup["team1"].judged(WRONG)
    cup.time.pass_minutes(120)
    cup["team1"].judged(WRONG)
    for number, final in ((1, False), (2, True)):
        cup["admin"].send_form("/admin/rejudge", action="submission", submission=number)
        assert set(called_final(cup)) == {final}
        cup["admin"].send_form("/admin/rejudge", action="discard")
        assert all(called_final(cup))


def test_a_disqualified_teams_unjudged_submission_holds_nothing_up(hold, held):
    cup = hold(judges=held, settings="")
    cup["team1"].submit(RIGHT)
    cup.time.pass_minutes(120)
    for action, final in (("disqualify", True), ("reinstate", False)):
        cup["admin"].send_form("/admin/teams", action=action, username="team1")
        assert set(called_final(cup)) == {final}


def test_a_team_that_joins_after_the_end_can_practise_but_is_not_ranked(hold):
    cup = hold(settings="join_code: sesame\n")
    cup.time.pass_minutes(120)
    before = cup[None].scores()
    fields = {"code": "sesame", "name": "Owls", "username": "owls", "password": "long enough"}
    cup.person().send_form("/register", **fields)
    cup["admin"].send_form("/admin/teams", action="add", name="Bats")
    cup.person("owls", "long enough").judged(RIGHT)
    assert cup[None].scores() == before
    assert [team["name"] for team in cup[None].api("/teams") if team["hidden"]] == ["Owls", "Bats"]
