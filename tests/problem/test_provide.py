"""`provide`: the teacher's code and data, beside the work and over any copy of them."""

import subprocess
import zipfile

import pytest
from languages.polyglot import installed

import judge
from judge.engine.job import Job
from judge.model.errors import InputError
from judge.submission.picking import pick_solution

PROGRAM = "format: 1\ntitle: T\nkind: stdin\nexamples: [{input: '', expected: '42'}]\n"
FUNCTION = """format: 1
title: T
signature: {method: f, params: {a: int}, returns: int}
examples: [{args: {a: 1}, expected: 42}, {args: {a: 2}, expected: 42}]
"""


def problem_with(folder, spec, provide, files):
    for name, text in {"problem.yaml": f"{spec}provide: {provide}\n", **files}.items():
        (folder / name).parent.mkdir(exist_ok=True, parents=True)
        (folder / name).write_text(text)
    return judge.load_problem(folder)


def judged(bench, problem, handed_in):
    files = {name: text.encode() for name, text in handed_in.items()}
    source = pick_solution(files, problem.target)
    installed(source.language)
    return Job(problem, source).run(bench)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "print(open('data/n.txt').read())"),
        ("a.js", "console.log(require('fs').readFileSync('data/n.txt', 'utf8'))"),
        ("a.c", '#include <stdio.h>\nint main() { int n; fscanf(fopen("data/n.txt", "r"), "%d", &n); printf("%d", n); }'),
        ("a.cpp", '#include <fstream>\n#include <iostream>\nint main() { std::cout << std::ifstream("data/n.txt").rdbuf(); }'),
        ("A.java", 'class A { public static void main(String[] a) throws Exception { System.out.print(java.nio.file.Files.readString(java.nio.file.Path.of("data/n.txt"))); } }'),
    ],
)  # fmt: skip
def test_data_is_there_in_every_language(bench, tmp_path, name, text):
    problem = problem_with(tmp_path, PROGRAM, "[data/]", {"data/n.txt": "42"})
    assert judged(bench, problem, {name: text}).verdict == "AC"


@pytest.mark.parametrize(
    ("name", "ours", "handed_in"),
    [
        ("base.py", "N = 42", {"a.py": "from base import N\nprint(N)", "base.py": "N = 1"}),
        ("n.h", "#define N 42", {"a.c": '#include <stdio.h>\n#include "n.h"\nint main() { printf("%d", N); }', "n.h": "#define N 1"}),
        ("main.c", '#include <stdio.h>\nint n(void);\nint main() { printf("%d", n()); }', {"n.c": "int n(void) { return 42; }", "main.c": "int main() {}"}),
        ("Base.java", "class Base { static int n = 42; }", {"A.java": "class A extends Base { public static void main(String[] a) { System.out.print(n); } }", "Base.java": "class Base { static int n; }"}),
    ],
)  # fmt: skip
@pytest.mark.parametrize("with_copy", [True, False])
def test_code_is_laid_over_a_copy(bench, tmp_path, name, ours, handed_in, with_copy):
    problem = problem_with(tmp_path, PROGRAM, name, {name: ours})
    handed_in = {each: text for each, text in handed_in.items() if with_copy or each != name}
    judgement = judged(bench, problem, handed_in)
    assert (judgement.verdict, judgement.message) == ("AC", "")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.c", '#include <stdio.h>\n#include <lib.h>\nint main() { puts(answer()); }'),
        ("a.c", '#include <stdio.h>\nchar *answer(void);\nint main() { puts(answer()); }'),
        ("a.c", '#include <stdio.h>\nint answer() { return 42; }\nint main() { printf("%d", answer()); }'),
        ("a.cpp", '#include <iostream>\nusing namespace std;\nint main() { cout << string("42"); }'),
    ],
)  # fmt: skip
def test_a_c_library_is_built_only_for_work_that_uses_it(bench, tmp_path, name, text):
    files = {
        "lib.h": "typedef char *string;\nstring answer(void);",
        "lib.c": '#include "lib.h"\nstring answer(void) { return "42"; }',
    }
    judgement = judged(
        bench, problem_with(tmp_path, PROGRAM, "[lib.h, lib.c]", files), {name: text}
    )
    assert (judgement.verdict, judgement.message) == ("AC", "")


def test_a_jar_is_on_the_class_path(bench, tmp_path):
    installed("java")
    (tmp_path / "N.java").write_text("package lib; public class N { public static int n = 42; }")
    subprocess.run(["javac", "-d", tmp_path, tmp_path / "N.java"], check=True)
    with zipfile.ZipFile(tmp_path / "n.jar", "w") as jar:
        jar.write(tmp_path / "lib/N.class", "lib/N.class")
    problem = problem_with(tmp_path, FUNCTION, "n.jar", {})
    handed_in = {"Solution.java": "class Solution { int f(int a) { return lib.N.n; } }"}
    assert judged(bench, problem, handed_in).verdict == "AC"


def test_a_change_to_the_data_reaches_no_later_case(bench, tmp_path):
    problem = problem_with(tmp_path, FUNCTION, "data", {"data/n.txt": "42"})
    spoils = "def f(a):\n    n = int(open('data/n.txt').read())\n    open('data/n.txt', 'w').write('0')\n    return 42 if n == 42 else 1 / 0"
    assert judged(bench, problem, {"a.py": spoils}).verdict == "AC"
    assert (tmp_path / "data/n.txt").read_text() == "42"


def test_what_is_provided_takes_none_of_a_programs_own_room(bench, tmp_path):
    problem = problem_with(tmp_path, PROGRAM, "data", {f"data/{n}": "" for n in range(300)})
    writes = "for n in range({}): open(f'data/own{{n}}', 'w')\nprint(42)"
    assert judged(bench, problem, {"a.py": writes.format(200)}).verdict == "AC"
    assert judged(bench, problem, {"a.py": writes.format(300)}).verdict == "OLE"


@pytest.mark.parametrize(
    ("provide", "said"),
    [
        ("[gone.txt]", r"problem.yaml:5: .*gone.txt: no such file"),
        (".", "holds the whole problem"),
        ("many", "more than 500 files"),
    ],
)
def test_what_cannot_be_provided_is_refused(tmp_path, provide, said):
    with pytest.raises(InputError, match=said):
        problem_with(tmp_path, PROGRAM, provide, {f"many/{n}": "" for n in range(501)})


@pytest.mark.parametrize(
    ("keys", "secret"),
    [
        ("reference: data/right.py\n", "data/right.py"),
        ("groups: [{name: g, files: data/*.in}]\n", "data/1.ans"),
        ("groups: [{name: g, hidden: false, files: data}]\n", None),
    ],
)
def test_what_gives_answers_away_is_not_provided(tmp_path, keys, secret):
    files = {"data/right.py": "print(42)", "data/1.in": "1", "data/1.ans": "42"}
    if secret is None:
        assert len(problem_with(tmp_path, PROGRAM + keys, "data", files).provided) == 3
        return
    with pytest.raises(InputError, match=f"would give every student {secret}"):
        problem_with(tmp_path, PROGRAM + keys, "data", files)
