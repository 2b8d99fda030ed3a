"""Every route against every role, at every stage; and what a student can never learn."""

import re

import pytest
from contests import SECRET, WRONG
from courses import DUE, RUBRIC, TEACH, text_of
from samples import RIGHT, first_sum

from judge.web.course.routes import ENDPOINTS

ROLES = (None, "ada", "bo", "cy", "tam", "teacher")
"""Hand-in 1 is ada's, and cy has been dropped."""
OPEN = (200,) * 6
MEMBERS = (401, 200, 200, 403, 200, 200)
NOT_YET = (401, 404, 404, 403, 200, 200)
OWNER = (401, 200, 404, 403, 200, 200)
OWNER_NOT_YET = (401, 404, 404, 403, 200, 200)


def students(status):
    return 401, status, status, 403, 403, 403


def staff(status=200):
    return 401, 403, 403, 403, status, status


def teacher(status=200):
    return 401, 403, 403, 403, 403, status


def handing_in(status):
    shut = students(403)
    return students(status), {"before": students(404), "due": shut, "published": shut}


A, T = "/assignments/{assignment}", "/teach/{assignment}"
# The status for each role while it is open, and any stage at which that differs.
# A 303 counts as 401 if it leads to the sign-in, and else as 200.
EXPECTED = {
    "GET /events": OPEN,
    "GET /static/{name}": OPEN,
    "GET /login": OPEN,
    "POST /login": (401,) * 6,
    "POST /logout": (401,) * 6,
    "GET /": (401, 200, 200, 200, 200, 200),
    f"GET {A}": (MEMBERS, {"before": NOT_YET}),
    f"POST {A}": handing_in(200),
    f"POST {A}/regrade": (students(403), {"before": students(404), "published": students(200)}),
    f"GET {A}/starter": (401, 404, 404, 403, 404, 404),
    f"GET {A}/problems/{{problem}}": (MEMBERS, {"before": NOT_YET}),
    f"POST {A}/problems/{{problem}}": (
        students(200),
        {"before": students(404), "due": students(403), "published": students(403)},
    ),
    "GET /hand-ins/{id}": (OWNER, {"before": OWNER_NOT_YET}),
    "GET /hand-ins/{id}/files": OWNER,
    f"GET /api{A}": (MEMBERS, {"before": NOT_YET}),
    f"POST /api{A}/hand-ins": handing_in(201),
    f"POST /api{A}/tries": (MEMBERS, {"before": NOT_YET}),
    "GET /api/hand-ins/{id}": (OWNER, {"before": OWNER_NOT_YET}),
    "GET /teach": staff(),
    "POST /teach": teacher(),
    "GET /marks.csv": teacher(),
    "GET /queue": staff(),
    f"GET {T}": staff(),
    f"POST {T}/publish": teacher(),
    f"GET {T}/gradebook": teacher(),
    f"GET {T}/rejudge": teacher(),
    f"POST {T}/rejudge": teacher(),
    f"GET {T}/load": teacher(),
    f"POST {T}/load": teacher(400),
    f"GET {T}/similar": staff(),
    f"POST {T}/similar": staff(),
    f"GET {T}/regrades": staff(),
    f"POST {T}/regrades": staff(404),
    f"GET {T}/log": staff(),
    f"GET {T}/mistakes": staff(),
    f"POST {T}/mistakes": staff(409),
    f"GET {T}/items": staff(),
    f"POST {T}/items": staff(),
    f"GET {T}/students/{{student}}": staff(),
    f"POST {T}/students/{{student}}": staff(409),
    f"POST {T}/students/{{student}}/comments": staff(409),
    f"POST {T}/students/{{student}}/decisions": teacher(),
    "GET /people": teacher(),
    "POST /people": teacher(404),
    "GET /password": MEMBERS,
    "POST /password": (401, 400, 400, 403, 400, 400),
}
PARTS = {"name": "site.css", "assignment": "lab", "problem": "sum", "id": 1, "student": "ada"}
WHEN = {"before": "02-01 12:00", "open": "03-05 12:00", "due": "03-11 12:00"}
OPENS = "opens: 2030-03-01 09:00\n"


def status(person, endpoint, csrf):
    body = {}
    if endpoint.method != "GET":
        fields = {"csrf": csrf, "code": RIGHT, "language": "python", "text": "Why?", "new": "x"}
        body = {"data": fields, "files": {"file": ("solution.py", RIGHT)}}
    with person.stream(endpoint.method, endpoint.path.format(**PARTS), **body) as response:
        assert "default-src 'none'" in response.headers["content-security-policy"]
        if response.status_code != 303:
            return response.status_code
        return 401 if response.headers["location"].startswith("/login") else 200


def move_to(campus, stage):
    if stage == "published":
        campus.publish()
    else:
        campus.at(WHEN[stage])


@pytest.mark.parametrize("stage", ["before", "open", "due", "published"])
def test_every_route_answers_each_role_as_it_should(teach, stage):
    campus = teach(OPENS + DUE)
    campus.hand_in("ada", WRONG)
    campus.act("teacher", "/people", action="drop", username="cy")
    move_to(campus, stage)
    tokens = {role: campus[role].csrf() for role in ROLES}
    found, wanted = {}, {}
    last = ("/publish", "/rejudge", "/logout")
    for endpoint in sorted(ENDPOINTS, key=lambda e: [e.path.endswith(end) for end in last[::-1]]):
        name = f"{endpoint.method} {endpoint.path}"
        rule = EXPECTED[name]
        wanted[name] = rule if len(rule) == len(ROLES) else rule[1].get(stage, rule[0])
        if name == f"POST {T}/publish":
            for number in campus.course.receipts:
                campus.settled("teacher", number)
        found[name] = tuple(status(campus[role], endpoint, tokens[role]) for role in ROLES)
    assert found == wanted
    assert found.keys() == EXPECTED.keys()


def test_no_form_is_taken_without_its_token(teach):
    campus = teach()
    for endpoint in ENDPOINTS:
        if endpoint.method == "POST" and not endpoint.path.startswith("/api"):
            who = "ada" if endpoint.path.startswith("/assignments") else "teacher"
            assert status(campus[who], endpoint, "0" * 32) == 403, endpoint.path
    assert not campus.course.receipts


def test_the_api_takes_no_cookie(teach):
    campus = teach()
    sent = campus["ada"].post(
        "/api/assignments/lab/hand-ins", files={"file": ("a.py", RIGHT)}, auth=None
    )
    assert sent.status_code == 401


def all_that_is_shown(campus, student):
    paths = {e.path for e in ENDPOINTS if e.method == "GET"} - {"/events", "/static/{name}"}
    pages = {path.format(**PARTS | {"id": n}) for path in paths for n in campus.course.receipts}
    pages |= {f"/assignments/lab/problems/sum?from={n}" for n in campus.course.receipts}
    return "\n".join(campus[student].get(path).text for path in sorted(pages))


@pytest.mark.parametrize("hidden_results", ["published", "always"])
def test_no_student_learns_a_hidden_test_or_anothers_work_or_mark(teach, hidden_results):
    campus = teach(f"{DUE}{RUBRIC}hidden_results: {hidden_results}\n")
    campus.hand_in("ada", RIGHT + "# adas_own_words\n")
    tell = first_sum(
        "print(numbers)",
        "assert numbers[0] < 7654320 or k != 5, numbers",
        "return sum(numbers[:k])",
    )
    campus.hand_in("bo", tell + "# bos_own_words\n")
    campus.give_points("tam", "ada", "7.25", comment="for_ada_alone")
    campus.comment("tam", "ada", text="on_adas_line", line="1")
    for stage in ("open", "due", "published"):
        move_to(campus, stage)
        seen = all_that_is_shown(campus, "bo")
        assert "bos_own_words" in seen
        for secret in (
            SECRET,
            "adas_own_words",
            "for_ada_alone",
            "on_adas_line",
            "107.25",
            "Alder",
        ):
            assert secret not in seen
        own = all_that_is_shown(campus, "ada")
        for word in ("for_ada_alone", "on_adas_line", "107.25"):
            assert (word in own) == (stage == "published")
    assert SECRET in campus["tam"].get(f"{TEACH}/students/bo").text


def only_long_fails():
    """Wrong on the hidden case alone, so that no smaller input shows it."""
    return first_sum(
        f"return sum(numbers[:k]) + (numbers[:k] == [{SECRET}, 1, 2, 3, 4] == numbers)"
    )


@pytest.mark.parametrize("feedback", ["input", "tests", "none"])
def test_hidden_results_leave_no_trace_before_they_are_shown(teach, feedback):
    campus = teach(f"{DUE}counts: best\nfeedback: {feedback}\nhidden_results: deadline\n")
    receipts = [campus.hand_in("ada", RIGHT), campus.hand_in("bo", only_long_fails())]

    def shown():
        for student, receipt in zip(("ada", "bo"), receipts, strict=True):
            [report] = campus.settled(student, receipt["id"])["reports"]
            result = report["result"] or {}
            listing = text_of(campus[student].get("/assignments/lab")).partition("Your attempts")[2]
            yield result.get("verdict"), result.get("score"), re.sub(r"#\d", "", listing)

    ada, bo = shown()
    assert ada == bo
    assert "Counts" not in ada[2]
    campus.at("03-10 12:01")
    ada, bo = shown()
    assert (ada[:2], bo[:2]) == (("AC", 100), ("WA", 40))


def test_what_people_write_stays_text(teach):
    mark = "<img src=x onerror=alert(1)>"
    campus = teach(RUBRIC, roster=f"Name,Username,Role\n{mark},ada,\n=1+1,bo,\nTam,tam,TA\n")
    campus.hand_in("ada", first_sum(f"raise ValueError({mark!r})"), name=f"{mark}.py")
    campus.give_points("tam", "ada", "5", comment=mark)
    campus.comment("tam", "ada", text=mark, line="1")
    campus.decide("ada", "override", mark="3", reason=mark)
    campus.publish()
    campus.act("ada", "/assignments/lab/regrade", text=mark)
    campus.act("tam", f"{TEACH}/regrades", id="1", text=mark)
    for viewer in ("ada", "teacher"):
        pages = {e.path.format(**PARTS) for e in ENDPOINTS if e.method == "GET"} - {"/events"}
        answers = [campus[viewer].get(path) for path in pages]
        seen = "".join(a.text for a in answers if "html" in a.headers.get("content-type", ""))
        assert "&lt;img src=x" in seen
        assert "<img src=x" not in seen
    assert "\n=1+1" not in campus["teacher"].get("/marks.csv").text


JAR_TESTS = f"""\
import unittest
from gradescope_utils.autograder_utils.decorators import visibility
from jar import double


class Tests(unittest.TestCase):
    def test_small(self):
        self.assertEqual(double(2), 4)

    @visibility("after_published")
    def test_large(self):
        self.assertEqual(double({SECRET}), 2 * {SECRET})
"""


def test_a_test_files_hidden_test_shows_only_its_result_and_only_once_published(teach, tmp_path):
    campus = teach()
    (tmp_path / "test_jar.py").write_text(JAR_TESTS)
    (tmp_path / "lab.yaml").write_text("format: 1\nproblems: [test_jar.py]\n")
    campus.read_files()
    receipt = campus.hand_in("ada", "def double(n):\n    print(n)\n    return 4\n", name="jar.py")
    assert receipt["reports"][0]["result"]["verdict"] == "AC"

    def seen():
        paths = "/assignments/lab", "/assignments/lab/problems/test_jar", "/hand-ins/1"
        paths += "/api/assignments/lab", "/api/hand-ins/1"
        return "".join(campus["ada"].get(path).raise_for_status().text for path in paths)

    assert ("test_small" in seen(), '"WA"' in seen(), SECRET in seen()) == (True, False, False)
    campus.publish()
    assert ('"WA"' in seen(), SECRET in seen(), campus.marks()["ada"]) == (True, False, 50)
