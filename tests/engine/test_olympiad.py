"""Subtasks, graders, named files, and the programs of testlib and CMS."""

import shutil

import pytest
from downloads import write_folder
from samples import json_lines

from judge.engine.job import Job
from judge.languages.registry import missing_toolchain
from judge.model.errors import InputError
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.submission.picking import read_solution

HEAD = "format: 2\ntitle: T\nkind: stdin\n"
EXAMPLE = "examples: [{input: 1, expected: 2}]\n"
TWICE = "print(2 * int(input()))"
# It does what the output says: its first word is the exit status, and the rest the message.
OBEDIENT = """
    import sys
    status, _, said = open(sys.argv[2]).read().partition(" ")
    print(said, file=sys.stderr)
    sys.exit(int(status))
"""


def cases(*numbers):
    return "cases: [" + ", ".join(f"{{input: {n}, expected: {2 * n}}}" for n in numbers) + "]"


def wrong_on(*numbers):
    return f"n = int(input()); print(0 if n in {numbers} else 2 * n)"


SUBTASKS = f"""{HEAD}{EXAMPLE}groups:
  - {{name: a, points: 10, {cases(2)}}}
  - {{name: b, points: 20, requires: a, {cases(3)}}}
  - {{name: c, points: 30, requires: [b], scoring: each, {cases(4, 5)}}}
  - {{name: d, points: 40, scoring: until-failure, {cases(6, 7, 8, 9)}}}
"""


@pytest.mark.parametrize("all_cases", [False, True])
@pytest.mark.parametrize(("wrong", "score"), [((), 100), ((2,), 40), ((3,), 50), ((4, 7), 55)])
def test_a_group_scores_only_after_those_that_it_requires(
    make_problem, judged, wrong, score, all_cases
):
    assert judged(make_problem(SUBTASKS), wrong_on(*wrong), all_cases=all_cases).score == score


def test_a_blocked_group_is_not_run_and_says_why(write_problem, cli, tmp_path):
    write_problem(SUBTASKS)
    (tmp_path / "s.py").write_text(wrong_on(2))
    assert "Needs b to pass" in cli("show", "sum").stdout
    assert "needs b to pass" in cli("run", "sum", "s.py").stdout
    (line,) = json_lines(cli("run", "sum", "s.py", "--json"))
    assert [group["blocked_by"] for group in line["groups"]] == ["", "", "a", "b", ""]
    assert {case["group"] for case in line["cases"]} == {"examples", "a", "d"}


@pytest.mark.parametrize(
    ("output", "verdict", "score", "said"),
    [
        ("0 ok 1 number", "AC", 40, ""),
        ("1 wrong answer 1st differs", "WA", 0, "1st differs"),
        ("2 wrong output format Expected integer", "WA", 0, "Expected integer"),
        ("7 points 10.5 a long path", "WA", 10.5, "10.5 of 40 points: a long path"),
        ("7 points 40", "AC", 40, ""),
        ("7 points 41", "JE", None, "out_of"),
        ("7 points nan", "JE", None, "a number"),
        ("3 FAIL the jury's answer is worse", "JE", None, "the jury's answer is worse"),
        ("0 partially correct (0) none", "JE", None, "quitp"),
        ("5 what", "JE", None, "status 5"),
    ],
)
def test_a_testlib_checker(make_problem, judged, output, verdict, score, said):
    spec = f"{HEAD}checker: {{program: c.py, protocol: testlib}}\ngroups: [{{name: a, points: 40, {cases(1)}}}]"
    judgement = judged(make_problem(spec, c_py=OBEDIENT), f"print({output!r})")
    assert (judgement.verdict, judgement.score) == (verdict, score)
    assert said in judgement.message


@pytest.mark.parametrize(("scale", "score"), [("", 5 + 5 + 5), (", out_of: 100", 3)])
def test_a_case_in_two_groups_gets_its_points_in_each(make_problem, judged, scale, score):
    spec = f"""{HEAD}{EXAMPLE}checker: {{program: c.py, protocol: testlib{scale}}}
groups:
  - {{name: a, points: 10, {cases(2)}}}
  - {{name: b, points: 50, scoring: each, {cases(2, 3)}}}
"""
    assert judged(make_problem(spec, c_py=OBEDIENT), "print('7 points 5')").score == score


def test_a_checker_is_told_its_groups_arguments_and_may_write_a_score(make_problem, judged):
    checker = "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write(sys.argv[4])\nexit(42)"
    spec = f"""{HEAD}checker: {{program: c.py, arguments: [1]}}
groups:
  - {{name: a, points: 10, {cases(2)}}}
  - {{name: b, points: 50, checker_arguments: [20], {cases(2)}}}
"""
    assert judged(make_problem(spec, c_py=checker), TWICE).score == 21


def test_a_cms_checker(make_problem, judged):
    checker = "import sys\nprint(open(sys.argv[3]).read())\nprint('so-so', file=sys.stderr)"
    problem = make_problem(
        f"{HEAD}{EXAMPLE}checker: {{program: c.py, protocol: cms}}", c_py=checker
    )
    half = judged(problem, "print(0.5)")
    assert (half.score, half.message) == (50, "so-so")
    assert judged(problem, "print(2)").verdict is Verdict.JE


@pytest.mark.parametrize(
    ("guess", "verdict"),
    [("print(5)", "AC"), ("print(6)", "WA"), ("print(-1)", "WA"), ("1/0", "RTE")],
)
def test_a_testlib_interactor_and_the_checker_of_what_it_wrote(
    make_problem, judged, guess, verdict
):
    problem = make_problem(
        "format: 2\ntitle: T\nkind: interactive\nexamples: [{input: 5}]\n"
        "interactor: {program: i.py, protocol: testlib}\nchecker: {program: c.py, protocol: testlib}",
        i_py="""
            import sys
            print("?", flush=True)
            said = sys.stdin.readline()
            open(sys.argv[2], "w").write(said)
            sys.exit(2 if not said else int(said) < 0)
        """,
        c_py="import sys\nsys.exit(open(sys.argv[1]).read() != open(sys.argv[2]).read())",
    )
    assert judged(problem, f"input()\n{guess}").verdict == verdict


LIMITED = """
    import sys
    if int(input()) > int(sys.argv[-1] if sys.argv[1:] else 99):
        print("FAIL too large", file=sys.stderr)
        sys.exit(3)
"""


@pytest.mark.parametrize(
    ("group", "is_valid"),
    [
        ("name: '4'", False),
        ("name: '5'", True),
        ("name: '5', validator_arguments: [4]", False),
        ("name: '4', validator_arguments: {v.py: [5]}", True),
    ],
)
def test_a_validator_is_told_of_the_group(make_problem, bench, group, is_valid):
    spec = f"{HEAD}{EXAMPLE}validator: {{program: v.py, protocol: testlib}}\ngroups: [{{{group}, {cases(5)}}}]"
    problem = make_problem(spec, v_py=LIMITED)
    if is_valid:
        assert len(bench.test_set(problem).cases) == 2
    else:
        with pytest.raises(InputError, match=r"v\.py refuses it: too large"):
            bench.test_set(problem)


def test_a_generator_that_is_a_program_gets_a_seed_for_each_of_several(make_problem, bench):
    calls = "[{program: g.py, arguments: -n 010}, {program: g.py, arguments: [x], count: 3}]"
    problem = make_problem(
        f"{HEAD}reference: r.py\ngroups: [{{name: a, generate: {calls}}}]",
        g_py="import sys; print(*sys.argv[1:])",
        r_py="print(1)",
    )
    first, *rest = (case.input.split() for case in bench.test_set(problem).cases)
    assert first == [b"-n", b"010"]
    assert len({int(seed) for _, seed in rest}) == 3


@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
def test_a_program_that_registers_with_testlib_needs_no_protocol(make_problem, judged):
    problem = make_problem(
        f"{HEAD}{EXAMPLE}checker: check.cpp\ngenerator: gen.cpp\nreference: r.py",
        tiny_h="#include <stdio.h>\nvoid registerTestlibCmd(int, char **) {}",
        check_cpp="""
            #include "tiny.h"
            int main(int argc, char **argv) {
                registerTestlibCmd(argc, argv);
                return fgetc(fopen(argv[2], "r")) != fgetc(fopen(argv[3], "r"));
            }
        """,
        gen_cpp="#include <stdio.h>\nint main(int, char **argv) { puts(argv[1]); }",
        r_py=TWICE,
    )
    right = judged(problem, TWICE)
    assert (right.verdict, len(right.cases)) == (Verdict.AC, 51)
    assert judged(problem, "print(2)").verdict is Verdict.WA


def test_a_checktestdata_script_is_a_validator(make_problem, bench):
    problem = make_problem(f"{HEAD}{EXAMPLE}validator: v.ctd", v_ctd="INT(1, 5) NEWLINE")
    assert bench.jury(problem).validator.accepted([b"5\n", b"6\n", b"5 \n"], "") == [b"5\n"]


GRADERS = {
    "cpp": ("a.cpp", '#include "twice.h"\nstatic int n = 2;\nint twice(int x) { return n * x; }'),
    "c": ("a.c", "static int n = 2;\nint twice(int x) { return n * x; }"),
    "python": ("a.py", "def twice(x): return 2 * x"),
    "java": ("a.java", "public class twice { static int of(int x) { return 2 * x; } }\nclass Main { public static void main(String[] a) {} }"),
    "javascript": ("a.js", "exports.twice = x => 2 * x;"),
    "pypy": ("a.py", "def twice(x): return 2 * x"),
    "go": ("a.go", "package main\nfunc twice(x int) int { return 2 * x }"),
}  # fmt: skip
C_GRADER = '#include <stdio.h>\n#include "twice.h"\nstatic int n;\nint main() { scanf("%d", &n); printf("%d\\n", twice(n)); }'


@pytest.mark.parametrize("language", GRADERS)
def test_a_grader_is_built_with_the_submission(make_problem, bench, language):
    if lacking := missing_toolchain(language):
        pytest.skip(lacking)
    problem = make_problem(
        f"""{HEAD}{EXAMPLE}graders:
  cpp: [grader.cpp, twice.h]
  c: [grader.c, twice.h]
  python: {{files: grader.py, module: twice}}
  java: {{files: grader.java, module: twice}}
  javascript: grader.js
  go: grader.go
""",
        twice_h="int twice(int x);",
        grader_cpp=C_GRADER,
        grader_c=C_GRADER,
        grader_py="from twice import twice\nprint(twice(int(input())))",
        grader_java="public class grader { public static void main(String[] a) { System.out.println(twice.of(1)); } }",
        grader_go='package main\nimport "fmt"\nfunc main() { fmt.Println(twice(1)) }',
        grader_js='console.log(require("./solution").twice(1));',
    )
    judgement = Job(problem, Source(*GRADERS[language], language)).run(bench)
    assert (judgement.verdict, judgement.message) == (Verdict.AC, "")


def test_what_a_contestant_keeps_beside_a_graded_solution_does_no_harm(
    make_problem, bench, tmp_path
):
    if lacking := missing_toolchain("c"):
        pytest.skip(lacking)
    given = {
        "twice.h": "int twice(int x);\nint two(void);",
        "grader.c": C_GRADER,
        "two.c": "int two(void) { return 2; }",
    }
    spec = f"{HEAD}{EXAMPLE}graders: {{c: [{', '.join(given)}]}}"
    problem = make_problem(spec, **{name.replace(".", "_"): t for name, t in given.items()})
    text = '#include "twice.h"\nint twice(int x) { return two() * x; }'
    folder = write_folder(tmp_path / "work", given | {"twice.c": text, "brute.c": text})
    judgement = Job(problem, read_solution(str(folder / "brute.c"), problem.target)).run(bench)
    assert (judgement.verdict, judgement.message) == (Verdict.AC, "")


def test_a_language_with_no_grader_is_told_so(make_problem, judged):
    problem = make_problem(f"{HEAD}{EXAMPLE}graders: {{cpp: grader.cpp}}", grader_cpp=C_GRADER)
    judgement = judged(problem, TWICE)
    assert (judgement.verdict, "write it in C++" in judgement.message) == (Verdict.CE, True)


@pytest.mark.parametrize(
    ("source", "verdict", "said"),
    [
        ("print('noise'); open('b.out', 'w').write(str(2 * int(open('a.in').read())))", "AC", ""),
        ("print(2)", "WA", "wrote no b.out"),
        ("input()", "RTE", "EOFError"),
        ("open('b.out', 'w').write('2' + ' ' * 2000)", "OLE", "to b.out"),
    ],
)
def test_named_files_stand_for_the_streams(make_problem, judged, source, verdict, said):
    spec = f"{HEAD}{EXAMPLE}input_file: a.in\noutput_file: b.out\nlimits: {{output: 1KiB}}\n"
    checker = "import sys\nexit(42 if input() == '2' else 43)"
    judgement = judged(make_problem(spec + "checker: {program: c.py}", c_py=checker), source)
    assert (judgement.verdict, said in judgement.message) == (verdict, True)


@pytest.mark.parametrize(("output", "verdict"), [(" 1  2 \n3\n\n", "AC"), ("1\n2 3", "WA")])
def test_lines_keeps_each_token_on_its_line(make_problem, judged, output, verdict):
    problem = make_problem(HEAD + 'checker: lines\nexamples: [{input: 1, expected: "1 2\\n3"}]')
    assert judged(problem, f"print({output!r})").verdict == verdict


@pytest.mark.parametrize(("score", "status"), [("50", 0), ("40..60", 0), ("..49", 1), ("60", 1)])
def test_verify_holds_a_sample_to_its_score(write_problem, cli, score, status):
    files = {"submissions/partially_accepted/s_py": wrong_on(3), "submissions/loose_py": TWICE}
    write_problem(f"{SUBTASKS}scores: {{partially_accepted/s.py: {score}}}", **files)
    done = cli("verify", "sum", "-j", 1)
    assert (done.returncode, "not 50 (a 10, b 0, c 0, d 40)" in done.stdout) == (status, status)
    assert "loose.py is in no verdict's folder" in done.stdout
    assert "nothing shows that it can be solved" in done.stdout


@pytest.mark.parametrize(
    ("more", "said"),
    [
        (f"groups: [{{name: a, requires: b, {cases(1)}}}]", "no earlier group is named 'b'"),
        (f"groups: [{{name: a, validator_arguments: [1], {cases(1)}}}]", "needs a stand-alone validator"),
        (f"groups: [{{name: a, checker_arguments: [], {cases(1)}}}]", "needs a stand-alone checker"),
        ("groups: [{name: a, generate: [{count: 2}]}]", "either 'call'"),
        ("graders: {pascal: grader.pas}", "unknown language 'pascal'"),
        ("graders: {cpp: .}", "holds the whole problem"),
        ("input_file: ../in", "must be a name"),
        ("scores: {accepted/a.py: most}", "a score is a number"),
        ("checker: {out_of: 100}", "add 'program'"),
    ],
)  # fmt: skip
def test_a_fault_in_these_keys_gets_its_line(make_problem, more, said):
    with pytest.raises(InputError, match=rf"problem\.yaml:5: .*{said}"):
        make_problem(HEAD + EXAMPLE + more)
