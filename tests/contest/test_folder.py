"""contest.yaml, accounts.csv and the database."""

import math
import sqlite3
from contextlib import closing

import pytest
from contests import make_folder
from msgspec.structs import replace

from judge.contest.config import load_config
from judge.contest.problems import load_problems
from judge.contest.records import ROLES, ContestAccount, ContestSubmission
from judge.contest.storage.store import ContestStore
from judge.model.errors import InputError
from judge.model.judgement import Failure, Judgement, Verdict
from judge.model.source import Source
from judge.service.accounts.slips import Slip, read_slips, slips_csv
from judge.service.records import JudgementRecord

CLEAN = "username,password,role,name\nadmin,top secret,admin,Organiser\nowls,007,team,Les Écoles\n"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("durration: 2h", "contest.yaml:3: unknown key 'durration' .did you mean 'duration'"),
        ("duration: a while", "contest.yaml:3: 'a while' is not a length of time"),
        ("scoring: golf", "contest.yaml:3: .*icpc or ioi"),
        ("languages: [pyton]", "contest.yaml:3: .*did you mean 'python'"),
        ("start: now", "contest.yaml:3: give the start with its date"),
        ("url: cup.example.org/login", "contest.yaml:3: write the address as https://"),
        ("penalty: 90s", "contest.yaml:3: .*whole minutes"),
    ],
)
def test_a_faulty_setting_is_named_with_its_line(tmp_path, line, said):
    with pytest.raises(InputError, match=said):
        load_config(make_folder(tmp_path, settings=line))


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", ";").encode("cp1252"),
        f"Our cup\n\n{CLEAN.replace('username', 'User Name').replace(',team', ',Team ')},,,\n".encode(),
    ],
)
def test_accounts_are_read_however_they_were_saved(tmp_path, saved):
    (path := tmp_path / "accounts.csv").write_bytes(saved)
    assert [replace(slip, line=0) for slip in read_slips(path, ROLES)] == [
        Slip("admin", "top secret", "admin", "Organiser"),
        Slip("owls", "007", "team", "Les Écoles"),
    ]


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("OWLS,x,team,Again", "already on line 3"),
        ("../up,x,team,Up", "will not do"),
        ("bats,,team,Bats", "no password"),
        ("bats,x,coach,Bats", "team or admin"),
    ],
)
def test_a_faulty_account_is_named_with_its_line(tmp_path, row, said):
    (path := tmp_path / "accounts.csv").write_text(CLEAN + row, "utf-8")
    with pytest.raises(InputError, match=f"accounts.csv:4: .*{said}"):
        read_slips(path, ROLES)


def test_a_name_like_a_formula_is_written_inert_and_read_back_whole(tmp_path):
    slips = [Slip("a", "+1x", "team", "=SUM(A1)", line=2)]
    (path := tmp_path / "accounts.csv").write_bytes(slips_csv(slips))
    assert b",'=SUM(A1)" in path.read_bytes()
    assert read_slips(path, ROLES) == slips


def test_each_contest_keeps_a_seed_of_its_own(tmp_path):
    def fingerprint(name):
        with ContestStore(folder := tmp_path / name / "cup") as store:
            return load_problems(load_config(folder), store.seed)[0].fingerprint

    for name in "ab":
        (tmp_path / name).mkdir()
        make_folder(tmp_path / name)
    assert fingerprint("a") == fingerprint("a") != fingerprint("b")


def test_a_newer_or_damaged_database_is_refused(tmp_path):
    ContestStore(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / "contest.db")) as link, link:
        link.execute("UPDATE alembic_version SET version_num = '999'")
    with pytest.raises(InputError, match="a newer judge"):
        ContestStore(tmp_path)
    (tmp_path / "contest.db").write_text("not a database" * 100)
    with pytest.raises(InputError, match="restore it from a backup"):
        ContestStore(tmp_path)


def test_a_judgement_is_stored_whole_whatever_the_answer_held(tmp_path):
    failure = Failure({"k": 1}, 1, [math.inf, "\ud800", 10**30], Verdict.WA, "no")
    judgement = Judgement("p", "a.py", "python", Verdict.WA, 0, 100, failure=failure)
    source = Source("a.py", "import b", "python", (("b.py", "é"),))
    with ContestStore(tmp_path) as store:
        store.save_accounts([ContestAccount("t", "T", "team", "")])
        store.add_submissions(
            [
                (
                    ContestSubmission(1, "t", "p", "python", "a.py", 0, elapsed=0, practice=False),
                    source,
                )
            ]
        )
        store.add_judgements([(JudgementRecord(1, 1, Verdict.WA, 0, {}, 0, "", 0, 0), judgement)])
        assert (store.judgement(1), store.source(1)) == (judgement, source)
