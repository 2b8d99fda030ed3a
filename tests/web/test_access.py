"""Every route against every role, at every stage; and the guards on signing in."""

import re

import pytest
from contests import API, WRONG, submission_body
from samples import RIGHT

from judge.web.api.routes import ENDPOINTS

ROLES = (None, "team1", "team2", "admin")
OPEN = (200, 200, 200, 200)
MEMBERS = (401, 200, 200, 200)
OWNER = (401, 200, 404, 200)
ORGANISER = (401, 403, 403, 200)
NOT_YET = (401, 403, 403, 200)
NOTHING = (401, 404, 404, 404)
C = "/api/contests/{contest}"
# For each route: the status for each role once it has started, and any stage at which that
# differs. Submission 1 is team1's. A 303 counts as 401 if it leads to the sign-in, and else as 200.
EXPECTED = {
    "GET /scoreboard": OPEN,
    "GET /events": OPEN,
    "GET /static/{name}": OPEN,
    "GET /login": OPEN,
    "POST /login": (401, 401, 401, 401),
    "POST /logout": (401, 401, 401, 401),
    "GET /register": (404, 404, 404, 404),
    "POST /register": (403, 403, 403, 403),
    "GET /": MEMBERS,
    "GET /problems/{problem}": (MEMBERS, {"before": NOT_YET}),
    "POST /problems/{problem}": (
        (401, 200, 200, 403),
        {"before": (401, 403, 403, 403), "paused": (401, 403, 403, 403)},
    ),
    "GET /submissions": MEMBERS,
    "GET /submissions/{id}": (OWNER, {"before": NOTHING}),
    "GET /submissions/{id}/source": (OWNER, {"before": NOTHING}),
    "GET /submissions/{id}/files": (OWNER, {"before": NOTHING}),
    "GET /team/submission/{id}": OPEN,
    "GET /clarifications": MEMBERS,
    "POST /clarifications": MEMBERS,
    "GET /admin": ORGANISER,
    "POST /admin/clock": (401, 403, 403, 400),
    "GET /admin/queue": ORGANISER,
    "GET /admin/submissions": ORGANISER,
    "GET /admin/teams": ORGANISER,
    "POST /admin/teams": (401, 403, 403, 404),
    "GET /admin/rejudge": ORGANISER,
    "POST /admin/rejudge": (401, 403, 403, 400),
    "GET /admin/reveal": ((401, 403, 403, 403), {"over": ORGANISER}),
    "GET /api": OPEN,
    "GET /api/": OPEN,
    "GET /api/contests": OPEN,
    f"GET {C}": OPEN,
    f"PATCH {C}": (401, 403, 403, 400),
    f"GET {C}/access": OPEN,
    f"GET {C}/account": (404, 200, 200, 200),
    f"GET {C}/state": OPEN,
    f"GET {C}/scoreboard": OPEN,
    f"GET {C}/event-feed": OPEN,
    f"POST {C}/submissions": (
        (401, 201, 201, 403),
        {"before": (401, 403, 403, 403), "paused": (401, 403, 403, 403)},
    ),
    f"POST {C}/clarifications": (401, 201, 201, 201),
    f"POST {C}/tries": (MEMBERS, {"before": NOT_YET, "paused": NOT_YET}),
    f"GET {C}/submissions/{{id}}/files": (OWNER, {"before": NOTHING}),
    f"GET {C}/submissions/{{id}}/report": (OWNER, {"before": NOTHING}),
    f"GET {C}/problems/{{id}}/outline": (MEMBERS, {"before": NOT_YET}),
    f"GET {C}/{{kind}}": OPEN,
    f"GET {C}/{{kind}}/{{id}}": (OPEN, {"before": (404, 404, 404, 404)}),
}


def status(person, endpoint):
    path = endpoint.path.format(
        name="site.css",
        problem="A",
        id="A" if "outline" in endpoint.path else 1,
        contest="cup",
        kind="submissions",
    )
    body = {}
    if endpoint.method != "GET" and path.startswith("/api"):
        body = {"json": {"text": "Why?"} if "clarifications" in path else submission_body(RIGHT)}
    elif endpoint.method != "GET":
        body = {
            "data": {"csrf": person.csrf(), "code": RIGHT, "language": "python", "text": "Why?"}
        }
    with person.stream(endpoint.method, path, **body) as response:
        assert "default-src 'none'" in response.headers["content-security-policy"]
        if response.status_code != 303:
            return response.status_code
        return 401 if response.headers["location"].startswith("/login") else 200


@pytest.mark.parametrize("stage", ["before", "running", "paused", "frozen", "over"])
def test_every_route_answers_each_role_as_it_should(hold, stage):
    cup = hold(start=stage != "before")
    if stage != "before":
        cup["team1"].judged(WRONG)
    if stage == "paused":
        cup.clock("pause")
    cup.time.pass_minutes({"frozen": 100, "over": 130}.get(stage, 0))
    found, wanted = {}, {}
    for endpoint in sorted(ENDPOINTS, key=lambda each: each.path == "/logout"):
        name = f"{endpoint.method} {endpoint.path}"
        rule = EXPECTED[name.replace("/legacy", "")]
        statuses = rule if len(rule) == 4 else rule[1].get(stage, rule[0])
        wanted[name] = tuple(
            200 if (each, "legacy" in name) == (201, True) else each for each in statuses
        )
        found[name] = tuple(status(cup[role], endpoint) for role in ROLES)
    assert found == wanted


def test_no_form_is_taken_without_its_token_or_from_another_site(cup):
    admin, foreign = cup["admin"], cup["team1"].csrf()
    for endpoint in ENDPOINTS:
        if endpoint.method == "POST" and not endpoint.path.startswith("/api"):
            path = endpoint.path.format(problem="A")
            for fields, headers in (
                ({}, {}),
                ({"csrf": foreign}, {}),
                ({"csrf": admin.csrf()}, {"sec-fetch-site": "cross-site"}),
            ):
                response = admin.post(path, data={"action": "pause", **fields}, headers=headers)
                assert (response.status_code, "expired" in response.text) == (403, True), path
    assert cup.contest.phase == "running"


def test_the_api_takes_neither_a_cookie_nor_another_sites_form(cup):
    team = cup["team1"]
    assert (
        team.post(f"{API}/submissions", json=submission_body(RIGHT), auth=None).status_code == 401
    )
    headers = {"origin": "http://elsewhere.test", "content-type": "text/plain"}
    response = team.post(f"{API}/clarifications", content='{"text": "Hi"}', headers=headers)
    assert response.status_code == 403


def test_guessing_is_limited_but_a_room_behind_one_address_is_not_locked_out(cup):
    guesser = cup.person()
    answers = [
        guesser.send_form("/login", username="team1", password=f"guess{n}") for n in range(12)
    ]
    assert [each.status_code for each in answers] == [401] * 10 + [429] * 2
    right = ("team1", cup.passwords["team1"])
    assert guesser.get(f"{API}/account", auth=right).status_code == 429
    assert cup["team2"].get("/").status_code == 200


def test_signing_in_gives_a_new_cookie_and_signing_out_ends_it(cup):
    person = cup.person()
    person.csrf()
    before = person.cookies["judge-cup"]
    response = person.send_form("/login", username=" TEAM1", password=cup.passwords["team1"])
    assert re.search("httponly.*samesite=lax", response.headers["set-cookie"].lower())
    session = person.cookies["judge-cup"]
    assert session != before
    person.send_form("/logout")
    assert cup[None].get("/", headers={"cookie": f"judge-cup={session}"}).status_code == 303


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/problems/A", "/problems/A"), ("//elsewhere.test", "/"), ("/\\elsewhere.test", "/")],
)
def test_signing_in_leads_only_to_our_own_pages(cup, wanted, reached):
    fields = {"username": "team1", "password": cup.passwords["team1"]}
    assert cup.person().send_form(f"/login?next={wanted}", **fields).headers["location"] == reached


def test_teams_register_with_the_join_code(hold):
    cup = hold(settings="join_code: open-sesame\n")
    fields = {"name": "<b>Owls</b>", "username": "owls", "password": "long enough"}
    person = cup.person()
    assert person.send_form("/register", code="wrong", **fields).status_code == 403
    taken = person.send_form("/register", code="open-sesame", **{**fields, "username": "ADMIN"})
    assert "is taken" in taken.text
    assert person.send_form("/register", code="Open-Sesame ", **fields).status_code == 303
    board = person.get("/scoreboard").text
    assert "&lt;b&gt;Owls" in board
    assert "<b>Owls" not in board
    assert cup.person("owls", "long enough").api("/account")["type"] == "team"


def test_submissions_are_limited_in_rate_and_size_for_each_team(hold):
    cup = hold(settings="submissions_per_minute: 2\nsource_limit_kib: 1\n")
    team = cup["team1"]
    assert team.submit(RIGHT + "#" * 1024).status_code == 413
    assert team.submit("#" * 20_000_000).status_code == 413
    assert team.post("/problems/A", content=b"x" * 2_000_000).status_code == 413
    assert [team.submit(RIGHT).status_code for _ in range(2)] == [201, 201]
    refused = team.submit(RIGHT)
    assert (refused.status_code, int(refused.headers["retry-after"]) > 0) == (429, True)
    assert cup["team2"].submit(RIGHT).status_code == 201


def test_the_database_holds_no_password_and_no_session_token(cup):
    token = cup["team1"].cookies["judge-cup"]
    stored = b"".join(path.read_bytes() for path in cup.folder.glob("contest.db*"))
    assert b"$argon2id$" in stored
    assert not any(secret.encode() in stored for secret in (token, *cup.passwords.values()))
