"""A private message stays private, and reaches those it is for."""

import re

import pytest
from contests import API


def readers(cup, text):
    """Those to whom the page, the API and the feed show it. All three must agree."""
    paths = ("/clarifications", f"{API}/clarifications", f"{API}/event-feed?stream=false")
    found = {
        name: {text in cup[name].get(path).text for path in paths[name is None :]}
        for name in (None, "team1", "team2", "team3")
    }
    assert all(len(each) == 1 for each in found.values())
    return [name for name, each in found.items() if True in each]


@pytest.mark.parametrize(
    ("audience", "teams"),
    [
        ({"to_team_ids": ["team2"]}, ["team2"]),
        ({"to_team_id": "TEAM2", "to_team_ids": None, "topic": "x"}, ["team2"]),
        ({"to_team_ids": ["team1", "team3"], "to_group_ids": []}, ["team1", "team3"]),
    ],
)
def test_both_names_for_the_audience_are_read_and_written(cup, audience, teams):
    posted = cup["admin"].post(f"{API}/clarifications", json={"text": "Psst", **audience}).json()
    assert (posted["to_team_id"], posted["to_team_ids"]) == (teams[0], teams)
    assert readers(cup, "Psst") == teams
    [own] = cup[teams[-1]].api("/clarifications")
    assert (own["to_team_id"], own["to_team_ids"]) == (teams[-1], teams[-1:])


def test_no_teams_and_no_groups_is_everyone(cup):
    body = {"text": "Hark", "to_team_ids": None, "to_group_ids": [], "topic": None}
    assert cup["admin"].post(f"{API}/clarifications", json=body).status_code == 201
    assert readers(cup, "Hark") == [None, "team1", "team2", "team3"]


def test_an_audience_that_is_not_understood_is_refused(cup):
    for audience in (
        {"to_team_ids": []},
        {"to_team_ids": "team1"},
        {"to_team_ids": ["team1", "nobody"]},
        {"to_team_ids": ["team1"], "to_team_id": "team2"},
        {"to_team_id": ""},
        {"to_group_ids": ["school"]},
        {"toTeamIds": ["team1"]},
        {"team_id": "team1"},
        {"recipient": "team1"},
        {"to": "team1"},
        {"sendto": "team1"},
        {"an": ["team1"], "to_team_ids": None},
    ):
        response = cup["admin"].post(f"{API}/clarifications", json={"text": "Psst", **audience})
        assert response.status_code == 400, audience
    as_team = {"text": "Psst", "to_team_ids": ["team2"]}
    assert cup["team1"].post(f"{API}/clarifications", json=as_team).status_code == 403
    refused = cup["admin"].send_form("/clarifications", text="Psst", private="yes", recipient="")
    assert re.findall(r"(\w+ \w+)\W*>Psst", refused.text) == ["one team"]
    assert cup["admin"].api("/clarifications") == []


def test_the_organiser_writes_to_one_team_unasked_and_corrects_an_answer(cup, tab):
    cup["team1"].send_form("/clarifications", text="May k be zero?")
    cup["admin"].send_form("/clarifications", text="Yes.", reply_to=1, recipient="team1")
    tab.sign_in(cup, "admin").goto("/clarifications")
    tab.click("#more-1 summary")
    tab.type("#answer-1", "Sorry, no.")
    tab.leave(lambda: tab.click("#more-1 .primary"))
    tab.click("main > details summary")
    tab.type("main > details textarea", "Come to the desk.")
    tab.choose("[aria-label=To]", "team3")
    tab.leave(lambda: tab.click("main > details button"))
    assert (readers(cup, "Sorry, no."), readers(cup, "Come to")) == (["team1"], ["team3"])


def test_an_announcement_names_its_problem_on_the_home_page(cup):
    cup["admin"].send_form("/clarifications", text="k is positive", problem="sum")
    assert re.search(r"A\. Sum of the first k.*k is positive", cup["team1"].get("/").text)
