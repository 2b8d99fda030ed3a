"""A whole contest, played in a real browser."""

import pytest
from contests import WRONG
from samples import RIGHT


@pytest.fixture
def enter(browser):
    """Signs in from a browser of one's own. A script's error, or a blocked resource, fails the test."""
    contexts, errors = [], []

    def sign_in(cup, username, **options):
        contexts.append(context := browser.new_context(**options))
        context.set_default_timeout(120_000)
        tab = context.new_page()
        tab.on("pageerror", errors.append)
        tab.on("console", lambda said: "Security Policy" in said.text and errors.append(said.text))
        tab.on("dialog", lambda dialog: dialog.accept())
        tab.goto(cup.url)
        tab.get_by_label("Username").fill(username)
        tab.get_by_label("Password").fill(cup.passwords[username])
        tab.keyboard.press("Enter")
        see(tab, "Sign out")
        tab.wait_for_load_state()
        return tab

    yield sign_in
    for context in contexts:
        context.close()
    assert errors == []


def see(tab, text, within="body"):
    tab.locator(within).get_by_text(text).first.wait_for()


def follow(tab, name, role="link"):
    with tab.expect_navigation():
        tab.get_by_role(role, name=name).first.click()


def order(tab):
    return tab.locator("tbody th bdi").all_inner_texts()


def test_a_whole_contest(hold, enter):
    cup = hold(start=False)
    team, rival, admin = (enter(cup, name) for name in ("team1", "team3", "admin"))
    see(team, "The problems will appear here")
    follow(admin, "Start now", "button")
    follow(team, "Sum of the first k")
    follow(rival, "Scoreboard")

    team.get_by_label("Source code").fill(WRONG)
    team.keyboard.press("Control+Enter")
    see(team, "1 of 1 examples passed")
    team.get_by_role("button", name="Submit").click()
    see(team, "Wrong answer", "#recent")
    see(rival, "1 try", "tr[data-team=team1]")

    follow(rival, "Messages")
    rival.get_by_label("Ask the organiser").fill("Can k be 0?")
    follow(rival, "Ask", "button")
    see(admin, "1 new")
    follow(admin, "Messages")
    admin.get_by_label("Your answer").fill("No.")
    cup["team2"].send_form("/clarifications", text="Is there cake?")
    see(admin, "Is there cake?")
    assert admin.locator("#answer-1").input_value() == "No."
    with admin.expect_navigation():
        admin.locator("form:has(#answer-1)").get_by_text("Answer everyone").click()
    see(rival, "Answer: No.")
    see(team, "1 new")

    cup.time.pass_minutes(10)
    team.reload()
    assert team.get_by_label("Source code").input_value() == WRONG
    saved = {"name": "right.py", "mimeType": "text/plain", "buffer": RIGHT.encode("utf-16")}
    team.locator("[type=file]").set_input_files(saved)
    see(team, "right.py is in the editor")
    team.get_by_role("button", name="Submit").click()
    see(team, "Accepted", "#recent")

    follow(admin, "Organise")
    follow(admin, "Pause", "button")
    see(team, "The contest is paused")
    follow(admin, "Resume", "button")
    follow(team, "Scoreboard")
    cup.time.pass_minutes(90)
    see(team, "Frozen at 1:30:00")
    cup["team3"].judged(RIGHT)
    team.locator("tr[data-team=team3] .pending").wait_for()
    assert order(team) == ["Team 1", "Team 2", "Team 3"]

    cup.time.pass_minutes(20)
    follow(admin, "Reveal step by step")
    admin.keyboard.press("ArrowRight")
    assert order(admin) == ["Team 1", "Team 3", "Team 2"]
    admin.keyboard.press("ArrowLeft")
    assert order(admin) == ["Team 1", "Team 2", "Team 3"]
    for _ in range(4):
        admin.keyboard.press("Space")
    see(admin, "Team 1 finishes in place 1")
    follow(admin, "Publish the results", "button")
    team.locator("tr[data-team=team3] .solved").wait_for()
    assert order(team) == ["Team 1", "Team 3", "Team 2"]

    follow(team, "Submissions")
    follow(team, "#1")
    see(team, "The smallest failing input")


def test_the_editor_indents_colours_undoes_and_lets_the_keyboard_out(cup, enter):
    tab = enter(cup, "team1")
    follow(tab, "Sum of the first k")
    code = tab.get_by_label("Source code")
    code.fill("")
    tab.keyboard.type("if a<b:\nx = '<i>'\n")
    tab.keyboard.press("Backspace")
    tab.keyboard.type("y")
    assert code.input_value() == "if a<b:\n    x = '<i>'\ny"
    assert tab.locator(".editor pre span").all_inner_texts() == ["if", "'<i>'"]
    for keys, text in (
        (["Control+a", "Tab"], "    if a<b:\n        x = '<i>'\n    y"),
        (["Shift+Tab", "Shift+Tab"], "if a<b:\nx = '<i>'\ny"),
        (["Control+z", "Escape", "Tab"], "if a<b:\n    x = '<i>'\ny"),
    ):
        for key in keys:
            tab.keyboard.press(key)
        assert code.input_value() == text
    assert tab.locator(":focus").inner_text() == "Run the examples"
    tab.get_by_label("Language").select_option("java")
    assert "public int firstSum" in code.input_value()


def test_pages_fit_a_phone_and_follow_its_colours(cup, enter):
    cup["team1"].judged(WRONG)
    tab = enter(cup, "team1", viewport={"width": 360, "height": 700}, color_scheme="dark")
    for path in ("/", "/problems/A", "/scoreboard", "/submissions/1", "/clarifications"):
        tab.goto(cup.url + path)
        assert tab.evaluate("() => document.documentElement.scrollWidth") <= 360, path
    paper = "() => getComputedStyle(document.body).backgroundColor"
    assert tab.evaluate(paper) == "rgb(18, 23, 31)"
    tab.get_by_label("Switch between light and dark").click()
    tab.reload()
    assert tab.evaluate(paper) == "rgb(255, 255, 255)"


def test_a_team_can_submit_without_scripts(cup, enter):
    tab = enter(cup, "team1", java_script_enabled=False)
    follow(tab, "Sum of the first k")
    tab.get_by_label("Source code").fill(RIGHT)
    follow(tab, "Submit", "button")
    assert cup["team1"].get("/submissions/1/source").text == RIGHT
