"""Nothing moves a contest backwards or opens it early: no edit, flag, restart or system clock."""

import json
import random
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

import pytest
from contests import Time, make_folder

from judge.contest.config import load_config
from judge.contest.contest import Contest
from judge.contest.problems import load_problems
from judge.contest.records import ROLES, ContestSubmission
from judge.contest.startup import folder as layout
from judge.contest.startup.accounts import adopt_accounts
from judge.contest.storage.store import ContestStore
from judge.contest.teams import add_team
from judge.model.errors import InputError
from judge.model.source import Source
from judge.service.accounts.slips import listed_slips

MORNING = datetime(2027, 3, 14, 9, 23).timestamp()


class Organiser:
    """Edits the file and starts the server, as far as the clock is concerned."""

    def __init__(self, folder, store):
        self.folder, self.store, self.time = folder, store, Time()
        self.time.now, self.contest = MORNING, None
        self.settings = {"start": "", "duration": "2h", "freeze": "30m"}
        self.problems = "sum"

    def serve(self, flag=None, problems=None, **edits):
        if self.contest:
            self.contest.stored_clock.note(last=True)
        self.contest, settings = None, self.settings | edits
        lines = "".join(f"{key}: {value}\n" for key, value in settings.items())
        listed = ", ".join(f"../{name}" for name in (problems or self.problems).split())
        (self.folder / "contest.yaml").write_text(f"format: 1\nproblems: [{listed}]\n{lines}")
        config = load_config(self.folder)
        contest = Contest(config, self.store, load_problems(config, 0), system_time=self.time)
        self.warnings = " ".join(layout.adopt(contest, None, flag, self.time.of_day()))
        self.contest, self.settings, self.problems = contest, settings, problems or self.problems
        return contest

    def wait(self, minutes):
        self.time.pass_minutes(minutes)
        if self.contest:
            self.contest.stored_clock.note()

    def stop(self):
        self.contest = None

    def move(self, name, *arguments):
        contest = self.contest
        contest.set_clock(getattr(contest.clock, name)(*arguments, contest.now()))

    @property
    def minute(self):
        return self.contest.clock.elapsed(self.contest.now()) / 60


@pytest.fixture
def organiser(tmp_path):
    with ContestStore(folder := make_folder(tmp_path, teams=0)) as store:
        contest = Contest(load_config(folder), store, [])
        adopt_accounts(contest, listed_slips(folder, ROLES))
        for name in ("two", "three"):
            shutil.copytree(tmp_path / "sum", tmp_path / name)
        yield Organiser(folder, store)


@pytest.mark.parametrize("flag", ["+10m", "9:33", "2027-03-14 09:33"])
def test_the_same_start_flag_does_not_move_the_schedule(organiser, flag):
    organiser.serve(flag)
    organiser.wait(5)
    assert organiser.serve(flag).clock.start == MORNING + 600
    organiser.move("started", MORNING + 3600)
    organiser.wait(20)
    contest = organiser.serve(flag)
    assert (contest.phase, contest.clock.start) == ("before", MORNING + 3600)
    assert "the schedule stands" in organiser.warnings
    assert organiser.serve("now").phase == "running"


@pytest.mark.parametrize(
    ("flag", "again"), [("+10m", "+10 min"), ("+10m", "in 600s"), ("9:33", "09:33:00")]
)
def test_nor_does_the_same_flag_in_other_words(organiser, flag, again):
    organiser.serve(flag)
    organiser.move("started", MORNING + 3600)
    assert organiser.serve(again).clock.start == MORNING + 3600
    assert organiser.serve("+20m").clock.start == MORNING + 1200
    assert "--start +20m: this replaces the start at 2027-03-14 10:23" in organiser.warnings


def test_nor_one_that_the_first_release_followed(organiser, tmp_path):
    (folder := tmp_path / "old").mkdir()
    shutil.copy(Path(__file__).parents[1] / "releases/0.1.0/contest/contest.db", folder)
    organiser.time.now = datetime(2100, 3, 14, 9).timestamp()
    start = organiser.time.now + 3600
    clock = {"duration": 7200, "freeze": 1800, "start": start, "pauses": [], "thawed": None}
    with closing(sqlite3.connect(folder / "contest.db")) as link, link:
        link.execute("UPDATE settings SET value = ? WHERE key = 'clock'", [json.dumps(clock)])
    with ContestStore(folder) as organiser.store:
        organiser.folder = folder
        for _ in range(2):
            assert organiser.serve("+10m", start="2100-03-14 09:05").clock.start == start
            assert "the schedule stands" in organiser.warnings
        assert organiser.serve("now").phase == "running"


@pytest.mark.parametrize("flag", [None, "+10m"])
def test_an_edit_of_the_files_start_postpones_what_nobody_has_seen_begin(organiser, flag):
    organiser.serve("+10m")
    organiser.stop()
    organiser.wait(11)
    for _ in range(2):
        contest = organiser.serve(flag, start="2027-03-15 09:23")
        assert (contest.phase, contest.clock.start) == ("before", MORNING + 86400)


@pytest.mark.parametrize("start", [None, MORNING + 3600])
def test_the_file_does_not_undo_what_the_organiser_set(organiser, start):
    organiser.serve(start="2027-03-14 09:30")
    organiser.move("started", start)
    organiser.wait(20)
    assert organiser.serve().clock.start == start
    assert "contest.yaml:3: the start has since been set" in organiser.warnings


@pytest.mark.parametrize(
    ("flag", "start", "said"),
    [
        ("2:00", "", "--start 2:00: that time has passed today"),
        ("9:00", "", "--start 9:00: that time has passed today"),
        ("2027-03-13 09:00", "", "--start 2027-03-13 09:00: .*would already be over"),
        (None, "2026-03-14 10:00", "contest.yaml:3: .*would already be over"),
    ],
)
def test_a_start_in_the_past_is_refused_and_leaves_no_trace(organiser, flag, start, said):
    with pytest.raises(InputError, match=said):
        organiser.serve(flag, start=start)
    assert organiser.serve().clock.start is None


def test_a_server_may_come_late_but_a_contest_seen_waiting_cannot_have_begun(organiser):
    organiser.serve(start="2027-03-14 10:00")
    with pytest.raises(InputError, match=r"contest.yaml:3: that time has passed"):
        organiser.serve(start="2027-03-14 09:00")
    organiser.wait(42)
    assert (organiser.serve().phase, organiser.minute) == ("running", 5)


def test_a_contest_whose_time_went_by_with_no_server_is_still_to_be_held(organiser):
    organiser.serve("10:00")
    organiser.stop()
    organiser.wait(24 * 60)
    assert organiser.serve("10:00").clock.start == MORNING + (24 * 60 + 37) * 60


def test_a_start_that_has_come_stands_though_nothing_was_submitted(organiser):
    organiser.serve(start="2027-03-14 09:30")
    organiser.wait(17)
    organiser.serve("+1h", start="2027-03-14 11:00")
    assert (organiser.minute, organiser.warnings.count("and that stands")) == (10, 2)
    organiser.wait(200)
    assert organiser.serve("now").phase == "over"


@pytest.mark.parametrize(("minutes", "duration"), [(121, "3h"), (121, "1h"), (61, "1h")])
def test_a_duration_that_would_reopen_it_or_end_it_in_the_past_is_refused(
    organiser, minutes, duration
):
    organiser.serve("now")
    organiser.stop()
    organiser.wait(minutes)
    with pytest.raises(InputError, match=r"contest.yaml:4: .*put it back to 2 h"):
        organiser.serve(duration=duration)
    assert organiser.serve().clock.length == 7200


@pytest.mark.parametrize("edit", [{"duration": "3h"}, {"freeze": "0"}, {"freeze": "1h"}])
def test_a_freeze_that_has_begun_stays_where_it_began(organiser, edit):
    organiser.serve("now")
    organiser.wait(100)
    organiser.serve(**edit)
    assert ("too late to move the freeze" in organiser.warnings) == ("freeze" in edit)
    assert organiser.serve().clock.freezes_at == 90 * 60


@pytest.mark.parametrize(
    ("edit", "said"), [({"freeze": "1h"}, "5: .* 30 min"), ({"duration": "90m"}, "4: .* 2 h")]
)
def test_an_edit_that_would_begin_the_freeze_in_the_past_is_refused(organiser, edit, said):
    organiser.serve("now")
    organiser.wait(70)
    with pytest.raises(InputError, match=f"contest.yaml:{said}$"):
        organiser.serve(**edit)
    assert not organiser.serve(freeze="45m").is_frozen


def test_once_it_has_begun_a_label_never_means_another_problem(organiser):
    organiser.serve(problems="two sum")
    organiser.serve("now", problems="sum two")
    for problems, labelled in (
        ("two sum", "A sum B two"),
        ("two", "B two"),
        ("three two", "B two C three"),
        ("three sum two", "A sum B two C three"),
    ):
        served = organiser.serve(problems=problems).problems.values()
        assert " ".join(f"{entry.label} {entry.id}" for entry in served) == labelled


@pytest.mark.parametrize("edit", [{"penalty": "0m"}, {"scoring": "ioi"}, {"problems": "sum"}])
def test_after_the_end_no_edit_changes_the_ranks(organiser, cli, edit):
    add_team(organiser.serve("now", problems="sum two"), "team1", "Owls", "")
    sent = ContestSubmission(
        1, "team1", "two", "python", "a.py", MORNING, elapsed=0, practice=False
    )
    organiser.store.add_submissions([(sent, Source("a.py", "", "python"))])
    organiser.wait(121)
    for _ in range(2):
        with pytest.raises(InputError, match="is over, so its"):
            organiser.serve(**edit)
    assert "is over, so its" in cli("contest", "export", organiser.folder).stderr
    assert organiser.serve().phase == "over"


def test_a_freeze_as_long_as_the_contest_gets_a_warning(organiser):
    organiser.serve(duration="30m")
    assert "contest.yaml:5: the freeze is as long as the contest" in organiser.warnings
    organiser.serve(duration="31m")
    assert organiser.warnings == ""


def test_other_rules_get_a_warning_once_there_are_ranks_to_change(organiser):
    add_team(organiser.serve("now"), "team1", "Owls", "")
    organiser.serve(penalty="10m")
    assert organiser.warnings == ""
    sent = ContestSubmission(
        1, "team1", "sum", "python", "a.py", MORNING, elapsed=0, practice=False
    )
    organiser.store.add_submissions([(sent, Source("a.py", "", "python"))])
    organiser.serve(penalty="5m")
    assert (
        "contest.yaml:6: it was served with icpc scoring and a penalty of 10m" in organiser.warnings
    )


def test_the_contest_runs_on_when_the_system_clock_steps_back(organiser):
    organiser.serve("now")
    organiser.wait(10)
    organiser.time.error = -3600
    organiser.wait(5)
    assert organiser.minute == 15
    assert (organiser.serve("now").phase, organiser.minute) == ("running", 15)
    organiser.time.error = 0
    organiser.wait(5)
    assert organiser.minute == 20


def test_before_the_start_a_corrected_system_clock_is_believed(organiser):
    organiser.time.error = 1800
    contest = organiser.serve("10:00")
    organiser.time.error = 0
    organiser.wait(36)
    assert contest.phase == "before"


def act(organiser, rng, flags):
    """One thing that an organiser, or the machine, might do. Gives its name."""
    now = organiser.time.of_day()
    when = datetime.fromtimestamp(now + 60 * rng.choice([-300, -20, 15, 90])).isoformat()
    edits = {
        "start": rng.choice(["", when]),
        "duration": rng.choice(["20m", "1h", "2h", "5h"]),
        "freeze": rng.choice(["0", "10m", "50m", "9h"]),
    }
    key = rng.choice(list(edits))
    actions = {
        "wait": lambda: organiser.wait(rng.choice([1, 10, 45])),
        "step back": lambda: setattr(organiser.time, "error", organiser.time.error - 4000),
        "crash": lambda: (organiser.stop(), organiser.wait(rng.choice([0, 30]))),
        "restart": lambda: organiser.serve(rng.choice([None, *flags])),
        "edit": lambda: organiser.serve(**{key: edits[key]}),
        "new flag": lambda: organiser.serve(rng.choice(["now", "+10m", "2:00", "11:00", when])),
        "schedule": lambda: organiser.move("started", rng.choice([None, now, now - 60, now + 900])),
        "pause": lambda: organiser.move("paused"),
        "resume": lambda: organiser.move("resumed"),
        "extend": lambda: organiser.move("extended", 1200),
        "end": lambda: organiser.move("ended"),
        "unfreeze": lambda: organiser.move("unfrozen"),
    }
    name = rng.choices(list(actions), [12, 2, 2, 4, 8, 3, 3, 2, 3, 2, 1, 2])[0]
    if not organiser.contest and name not in ("wait", "step back", "edit", "new flag"):
        name = "restart"
    with suppress(InputError):
        actions[name]()
    return name


def test_whatever_is_done_what_was_shown_stands(organiser):
    order, met = {"before": 0, "running": 1, "paused": 1, "over": 2}, set()
    organiser.serve()
    fresh = (organiser.contest.clock, dict(organiser.settings))
    for seed in range(60):
        rng, results, story = random.Random(seed), {}, [seed]
        organiser.store.save_settings(clock=fresh[0], reached=0)
        organiser.contest, organiser.settings, organiser.time.error = None, fresh[1], 0
        was, was_phase, was_minute, was_now = fresh[0], "before", 0, organiser.time.now
        for _ in range(30):
            story.append(name := act(organiser, rng, was.followed_flags))
            if not (contest := organiser.contest):
                continue
            contest.stored_clock.note()
            clock, phase, minute = contest.clock, contest.phase, organiser.minute
            passed = organiser.time.now - was_now
            met.add((was_phase, name))
            assert order[phase] >= order[was_phase], story
            if was_phase != "before":
                assert clock.start == was.start, story
                assert min(was_minute, was.length / 60) <= minute + 1e-6, story
            elif name in ("restart", "wait", "step back") and was.start_is_chosen:
                assert clock.start == was.start or passed >= was.length, story
            if was_phase == "over":
                assert clock.length == was.length, story
            elif phase == "over" and name != "end":
                assert passed > 0, story
                assert was_phase != "before" or name == "wait", story
            if name == "unfreeze" and phase == "over":
                results = dict.fromkeys(results, False)
            if phase == "running":
                results.setdefault(60 * minute, clock.hides(60 * minute))
            assert {at: clock.hides(at) for at in results} == results, story
            was, was_phase, was_minute, was_now = clock, phase, minute, organiser.time.now
    assert {(phase, name) for phase in order for name in ("edit", "restart", "step back")} <= met
