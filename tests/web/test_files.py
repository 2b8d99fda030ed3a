"""However a solution's files are sent, the same ones are judged as `judge grade` would judge."""

import csv
import io
import json
import os
import re
import zipfile
from datetime import datetime

import pytest
from contests import API, WRONG, make_folder, served, zip_of
from msgspec.structs import replace
from samples import RIGHT, first_sum
from waiting import wait_until

from judge.contest.results.export import write_results
from judge.submission.picking import read_solution

MAIN = "from helper import total\n" + first_sum("return total(numbers, k)")
HELPER = "def total(numbers, k):\n    return sum(numbers[:k])\n"
CELLS = [RIGHT, "%matplotlib inline\nprint(Solution().firstSum([1], int(input())))"]
PICTURE = {"output_type": "display_data", "data": {"image/png": "A" * 1_500_000}}
WORKS = {
    "python": {"my main.py": MAIN, "helper.py": HELPER, "test_main.py": "assert False"},
    "java": {
        "Solution.java": "class Solution { public int firstSum(int[] n, int k) { return Sums.of(n, k); } }",
        "Sums.java": "class Sums { static int of(int[] n, int k) { return java.util.Arrays.stream(n, 0, k).sum(); } }",
    },
    "cpp": {
        "sum.cpp": '#include "sums.h"\nclass Solution { public: int firstSum(vector<int>& n, int k) { return of(n.data(), k); } };',
        "sums.h": "int of(int* n, int k);",
        "sums.cpp": '#include "sums.h"\nint of(int* n, int k) { return k ? *n + of(n + 1, k - 1) : 0; }',
    },
    "notebook": {
        "lab.ipynb": json.dumps(
            {"nbformat": 4, "cells": [{"cell_type": "code", "source": each} for each in CELLS]}
        )
    },
}


def written(folder, files):
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


def login(cup):
    names = {"JUDGE_URL": cup.url, "JUDGE_USER": "team1", "JUDGE_PASSWORD": cup.passwords["team1"]}
    return os.environ | names


@pytest.mark.parametrize("kind", WORKS)
def test_every_way_in_stores_the_same_source_and_the_export_gives_it_back(
    tmp_path, pool, held, cli, kind
):
    files = WORKS[kind]
    work, main = written(tmp_path / "work", files), next(iter(files))
    with served(make_folder(tmp_path), pool, held, more_languages=["cpp"]) as cup:
        cup.clock("start")
        team, contest = cup["team1"], cup.contest
        parts = [(name, text.encode()) for name, text in files.items()]
        team.send_form("/problems/A", files=[("file", part) for part in parts])
        team.send_form("/problems/A", files={"file": ("work.zip", zip_of(files))})
        opened = team.send_form("/problems/A", [("file", p) for p in parts], action="open").json()
        team.send_form("/problems/A", code=opened.pop("text"), **opened)
        team.submit(files, language_id=None)
        team.post(
            f"{API}/submissions", data={"problem": "sum"}, files=[("code[]", p) for p in parts]
        )
        cli("submit", "A", work / main, "--no-wait", env=login(cup))
        cli("submit", "A", *work.iterdir(), "--no-wait", env=login(cup))

        problem = contest.problems["sum"].problem
        wanted = read_solution(str(work), problem.target).files
        assert len(wanted) == len(files) - (kind == "python")
        assert [
            contest.submissions.source(each).files for each in contest.submissions.values()
        ] == [wanted] * 7
        write_results(contest, [], tmp_path / "out")
    with (tmp_path / "out/submissions.csv").open(encoding="utf-8-sig") as listing:
        path = next(csv.DictReader(listing))["file"]
    assert path == "sources/team1/sum/" + ("1-lab.ipynb.py" if kind == "notebook" else f"1/{main}")
    assert [*read_solution(str(tmp_path / "out" / path), problem.target).files.values()] == [
        *wanted.values()
    ]


def test_several_files_are_judged_shown_and_downloaded(cup):
    team, broken = cup["team1"], HELPER.replace("numbers[:k]", "numbers[:k], 1 // 0")
    files = {"wrong.py": WRONG, "é <b>.py": MAIN, "helper.py": HELPER}
    assert "more than one file could be the solution" in team.submit(files).json()["message"]
    assert "not among" in team.submit(files, entry_point="none.py").json()["message"]
    team.judged(files, entry_point="é <b>.py")
    team.judged(files | {"helper.py": broken}, entry_point="é <b>.py")
    assert [each["judgement_type_id"] for each in team.api("/judgements")] == ["AC", "RTE"]
    page = team.get("/submissions/2").text
    assert "é &lt;b&gt;.py" in page
    assert (
        page.count('class="failing"'),
        page.index("<bdi>helper.py") < page.index('"failing"'),
    ) == (1, True)
    for path in ("/submissions/1/files", f"{API}/submissions/1/files"):
        packed = zipfile.ZipFile(io.BytesIO(team.get(path).content))
        assert {name: packed.read(name).decode() for name in packed.namelist()} == {
            "é <b>.py": MAIN,
            "helper.py": HELPER,
        }
    assert (
        team.get("/submissions/1/source")
        .headers["content-disposition"]
        .endswith("%C3%A9%20%3Cb%3E.py")
    )
    assert [cup[who].api("/submissions/1")["entry_point"] for who in ("team1", "team2")] == [
        "é <b>.py",
        None,
    ]


def test_a_lone_file_in_the_apis_zip_is_the_solution_wherever_it_lay(hold, held):
    team = hold(judges=held)["team1"]
    for name in (".a.py", "build/venv/a.py", "a.py~", "test_a.py", "README.md"):
        made = team.submit(RIGHT, name=name, entry_point="Main")
        assert made.status_code == 201, name
        assert team.get(f"/submissions/{made.json()['id']}/source").text == RIGHT


def test_the_limit_is_on_all_that_is_judged_and_on_nothing_else(cup):
    team, half = cup["team1"], "#" * 140_000
    assert team.submit({"a.py": MAIN + half, "helper.py": HELPER + half}).status_code == 413
    notebook = json.loads(WORKS["notebook"]["lab.ipynb"])
    notebook["cells"][1]["outputs"] = [PICTURE]
    upload = {"file": ("lab.ipynb", json.dumps(notebook).encode())}
    assert team.send_form("/problems/A", upload).status_code == 303
    assert wait_until(lambda: team.api("/judgements"))[0]["judgement_type_id"] == "AC"
    assert cup[None].post("/login", files=upload).status_code == 413


def test_domjudges_client_finds_what_it_reads_and_its_post_is_taken(cup):
    assert cup[None].get("/api/contests").json()[0]["shortname"] == "cup"
    post = {"data": {"problem": "sum", "language": "python3"}, "files": {"code[]": ("a.py", RIGHT)}}
    made = cup["team1"].post(f"{API}/submissions", **post).json()
    assert made["time"] == datetime.fromisoformat(made["time"]).isoformat(timespec="milliseconds")
    assert "Submission #1" in cup["team1"].get("/team/submission/1", follow_redirects=True).text
    foreign = {"origin": "http://elsewhere.test"}
    assert cup["team1"].post(f"{API}/submissions", headers=foreign, **post).status_code == 403


def test_files_opened_in_the_editor_stay_with_their_draft(cup, tab, tmp_path):
    work = written(tmp_path / "work", WORKS["python"])
    tab.sign_in(cup, "team1").goto("/problems/A")
    tab.upload(*work.iterdir())
    tab.see("With it go helper.py")
    tab.type("[name=code]", "# edited")
    tab.click("#restart")
    tab.reload()
    tab.click("#earlier summary")
    tab.click("#earlier .restore")
    tab.click("[value=submit]")
    tab.see("Accepted", "#outcome")
    stored = cup.contest.submissions.source(cup.contest.submissions[1]).files
    assert stored == {"my main.py": MAIN + "# edited", "helper.py": HELPER}


@pytest.mark.parametrize("scoring", ["icpc", "ioi"])
def test_a_failing_groups_description_and_hint_go_with_its_result(hold, cli, tmp_path, scoring):
    def told():
        page, report = team.get("/submissions/1").text, team.api("/submissions/1/report")
        signs = ("More than two numbers.", "Count &lt;all&gt; of")
        return {*(sign in page for sign in signs), list(report["advice"]) == ["long"]}

    cup = hold(settings=f"scoring: {scoring}\n")
    team = cup["team1"]
    (tmp_path / "a.py").write_text(WRONG)
    said = cli("submit", "A", "a.py", env=login(cup)).stdout
    assert told() == {"long: Hint: Count <all> of" in said} == {scoring == "ioi"}
    cup.time.pass_minutes(120)
    assert told() == {True}


def test_notes_on_the_source_are_shown_during_the_contest(cup):
    contest = cup.contest
    cup["team1"].judged(WRONG)
    noted = replace(contest.store.judgement(1), notes=("line 3 has a <no-break> space",))
    contest.store.add_judgements(
        [(summary := replace(contest.submissions.judgement(1), id=2), noted)]
    )
    contest.submissions.judgements[1].append(summary)
    assert "Line 3 has a &lt;no-break&gt; space" in cup["team1"].get("/submissions/1").text


def test_what_was_printed_comes_with_its_case(tmp_path, pool, cli):
    folder, spec = make_folder(tmp_path), tmp_path / "sum/problem.yaml"
    first = "examples:\n  - {args: {numbers: [8], k: 1}, expected: 8}\n"
    spec.write_text(spec.read_text().replace("examples:\n", first))
    (tmp_path / "a.py").write_text(first_sum("if k > 1: print(k)", "return sum(numbers[:k])"))
    with served(folder, pool) as cup:
        cup.clock("start")
        assert (
            "It printed, on example 2:\n  2\n" in cli("submit", "A", "a.py", env=login(cup)).stdout
        )
        assert "It printed, on example 2<" in cup["team1"].get("/submissions/1").text


@pytest.mark.parametrize(
    ("name", "code", "status", "said"),
    [
        ("notes.txt", RIGHT, 200, '"language":"python"'),
        ("x.zig", "pub fn main", 400, "x.zig"),
        ("empty.py", "", 400, ">empty.py is empty."),
    ],
)
def test_only_plain_text_is_opened_as_the_menus_language(cup, name, code, status, said):
    files = {"file": (name, code.encode())}
    opened = cup["team1"].send_form("/problems/A", files, action="open", language="python")
    assert (opened.status_code, said in opened.text) == (status, True)


def test_with_no_examples_nothing_is_said_to_have_passed(tmp_path, pool, cli):
    folder, spec = make_folder(tmp_path), tmp_path / "sum/problem.yaml"
    spec.write_text(re.sub(r"examples:.*\n( .*\n)*", "", spec.read_text()))
    (tmp_path / "a.py").write_text(WRONG)
    with served(folder, pool) as cup:
        cup.clock("start")
        page = cup["team1"].send_form(
            "/problems/A", action="examples", code=WRONG, language="python"
        )
        login = ["--url", cup.url, "--user", "team1", "--password", cup.passwords["team1"]]
        for said in (page.text, cli("submit", "A", tmp_path / "a.py", "--samples", *login).stdout):
            assert ("has no examples" in said, "Passed" in said) == (True, False)
