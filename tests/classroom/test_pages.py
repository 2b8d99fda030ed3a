"""The pages of the example class, and of an unruly one, in a real browser."""

import subprocess
import sys
from pathlib import Path

import pytest
from browser import browser, page  # noqa: F401
from downloads import write_folder

EXAMPLE = Path(__file__).parents[2] / "examples" / "class"


@pytest.fixture(scope="module")
def marks(tmp_path_factory, own_folders):
    out = tmp_path_factory.mktemp("marks")
    command = ["grade", EXAMPLE / "assignment.yaml", EXAMPLE / "handins", "--out", out]
    subprocess.run([sys.executable, "-m", "judge", *command], check=True, capture_output=True)
    return out


@pytest.fixture
def tab(page):  # noqa: F811
    return page


@pytest.fixture
def report(tab, marks):
    tab.goto((marks / "report.html").as_uri())
    return tab


def test_the_report_loads_nothing_else_and_prints(tab, marks):
    seen, complaints = [], []
    tab.on("request", lambda request: seen.append(request.url))
    tab.on("console", lambda message: complaints.append(message.text))
    tab.goto((marks / "report.html").as_uri())
    assert (seen, complaints) == ([tab.url], [])
    tab.emulate_media(media="print")
    assert tab.locator("nav").is_hidden()
    assert tab.locator("#mistakes .board").first.is_visible()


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


@pytest.mark.parametrize("name", ["report.html", "feedback/Jo-Juniper-4110.html"])
def test_pages_fit_a_phone(tab, marks, name):
    tab.set_viewport_size({"width": 380, "height": 700})
    tab.goto((marks / name).as_uri())
    assert tab.evaluate("document.documentElement.scrollWidth") <= 380


def test_a_students_text_stays_text(tab, cli, tmp_path):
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
        tab.goto(path.as_uri())
        assert tab.locator("img").count() == 0
        assert tag in tab.locator("main").inner_text()
