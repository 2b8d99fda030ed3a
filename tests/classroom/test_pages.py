"""The pages of the example class, and of an unruly one, in a real browser."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from downloads import write_folder

EXAMPLE = Path(__file__).parents[2] / "examples" / "class"


@pytest.fixture(scope="module")
def marks(tmp_path_factory, own_folders):
    out = tmp_path_factory.mktemp("marks")
    command = ["grade", EXAMPLE / "assignment.yaml", EXAMPLE / "handins", "--out", out]
    subprocess.run([sys.executable, "-m", "judge", *command], check=True, capture_output=True)
    return out


@pytest.fixture(scope="module")
def verified(tmp_path_factory, own_folders):
    files = {
        "p/problem.yaml": "format: 1\ntitle: Echo\nkind: stdin\nreference: solution.py\n"
        "groups: [{name: all, cases: [{name: small, input: '1'}, {name: big, input: '22'}]}]",
        "p/solution.py": "print(input())",
        f"p/submissions/wrong_answer/{'keeps_one_digit_' * 4}.py": "print(input()[0])",
    }
    folder = write_folder(tmp_path_factory.mktemp("verified"), files)
    command = [sys.executable, "-m", "judge", "verify", "p", "--report", "v.html"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture
def report(page, marks):
    page.goto((marks / "report.html").as_uri())
    return page


def test_the_report_loads_nothing_else_and_prints(page, marks):
    seen, complaints = [], []
    page.on("request", lambda request: seen.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.goto((marks / "report.html").as_uri())
    assert (seen, complaints) == ([page.url], [])
    page.emulate_media(media="print")
    assert page.locator("nav").is_hidden()
    assert page.locator("#mistakes .board").first.is_visible()


def test_different_code_with_one_mistake_is_one_group(report):
    cards = report.locator("#mistakes .card")
    assert [card.locator("a").all_inner_texts() for card in cards.all()] == [
        ["Émile Elm", "Fen Fir", "Gus Gorse"],
        ["Kit Larch (4111)", "Kit Larch (4112)"],
        ["Dara Damson"],
        ["Jo Juniper"],
    ]
    board = cards.first.locator(".board").first
    size = board.locator("tr").count(), board.locator("tr").first.locator("td").count()
    assert "3 students fail on this {}×{} board".format(*size) in cards.first.inner_text()
    assert board.locator(".point").count() == 1
    assert cards.first.locator(".expected .differs").count() > 0


def test_the_figures_leave_out_those_who_need_a_look(report):
    figures = report.locator(".figures dd").all_inner_texts()
    assert figures == ["15", "85 of 100", "63.6", "5", "3", "1"]
    names = report.locator("#needs-a-look a").all_inner_texts()
    assert names == ["Mo Maple", "Noor Nettle", "Zoë Yew"]
    assert "10 of 12" in report.locator("#scores tr", has_text="revealed-clicks").inner_text()


def test_the_table_sorts_by_number_with_blanks_last(report):
    def after_a_click():
        report.get_by_role("button", name="Mark").click()
        return report.locator("#students tbody td:nth-child(2)").all_inner_texts()

    rising = ["13.5", "15", "15", "15", "35", "85", "85", *["100"] * 5]
    assert after_a_click() == [*rising, "", "", ""]
    assert after_a_click() == [*reversed(rising), "", "", ""]


def test_the_disguised_copy_is_shown_side_by_side(report):
    assert "Bo Birch and Cy Cedar" in report.locator("#similar summary").inner_text()
    left, right = report.locator("#similar .source").all()
    assert left.bounding_box()["y"] == right.bounding_box()["y"]
    assert "touching" in left.locator(".m1").all_inner_texts()
    assert "neighbours" in right.locator(".m1").all_inner_texts()


def test_a_name_leads_to_feedback_with_the_failing_line(report):
    report.locator("#students").get_by_role("link", name="Jo Juniper").click()
    assert report.locator("#mark").inner_text() == "35 of 100"
    assert report.locator(".failing").inner_text().strip() == 'if board[u][v] == "M":'
    assert report.locator(".board").is_visible()
    assert "One character away" in report.locator(".remark").inner_text()


def test_feedback_tells_nothing_of_anyone_else(marks):
    text = (marks / "feedback/Cy-Cedar-4103.html").read_text()
    assert "count_mines" in text
    assert not [
        word for word in ("Birch", "touching", "imilar", "alike", 'href="..') if word in text
    ]


def opened(tab, folder, name, width=390):
    tab.url = folder.as_uri()
    tab.goto(f"/{name}")
    tab.resize(width, 700)
    tab.until(f"innerWidth == {width} && document.readyState == 'complete'")
    return tab


def right_edges(tab, selector):
    found = f"Array.from(document.querySelectorAll({selector!r}))"
    return tab.value(f"{found}.map((each) => each.getBoundingClientRect().right)")


@pytest.mark.parametrize(
    ("name", "telling", "count"),
    [
        ("report.html", "#students td:nth-child(2), #search", 16),
        ("feedback/Jo-Juniper-4110.html", "#mark, td.number, td .verdict", 12),
    ],
)
def test_marks_and_verdicts_are_on_a_phones_screen(tab, marks, name, telling, count):
    edges = right_edges(opened(tab, marks, name), telling)
    assert len(edges) == count
    assert 0 < min(edges) <= max(edges) <= 390
    assert tab.value("document.documentElement.scrollWidth") <= 390


def test_the_verify_report_names_the_telling_cases_and_fits_a_phone(tab, verified):
    opened(tab, verified, "v.html")
    rows = tab.value("Array.from(document.querySelectorAll('.telling'), (td) => td.innerText)")
    slowest = re.fullmatch(r"(.* ms) on (\w+/\w+)", rows[0])
    assert rows[1:] == ["all/big"]
    tab.see(f"takes {slowest[1]}", ".checks")
    tab.see(f"to {slowest[1]} ({slowest[2]})")
    assert 0 < max(right_edges(tab, ".matrix td, .checks td")) <= 390


@pytest.mark.parametrize(
    ("typed", "students", "mistakes"),
    [
        ("emile", ["Émile Elm"], 1),
        ("larch 4112", ["Kit Larch"], 1),
        ("RTE", ["Jo Juniper"], 1),
        ("nobody", [], 0),
    ],
)
def test_the_search_finds_students_and_their_mistakes(page, marks, typed, students, mistakes):
    page.goto((marks / "report.html").as_uri())
    page.fill("#search", typed)
    names = page.locator("#students td:first-child:visible")
    assert names.all_inner_texts() == students
    assert page.locator("#mistakes .card:visible").count() == mistakes
    page.fill("#search", "")
    assert names.count() == 15


def test_the_search_can_be_typed_into_on_a_phone(tab, marks):
    opened(tab, marks, "report.html").type("#search", "larch")
    tab.see("2 of 15 students", "#found")


def test_the_table_begins_on_the_first_screen_and_prints_whole_with_its_headings(report):
    assert report.locator("#students tbody").bounding_box()["y"] < 900
    report.emulate_media(media="print")
    assert report.locator("#students .pane").evaluate("e => e.scrollHeight <= e.clientHeight")
    # A browser repeats a table's head on each sheet, but neither a button nor a sticky cell in it.
    head = report.locator("#students thead")
    assert head.inner_text().split() == ["Student", "Mark", "Minesweeper", "ID", "Notes"]
    assert head.locator("button:visible").count() == 0
    assert head.locator("th").first.evaluate("e => getComputedStyle(e).position") == "static"


def test_a_students_text_stays_text(page, cli, tmp_path):
    tag = "<img id=x src=x>"
    method = "class Solution:\n    def updateBoard(self, board, click):\n        "
    files = {
        f"{tag}#?%.py": f"# </ol>{tag}\n{method}print('{tag}'); return [['{tag}']]\n",
        "raises.py": f"{method}raise ValueError('{tag}')\n",
        f"pdf/{tag}.pdf": "",
    }
    cli("grade", "minesweeper", write_folder(tmp_path / "in", files), "--out", "out")
    pages = sorted((tmp_path / "out").rglob("*.html"))
    assert len(pages) == 4
    for path in pages:
        page.goto(path.as_uri())
        assert page.locator("img").count() == 0
        assert tag in page.locator("main").inner_text()


def test_long_test_names_and_fractions_fit_the_pages(page, cli, tmp_path):
    tests = "import calc\n" + "".join(
        f"def test_{'a_long_name_' * 9}{n}(): assert calc.n > {n}\n" for n in range(7)
    )
    files = {"test_calc.py": tests, "class/ada.py": "n = 6", "class/bo.py": "n = 0"}
    write_folder(tmp_path, files | {"class/cy.py": "n = 7"})
    assert cli("grade", "test_calc.py", "class", "--out", "marks").returncode == 0
    for width in (375, 960):
        page.set_viewport_size({"width": width, "height": 800})
        page.goto((tmp_path / "marks/report.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == width
        students, median = (page.locator(".figures dd").nth(n).bounding_box() for n in (0, 1))
        assert median["height"] < 1.5 * students["height"]
    assert "1 student fails every test" in page.locator("#mistakes").inner_text()
    page.goto((tmp_path / "marks/feedback/cy.html").as_uri())
    lines = "cells => cells.map(cell => getComputedStyle(cell).borderBottomWidth)"
    assert page.locator(".tests td:first-child").evaluate_all(lines) == ["1px"] * 7
