"""The pages on a phone and on a projector."""

import shutil

import pytest
from contests import WRONG, make_folder, served
from samples import RIGHT
from web.tabs import ChromiumTab

LONG = "The Extraordinarily Long-Winded Society for Recreational Computation of Upper Wombling"[:80]
# All that is drawn past the right edge. Code and a statement's tables may scroll sideways.
OFF_SCREEN = """[...document.querySelectorAll('body *:not(.editor *, .statement *, .source *, option)')]
    .filter(each => each.getBoundingClientRect().right > innerWidth + 0.5)
    .map(each => each.outerHTML.slice(0, 80))"""
IN_VIEW = """[...document.querySelectorAll('#rows tr')]
    .filter(row => row.offsetHeight && row.getBoundingClientRect().bottom <= innerHeight)
    .map(row => row.dataset.team)"""


def list_problems(folder, count, settings=""):
    copies = [f"../sum{number}" for number in range(count - 1)]
    for copy in copies:
        shutil.copytree(folder / "../sum", folder / copy)
    listed = ", ".join(["../sum", *copies])
    (folder / "contest.yaml").write_text(f"format: 1\nproblems: [{listed}]\n{settings}")


@pytest.fixture(scope="module")
def busy(tmp_path_factory, pool):
    """Thirteen problems, one with a long title, and a team with a long name."""
    parent = tmp_path_factory.mktemp("busy")
    folder = make_folder(parent, teams=109)
    list_problems(folder, 13)
    spec = parent / "sum6/problem.yaml"
    spec.write_text(
        spec.read_text().replace("Sum of", "An uncommonly roundabout way to the sum of")
    )
    with (folder / "accounts.csv").open("a") as file:
        file.write(f"long,aaaa-bbbb-cccc,team,{LONG}\n")
    with served(folder, pool) as cup:
        cup.clock("start")
        cup["long"].judged(
            RIGHT.replace("k]", "k]) + sum([0] * 10**9 * 10**9 * [1]"), problem="sum6"
        )
        cup["long"].judged(RIGHT, problem="sum6")
        cup["long"].judged(WRONG)
        cup["long"].send_form("/clarifications", text="w" * 200, problem="sum6")
        yield cup


@pytest.mark.parametrize(
    ("who", "paths"),
    [
        ("long", "/ /problems/H /submissions /submissions/1 /scoreboard /clarifications"),
        (
            "admin",
            "/admin /admin/queue /admin/submissions /admin/teams /submissions/3 /clarifications",
        ),
    ],
    ids=["team", "organiser"],
)
def test_nothing_is_off_the_screen_of_a_phone(busy, tab, who, paths):
    tab.sign_in(busy, who).resize(390, 700)
    for path in paths.split():
        tab.goto(path)
        assert tab.value("document.querySelector('h1').innerText") != "That did not work", path
        assert tab.value(OFF_SCREEN) == [], path


def test_every_problem_is_on_the_scoreboard_of_a_laptop(busy, page):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{busy.url}/scoreboard")
    assert page.locator(".scroll").evaluate("box => box.scrollWidth - box.clientWidth") == 0


def test_the_projector_comes_round_to_every_team_and_then_begins_again(busy, page):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.clock.install()
    page.goto(f"{busy.url}/scoreboard?projector")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3600)
    teams, seen = list(busy[None].scores()), []
    while len(seen) <= len(teams):
        showing = page.locator("#showing").inner_text()
        assert page.evaluate(OFF_SCREEN) == []
        seen += page.evaluate(IN_VIEW)
        page.clock.fast_forward(8000)
        page.locator("#showing").filter(has_not_text=showing).wait_for()
    first = teams.index(seen[0])
    assert seen[: len(teams) + 1] == (teams * 2)[first : first + len(teams) + 1]


def test_the_reveal_gives_final_places_and_keeps_its_own(cup, tab):
    cup.time.pass_minutes(100)
    cup["team1"].judged(RIGHT)
    cup.time.pass_minutes(20)
    tab.sign_in(cup, "admin").goto("/admin/reveal")
    tab.space()
    tab.see("Team 1, problem A: first to solve.", "#said")
    tab.space()
    tab.see("Team 3 finishes in place 2, tied.", "#said")
    tab.click("#back")
    tab.space()
    tab.space()
    tab.see("Team 2 finishes in place 2, tied.", "#said")
    tab.reload()
    tab.see("Team 2 finishes in place 2, tied.", "#said")
    cup["admin"].send_form("/admin/teams", action="disqualify", username="team3")
    tab.until("document.querySelectorAll('#rows tr').length == 2")
    tab.see("Team 1 finishes in place 1.", "#said")


def test_the_reveal_shows_every_column_and_each_cell_as_it_turns(tmp_path, pool, browser):
    lit = """(() => {
        const box = document.querySelector('.spotlit').getBoundingClientRect();
        const [head, foot] = ['thead', 'footer'].map(
            (name) => document.querySelector(name).getBoundingClientRect());
        return box.top >= head.bottom - 1 && box.bottom <= foot.top + 1;
    })()"""
    folder = make_folder(tmp_path, teams=30)
    list_problems(folder, 13, "freeze: 2h\n")
    with served(folder, pool) as cup, browser.new_context() as context:
        cup.clock("start")
        for team, code in {
            "team10": WRONG,
            "team8": WRONG,
            "team11": RIGHT,
            "team9": RIGHT,
        }.items():
            cup[team].judged(code)
        cup.clock("end")
        tab = ChromiumTab(context, errors := []).sign_in(cup, "admin")
        tab.resize(1280, 720)
        tab.goto("/admin/reveal")
        for _ in range(4):
            assert tab.value(f"(document.getElementById('next').click(), {lit})")
            assert ", problem A: " in tab.value("document.getElementById('said').innerText")
            tab.until(f"!document.getAnimations().length && {lit}")
        assert (tab.value(OFF_SCREEN), errors) == ([], [])
