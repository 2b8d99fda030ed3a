"""Every form acts once, however it is clicked or reloaded."""

import asyncio
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import pytest
from contests import Time, make_folder, served
from samples import RIGHT
from waiting import wait_until
from web.tabs import ChromiumTab

from judge.web.api.routes import ENDPOINTS
from judge.web.forms import Forms

CODE = {"code": RIGHT, "language": "python"}
JOINING = {"code": "sesame", "name": "Owls", "username": "owls", "password": "long enough"}
# For each route: who sends what, and how often it has acted.
FORMS = {
    "/admin/clock": ("admin", {"action": "extend", "by": "1"}, lambda c: c.clock.extension / 60),
    "/admin/teams": ("admin", {"action": "add", "name": "Owls"}, lambda c: len(c.teams) - 3),
    "/admin/rejudge": ("admin", {"action": "problem", "problem": "A"}, None),
    "/clarifications": ("team1", {"text": "Why?"}, lambda c: len(c.clarifications)),
    "/problems/{problem}": ("team1", CODE, lambda c: len(c.submissions)),
    "/register": (None, JOINING, lambda c: len(c.teams) - 3),
    "/login": (None, {"username": "team1"}, lambda c: len(c.store.sessions()) - 1),
}


@pytest.mark.parametrize(
    "route",
    [e.path for e in ENDPOINTS if e.method == "POST" and not re.match("/api|/logout", e.path)],
)
def test_a_form_sent_thrice_acts_once_and_each_sending_gets_its_answer(hold, route):
    cup = hold(settings="join_code: sesame\n")
    who, fields, acts = FORMS[route]
    person, path = cup[who], route.format(problem="A")
    fields = {"password": cup.passwords["team1"], **fields, **person.form_on("/" if who else path)}
    cookie = {"cookie": f"judge-cup={person.cookies['judge-cup']}"}
    with ThreadPoolExecutor(2) as threads:
        answers = list(threads.map(lambda _: person.post(path, data=fields, headers=cookie), "ab"))
    answers.append(person.post(path, data=fields))
    assert answers[0].status_code in (200, 303)
    assert len({(a.status_code, a.text, a.headers.get("set-cookie")) for a in answers}) == 1
    assert acts is None or acts(cup.contest) == 1


def test_a_new_page_other_words_or_a_program_with_no_key_act_again(cup):
    team, hidden = cup["team1"], cup["team1"].form_on("/clarifications")
    for fields in (hidden, hidden | {"problem": "sum"}, team.form_on("/clarifications")):
        team.post("/clarifications", data={"text": "Why?", **fields})
    for _ in range(2):
        team.send_form("/clarifications", text="Why?")
    assert len(cup.contest.clarifications) == 5


def test_a_form_that_was_refused_can_be_sent_again(cup):
    fields = {**CODE, **cup["team1"].form_on("/problems/A")}
    cup.clock("pause")
    assert cup["team1"].post("/problems/A", data=fields).status_code == 403
    cup.clock("resume")
    assert cup["team1"].post("/problems/A", data=fields).headers["location"] == "/submissions/1"


def test_another_browser_is_not_given_a_forms_answer(cup):
    first, other = cup.person(), cup.person()
    fields = {"username": "team1", "password": cup.passwords["team1"], **first.form_on("/login")}
    assert first.post("/login", data=fields).status_code == 303
    assert other.post("/login", data=fields).status_code == 403


def test_a_form_resent_after_a_restart_does_not_act_again(tmp_path, pool):
    folder, time = make_folder(tmp_path), Time()
    with served(folder, pool, time=time) as cup:
        fields = {"action": "reset", "username": "team1", **cup["admin"].form_on("/admin/teams")}
        page = cup["admin"].post("/admin/teams", data=fields).text
        cookie = {"cookie": f"judge-cup={cup['admin'].cookies['judge-cup']}"}
    password = re.search(r'id="password">([\w-]+)', page)[1]
    with served(folder, pool, time=time) as cup:
        again = cup[None].post("/admin/teams", data=fields, headers=cookie)
        assert again.headers["location"] == "/admin/teams"
        assert cup.person("team1", password).api("/account")["id"] == "team1"
    assert password.encode() not in (folder / "contest.db").read_bytes()


def double_click(cup, tab, selector):
    """The second click comes when the server has the first, and before it answers."""
    usual, arrived, clicked = Forms.answer, threading.Event(), threading.Event()

    async def answer(*arguments):
        arrived.set()
        await asyncio.to_thread(clicked.wait, 180)
        return await usual(*arguments)

    def click_twice():
        tab.click_at(place := tab.ready(selector))
        wait_until(arrived.is_set)
        tab.click_at(place)
        clicked.set()

    with patch.object(Forms, "answer", answer):
        tab.leave(click_twice)


def click_twice_reload_and_go_back(cup, tab):
    tab.sign_in(cup, "admin")
    double_click(cup, tab, "form:has(#by) button")
    tab.see("2 h 10 min long")

    tab.goto("/admin/teams")
    tab.type("[name=name]", "Owls")
    double_click(cup, tab, "form:has([name=name]) button")
    password = tab.value("document.getElementById('password').textContent")
    tab.reload()
    tab.see(password)
    assert cup.person("team4", password).api("/account")["name"] == "Owls"

    tab.goto("/clarifications?page=1")
    tab.type("[name=text]", "Pizza is here.")
    double_click(cup, tab, "main form button")
    tab.back()
    tab.until("document.querySelector('[name=text]').value == ''")
    assert (cup.contest.clock.extension, len(cup.contest.clarifications)) == (600, 1)


def test_in_a_browser(cup, tab):
    click_twice_reload_and_go_back(cup, tab)


def test_in_a_browser_with_no_scripts(cup, browser):
    with browser.new_context(java_script_enabled=False) as context:
        click_twice_reload_and_go_back(cup, ChromiumTab(context, []))


def test_a_double_click_on_register_signs_the_team_in(hold, tab):
    cup = hold(settings="join_code: sesame\n")
    tab.url = cup.url
    tab.goto("/register")
    for name, value in JOINING.items():
        tab.type(f"[name={name}]", value)
    double_click(cup, tab, "main button")
    assert tab.value("[location.pathname, document.body.dataset.user]") == ["/", "owls"]


def test_a_page_takes_no_click_on_a_form_in_the_moment_that_it_arrives(cup, tab):
    tab.sign_in(cup, "admin")
    restart = "document.body.style.animation = 'none', document.body.offsetTop, document.body.style.animation = ''"
    takes = "getComputedStyle(document.querySelector('#controls button')).pointerEvents"
    assert tab.value(f"({restart}, {takes})") == "none"
    wait_until(lambda: tab.value(takes) == "auto")
