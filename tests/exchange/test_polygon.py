"""Polygon's packages, with small programs that speak testlib's protocol."""

import os

import pytest

from judge.model.errors import InputError
from judge.model.limits import MIB

XML = """\
<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem short-name="twice">
  <names><name language="russian" value="Dvazhdy"/><name language="english" value="Twice"/></names>
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>2500</time-limit>
      <memory-limit>134217728</memory-limit>
      <test-count>5</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test method="manual" sample="true" group="0" points="0"/>
        <test method="generated" cmd="gen 2" group="2" points="50"/>
        <test method="generated" cmd="gen 3" group="2" points="0"/>
        <test method="generated" cmd="gen 4 5" from-file="4" group="1" points="20"/>
        <test method="generated" cmd="gen 4 5" from-file="5" group="1" points="30"/>
      </tests>
      <groups>
        <group name="0" points-policy="each-test"/>
        <group name="1" points-policy="each-test"/>
        <group name="2" points="50" points-policy="complete-group">
          <dependencies><dependency group="1"/></dependencies>
        </group>
      </groups>
    </testset>
  </judging>
  <files>
    <resources><file path="files/olymp.sty"/></resources>
    <executables><executable><source path="files/gen.py" type="python.3"/></executable></executables>
  </files>
  <assets>
    <checker type="testlib"><source path="files/check.py" type="python.3"/></checker>
    <validators><validator><source path="files/val.py" type="python.3"/></validator></validators>
    <solutions>
      <solution tag="main"><source path="solutions/main.py" type="python.3"/></solution>
      <solution tag="wrong-answer"><source path="solutions/two.py" type="python.3"/></solution>
      <solution tag="do-not-run"><source path="solutions/two.py" type="python.3"/></solution>
    </solutions>
  </assets>
</problem>
"""
STANDARD = {
    "problem.xml": XML,
    "tests/01": "1\r\n",
    "files/gen.py": """
        import sys
        for n in sys.argv[1:]:
            print(n, file=open(n, "w") if sys.argv[2:] else None, flush=True)
    """,
    "files/check.py": "import sys\nexit(open(sys.argv[2]).read().split() != open(sys.argv[3]).read().split())",
    "files/val.py": "import sys\nexit(3 if (int(input()) > 3) != (sys.argv[-1] == '1') else 0)",
    "solutions/main.py": "print(2 * int(input()))",
    "solutions/two.py": "print(2)",
    "statement-sections/english/legend.tex": "Double $$$x$$$, as \\t{int}.",
    "statement-sections/english/input.tex": "One line.",
}
FULL = STANDARD | {"files/gen.py": "1/0"}
FULL |= {f"tests/0{n}{end}": f"{n * k}\r\n" for n in range(1, 6) for end, k in (("", 1), (".a", 2))}


def changed(files, *pairs):
    text = XML
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return files | {"problem.xml": text}


@pytest.mark.parametrize("files", [STANDARD, FULL], ids=["standard", "full"])
def test_a_package_with_groups(imported, score, cli, files):
    problem, notes = imported(files)
    assert (problem.title, problem.limits.time, problem.limits.memory) == ("Twice", 2.5, 128 * MIB)
    assert (problem.format, len(problem.examples), len(problem.validators)) == (2, 1, 1)
    assert problem.statement == "Double $x$, as `int`.\n\n## Input\n\nOne line.\n"
    assert [score(problem, n) for n in range(6)] == [100, 100, 50, 50, 30, 20]
    assert ("do-not-run" in notes, "generated" in notes) == (True, files is STANDARD)
    assert cli("verify", "ours", "-j", 1).returncode == 0


def test_with_no_points_it_is_all_or_nothing(imported, score):
    problem, _ = imported(changed(FULL, " points=", " unused="))
    assert [score(problem, n) for n in range(6)] == [100, 0, 0, 0, 0, 0]


def test_percents_from_the_checker(imported, judged):
    checker = (
        "import sys\nquitp = print('points', open(sys.argv[2]).read(), file=sys.stderr)\nexit(7)"
    )
    files = changed(FULL, "<judging", '<judging treat-points-from-checker-as-percent="true"')
    assert judged(imported(files | {"files/check.py": checker})[0], "print(50)").score == 25


def test_named_files_and_a_grader(imported, judged):
    resource = '<file for-types="python.*" path="files/grader.py"><assets><asset name="solution"/></assets></file>'
    files = changed(
        STANDARD, 'input-file=""', 'input-file="a.in"', "<resources>", f"<resources>{resource}"
    )
    files["files/grader.py"] = "import solution\nprint(solution.f(int(open('a.in').read())))"
    files["solutions/main.py"] = "def f(n): return 2 * n"
    assert judged(imported(files)[0], "def f(n): return n + n").score == 100


def test_an_interactor_writes_the_answers_of_a_standard_package(imported, score):
    files = changed(
        STANDARD,
        "<validators>",
        '<interactor><source path="files/talk.py"/></interactor><validators>',
    )
    files["files/talk.py"] = """
        import sys
        print(open(sys.argv[1]).read().strip(), flush=True)
        open(sys.argv[2], "w").write(input())
    """
    problem, _ = imported(files)
    assert (problem.examples, score(problem), score(problem, 2)) == ((), 100, 50)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("</tests>", "", r":25: malformed XML.*close <tests>, from line 11"),
        ("Twice", "A & B", r":3: malformed XML.*&amp;"),
        ("<problem ", '<!DOCTYPE a [<!ENTITY b "c">]>\n<problem ', r":2: a DOCTYPE.*remove it"),
        ('"utf-8"', '"nonesuch"', ":1: its encoding"),
        ("2500", "2 s", r":6: <time-limit> must be a plain number"),
        ("<memory-limit>134217728</memory-limit>", "", r":5: <testset> lacks <memory-limit>"),
        (">5<", ">6<", ":8: <tests> has 5 tests"),
        ("tests/%02d<", "tests/%s<", ":9: .*one %d"),
        ("tests/%02d<", "../%02d<", ":9: .*outside the package"),
        ("files/check.py", "/dev/null", ":32: .*outside the package"),
        ("files/check.py", "files/gone.py", ":32: the package has no files/gone.py"),
        ('points="20"', 'points="nan"', ":15: points must be"),
        ('name="2" points="50"', 'name="2" points="60"', ":21: its tests have 50 points"),
        ('dependency group="1"', 'dependency group="7"', ":22: no test is in the group '7'"),
        ('dependency group="1"', 'dependency group="2"', ":21: .*in a circle"),
        ("complete-group", "best", ":21: points-policy must be"),
        ('"gen 2"', '"gem 2"', ":13: no executable is named 'gem'"),
        ('from-file="5"', 'from-file="6"', ":16: the generator wrote no file 6"),
        (' cmd="gen 3"', "", ":14: the package has no tests/03"),
        ('tag="main"', 'tag="accepted"', ':2: .*no solution has tag="main"'),
    ],
)
def test_a_broken_descriptor_gets_its_line_and_the_fix(imported, tmp_path, old, new, said):
    with pytest.raises(InputError, match=rf"theirs/problem\.xml{said}"):
        imported(changed(STANDARD, old, new))
    assert os.listdir(tmp_path) == ["theirs"]


def test_points_with_nothing_to_be_out_of_are_refused(imported):
    with pytest.raises(InputError, match="nothing says what they are out of"):
        imported(FULL | {"files/check.py": "quitp(1)"})


def test_a_linked_folder_is_not_followed_out(imported, tmp_path):
    (tmp_path / "private").mkdir()
    (tmp_path / "private/01").write_text("1\n")
    (tmp_path / "theirs").mkdir()
    (tmp_path / "theirs/tests").symlink_to(tmp_path / "private")
    with pytest.raises(InputError, match="is a link to something outside"):
        imported(STANDARD | {"tests/01": None})
