"""`judge contest` and `judge submit`, as real processes."""

import csv
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
from contests import WRONG, command_serving, make_folder
from samples import RIGHT, first_sum
from waiting import wait_until


def rows(path):
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def test_init_writes_a_contest_and_never_writes_over_one(cli, tmp_path):
    done = cli("contest", "init", "cup", "--teams", 20)
    assert (done.returncode, "solutions are public" in done.stderr) == (0, True)
    accounts = rows(tmp_path / "cup/accounts.csv")
    assert list(accounts[0]) == ["username", "password", "role", "name"]
    assert [row["role"] for row in accounts] == ["admin"] + ["team"] * 20
    assert all(row["password"] in (tmp_path / "cup/slips.html").read_text() for row in accounts)
    assert (tmp_path / "cup/accounts.csv").stat().st_mode & 0o077 == 0
    assert "  - minemapper\n  - minesweeper\n" in (tmp_path / "cup/contest.yaml").read_text()
    assert cli("contest", "init", "cup").returncode == 2
    assert rows(tmp_path / "cup/accounts.csv") == accounts


def test_init_makes_accounts_for_a_list_of_names(cli, tmp_path):
    (tmp_path / "teams.csv").write_text("Team name;Login\nOwls;\nBats;team1\n")
    cli("contest", "init", "cup", "--roster", "teams.csv")
    listed = [(row["username"], row["name"]) for row in rows(tmp_path / "cup/accounts.csv")]
    assert listed[1:] == [("team2", "Owls"), ("team1", "Bats")]


def test_serve_refuses_a_problem_whose_reference_fails(cli, tmp_path):
    folder = make_folder(tmp_path)
    (tmp_path / "sum/solution.py").write_text(first_sum("return 0"))
    done = cli("contest", "serve", folder, "--port", 0)
    assert (done.returncode, "disagrees" in done.stderr) == (2, True)


def test_submit_from_a_terminal_and_export_while_serving(cli, tmp_path):
    folder = make_folder(tmp_path)
    for name, code in {"right": RIGHT, "wrong": WRONG, "zero": first_sum("return 0")}.items():
        (tmp_path / f"{name}.py").write_text(code)
    with command_serving(folder, "--start", "now", "--jobs", "1") as cup:
        assert cup.url.startswith("http://127.0.0.1:")
        login = {
            "JUDGE_URL": cup.url,
            "JUDGE_USER": "team2",
            "JUDGE_PASSWORD": cup.passwords["team2"],
        }

        def submit(*args):
            return cli("submit", *args, env=os.environ | login)

        tried = submit("A", "zero.py", "--samples")
        assert (tried.returncode, "expected 9, got 0" in tried.stdout) == (1, True)
        assert json.loads(submit("sum", "wrong.py", "--json").stdout)["verdict"] == "WA"
        accepted = submit("a", "right.py")
        assert (accepted.returncode, accepted.stdout) == (0, "AC  sum  right.py  accepted\n")
        refused = submit("a", "right.py", "--password", "guess")
        assert (refused.returncode, "wrong username or password" in refused.stderr) == (2, True)
        assert "already being served" in cli("contest", "serve", folder, "--port", 0).stderr
        assert cli("contest", "export", folder, "--backup").returncode == 0
    winner = rows(folder / "export/standings.csv")[0]
    assert (winner["username"], winner["solved"], winner["A tries"]) == ("team2", "1", "2")
    assert "Team 2" in (folder / "export/standings.html").read_text()
    files = [folder / "export" / row["file"] for row in rows(folder / "export/submissions.csv")]
    assert [file.read_text() for file in files] == [WRONG, RIGHT]
    (folder / "export/contest.db").replace(folder / "contest.db")
    assert "2 sources" in cli("contest", "export", folder).stdout


def test_after_kill_9_every_acknowledged_submission_is_judged_and_nothing_else_moves(tmp_path):
    folder = make_folder(tmp_path, settings="submissions_per_minute: 1000\n")
    acknowledged, options = [], ("--start", "now", "--jobs", "1")

    def send(person):
        with suppress(httpx.TransportError):
            for _ in range(40):
                acknowledged.append(person.submit(WRONG).json()["id"])

    with command_serving(folder, *options) as cup, ThreadPoolExecutor(2) as threads:
        cup["team1"].judged(WRONG)
        cup["team1"].judged(RIGHT)
        before, started = cup[None].scores(), cup[None].api("/state")["started"]
        cookie = {"cookie": f"judge-cup={cup['team1'].cookies['judge-cup']}"}
        sending = threads.map(send, [cup["team2"], cup["team3"]])
        wait_until(lambda: len(acknowledged) >= 15)
        cup.process.kill()
        list(sending)
    with command_serving(folder, *options) as cup:
        anyone = cup[None]
        wait_until(
            lambda: {j["submission_id"] for j in anyone.api("/judgements")} >= set(acknowledged)
        )
        assert (anyone.scores(), anyone.api("/state")["started"]) == (before, started)
        assert {j["judgement_type_id"] for j in anyone.api("/judgements")[2:]} == {"WA"}
        assert anyone.get("/", headers=cookie).status_code == 200


def test_help_and_submit_load_none_of_the_servers_libraries():
    code = "import sys, judge.cli.contest, judge.cli.submit, judge.cli.run; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "judge.web.api.client" in loaded
    assert not {"starlette", "uvicorn", "sqlalchemy", "alembic", "argon2"} & set(loaded.split())


def test_serving_puts_the_title_and_the_address_on_the_slips(cli, tmp_path):
    cli(
        "contest",
        "init",
        "cup",
        "--teams",
        1,
        "--problem",
        make_folder(tmp_path / "a").parent / "sum",
    )
    file = tmp_path / "cup/contest.yaml"
    file.write_text(file.read_text().replace('"cup"', "Spring <Cup>"))
    with command_serving(tmp_path / "cup", "--jobs", "1") as cup:
        slips = (tmp_path / "cup/slips.html").read_text()
    assert slips.count(f"<code>{cup.url}<") == slips.count("<bdi>Spring &lt;Cup&gt;<") == 2
    assert cup.passwords["team1"] in slips
    assert (tmp_path / "cup/slips.html").stat().st_mode & 0o077 == 0
    exported = cli("contest", "export", "cup")
    assert "not final" in exported.stderr
    assert "Provisional" in (tmp_path / "cup/export/standings.html").read_text()
