"""An ICPC package's scores survive an import and an export, or it is refused."""

import shutil
import zipfile

import pytest
import yaml

from judge.engine.timing import RunTime
from judge.exchange.draft import Draft
from judge.model.errors import InputError
from judge.model.judgement import CaseResult, GroupResult, Judgement, Verdict
from judge.problem.catalog import load_problem

TWICE = "print(2 * int(input()))\n"
LEGACY = {"problem.yaml": "type: scoring", ".timelimit": "5"}
CURRENT = {
    "problem.yaml": "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 5}"
}
GOES_ON = "on_reject: continue\ngrader_flags: accept_if_any_accepted"
SCORER = "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write(input())\nexit(42)"
needs_gcc = pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")


def tree(settings, **folders):
    """`settings` by folder under data/, and the inputs of each folder, with _ for a slash."""
    files = {f"data/{name}/testdata.yaml": text for name, text in settings.items()}
    for folder, numbers in folders.items():
        stem = f"data/{folder.replace('_', '/')}"
        files |= {f"{stem}/{n}.in": f"{n}\n" for n in numbers}
        files |= {f"{stem}/{n}.ans": f"{2 * n}\n" for n in numbers}
    return files


def least(points):
    return f"grader_flags: min\non_reject: break\naccept_score: {points}"


TWO = {"secret_a": [1, 2], "secret_b": [3, 4]}
SUBTASKS = {"secret/a": least(30), "secret/b": least(70)}
SHARES = {"secret/a": "max_score: 30", "secret/b": "max_score: 70"}
NESTED = {"secret_a_x": [1], "secret_a_y": [2], "secret_b": [3]}
IGNORES = {"": "on_reject: continue\ngrader_flags: ignore_sample"}


def graded(score):
    own = "grading: custom\non_reject: continue"
    settings = {name: f"{text}\ngrading: default" for name, text in SUBTASKS.items()}
    code = (
        f"import sys\nscores = [float(line.split()[1]) for line in sys.stdin]\nprint('AC', {score})"
    )
    return LEGACY | tree({"secret": own} | settings, **TWO) | {"graders/g.py": code}


@pytest.mark.parametrize(
    ("files", "scores"),
    [
        (graded("min(sum(scores), 100)"), {(): 100, (2,): 70, (3,): 30}),
        (graded("min(scores)"), {(): 30, (3,): 0}),
        (LEGACY | tree({"secret": GOES_ON} | SUBTASKS, **TWO), {(): 100, (2,): 70, (3,): 30}),
        (LEGACY | tree(SUBTASKS, **TWO), {(2,): 0, (3,): 30}),
        # 10 comes before 2 there.
        (LEGACY | tree({"secret": "accept_score: 25"}, secret=[1, 2, 3, 10]), {(): 100, (2,): 50}),
        (LEGACY | tree({"secret": GOES_ON + " avg\naccept_score: 60"}, secret=[1, 2, 3]), {(1,): 40}),
        (LEGACY | tree({"secret": GOES_ON} | SUBTASKS, **NESTED), {(): 100, (1,): 70, (2,): 70}),
        (LEGACY | tree({"secret": least(100)}, **NESTED), {(): 100, (1,): 0, (3,): 0}),
        (LEGACY | tree({"secret": least(9)}, sample=[1], secret=[2]), {(): 10, (1,): 0, (2,): 1}),
        (LEGACY | tree(IGNORES | {"secret": least(9)}, sample=[1], secret=[2]), {(): 9, (1,): 9}),
        (CURRENT | tree(SHARES | {"secret": "score_aggregation: pass-fail"}, **TWO), {(): 100, (1,): 0}),
        (CURRENT | tree(SHARES | {"secret": "score_aggregation: min\nmax_score: 30"}, **TWO), {(): 30, (1,): 0}),
        (CURRENT | tree(SHARES | {"secret": "require_pass: sample"}, sample=[9], **TWO), {(1,): 70, (9,): 0}),
        (CURRENT | tree({}, **TWO), {(1,): 75}),
        ({".timelimit": "5"} | tree({"secret/a": "input_validator_flags: x"}, sample=[9], **TWO), {(): 100, (1,): 0, (9,): 0}),
    ],
)  # fmt: skip
def test_a_tree_of_groups_keeps_its_scores(imported, score, files, scores):
    problem, _ = imported(files)
    assert {wrong: score(problem, *wrong) for wrong in scores} == scores


@pytest.mark.parametrize(
    ("files", "said"),
    [
        (LEGACY | tree({"secret": "grading: custom"}, **TWO), "'grading: custom' needs one program"),
        (graded("max(scores)"), "data/secret: a custom grader"),
        (graded("sum(scores) + 5 * all(scores)"), "a custom grader"),
        (graded("min(sum(scores), 99)"), "a custom grader"),
        (graded("sum scores"), "grader does not run here .graders/g.py:3"),
        (LEGACY | tree({"secret": "grader_flags: max"}, secret=[1, 2]), "flag max"),
        (LEGACY | tree({"secret": "reject_score: 1"}, secret=[1]), "reject_score"),
        (LEGACY | tree({"secret/a": GOES_ON}, **TWO), "after a partial acceptance"),
        (LEGACY | tree({"secret": "grader_flags: min", "secret/a": "grader_flags: sum"}, **TWO), "least of partial"),
        (CURRENT | tree({"secret": "max_score: unbounded"}, secret=[1]), "needs a maximum"),
        (CURRENT | tree(SHARES | {"secret/a": "max_score: 30\nrequire_pass: secret/b"}, **TWO), "no earlier group"),
        (CURRENT | tree({"secret": "args: [x]"}, secret=[1]), "no arguments"),
    ],
)  # fmt: skip
def test_what_cannot_be_scored_rightly_is_refused(imported, files, said):
    with pytest.raises(InputError, match=said):
        imported(files)


def test_a_validators_score_is_the_cases(imported, judged):
    files = tree(IGNORES | {"secret": GOES_ON + "\nrange: 0 100"}, sample=[9], secret=[1, 2])
    problem, notes = imported(
        LEGACY | files | {
            "problem.yaml": "type: scoring\nvalidation: custom score",
            "output_validators/v.py": SCORER,
            "submissions/accepted/good.py": "print(40)  # @EXPECTED_SCORE@: 80",
        }
    )  # fmt: skip
    assert [judged(problem, f"print({n})").score for n in (0, 7.5, 50)] == [0, 15, 100]
    assert "it scores 80 of 100" in notes
    assert [(each.sample, each.low) for each in problem.scores] == [
        ("partially_accepted/good.py", 80)
    ]


def test_a_graders_cap_on_a_case_is_kept(imported, judged):
    own = "grading: custom\non_reject: continue\nrange: 0 20"
    problem, _ = imported(
        LEGACY | tree({"secret": own}, secret=[1, 2]) | {
            "problem.yaml": "type: scoring\nvalidation: custom score",
            "output_validators/v.py": SCORER,
            "graders/g.py": "import sys\nprint('AC', sum(min(10, float(l[3:])) for l in sys.stdin))",
        }
    )  # fmt: skip
    assert [judged(problem, f"print({n})").score for n in (4, 11)] == [8, 20]


def test_a_score_file_means_nothing_in_a_pass_fail_package(imported, judged):
    files = {"problem.yaml": "validation: custom", "output_validators/v.py": SCORER}
    problem, _ = imported(files | tree({}, secret=[1]))
    assert judged(problem, "print(1)").verdict == "AC"


@pytest.mark.parametrize(
    ("format", "more", "earned"), [(1, "", 100), (1, ", protocol: icpc", 7), (2, "", 7)]
)
def test_a_problem_of_the_first_release_ignores_a_score_file(
    make_problem, judged, format, more, earned
):
    spec = f"format: {format}\ntitle: T\nkind: stdin\nexamples: [{{input: 1, expected: 1}}]\n"
    problem = make_problem(spec + f"checker: {{program: c.py{more}}}", c_py=SCORER)
    assert judged(problem, "print(7)").score == earned


def test_a_derived_limit_lets_a_partial_solution_earn_its_points(imported, monkeypatch):
    def judge(draft, sources, limit=0):
        """As if the first group took 2.2 s, and the second for ever."""
        a = Verdict.AC if limit > 2.2 else Verdict.TLE
        cases = CaseResult("a/1", "a", a, 2200, 0), CaseResult("b/1", "b", Verdict.TLE, 9e9, 0)
        groups = (GroupResult("a", a, 30 * (a is Verdict.AC), 30, 0, 1),)
        done = Judgement("", "", "python", Verdict.TLE, 0, 100, cases=cases, groups=groups)
        return dict.fromkeys(sources, done)

    monkeypatch.setattr(Draft, "judge", judge)
    monkeypatch.setattr(Draft, "time", lambda _, s, *__: dict.fromkeys(s, RunTime(0.1, Verdict.AC)))
    samples = {f"submissions/{name}accepted/a.py": TWICE for name in ("", "partially_")}
    files = LEGACY | tree({"secret": GOES_ON} | SUBTASKS, **TWO) | samples | {".timelimit": None}
    problem, notes = imported(files)
    assert (problem.limits.time, "needs 2.2" in notes) == (4, True)


def test_a_score_that_is_not_the_packages_is_said(imported):
    claims = {
        "submissions/partially_accepted/a.py": "print(min(4, 2 * int(input())))  # @EXPECTED_GRADES@ AC WA",
        "submissions/partially_accepted/b.py": "print(2)",
        "submissions/submissions.yaml": "partially_accepted/{b,c}.py: {score: [10, 20]}",
    }
    problem, notes = imported(LEGACY | tree({"secret": GOES_ON} | SUBTASKS, **TWO) | claims)
    assert [str(each) for each in problem.scores] == ["30", "10 to 20"]
    assert "b.py: it scores 0 here, and the package says 10 to 20" in notes
    assert "a.py" not in notes


def test_flags_by_group_and_a_drivers_folder(imported, judged):
    settings = {
        "secret/a": "input_validator_flags: 2\noutput_validator_flags: float_tolerance 0.5",
        "secret/b": "input_validator_flags: 4",
    }
    problem, notes = imported(
        tree(settings, **TWO) | {
            ".timelimit": "5",
            "input_validators/v.py": "import sys\nexit(42 if int(input()) <= int(sys.argv[1]) else 43)",
            "include/python3/__main__.py": "import work\nprint(work.f(int(input())))",
            "submissions/accepted/work.py": "def f(n): return 2 * n",
        }
    )  # fmt: skip
    assert (len(problem.validators), "gets WA" in notes) == (1, False)
    for near, verdict in ((1, "AC"), (3, "WA")):
        assert (
            judged(problem, f"def f(n): return 2 * n + (0.1 if n == {near} else 0)").verdict
            == verdict
        )


def test_space_change_sensitive_forgives_nothing(imported, judged):
    files = {"problem.yaml": "validator_flags: space_change_sensitive", "submissions/loose.py": ""}
    problem, notes = imported(files | tree({}, secret=[1]))
    outputs = ("2\n", "2\r\n\n\n", "2")
    assert [judged(problem, f"print(end={o!r})").verdict for o in outputs] == ["AC", "WA", "WA"]
    assert "submissions/loose.py: it is in no verdict's folder" in notes


def cases(*numbers):
    return "cases: [" + ", ".join(f"{{input: {n}}}" for n in numbers) + "]"


HEAD = "format: 2\ntitle: T\nkind: stdin\nreference: r.py\nexamples: [{input: 9, expected: 18}]\n"
OURS = f"""{HEAD}groups:
  - {{name: a, points: 10, {cases(1, 2)}}}
  - {{name: b, points: 30, requires: a, {cases(3)}}}
  - {{name: c, points: 60, scoring: each, {cases(4, 5, 6)}}}
"""


@pytest.fixture
def round_trip(make_problem, exported, imported):
    def run(spec, to="icpc", pass_fail=False, **files):
        notes = exported(make_problem(spec, r_py=TWICE, **files), "theirs.zip", to, pass_fail)
        return imported(name="theirs.zip")[0], notes

    return run


@pytest.mark.parametrize("to", ["icpc", "kattis", "domjudge"])
def test_an_export_keeps_points(round_trip, score, to):
    problem, _ = round_trip(OURS, to=to)
    assert [score(problem, n) for n in (0, 1, 3, 5, 9)] == [100, 60, 70, 80, 100]


def test_kattis_gets_until_failure_and_a_folder_for_some_points(round_trip, score, tmp_path):
    sample = {"submissions/wrong_answer/w_py": "print(min(8, 2 * int(input())))"}
    problem, _ = round_trip(OURS.replace("each", "until-failure"), to="kattis", **sample)
    assert score(problem, 5) == pytest.approx(60)
    assert (tmp_path / "ours/submissions/partially_accepted/w-py").exists()


def test_groups_of_the_first_release_with_no_points_stay_pass_fail(round_trip, score):
    groups = ", ".join(f"{{name: g{n}, {cases(n)}}}" for n in (1, 2))
    problem, _ = round_trip(f"{HEAD.replace('format: 2', 'format: 1')}groups: [{groups}]")
    assert score(problem, 1) == 0


def test_a_validator_in_python_is_adapted(round_trip, bench):
    problem, _ = round_trip(
        HEAD + "validator: {program: v.py, protocol: testlib}",
        v_py="n = int(input())\nassert n < 10\nexit(n < 1)",
    )
    assert bench.jury(problem).validator.accepted([b"0\n", b"5\n", b"10\n"], "") == [b"5\n"]


def test_points_are_made_whole_and_expected_scores_go_along(round_trip, score):
    groups = ", ".join(f"{{name: g{n}, {cases(n)}}}" for n in (1, 2, 3))
    spec = f"{HEAD}groups: [{groups}]\nscores: {{wrong_answer/w.py: 30..40}}"
    problem, notes = round_trip(spec, **{"submissions/wrong_answer/w_py": "print(2)"})
    assert (score(problem, 1), "3 times as many" in notes) == (200, True)
    assert [(each.low, each.high) for each in problem.scores] == [(90, 120)]


def test_a_checkers_share_is_kept(round_trip, judged):
    checker = "def check(args, expected, got): return got == expected or 0.5"
    problem, _ = round_trip(OURS.replace("requires: a, ", "") + "checker: c.py", c_py=checker)
    assert judged(problem, "print(0)").score == 50


@pytest.mark.parametrize("to", ["icpc", "domjudge"])
@pytest.mark.parametrize(
    ("checker", "right", "wrong"),
    [("exact", "18\r\n\n", "18 \n"), ("lines", " 18 ", "\n18"), ("{order: any, tolerance: 1e-6}", "18.000000001", "18.1")],
)  # fmt: skip
def test_an_export_compares_as_we_do(round_trip, judged, to, checker, right, wrong):
    problem, _ = round_trip(f"{HEAD}checker: {checker}", to=to)
    assert [judged(problem, f"print(end={o!r})").verdict for o in (right, wrong)] == ["AC", "WA"]


def test_domjudge_finds_its_files_at_the_top(round_trip, tmp_path):
    spec = OURS + "checker: float\nlimits: {time: 1.5s}"
    round_trip(spec, to="domjudge", pass_fail=True, statement_md="Twice $x$.")
    with zipfile.ZipFile(tmp_path / "theirs.zip") as archive:
        settings = yaml.safe_load(archive.read("problem.yaml"))
        assert archive.read("domjudge-problem.ini") == b"timelimit='1.5'\n"
        assert b"<math" in archive.read("problem_statement/problem.html")
        assert not [name for name in archive.namelist() if name.endswith("testdata.yaml")]
    assert "float_absolute_tolerance 0.000001" in settings["validator_flags"]
    assert "type" not in settings


C_CHECKER = """
    #include <stdio.h>
    int main(int argc, char **argv) {
        int got = 0, wanted = 0;
        fscanf(fopen(argv[%d], "r"), "%%d", &got);
        fscanf(fopen(argv[%d], "r"), "%%d", &wanted);
        %s
    }
"""


@needs_gcc
@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ("testlib, out_of: 100", C_CHECKER % (2, 3, 'if (!got) { fputs("points 50 quitp", stderr); return 7; } return got != wanted;')),
        ("cms", C_CHECKER % (3, 2, 'puts(got == wanted ? "1.0" : got ? "0.0" : "0.5");')),
    ],
    ids=["testlib", "cms"],
)  # fmt: skip
def test_another_protocol_is_adapted(round_trip, judged, settings, code):
    spec = f"{HEAD}groups: [{{name: a, {cases(1)}}}]\nchecker: {{program: c.cpp, protocol: {settings}}}"
    problem, _ = round_trip(spec, c_cpp=code)
    assert [judged(problem, s).score for s in (TWICE, "print(0)", "print(7)")] == [100, 50, 0]


def test_what_a_package_cannot_score_is_not_exported(write_problem, cli):
    write_problem(OURS.replace("each", "until-failure"), r_py=TWICE)
    for to in ("icpc", "domjudge"):
        done = cli("export", "sum", "--to", to, "--out", "theirs.zip")
        assert (done.returncode, "--pass-fail" in done.stderr) == (2, True)


def test_a_case_that_groups_share_is_kept_once(imported, bench, tmp_path):
    problem, _ = imported(LEGACY | tree(SUBTASKS, secret_a=[1], secret_b=[1, 2]))
    assert (tmp_path / "ours/data/secret/b/1.in").is_symlink()
    assert bench.test_set(load_problem(problem.path)).repeats == ()
