"""accounts.csv, from one start of the server to the next."""

import pytest
from contests import Time, make_folder

from judge.contest.clarifications import clarify
from judge.contest.config import load_config
from judge.contest.contest import Contest
from judge.contest.records import ROLES
from judge.contest.results.scoreboards import Scoreboards
from judge.contest.startup import folder as layout
from judge.contest.storage.store import ContestStore
from judge.contest.teams import add_team, read_roster
from judge.model.errors import InputError
from judge.service.accounts import passwords
from judge.service.accounts.slips import listed_slips

ADMIN = "username,password,role,name\nadmin,aaaa-bbbb-cccc,admin,Organiser\n"
OWLS = "owls,dddd-eeee-ffff,team,Owls\n"


@pytest.fixture
def restart(tmp_path):
    folder = make_folder(tmp_path)

    def start(rows):
        (folder / "accounts.csv").write_text(ADMIN + rows, "utf-8")
        contest = Contest(load_config(folder), store, [], system_time=start.time)
        start.warnings = layout.adopt(contest, listed_slips(folder, ROLES), "now")
        return contest

    start.time = Time()
    with ContestStore(folder) as store:
        yield start


def test_the_file_is_followed_but_does_not_undo_a_reset(restart):
    contest = restart(OWLS + "bats,x,team,Bats")
    reset = contest.accounts.reset_password(contest.team("owls")).password
    accounts = restart(OWLS).accounts
    assert list(accounts) == ["admin", "owls"]
    assert passwords.matches(reset, accounts["owls"].password_hash)
    assert passwords.matches("008", restart("owls,008,team,Owls").team("owls").password_hash)


def test_a_file_with_no_organiser_is_refused(restart):
    with pytest.raises(InputError, match="no account has the role admin"):
        layout.adopt(restart(OWLS), [])


@pytest.mark.parametrize(
    "row", ["team1,mine,team,Bats", "TEAM1,mine,team,Walk-in", "team1,x,admin,"]
)
def test_a_new_row_cannot_take_over_a_team_that_was_added_on_the_page(restart, row):
    added = add_team(restart(OWLS), "", "Walk-in", passwords.hashed("gggg-hhhh-jjjj"))
    with pytest.raises(InputError, match=r"accounts.csv:4: 'team1' is the username of 'Walk-in'"):
        restart(OWLS.replace("Owls", "Renamed") + row)
    contest = restart(OWLS)
    assert contest.team("team1") == added
    assert restart(OWLS + "team1,gggg-hhhh-jjjj,team,Walkers").team("team1").name == "Walkers"


@pytest.mark.parametrize(
    "listings",
    [
        ["owls,mine,team,Bats"],
        [OWLS.replace("team", "admin")],
        ["", "owls,mine,team,Owls"],
    ],
)
def test_nor_can_a_row_take_over_a_listed_team_that_has_taken_part(restart, listings):
    contest = restart(OWLS)
    clarify(contest, contest.team("owls"), "Ours alone")
    for rows in listings[:-1]:
        restart(rows)
        assert "no longer lists owls" in restart.warnings[0]
    with pytest.raises(InputError, match=r"accounts.csv:3: .*give this row another username"):
        restart(listings[-1])
    assert restart(OWLS).team("owls") == contest.team("owls")


def test_a_row_added_after_the_end_gets_no_place_in_the_standings(restart):
    restart(OWLS + "ants,x,admin,Ants")
    restart.time.pass_minutes(121)
    contest = restart(OWLS + "ants,x,team,Ants\nbats,x,team,Bats")
    assert [row.team for row in Scoreboards(contest).rows(public=False)] == ["owls"]


@pytest.mark.parametrize(
    "twin", ["Les Écoles", "LES  E\u0301COLES", "Les É\u200dcoles", "\uff2ces Écoles"]
)
def test_two_teams_of_one_name_are_refused_in_a_roster_and_on_the_page(tmp_path, restart, twin):
    (path := tmp_path / "roster.csv").write_text(f"name\nLes Écoles\nBats\n{twin}\n", "utf-8")
    with pytest.raises(InputError, match=r"roster.csv:4: the team on line 2 is also called"):
        read_roster(path)
    with pytest.raises(InputError, match="already called"):
        add_team(restart("a,x,team,Les Écoles"), "", twin, "")


def test_a_rosters_row_with_no_name_makes_no_team(tmp_path):
    (path := tmp_path / "roster.csv").write_text("team,member\nOwls,Ada\n,Bo\n")
    with pytest.raises(InputError, match=r"roster.csv:3: this row has no name"):
        read_roster(path)


def test_stored_accounts_of_one_name_still_open_with_a_warning(restart):
    add_team(restart(OWLS), "walkin", "Bats", "")
    assert len(restart(OWLS + "a,x,team,owls\nb,x,team,Bats").teams) == 4
    assert [each.split("accounts.csv")[1] for each in restart.warnings] == [
        ":4: the team on line 3 is also called 'owls'; rename one",
        ":5: the team walkin is also called 'Bats'; rename one",
    ]
