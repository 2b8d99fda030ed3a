"""The commands, their output and their exit statuses."""

import json
import os
import pty
import subprocess
import sys

import pytest
from samples import CONSTRAINED, RIGHT, ROOT, first_sum, json_lines

import judge
from judge.engine import doctor
from judge.problem.catalog import bundled_folder
from judge.sandbox.launcher import Sandbox

SUBMISSIONS = bundled_folder().parent / "submissions"


def test_run_prints_the_promised_json_in_the_order_given(cli, write_problem, tmp_path):
    (tmp_path / "right.py").write_text(RIGHT)
    (tmp_path / "late.py").write_text(first_sum("return 5"))
    done = cli("run", write_problem(), "late.py", "right.py", "--json")
    late, right = json_lines(done)
    assert (done.returncode, done.stderr) == (1, "")
    assert (right["source"], right["verdict"], right["score"], right["counterexample"]) == (
        "right.py",
        "AC",
        100,
        None,
    )
    (case,) = late["cases"]
    assert case.keys() == {"name", "group", "verdict", "time_ms", "memory_kb", "message"}
    assert (
        late.items()
        >= {
            "problem": "sum",
            "source": "late.py",
            "language": "python",
            "verdict": "WA",
            "score": 0,
            "max_score": 100,
            "message": "expected 9, got 5",
            "unsafe": False,
            "counterexample": {"args": {"numbers": [4, 5, 6], "k": 2}, "expected": 9, "got": 5},
        }.items()
    )


def test_a_bad_source_stops_no_other(cli, write_problem, tmp_path):
    (tmp_path / "right.py").write_text(RIGHT)
    (tmp_path / "empty").mkdir()
    os.mkfifo(tmp_path / "pipe.py")
    done = cli(
        "run", write_problem(), "absent.py", "right.py", "empty", "pipe.py", "right.py", "--json"
    )
    assert [line["verdict"] for line in json_lines(done)] == [None, "AC", None, None, "AC"]
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 3)
    assert "absent.py: no such file" in done.stderr


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["run", "nothing", "a.py"], "no such problem"),
        (["run", "529", "a.py", "--language", "cobol"], "unknown language 'cobol'"),
        (["run", "529", "a.py", "--jobs", "0"], "--jobs"),
        (["starter", "529", "--language", "pyton"], "did you mean 'python'"),
        (["show", "."], "has no problem.yaml"),
        (["rnu"], "did you mean 'run'"),
    ],
)
def test_bad_usage_is_one_message_and_status_2(cli, args, said):
    done = cli(*args)
    assert (done.returncode, done.stdout, said in done.stderr) == (2, "", True)


def test_a_board_is_drawn_with_its_click_and_differences(cli):
    shown = cli(
        "run", "529", SUBMISSIONS / "minesweeper/wrong_answer/negative_index_wraps.py"
    ).stdout
    assert "  0 (E) M     0 [1] M     0 [4] M\n" in shown


def test_a_large_board_is_cropped_around_the_difference(cli):
    source = SUBMISSIONS / "minesweeper/wrong_answer/ambiguous_seen_key.py"
    shown = cli("run", "529", source, "--no-shrink").stdout
    assert all(part in shown for part in ("of 50×50", "[E]"))
    assert max(map(len, shown.splitlines()[1:])) <= 80


def on_a_terminal(args, **env):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "judge", *map(str, args)]
    subprocess.run(command, stdout=theirs, env=os.environ | {"TERM": "xterm"} | env, check=False)
    os.close(theirs)
    with open(ours, "rb", buffering=0) as terminal:
        return terminal.read(65536).decode()


def test_users_text_stays_text_and_colour_follows_the_terminal(write_problem, tmp_path):
    path = tmp_path / "a\x1b]0;x\x07.py"
    path.write_text(
        first_sum("print('\\x1b[2J\\0\\x9b')", "raise ValueError('\\x1b[1A')  # \x1b[8m")
    )
    plain = on_a_terminal(["run", write_problem(), path], NO_COLOR="1")
    assert not set(plain) & set("\x1b\x07\0\x9b")
    assert "| \\x1b[2J\\x00\\x9b" in plain
    assert "\x1b[31m" in on_a_terminal(["run", write_problem(), path])


def test_unsafe_results_are_marked(cli, write_problem):
    folder = write_problem(solution_py=RIGHT)
    assert "unsafe" in cli("run", folder, folder / "solution.py", "--unsafe").stdout
    assert json_lines(cli("run", folder, folder / "solution.py", "--unsafe", "--json"))[0]["unsafe"]


def test_list_show_and_starter(cli, write_problem):
    write_problem(name="problems/sum")
    assert [line["problem"] for line in json_lines(cli("list", "--json"))] == [
        "sum",
        "minemapper",
        "minesweeper",
    ]
    shown = cli("show", "MineMapper").stdout
    assert all(
        part in shown for part in ("TopCoder", "Example 1", "2 ≤ len(layout) ≤ 50", "Scoring")
    )
    assert json_lines(cli("show", "sum", "--json"))[0]["examples"][0]["expected"] == 9
    assert "def numClear(self, layout: list[str]) -> int:" in cli("starter", "minemapper").stdout


def test_gen_gives_fresh_cases_by_seed_and_writes_files(cli, write_problem, tmp_path):
    def fresh(problem, seed):
        return json_lines(
            cli("gen", problem, "--count", 7, "--seed", seed, "--json", "--out", "out")
        )

    for problem in ("529", write_problem(CONSTRAINED, solution_py=RIGHT)):
        cases = fresh(problem, 1)
        assert cases == fresh(problem, 1)
        assert [c["args"] for c in cases] != [c["args"] for c in fresh(problem, 2)]
        assert len({json.dumps(case["args"]) for case in cases}) == 7
        for case in cases:
            assert case.keys() == {"name", "group", "args", "expected"}
            stored = (tmp_path / "out" / f"{case['name']}{end}" for end in (".in", ".ans"))
            assert [json.loads(path.read_text()) for path in stored] == [
                case["args"],
                case["expected"],
            ]


def test_doctor_notices_guards_that_do_not_hold(monkeypatch):
    monkeypatch.setattr(doctor, "Sandbox", lambda unsafe: Sandbox(unsafe=True))
    findings = doctor.examine(all_languages=False)
    failed = {finding.check for finding in findings if not finding.ok and finding.fix}
    assert failed >= {
        "reading",
        "writing",
        "truncating",
        "file modes",
        "network",
        "processes",
        "signals",
    }


def test_version_and_completion(cli):
    assert cli("--version").stdout == f"judge {judge.__version__}\n"
    assert "_JUDGE_COMPLETE" in cli("completion", "bash").stdout
    env = os.environ | {
        "_JUDGE_COMPLETE": "bash_complete",
        "COMP_WORDS": "judge run minem",
        "COMP_CWORD": "2",
    }
    assert cli(env=env).stdout == "plain,minemapper\n"


@pytest.mark.parametrize(
    "args", [["--help"], ["run", "529", SUBMISSIONS / "minesweeper/accepted/bfs.py"]]
)
def test_the_common_commands_import_nothing_heavy(cli, args):
    imported = cli(*args, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr.split()
    assert "click" in imported
    assert not {"rich", "jinja2", "starlette", "uvicorn", "sqlalchemy", "redis"} & set(imported)


def test_the_library(make_problem):
    judgement = judge.judge_source(make_problem(), RIGHT)
    assert isinstance(judgement, judge.Judgement)
    assert (judgement.verdict, judgement.score) == (judge.Verdict.AC, 100)
    assert all(hasattr(judge, name) for name in judge.__all__)
    with pytest.raises(judge.InputError):
        judge.load_problem("nothing")


def test_the_package_knows_no_bundled_problem_by_name():
    sources = (path for path in (ROOT / "judge").rglob("*.*") if "__pycache__" not in path.parts)
    text = b"".join(path.read_bytes().lower() for path in sources)
    assert not any(
        name in text for name in (b"minesweeper", b"minemapper", b"updateboard", b"numclear")
    )
