"""What the pages and the terminal say of one small class."""

import csv
import html
import json
import re
import subprocess
import sys

import pytest
from downloads import write_folder
from samples import ROOT

PROBLEM = """
format: 1
title: Rows
signature: {method: %s, params: {grid: "int[][]"}, returns: int}
examples: [{args: {grid: [[1]]}, expected: 1}]
groups:
  - name: open
    points: 1
    hidden: false
    description: Tall <grids>.
    hint: Count every row.
    cases: [{args: {grid: %s}, expected: 30}, {args: {grid: [[2]]}, expected: 1}]
  - name: each
    points: 1
    scoring: each
    hint: Not for those who pass.
    cases: [{args: {grid: [[7], [7]]}, expected: 2}, {args: {grid: [[3]]}, expected: 1}]
  - {name: rest, points: 1, cases: [{args: {grid: [[4]]}, expected: 1}]}
"""
TALL = [[row, 100 + row] for row in range(30)]
SOURCES = {
    "short": "return min(9, len(grid))",
    "pairs": "return len(grid) * (len(grid) != 2)",
    "greedy": "return len(bytearray(1 << 30) if grid[1:] else grid)",
    "right": "return len(grid)",
    "open1": "return (",
    "open2": "\n\n    return (",
    "indent": "pass\n      pass",
}


def judge(folder, *args):
    command = [sys.executable, "-m", "judge", *args]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8").stdout


@pytest.fixture(scope="module")
def folder(tmp_path_factory, own_folders):
    files = {f"{name}/problem.yaml": PROBLEM % (name, TALL) for name in ("rows", "lines")}
    files["a.yaml"] = (
        "format: 1\nproblems: [{problem: rows, weight: 70}, {problem: lines, weight: 10}]"
    )
    for who, body in SOURCES.items():
        files[f"in/{who}/rows.py"] = f"def rows(grid):\n    {body}\n"
        files[f"in/{who}/lines.py"] = "def lines(grid):\n    return len(grid)\n"
    folder = write_folder(tmp_path_factory.mktemp("class"), files)
    judge(folder, "grade", "a.yaml", "in", "--out", "out")
    return folder


def text_of(path):
    body = re.sub(r"(?s)<(style|script).*?</\1>", "", path.read_text(encoding="utf-8"))
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", body)).split())


@pytest.mark.parametrize(("who", "mark"), [("short", 56.67), ("pairs", 68.33), ("right", 80)])
def test_the_figures_on_a_page_add_up(folder, who, mark):
    page = re.sub(r"The case .*?rows\.py", "", text_of(folder / f"out/feedback/{who}.html"))
    page = re.sub(r"stopped at case \d+ of \d+", "", page)
    found = re.findall(r"([\d.]+) of ([\d.]+)(?![\d,]| cases)", page)
    total, *figures = [(float(points), float(most)) for points, most in found]

    def added(pairs):
        return tuple(round(sum(column), 2) for column in zip(*pairs, strict=True))

    assert len(figures) == 8
    assert total == added(figures[::4]) == (mark, 80)
    assert [figures[0], figures[4]] == [added(figures[1:4]), added(figures[5:])]


def test_each_visible_case_is_named_with_its_own_cause(folder):
    page = text_of(folder / "out/feedback/short.html")
    assert "open/1 expected 30, got 9 Passed: open/2" in page
    assert "each/" not in page


def test_a_group_is_said_to_have_stopped_only_where_it_did(folder):
    assert "It stopped at case 1 of 2" in text_of(folder / "out/feedback/greedy.html")
    each = text_of(folder / "out/feedback/pairs.html")
    assert ("1 of 2 cases passed" in each, "stop" in each) == (True, False)


def test_a_failing_group_gives_its_description_and_hint(folder):
    page = text_of(folder / "out/feedback/short.html")
    for said in (page, judge(folder, "run", "rows", "in/short")):
        assert "Tall <grids>." in said
        assert re.findall(r"Hint: (.*?\.)", said) == ["Count every row."]


def test_a_cropped_board_can_be_had_whole(folder):
    page = text_of(folder / "out/feedback/short.html")
    terminal = judge(folder, "run", "rows", "in/short", "--no-shrink", "--verbose")
    for said in (page.partition("The whole case")[2], terminal.partition("grid:")[2]):
        assert json.loads(re.search(r"(?s)\[\[.*?\]\]", said)[0]) == TALL


def test_compile_errors_are_grouped_by_their_message(folder):
    found = re.findall(
        r"(\d) students? ha\w+ this compile error CE Rows (.*?) (?:At|In the first)",
        text_of(folder / "out/report.html"),
    )
    assert found == [
        ("2", "SyntaxError: '(' was never closed"),
        ("1", "IndentationError: unexpected indent"),
    ]


def test_the_report_says_what_each_student_saw(folder):
    report = text_of(folder / "out/report.html")
    assert "Their page shows this input. short" in report
    assert "Their page shows no input, since the case is hidden. pairs" in report
    assert "It fails on a hidden case" in text_of(folder / "out/feedback/pairs.html")


def test_a_ring_of_copies_is_one_entry(cli, tmp_path):
    samples = ROOT / "submissions/minemapper/accepted"
    files = {f"ring{n}.py": (samples / "queue.py").read_text() for n in range(9)}
    files |= {f"pair{n}.py": (ROOT / "tests/waiting.py").read_text() for n in range(2)}
    files |= {f"own{n}.py": f"x = {n}" for n in range(40)}
    write_folder(tmp_path, {"rows/problem.yaml": PROBLEM % ("rows", TALL)})
    said = cli("grade", "rows", write_folder(tmp_path / "in", files), "--out", "out").stdout
    assert "similar pairs in 2 sets" in said
    assert (tmp_path / "out/report.html").read_text().count('<details class="card"') == 2
    with open(tmp_path / "out/similar.csv", encoding="utf-8-sig") as file:
        assert len({(row["Student"][:4], row["Set"]) for row in csv.DictReader(file)}) == 2
