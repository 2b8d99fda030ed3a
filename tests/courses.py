"""Courses for tests: one on a clock that the test moves, and one run by the real command."""

import html
import re
import shutil
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime

import pytest
from contests import PROBLEM, Venue, command_serving, on_a_thread
from samples import RIGHT, first_sum
from waiting import wait_until

from judge.course import folder as layout
from judge.course.config import load_config
from judge.course.course import Course
from judge.course.records import ROLES
from judge.languages import registry
from judge.service.accounts.slips import listed_slips
from judge.web.course.routes import ENDPOINTS
from judge.web.course.site import CourseWebsite

ROSTER = """\
Name,Username,Email,Role
Ada Alder,ada,ada@example.org,
Bo Birch,bo,bo@example.org,
Cy Cedar,cy,cy@example.org,
Tam Teasel,tam,tam@example.org,TA
"""
DUE = "deadline: 2030-03-10 12:00\ntime_zone: UTC\n"
LATE = DUE + "late: {penalty: 10%, per: day}\n"
RUBRIC = "rubric: [{name: Style, points: 10}]\n"
ZERO = first_sum("return 0")
TEACH = "/teach/lab"


def moment(text):
    return datetime.fromisoformat(f"2030-{text}").replace(tzinfo=UTC).timestamp()


def write_assignment(path, settings=""):
    path.write_text(f"format: 1\ntitle: The lab\nproblems: [sum]\n{settings}")


def make_folder(parent, settings="", roster=ROSTER):
    (parent / "sum").mkdir(parents=True, exist_ok=True)
    (parent / "sum/problem.yaml").write_text(PROBLEM)
    (parent / "sum/solution.py").write_text(RIGHT)
    write_assignment(parent / "lab.yaml", settings)
    (parent / "class.csv").write_text(roster)
    layout.create(parent / "cs1", parent / "class.csv", [str(parent / "lab.yaml")])
    return parent / "cs1"


def text_of(response):
    """What a page says."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def fields_of(page, holding):
    """The hidden fields of the first form that has `holding` in it."""
    form = next(each for each in re.findall(r"<form.*?</form>", page, re.S) if holding in each)
    found = re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', form)
    return {name: html.unescape(value) for name, value in found if name not in ("csrf", "once")}


class Campus(Venue):
    def send(self, student, code, name="solution.py", assignment="lab"):
        """`code` is one file's, or several files by name."""
        files = [("file", each) for each in (code if type(code) is dict else {name: code}).items()]
        return self[student].send_form(f"/assignments/{assignment}", files=files)

    def hand_in(self, student, code, **more):
        """Waits until all that will be told is, and gives the receipt as the API has it."""
        response = self.send(student, code, **more)
        assert response.status_code == 303, text_of(response)
        return self.settled(student, response.headers["location"].rpartition("/")[2])

    def solve(self, student, problem, code):
        """In the editor."""
        self.act(student, f"/assignments/lab/problems/{problem}", code=code, language="python")
        self.settled("teacher", len(self.course.receipts))

    def set_two_problems(self, settings=""):
        parent = self.folder.parent
        shutil.copytree(parent / "sum", parent / "extra")
        problems = "problems: [sum, {problem: extra, weight: 5}]"
        (parent / "lab.yaml").write_text(f"format: 1\n{problems}\n{settings}")
        self.read_files()

    def settled(self, viewer, number):
        def told():
            receipt = self[viewer].get(f"/api/hand-ins/{number}").json()
            return not receipt["waiting"] and receipt

        return wait_until(told)

    def act(self, who, path, **fields):
        response = self[who].send_form(path, **fields)
        assert response.status_code in (200, 303), text_of(response)
        return response

    def marking_form(self, who, student, holding='id="points"'):
        return fields_of(self[who].get(f"{TEACH}/students/{student}").text, holding)

    def give_points(self, who, student, style, **more):
        fields = self.marking_form(who, student) | {"points:Style": style, **more}
        return self.act(who, f"{TEACH}/students/{student}", **fields)

    def comment(self, who, student, **fields):
        page = self[who].get(f"{TEACH}/students/{student}").text
        place = re.search(r'data-place="([^"]+)"', page)[1]
        work = fields_of(page, 'id="points"')["work"]
        path = f"{TEACH}/students/{student}/comments"
        return self[who].send_form(path, work=work, place=place, **fields)

    def decide(self, student, action, **fields):
        form = self.marking_form("teacher", student, f'value="{action}"')
        return self["teacher"].send_form(f"{TEACH}/students/{student}/decisions", **form | fields)

    def publish(self):
        self.act("teacher", f"{TEACH}/publish", action="publish")

    def marks(self):
        """Of the first assignment, by username, as the teacher downloads them."""
        rows = [line.split(",") for line in self["teacher"].get("/marks.csv").text.splitlines()]
        return {row[2]: float(row[3]) if row[3] else None for row in rows[1:]}

    def log(self):
        return text_of(self["teacher"].get(f"{TEACH}/log"))

    def read_files(self):
        self.act("teacher", "/teach")

    def at(self, text):
        self.course.now = lambda: moment(text)


@contextmanager
def served(folder, pool, at="03-05 12:00", counts_waiting=False):
    with ExitStack() as stack:
        config = load_config(folder)
        store = stack.enter_context(layout.open_store(config))
        assignments = layout.load_assignments(config, unsafe=False)
        course = Course(config, store, assignments, [registry.named("python")])
        course.now = lambda: moment(at)
        layout.adopt(course, listed_slips(folder, ROLES))
        site = CourseWebsite(course, pool)
        if not counts_waiting:
            # A test's clock stands still, so a busy machine must not set it back.
            site.arrival = lambda waited: course.now()
        campus = Campus(folder, on_a_thread(site, ENDPOINTS, stack), stack)
        campus.site, campus.course = site, course
        yield campus


@pytest.fixture
def teach(tmp_path, pool):
    """Serves a course whose one assignment, `lab`, has the given settings."""
    with ExitStack() as stack:

        def serve(settings="", judges=None, counts_waiting=False, **options):
            folder = make_folder(tmp_path, settings, **options)
            return stack.enter_context(
                served(folder, judges or pool, counts_waiting=counts_waiting)
            )

        yield serve


def course_command(folder, *options):
    return command_serving(folder, *options, kind="course", venue=Campus)
