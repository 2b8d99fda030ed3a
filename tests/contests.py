"""Contests for tests: one on a clock that the test moves, and one run by the real command."""

import base64
import csv
import io
import re
import subprocess
import sys
import threading
import zipfile
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from samples import FIRST_SUM, RIGHT, first_sum
from waiting import wait_until

from judge.contest.config import load_config
from judge.contest.contest import Contest
from judge.contest.problems import load_problems
from judge.contest.records import ROLES
from judge.contest.scoring import compared, tally
from judge.contest.startup import folder as layout
from judge.contest.storage.store import ContestStore
from judge.contest.teams import numbered_teams
from judge.engine.pool.local import Pool
from judge.languages import registry
from judge.service.accounts.slips import listed_slips
from judge.service.judging.verification import verified
from judge.web import server
from judge.web.api.routes import ENDPOINTS
from judge.web.api.site import ApiSite

SECRET = "7654321"
"""A number in a hidden case."""
PROBLEM = (
    FIRST_SUM
    + f"""\
reference: solution.py
constraints:
  numbers: {{length: 1..1000, each: -9999999..9999999}}
  k: 1..len(numbers)
groups:
  - name: short
    points: 40
    cases: [{{args: {{numbers: [1, 2], k: 2}}}}]
  - name: long
    points: 60
    description: More than two numbers.
    hint: Count <all> of the first `k`.
    cases: [{{args: {{numbers: [{SECRET}, 1, 2, 3, 4], k: 5}}}}]
"""
)
WRONG = first_sum("return sum(numbers[:min(k, 2)])")
"""Passes the example and the group `short`."""
API = "/api/contests/cup"


def standings(rules, teams, problems, runs):
    """A whole scoreboard at once. `teams` gives each one's name."""
    runs = list(runs)
    return compared(
        [
            tally(rules, team, name, problems, [run for run in runs if run.team == team])
            for team, name in teams.items()
        ]
    )


def zip_of(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, code in files.items():
            archive.writestr(name, code)
    return packed.getvalue()


def submission_body(code, problem="sum", name="solution.py", **more):
    """`code` is one file's, or several files by name."""
    packed = zip_of(code if isinstance(code, dict) else {name: code})
    files = [{"data": base64.b64encode(packed).decode()}]
    return {"problem_id": problem, "language_id": "python3", "files": files, **more}


def make_folder(parent, teams=3, settings="duration: 2h\nfreeze: 30m\n"):
    problem = parent / "sum"
    problem.mkdir(parents=True, exist_ok=True)
    (problem / "problem.yaml").write_text(PROBLEM)
    (problem / "solution.py").write_text(RIGHT)
    layout.create(parent / "cup", numbered_teams(teams), [str(problem)])
    (parent / "cup/contest.yaml").write_text(f"format: 1\nproblems: [../sum]\n{settings}")
    return parent / "cup"


class Person(httpx.Client):
    """Signed in to the pages by cookie, and to the API by HTTP Basic."""

    def __init__(self, url, username=None, password=None):
        auth = (username, password) if username else None
        super().__init__(base_url=url, auth=auth, timeout=180, trust_env=False, verify=False)
        if username:
            assert self.send_form("/login", username=username, password=password).status_code == 303

    def csrf(self):
        page = self.get("/login", follow_redirects=True).text
        return re.search(r'name="csrf" value="(\w+)"', page)[1]

    def send_form(self, path, files=None, **fields):
        return self.post(path, data={"csrf": self.csrf(), **fields}, files=files)

    def form_on(self, path):
        """The hidden fields that a browser would send from that page."""
        page = self.get(path).text
        return dict(re.findall(r'type="hidden" name="(csrf|once)" value="(\w+)"', page))

    def api(self, path):
        response = self.get(API + path)
        assert response.status_code == 200, response.text
        return response.json()

    def submit(self, code, **more):
        return self.post(f"{API}/submissions", json=submission_body(code, **more))

    def judged(self, code, **more):
        """Submit, wait for the verdict, and give the submission's id."""
        response = self.submit(code, **more)
        assert response.status_code == 201, response.text
        number = response.json()["id"]
        wait_until(lambda: self.api(f"/judgements?submission_id={number}"))
        return number

    def scores(self):
        return {row["team_id"]: row["score"] for row in self.api("/scoreboard")["rows"]}


class Venue:
    def __init__(self, folder, url, stack):
        self.folder, self.url, self._stack, self._people = folder, url, stack, {}
        with (folder / "accounts.csv").open(encoding="utf-8-sig") as file:
            self.passwords = {row["username"]: row["password"] for row in csv.DictReader(file)}

    def __getitem__(self, username):
        """`None` for someone who has not signed in."""
        if username not in self._people:
            self._people[username] = self.person(username, self.passwords.get(username))
        return self._people[username]

    def person(self, username=None, password=None):
        self._stack.callback((person := Person(self.url, username, password)).close)
        return person

    def clock(self, action, **fields):
        response = self["admin"].send_form("/admin/clock", action=action, **fields)
        assert response.status_code == 303, response.text


class Time:
    """A machine's clocks. Its time of day is wrong by `error`."""

    def __init__(self):
        self.now, self.error = 1_800_000_000.0, 0

    def of_day(self):
        return self.now + self.error

    def monotonic(self):
        return self.now

    def pass_minutes(self, minutes):
        self.now += 60 * minutes


@pytest.fixture(scope="module")
def pool(own_folders):
    with Pool(1) as made:
        yield made


@contextmanager
def served(folder, pool, judges=None, time=None, more_languages=()):
    """A real server on a thread. `judges` stands in for the pool once the problems are verified."""
    with ExitStack() as stack:
        config, store = load_config(folder), stack.enter_context(ContestStore(folder))
        entries = verified(load_problems(config, store.seed), pool)
        languages = [registry.named(name) for name in ("python", "java", "c", *more_languages)]
        contest = Contest(config, store, entries, languages, time := time or Time())
        layout.adopt(contest, listed_slips(folder, ROLES))
        site = ApiSite(contest, judges or pool)
        venue = Venue(folder, on_a_thread(site, ENDPOINTS, stack), stack)
        venue.site, venue.contest, venue.time = site, contest, time
        yield venue


def on_a_thread(site, endpoints, stack):
    """Gives its address."""
    listener, ready = stack.enter_context(server.listen("127.0.0.1", 0)), threading.Event()
    running = server.Server(site, endpoints, ready.set)
    thread = threading.Thread(target=running.run, args=([listener],), daemon=True)
    thread.start()
    stack.callback(thread.join)
    stack.callback(setattr, running, "should_exit", True)
    wait_until(ready.is_set)
    return server.addresses_of(listener)[0]


class Held:
    """A pool that starts nothing until it is released."""

    condition = None

    def __init__(self, pool):
        self.size, self.bench, self._pool = 2, pool.bench, pool
        self.released, self.waiting = Future(), 0

    def release(self):
        self.released.set_result(None)

    def submit(self, work):
        def start(_):
            self._pool.submit(work).add_done_callback(lambda done: future.set_result(done.result()))

        (future := Future()).set_running_or_notify_cancel()
        self.waiting += 1
        self.released.add_done_callback(start)
        return future


@pytest.fixture
def held(pool):
    return Held(pool)


@pytest.fixture
def hold(tmp_path, pool):
    """Serves a contest with the given settings, started unless told otherwise."""
    with ExitStack() as stack:

        def serve(start=True, judges=None, **options):
            venue = stack.enter_context(served(make_folder(tmp_path, **options), pool, judges))
            if start:
                venue.clock("start")
            return venue

        yield serve


@pytest.fixture
def cup(hold):
    return hold()


@contextmanager
def command_serving(folder, *options, kind="contest", venue=Venue):
    command = [sys.executable, "-m", "judge", kind, "serve", str(folder), "--port", "0"]
    with ExitStack() as stack:
        process = subprocess.Popen([*command, *options], stdout=subprocess.PIPE, text=True)
        stack.enter_context(process)
        stack.callback(process.terminate)
        said = ""
        while not (found := re.search(r"http://\S+", said)):
            line = process.stdout.readline()
            assert line, f"the server ended: {said}"
            said += line
        made = venue(folder, found[0], stack)
        made.process, made.said = process, said
        yield made
