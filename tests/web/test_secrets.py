"""Hidden cases and frozen results stay so."""

import json
import re

import pytest
from contests import API, SECRET, WRONG, make_folder, served
from samples import RIGHT, first_sum
from waiting import wait_until

KINDS = "problems teams accounts submissions judgements clarifications awards state scoreboard"
PATHS = [
    *("/", "/scoreboard", "/scoreboard?view=true", "/problems/A", "/submissions"),
    *("/submissions/1", "/submissions/2", "/clarifications", "/admin/reveal"),
    *(f"{API}/{kind}" for kind in KINDS.split()),
    *(f"{API}/{end}" for end in ("judgements/1", "judgements?submission_id=1", "submissions/1")),
    *(f"{API}/{end}" for end in ("submissions/1/report", "event-feed?stream=false")),
]


def everything(person):
    text = "\n".join(person.get(path).text for path in PATHS)
    return re.sub(
        r'(name="csrf" value|name="once" value|data-once)="\w+"|"token":"[\w-]+"', "", text
    )


@pytest.mark.parametrize(
    "line",
    [
        "print(numbers); return 0",
        "raise ValueError(numbers)",
        "return numbers",
        "return numbers[0]",
    ],
)
def test_a_hidden_case_cannot_be_drawn_out_until_the_end(cup, line):
    team = cup["team1"]
    team.judged(first_sum("if k < 3: return sum(numbers[:k])", line))
    assert SECRET not in everything(team)
    report = team.api("/submissions/1/report")["result"]
    assert (report["cases"], report["frames"], report["groups"]) == ([], [], [])
    assert team.api("/judgements")[0]["max_run_time"] is None
    assert SECRET in cup["admin"].get("/submissions/1").text
    cup.time.pass_minutes(120)
    assert SECRET in team.get("/submissions/1").text
    assert SECRET not in everything(cup["team2"])


def test_after_the_end_a_wrong_submission_shows_its_smallest_failing_input(cup):
    team = cup["team1"]
    team.judged(WRONG)
    cup.time.pass_minutes(120)
    wait_until(lambda: not team.api("/submissions/1/report")["searching"])
    smallest = team.api("/submissions/1/report")["result"]["counterexample"]["args"]
    assert (len(smallest["numbers"]), smallest["k"]) == (3, 3)
    assert "The smallest failing input" in team.get("/submissions/1").text


def test_practice_is_judged_but_neither_scored_nor_shown_to_others(cup):
    cup.time.pass_minutes(120)
    cup.clock("unfreeze")
    cup["team1"].judged(RIGHT)
    assert cup["admin"].scores()["team1"]["num_solved"] == 0
    assert cup["team2"].api("/submissions") == cup["team2"].api("/judgements") == []


@pytest.mark.parametrize("scoring", ["icpc", "ioi"])
def test_to_the_others_a_frozen_solve_and_a_frozen_failure_look_the_same(tmp_path, pool, scoring):
    seen = []
    for name, code in (("right", RIGHT), ("wrong", WRONG), ("broken", "def (")):
        (tmp_path / name).mkdir()
        settings = f"freeze: 30m\nscoring: {scoring}\n"
        with served(make_folder(tmp_path / name, settings=settings), pool) as cup:
            cup.clock("start")
            cup.time.pass_minutes(100)
            cup["team1"].judged(code)
            cup["team1"].judged(WRONG)
            views = [everything(cup["team2"]), everything(cup[None])]
            cup.clock("extend", by="2h")
            views.append(everything(cup["team2"]))
            cup.time.pass_minutes(200)
            views.append(everything(cup["team2"]))
            cup.clock("unfreeze")
            seen.append((views, everything(cup["team2"])))
    assert seen[0][0] == seen[1][0] == seen[2][0]
    assert seen[0][1] != seen[1][1]


def test_the_feed_holds_a_frozen_judgement_back_until_the_thaw(cup):
    cup.time.pass_minutes(100)
    with cup["team2"].stream("GET", f"{API}/event-feed") as response:
        events = (json.loads(line) for line in response.iter_lines() if line)

        def kinds_up_to(text):
            cup["admin"].post(f"{API}/clarifications", json={"text": text})
            kinds = []
            while (event := next(events))["data"].get("text") != text:
                kinds.append(event["type"])
            return kinds

        kinds_up_to("Begin")
        cup["team1"].judged(RIGHT)
        kinds = kinds_up_to("Frozen")
        assert "submissions" in kinds
        assert "judgements" not in kinds
        cup.time.pass_minutes(30)
        cup.clock("unfreeze")
        assert (
            next(e for e in events if e["type"] == "judgements")["data"]["judgement_type_id"]
            == "AC"
        )


def test_a_live_event_names_a_topic_and_goes_only_to_those_it_concerns(cup):
    cup.time.pass_minutes(100)
    cup["admin"].get("/scoreboard")
    with cup["team2"].stream("GET", "/events") as response:
        topics = (line[6:] for line in response.iter_lines() if line.startswith("data: "))
        cup["team1"].judged(RIGHT)
        cup["team1"].send_form("/clarifications", text="A private question")
        cup.clock("pause")
        assert list(iter(topics.__next__, "clock")) in (["board"], ["board", "board"])


def test_before_the_start_nothing_names_a_problem(hold):
    cup = hold(start=False)
    cup["admin"].send_form("/clarifications", text="Welcome", problem="sum")
    for role in (None, "team1"):
        assert not re.search(r'Sum of|firstSum|"sum"|-sum', everything(cup[role]))


def test_a_question_is_private_until_it_is_answered_for_everyone(cup):
    cup["team1"].send_form("/clarifications", text="Is k <script> zero?", problem="sum")
    cup["admin"].send_form("/clarifications", text="Just for you", reply_to=1, recipient="team1")
    assert "Just for you" in cup["team1"].get("/clarifications").text
    assert not re.search("zero|Just for you", everything(cup["team2"]))
    cup["admin"].send_form("/clarifications", text="Never", reply_to=1)
    assert "Is k &lt;script&gt; zero?\n\nAnswer: Never" in cup["team2"].get("/clarifications").text
    assert cup["team2"].api("/clarifications")[0]["reply_to_id"] is None
