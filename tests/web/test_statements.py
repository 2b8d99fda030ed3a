"""Statements as HTML."""

import pytest
from contests import served
from samples import ROOT

from judge.contest.startup import folder as layout
from judge.contest.teams import numbered_teams
from judge.web.statements import statement_html


def test_maths_becomes_mathml_and_prices_stay_text():
    html = statement_html("Let $a_i \\le 10^9$, for $5 or $6.\n\n$$\\frac{1}{2}$$")
    assert "<msup><mn>10</mn><mn>9</mn></msup>" in html
    assert '<math display="block"><mrow><mfrac>' in html
    assert "for $5 or $6" in html


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        '<img src=x onerror="alert(1)">',
        '<a href="javascript:alert(1)">x</a>',
        "$\\text{<script>alert(1)</script>}$",
        "$\\href{javascript:alert(1)}{x}$",
    ],
)
def test_no_script_gets_through(text):
    html = statement_html(text)
    assert not any(sign in html for sign in ("<script", "onerror", "javascript:"))


def test_only_pictures_from_the_statements_folder_are_taken_in(tmp_path):
    (folder := tmp_path / "problem").mkdir()
    for path in (folder / "a b.png", folder / "solution.py", tmp_path / "outside.png"):
        path.write_bytes(b"abc")
    html = statement_html(
        "![](a%20b.png) ![](solution.py) ![](../outside.png) ![](no.png)", str(folder)
    )
    assert (html.count("src="), "data:image/png;base64,YWJj" in html) == (1, True)


def test_each_style_of_problem_can_be_read_and_tried(tmp_path, pool):
    names = ("stdin", "interactive", "class-calls")
    problems = [ROOT / "examples/problems" / name for name in names]
    layout.create(tmp_path / "cup", numbered_teams(1), list(map(str, problems)))
    with served(tmp_path / "cup", pool) as cup:
        cup.clock("start")
        for label, problem in zip("ABC", problems, strict=True):
            assert "Example 1" in cup["team1"].get(f"/problems/{label}").text
            right = next(problem.glob("submissions/accepted/*.py"), problem / "solution.py")
            fields = {"code": right.read_text(), "language": "python", "action": "examples"}
            assert "✓ Passed" in cup["team1"].send_form(f"/problems/{label}", **fields).text
        fields = {"code": "print(input()[::-1])", "language": "python", "input": "draw"}
        assert ">ward\n<" in cup["team1"].send_form("/problems/A", action="input", **fields).text
