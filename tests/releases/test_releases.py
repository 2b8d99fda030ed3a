"""What was stored with a release still opens whole, and what was written against it still works."""

import json
import re
import shutil
from pathlib import Path

import contests
import msgspec
import pytest
from releases import surface

from judge.classroom.marking.store import JudgementLog
from judge.web.api.routes import ENDPOINTS

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request, tmp_path, monkeypatch):
    folder = shutil.copytree(request.param, tmp_path / "release")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(folder / "config"))
    return folder


def expected(release, name):
    return json.loads((release / "expected" / f"{name}.json").read_text(encoding="utf-8"))


def as_far_as(old, new):
    """`new` without the fields that were added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_far_as(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_far_as, old, new))
    return new


def test_commands_flags_and_library_names_are_still_there(release):
    then = expected(release, "surface")
    assert set(then["commands"]) - surface.commands() == set()
    assert set(then["library"]) - surface.library() == set()


def test_routes_are_still_there(release):
    def shape(route):
        return re.sub(r"\{\w+\}", "{}", route)

    now = {shape(f"{each.method} {each.path}") for each in ENDPOINTS}
    assert set(map(shape, expected(release, "surface")["routes"])) - now == set()


@pytest.mark.parametrize("command", surface.JSON_COMMANDS)
def test_json_fields_are_still_there(release, command):
    then = expected(release, "surface")["json"][command]
    assert set(then) - surface.json_fields(release, command) == set()


def test_problems_keep_every_case_and_gain_no_input(release):
    for name, now in surface.cases(release).items():
        then = expected(release, f"cases-{name}")
        names = {case["name"] for case in then}
        assert as_far_as(then, [case for case in now if case["name"] in names]) == then
        assert all(case["args"] in [old["args"] for old in then] for case in now)


@pytest.mark.skipif(not shutil.which("gcc"), reason="GCC is not on PATH")
def test_a_language_of_the_users_own_still_judges(release):
    [line] = surface.json_of(release, "run", "problems/divisor", "problems/divisor/itself.c89")
    assert (line["language"], line["verdict"]) == ("old-c", "AC")


def test_every_stored_judgement_is_read_whole(release):
    log = (release / "class/marks/state/judgements.jsonl").read_text(encoding="utf-8")
    lines = [json.loads(line) for line in log.splitlines()]
    assert len(lines) == 3
    with JudgementLog(release / "class/marks") as store:
        for line in lines:
            read = json.loads(msgspec.json.encode(store.get(line["key"])))
            assert as_far_as(line["judgement"], read) == line["judgement"]


def test_grading_again_gives_the_same_marks_and_knows_it(release):
    command = ["grade", "class/assignment.yaml", "class/handins", "--out", "class/marks"]
    assert "No mark moved." in surface.run(release, *command)
    marks = {line["id"]: line["score"] for line in surface.json_of(release, *command)}
    assert marks == expected(release, "marks")
    assert not list(release.glob("class/marks/*edited*"))


def test_a_contest_is_served_as_it_was_left(release, monkeypatch):
    monkeypatch.setattr(contests, "API", "/api/contests/contest")
    with contests.command_serving(release / "contest") as venue:
        for path, then in expected(release, "api").items():
            now = venue["admin"].api(path)
            assert surface.fields(then) - surface.fields(now) == set(), path
            if path == "/problems":
                # A group has got back the cases that it drew after an earlier one.
                then = [{**each, "test_data_count": None} for each in then]
                now = [{**each, "test_data_count": None} for each in now]
            if path == "/scoreboard":
                then, now = then["rows"], now["rows"]
            if path not in ("/languages", "/access"):
                assert as_far_as(then, now) == then, path
        wrong = (release / surface.WRONG).read_text()
        assert venue["team1"].get("/submissions/1/source").text == wrong
        assert [each["id"] for each in venue["team2"].api("/clarifications")] == ["3"]
        assert venue["team1"].judged(wrong) == "6"


def test_a_contest_exports_the_same_tables(release):
    surface.run(release, "contest", "export", "contest")
    for name in ("standings.csv", "submissions.csv"):
        written = (release / "contest/export" / name).read_bytes()
        assert written == (release / "expected" / name).read_bytes()
