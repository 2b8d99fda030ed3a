"""The Contest API. benchmarks/contest_conformance.py holds it against the published schemas."""

import io
import json
import zipfile

import pytest
from contests import API, WRONG, submission_body
from samples import RIGHT
from waiting import wait_until


def feed(person, query=""):
    lines = person.get(f"{API}/event-feed?stream=false{query}").text.splitlines()
    return [json.loads(line) for line in lines]


def test_a_submission_is_posted_judged_and_read_back(cup):
    team = cup["team1"]
    cup.time.pass_minutes(61.5)
    posted = team.submit(RIGHT, team_id="team1")
    assert team.get(posted.headers["location"]).json() == posted.json()
    assert posted.json()["time"] == "2027-01-15T09:01:30.000Z"
    assert (posted.json()["contest_time"], posted.json()["language_id"]) == (
        "1:01:30.000",
        "python3",
    )
    packed = team.get(f"/api/{posted.json()['files'][0]['href']}").content
    assert zipfile.ZipFile(io.BytesIO(packed)).read("solution.py").decode() == RIGHT
    assert cup["team2"].api("/submissions/1")["files"] == []


def test_a_faulty_post_is_refused_with_a_reason_and_stores_nothing(cup):
    good = submission_body(RIGHT)
    for change, status, said in (
        ({"time": "2027-01-15T08:00:00Z"}, 400, "the server sets"),
        ({"team_id": "team2"}, 403, "only as itself"),
        ({"problem_id": "summ"}, 400, "did you mean 'sum'"),
        ({"problem_id": 7}, 400, "problem_id"),
        ({"language_id": "cobol"}, 400, "unknown language"),
        ({"files": []}, 400, "one zip"),
        ({"files": [{"data": "é"}]}, 400, "base64"),
        ({"files": [{"data": "AAAA"}]}, 400, "zip"),
        (submission_body(" \n"), 400, "empty"),
        (submission_body(b"\0\1\2" * 50), 400, "binary"),
        (submission_body(RIGHT, name="../up.py"), 400, "up.py"),
    ):
        response = cup["team1"].post(f"{API}/submissions", json=good | change)
        assert (response.status_code, said in response.json()["message"]) == (status, True), change
    for body in (b"", b"[" * 100_000, b"\xff", b'{"problem_id": "\\ud800", "files": []}'):
        assert cup["team1"].post(f"{API}/submissions", content=body).status_code == 400
    assert cup["admin"].api("/submissions") == []


@pytest.mark.parametrize("scoring", ["icpc", "ioi"])
def test_the_feed_the_endpoints_and_access_all_agree(hold, scoring):
    cup = hold(settings=f"scoring: {scoring}\n")
    cup["team1"].judged(WRONG)
    cup["team1"].post(f"{API}/clarifications", json={"text": "Why?", "problem_id": "sum"})
    admin = cup["admin"]
    events = feed(admin)
    for endpoint in admin.api("/access")["endpoints"][:-2]:
        kind = endpoint["type"]
        found = admin.api("" if kind == "contest" else f"/{kind}")
        objects = found if isinstance(found, list) else [found]
        assert [event["data"] for event in events if event["type"] == kind] == objects
        assert all(set(each) == set(endpoint["properties"]) for each in objects), kind


def test_the_feed_resumes_from_a_token(cup):
    token = feed(cup[None])[-1]["token"]
    cup["team1"].judged(RIGHT)
    kinds = [event["type"] for event in feed(cup[None], f"&since_token={token}")]
    assert (kinds[:2], "teams" in kinds) == (["submissions", "judgements"], False)
    assert cup[None].get(f"{API}/event-feed?since_token=stale-3").status_code == 400


def test_the_scoreboard_awards_and_filters(cup):
    cup.time.pass_minutes(3)
    cup["team2"].judged(RIGHT)
    cup["team1"].judged(WRONG)
    rows = cup[None].api("/scoreboard")["rows"]
    solved = {
        "problem_id": "sum",
        "num_judged": 1,
        "num_pending": 0,
        "solved": True,
        "time": "0:03:00",
    }
    assert (rows[0]["team_id"], rows[0]["problems"]) == ("team2", [solved])
    assert rows[1]["score"] == {"num_solved": 0, "total_time": "0:00:00", "time": None}
    assert cup[None].api("/awards/first-to-solve-sum")["team_ids"] == ["team2"]
    assert [each["id"] for each in cup[None].api("/submissions?team_id=team1")] == ["2"]
    assert cup[None].get("/api/contests/other/teams").status_code == 404


def test_the_organiser_starts_and_thaws_it_by_patch(hold):
    cup = hold(start=False)

    def patch(**fields):
        return cup["admin"].patch(API, json={"id": "cup", **fields}).status_code

    assert patch(start_time="2027-01-15T08:00:10Z") == 403
    assert patch(start_time="2027-01-15T08:10:00Z") == 200
    cup.time.pass_minutes(130)
    assert patch(scoreboard_thaw_time="2027-01-15T10:10:00Z") == 200
    times = [value and value[11:16] for value in cup[None].api("/state").values()]
    assert times == ["08:10", "09:40", "10:10", "10:10", "10:10", None]


def test_tools_of_an_older_version_get_200_and_minutes_under_legacy(cup):
    legacy = API.replace("/api", "/api/legacy")
    cup.time.pass_minutes(3)
    assert (
        cup["team1"].post(f"{legacy}/submissions", json=submission_body(RIGHT)).status_code == 200
    )
    wait_until(lambda: cup[None].api("/judgements"))
    rows = cup[None].get(f"{legacy}/scoreboard/", follow_redirects=True).json()["rows"]
    assert (rows[0]["score"]["total_time"], rows[0]["problems"][0]["time"]) == (3, 3)
    assert cup[None].scores()["team1"]["total_time"] == "0:03:00"
