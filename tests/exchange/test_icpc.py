"""ICPC packages come in with all that we can use, and go out in a form that comes back in."""

import os
import shutil
import stat
import subprocess
import sys
import zipfile

import pytest
from samples import ROOT, json_lines

from judge.engine.job import Job
from judge.engine.samples import samples_of
from judge.exchange.icpc.lowering import lowered
from judge.model.judgement import Verdict
from judge.model.limits import MIB
from judge.problem.catalog import load_problem
from judge.values.notation import type_named

DOUBLES = "print(2 * float(input()), 'Metres')\n"
LEGACY = {
    "problem.yaml": "name: Twice\nvalidator_flags: float_tolerance 1e-3\nlimits: {memory: 512}\n",
    "problem_statement/problem.en.tex": (
        "\\problemname{Twice}\n% A comment.\n   Double \\emph{one} number $x_1 \\le 5$.\n"
        "\\section*{Input}\\begin{itemize}\\item \\texttt{x}\\end{itemize}\n"
    ),
    "data/sample/1.in": "1\r\n",
    "data/sample/1.ans": "2.0001 metres\r\n",
    "data/secret/a b.in": "2\n",
    "data/secret/a b.ans": "4 METRES\n",
    "input_validators/check.py": "exit(42 if float(input()) <= 5 else 43)\n",
    "input_validators/check.ctd": "INT(1, 5) NEWLINE\n",
    "submissions/accepted/right.py": DOUBLES,
    "submissions/accepted/parts/__main__.py": "import helper\n",
    "submissions/accepted/parts/helper.py": DOUBLES,
    "submissions/accepted/old.py": "print 4\n",
    "submissions/accepted/other.hs": "main = return ()\n",
    "submissions/wrong_answer/constant.py": "print(2, 'metres')\n",
    "attachments/tool.txt": "",
}
CURRENT = {
    "problem.yaml": (
        "problem_format_version: 2025-09\ntype: scoring\nname: {sv: Dubbel, en: Twice}\n"
        "limits: {time_limit: 1.5}\nconstants: {most: 5}\n"
    ),
    "statement/problem.en.md": "At most {{most}}.",
    "data/secret/easy/test_group.yaml": "max_score: 30\n",
    "data/secret/easy/1.in": "1\n",
    "data/secret/easy/1.ans": "2\n",
    "data/secret/hard/test_group.yaml": "max_score: 70\nscore_aggregation: sum\nrequire_pass: secret/easy\n",
    **{
        f"data/secret/hard/{n}.{end}": f"{n * k}\n"
        for n in (2, 3)
        for end, k in (("in", 1), ("ans", 2))
    },
    "output_validator/check.py": "import sys\nexit(42 if input() == open(sys.argv[2]).read().strip() else 43)\n",
    "submissions/accepted/right.py": "print(2 * int(input()) + {{most}} - 5)\n",
}


@pytest.fixture
def package(tmp_path):
    def write(files, zipped=False):
        for name, text in files.items():
            (tmp_path / "twice" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "twice" / name).write_bytes(text.encode())
        return (
            shutil.make_archive(tmp_path / "twice", "zip", tmp_path, "twice") if zipped else "twice"
        )

    return write


@pytest.mark.parametrize("zipped", [False, True])
def test_a_legacy_package(cli, package, tmp_path, zipped):
    (line,) = json_lines(cli("import", package(LEGACY, zipped), "--out", "ours", "--json"))
    named = {note.partition(":")[0] for note in line["notes"]}
    assert named == {
        "attachments",
        "submissions/accepted/old.py",
        "submissions/accepted/other.hs",
    }
    problem = load_problem(tmp_path / "ours")
    assert (problem.title, problem.limits.time, problem.limits.memory) == ("Twice", 1, 512 * MIB)
    assert (len(problem.validators), len(problem.references)) == (2, 1)
    assert problem.statement == "Double *one* number $x_1 \\le 5$.\n\n## Input\n\n- `x`\n"
    assert zipped or "3 judged" in cli("verify", "ours").stdout
    assert [path.name for path in tmp_path.iterdir() if path.name.startswith(".")] == []


def test_a_scoring_package_with_its_own_checker(cli, package, tmp_path, judged):
    done = cli("import", package(CURRENT), "--out", "ours")
    assert done.stderr == ""
    problem = load_problem(tmp_path / "ours")
    assert (problem.title, problem.limits.time, problem.statement) == ("Twice", 1.5, "At most 5.")
    judgement = judged(problem, "print(min(4, 2 * int(input())))")
    assert (judgement.verdict, judgement.score) == (Verdict.WA, 65)
    assert judged(problem, "print(max(4, 2 * int(input())))").score == 0
    assert cli("verify", "ours").returncode == 0


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"problem.yaml": "problem_format_version: 2031-01"}, "unknown problem_format_version"),
        ({"problem.yaml": "validation: custom"}, "asks for an output validator"),
        ({"problem.yaml": "limits: [\n"}, "twice/problem.yaml:1: malformed"),
        ({"data/secret/lonely.in": "1\n"}, "data/secret/lonely.ans is missing"),
    ],
)
def test_a_broken_package_is_refused_and_nothing_is_left(cli, package, tmp_path, change, said):
    done = cli("import", package(LEGACY | change), "--out", "ours")
    assert (done.returncode, said in done.stderr) == (2, True), done.stderr
    assert os.listdir(tmp_path) == ["twice"]


@pytest.mark.parametrize("name", ["../escaped", "data/link", "data/bomb"])
def test_a_hostile_zip_is_refused_by_name(cli, tmp_path, name):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = (stat.S_IFLNK if "link" in name else stat.S_IFREG) << 16
    with zipfile.ZipFile(tmp_path / "bad.zip", "w") as archive:
        archive.writestr(entry, "x")
        if "bomb" in name:
            # Only the index claims this size, so nothing large could be written in any case.
            archive.filelist[0].file_size = 1 << 40
    done = cli("import", "bad.zip", "--out", "deep/ours")
    assert (done.returncode, name in done.stderr) == (2, True), done.stderr
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["bad.zip"]


def test_a_link_out_of_a_folder_is_not_followed(cli, package, tmp_path):
    (tmp_path / "private").write_text("3\n")
    folder = package(LEGACY)
    (tmp_path / "twice/data/secret/b.in").symlink_to(tmp_path / "private")
    done = cli("import", folder, "--out", "ours")
    assert (done.returncode, "'data/secret/b.in' is a link" in done.stderr) == (2, True)


# For a problem with no groups: an extreme case, and one that its faulty sample fails.
TELLING = {
    "binary-tree": ["{root: []}", "{root: [-50, null, 2, 3]}"],
    "class-calls": ["{room: 3, calls: [[items], [put, 1], [put, 1], [has, 1], [items]]}"],
    "in-place": ["{square: [[0]]}"],
    "any-order": ['{words: [""]}', "{words: [ab, aab, ba, ab]}"],
    "nullable": ["{readings: []}", "{readings: [0, null, -1000, 3]}"],
    "own-checker": [],
    "interactive": [],
}


@pytest.mark.parametrize("name", TELLING)
def test_an_exported_problem_comes_back_and_its_submissions_get_their_verdicts(
    exported, imported, bench, tmp_path, name
):
    shutil.copytree(ROOT / "examples/problems" / name, tmp_path / name)
    spec = tmp_path / name / "problem.yaml"
    text = spec.read_text().replace("count: 40", "count: 3")
    cases = ", ".join(f"{{args: {args}}}" for args in TELLING[name])
    spec.write_text(text + f"groups: [{{name: few, cases: [{cases}]}}]\n" * bool(cases))
    exported(load_problem(spec), "theirs.zip")
    problem, notes = imported(name="theirs.zip")
    assert [note.partition(":")[0] for note in notes.split("\n")] == [
        "submissions/submissions.yaml"
    ]
    # The import has run the accepted ones, and would have named any that failed.
    faulty = [each for each in samples_of(problem) if each.folder != "accepted"]
    assert faulty
    for sample in faulty:
        assert Job(problem, sample.source).run(bench).verdict in sample.expected


@pytest.mark.skipif(not shutil.which("pypy3"), reason="needs PyPy")
@pytest.mark.parametrize(("to", "entry"), [("icpc", "__init__.py"), ("kattis", "main.py")])
def test_exported_programs_run_as_the_formats_tools_run_them(
    exported, make_problem, tmp_path, to, entry
):
    problem = make_problem(
        'format: 1\ntitle: T\nsignature: {method: f, params: {a: "int[]"}, returns: "int[]"}\n'
        "checker: any-order\nreference: s.py\nconstraints: {a: {sorted: true, each: 1..len(a)}}\n"
        "examples: [{args: {a: [1, 2]}, expected: [1, 2]}]\ngroups: [{name: g, cases: [{args: {a: [1]}}]}]",
        s_py="def f(a): return a[::-1]\n",
    )
    exported(problem, "out", to)

    def run(pattern, text, *arguments):
        (program,) = (tmp_path / "out").glob(f"{pattern}/**/{entry}")
        command = ["pypy3", program, *arguments]
        return subprocess.run(command, cwd=tmp_path, input=text, text=True, capture_output=True)

    assert [run("input_*", f"2\n1 {n}\n").returncode for n in (2, 3)] == [42, 43]
    assert (printed := run("submissions", "2\n1 2\n").stdout) == "2\n2 1\n"
    files = "out/data/sample/1.in", "out/data/sample/1.ans", "."
    assert run("output_*", printed, *files).returncode == 42


@pytest.mark.parametrize(
    "word", ["a + 1", "-a", "len(a)", "min(a, 2)", "a[0]", "2.0", "True", "a.b"]
)
def test_a_lowered_match_does_what_it_did(word):
    def parsed(text):
        exec(text, scope := {"__name__": "bounds"})
        try:
            return scope["parse_expression"](word, {"a": type_named("int[]")})
        except ValueError as error:
            return str(error)

    text = (ROOT / "judge/values/bounds.py").read_text()
    older = lowered(text).replace("judge_older", "judge.exchange.icpc.shipped.older")
    assert parsed(older) == parsed(text)


def test_a_function_problem_gets_a_plain_form_that_its_validator_holds_to(cli, tmp_path, bench):
    assert cli("export", "529", "--to", "icpc", "--out", "mines").returncode == 0
    assert (
        tmp_path / "mines/data/sample/1.in"
    ).read_text() == "4 5\nEEEEE\nEEMEE\nEEEEE\nEEEEE\n2\n3 0\n"
    assert sorted(os.listdir(tmp_path / "mines/statement")) == ["picture.svg", "problem.en.tex"]
    assert (tmp_path / "mines/input_validators/validate/__init__.py").exists()
    latex = (tmp_path / "mines/statement/problem.en.tex").read_text(encoding="utf-8")
    assert latex.startswith("\\problemname{Minesweeper}")
    assert ("\\section*{Input}" in latex, "svg" in latex) == (True, False)
    (tmp_path / "mines/judge.yaml").write_text(
        "format: 1\ntitle: T\nkind: stdin\nexamples: [{file: data/sample/1.in}]\n"
        "validator: {program: input_validators/validate}\n"
    )
    inputs = [
        b"1 2\nEM\n2\n0 1\n",
        b"1 2\nEM\n2\n0 2\n",
        b"1 2\nEM\n2\n0  1\n",
        b"1 2\nBM\n2\n0 1\n",
        b"",
    ]
    assert (
        bench.jury(load_problem(tmp_path / "mines/judge.yaml")).validator.accepted(inputs, "")
        == inputs[:1]
    )


@pytest.mark.parametrize(
    ("printed", "status"),
    [("2 2\n1.000000001 2\n1 9\n", 42), ("2 2\n1 9\n1.1 2\n", 43), ("2 2\n1 2\n1 9\n0\n", 43)],
)
def test_an_exported_validator_compares_as_the_judge_does(
    exported, make_problem, tmp_path, printed, status
):
    problem = make_problem(
        'format: 1\ntitle: T\nsignature: {method: f, params: {n: int}, returns: "double[][]"}\n'
        "checker: any-order\nreference: s.py\n"
        "examples: [{args: {n: 1}, expected: [[1, 2], [1, 9]]}]\n",
        s_py="def f(n): return [[1, 2], [1, 9]]\n",
    )
    exported(problem, "out")
    files = ["out/output_validator", "out/data/sample/1.in", "out/data/sample/1.ans", "."]
    # With no site-packages, so that nothing of the judge is there but what was carried.
    command = [sys.executable, "-E", "-S", *files]
    done = subprocess.run(command, cwd=tmp_path, input=printed, text=True, capture_output=True)
    assert (done.returncode, done.stderr) == (status, "")
