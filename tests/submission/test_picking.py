"""The same files give the same source, however they come, and it works as on its author's machine."""

import os

import pytest
from downloads import notebook, write_folder, zipped
from languages.polyglot import installed
from samples import json_lines

import judge
from judge.classroom.assignment.assignment import single
from judge.classroom.intake.works import take_in
from judge.classroom.own_work import solutions_at
from judge.engine.job import Job
from judge.model.errors import InputError
from judge.submission.jury_programs import read_source_or_folder, read_with_imports
from judge.submission.picking import pick_solution, read_solution

FUNCTION = """
format: 1
title: Doubling
signature: {method: twice, params: {n: int}, returns: int}
examples: [{args: {n: 4}, expected: 8}]
"""
METHOD = FUNCTION.replace("method:", "class: Solution, method:")
PROGRAM = 'format: 1\ntitle: Doubling\nkind: stdin\nexamples: [{input: "4", expected: "8"}]\n'

RIGHT = "def twice(n):\n    return 2 * n\n"
USES_F = "def twice(n):\n    return f(n)\n"
F = "def f(n):\n    return 2 * n\n"
BROKEN = "half a thought ("


def java(body, before=""):
    return f"{before}\nclass Solution {{ int twice(int n) {{ {body} }} }}"


STACK_H = "class Stack { int top; public: void push(int n); int pop(); };"
STACK_CPP = "void Stack::push(int n) { top = n; }\nint Stack::pop() { return top; }"
USES_STACK = "int twice(int n) { Stack s; s.push(2 * n); return s.pop(); }"

# A problem, the files with the main one first, and the names of those that come with it.
PROJECTS = {
    "python: a helper, and what that uses": (
        FUNCTION,
        {
            "s.py": f"import os, lib.grid as g\nf = g.f\n{USES_F}",
            "lib/__init__.py": "",
            "lib/grid.py": "from deep import (\n    f,\n)",
            "lib/unused.py": BROKEN,
            "deep.py": F,
            "test_s.py": "from s import twice",
        },
        ["deep.py", "lib/__init__.py", "lib/grid.py"],
    ),
    "python: a method that is inherited": (
        METHOD,
        {
            "s.py": "from base import Base\nclass Solution(Base): pass",
            "base.py": "class Base:\n    def twice(self, n): return 2 * n",
        },
        ["base.py"],
    ),
    "java: a method that is inherited": (
        METHOD,
        {
            "Solution.java": "class Solution extends Base {}",
            "Base.java": "class Base { int twice(int n) { return 2 * n; } }",
        },
        ["Base.java"],
    ),
    "python: tests under the plainest name": (
        FUNCTION,
        {"s.py": RIGHT, "tests.py": "def twice(n): pass", "test.py": "def twice(n): return"},
        [],
    ),
    "python: a program under that name": (
        PROGRAM,
        {"test.py": "from aid import f\nprint(f(int(input())))", "aid.py": F},
        ["aid.py"],
    ),
    "python: its own package": (
        FUNCTION,
        {
            "lab/s.py": f"from lab.aid import f\n{USES_F}",
            "lab/aid.py": "from .b import f",
            "lab/b.py": F,
        },
        ["lab/aid.py", "lab/b.py"],
    ),
    "python: a package whose folder was left out": (
        FUNCTION,
        {"s.py": f"from lab.aid import f\n{USES_F}", "aid.py": F},
        ["lab/aid.py"],
    ),
    "python: relative imports": (
        FUNCTION,
        {"s.py": f"from . import b\nfrom .aid import f\n{USES_F}", "aid.py": F, "b.py": ""},
        ["aid.py", "b.py"],
    ),
    "python: a folder named as its helper": (
        FUNCTION,
        {"aid/s.py": f"from aid import f\n{USES_F}", "aid/aid.py": F},
        ["aid.py"],
    ),
    "python: sys.path": (
        FUNCTION,
        {
            "src/s.py": f"import sys\nsys.path.append('../lib')\nfrom aid import f\n{USES_F}",
            "lib/aid.py": F,
        },
        ["aid.py"],
    ),
    "python: an import by name": (
        FUNCTION,
        {"s.py": f"import importlib\nf = importlib.import_module('aid').f\n{USES_F}", "aid.py": F},
        ["aid.py"],
    ),
    "python: its own version of a library's module": (
        FUNCTION,
        {"s.py": f"from heapq import f\n{USES_F}", "heapq.py": F},
        ["heapq.py"],
    ),
    "python: named as the module that it imports": (
        FUNCTION,
        {"heapq.py": f"from heapq import heappop\nfrom aid import f\n{USES_F}", "aid.py": F},
        ["aid.py"],
    ),
    "python: neighbours that are only mentioned, or named as the library's": (
        FUNCTION,
        {
            "s.py": '"""\nimport draft\n"""\nimport math, random\nfrom queue import Queue  # import draft'
            "\ndef twice(n):\n    draft = bisect.bisect([], random.random())\n"
            "    return math.isqrt(4 * n * n)",
            "math.py": "def isqrt(n): return 0",
            "random.py": "x = 1",
            "queue.py": BROKEN,
            "bisect.py": "def bisect(): pass",
            "draft.py": BROKEN,
        },
        [],
    ),
    "python: the helper has a function of the same name": (
        METHOD,
        {
            "s.py": "import aid\nclass Solution:\n    def twice(self, n): return aid.twice(n)",
            "aid.py": RIGHT,
        },
        ["aid.py"],
    ),
    "python: a driver has a variable of the same name": (
        FUNCTION,
        {"s.py": RIGHT, "go.py": "import s\ntwice = s.twice(int(input()))"},
        [],
    ),
    "python: a program and its helper": (
        PROGRAM,
        {"go.py": "import aid\nprint(aid.f(int(input())))", "aid.py": F},
        ["aid.py"],
    ),
    "python: a notebook that runs a script and writes a module": (
        FUNCTION,
        {
            "lab.ipynb": notebook(
                f"%%writefile /content/made.py\n{F}",
                "%run 'my aid.py' 3\n%run ./more.ipynb",
                "import made\ndef twice(n):\n    return made.f(n) * _one * ALSO",
            ),
            "made.py": BROKEN,
            "my aid.py": "_one = 1",
            "more.ipynb": notebook("!ls\nALSO = 1"),
        },
        ["made.py", "more.py", "my aid.py"],
    ),
    "python: a notebook that writes the program and tries it": (
        PROGRAM,
        {
            "lab.ipynb": notebook(
                "%%writefile go.py\nif __name__ == '__main__':",
                "%%writefile -a go.py\n    print(2 * int(input()))",
                "!echo 4 | python go.py\n%run go.py",
            )
        },
        [],
    ),
    "java: classes in several files": (
        METHOD,
        {
            "Solution.java": java("return Aid.twice(n); /* Main tries it */"),
            "Aid.java": "class Aid { static int twice(int n) { return new Node(n).both; } }",
            "Parts.java": "class Node { int both; Node(int n) { both = 2 * n; } }",
            "Main.java": "class Main { half a thought",
            "SolutionTest.java": "import org.junit.Test; class SolutionTest { Solution s; }",
        },
        ["Aid.java", "Parts.java"],
    ),
    "java: packages": (
        METHOD,
        {
            "src/lab/S.java": java("return u.U.f(n) + V.ZERO;", "package lab; import v.w.*;"),
            "src/u/U.java": "package u; public class U { public static int f(int n) { return 2 * n; } }",
            "src/v/w/V.java": "package v.w; public class V { public static int ZERO; }",
            "src/old/V.java": "package old; public class V { half a thought",
        },
        ["U.java", "V.java"],
    ),
    "java: a helper with a main of its own": (
        PROGRAM,
        {
            "Go.java": "import java.util.*; public class Go { public static void main(String[] a) {"
            " Stack s = new Stack(); System.out.print(s.both(new Scanner(System.in).nextInt())); } }",
            "Stack.java": "public class Stack { int both(int n) { return 2 * n; }"
            " public static void main(String[] a) {} }",
        },
        ["Stack.java"],
    ),
    "cpp: a header and its unit": (
        FUNCTION,
        {
            "s.cpp": f'#include "Stack.h"\n// #include "Stack.cpp"\n{USES_STACK} // not the draft',
            "Stack.h": STACK_H,
            "Stack.cpp": f'#include "Stack.h" // for main()\n{STACK_CPP}',
            "Stack_old.cpp": f'#include "Stack.h"\n{STACK_CPP} {BROKEN}',
            "draft.cpp": BROKEN,
        },
        ["Stack.cpp", "Stack.h"],
    ),
    "cpp: a project from Windows": (
        FUNCTION,
        {
            "src/s.cpp": f'#include "..\\include\\stack.h"\n{USES_STACK}',
            "include/Stack.h": STACK_H,
            "src/parts.cpp": f'#include "Stack.h"\n{STACK_CPP}',
        },
        ["include/Stack.h", "parts.cpp"],
    ),
    "cpp: the class in a header, its methods in a unit": (
        METHOD,
        {
            "Solution.cpp": '#include "Solution.h"\nint Solution::twice(int n) { return 2 * n; }',
            "Solution.h": '#pragma once\nstruct Solution { int twice(int); };\n#include "Solution.cpp"',
            "main.cpp": '#include "Solution.h"\nint main() { return Solution().twice(1); }',
        },
        ["Solution.h"],
    ),
    "cpp: all in a header": (
        FUNCTION,
        {"s.hpp": "int twice(int n) { return 2 * n; }", "main.cpp": "int main() { half a thought"},
        [],
    ),
    "c: a prototype and no header": (
        PROGRAM,
        {
            "go.c": '#include <stdio.h>\nint f(int);\nint main() { int n; scanf("%d", &n); printf("%d", f(n)); }',
            "sums.c": "int f(int n) { return 2 * n; }",
            "other.c": "int g() { half a thought",
        },
        ["sums.c"],
    ),
    "javascript: named exports": (
        FUNCTION,
        {
            "s.js": 'import { f, two } from "./u.js";\nconst twice = (n) => f(n, two);',
            "u.js": "export function f(a, b) { return a * b; }\nlet t = 2;\nexport { t as two };",
        },
        ["u.js"],
    ),
    "javascript: a default export": (
        FUNCTION,
        {
            "s.mjs": 'import f, { two } from "./u.mjs";\nconst twice = (n) => f(n, two);',
            "u.mjs": "export const two = 2;\nconst f = (a, b) => a * b;\nexport default f;",
        },
        ["u.mjs"],
    ),
    "javascript: a folder above": (
        FUNCTION,
        {
            "src/s.js": "const f = require('../lib'); // require('./old')\nvar twice = (n) => f(n);",
            "lib/index.js": "module.exports = require('./f');",
            "lib/f.js": "module.exports = (n) => 2 * n;",
            "src/old.js": BROKEN,
        },
        ["lib/f.js", "lib/index.js"],
    ),
    "rust: modules": (
        PROGRAM,
        {
            "main.rs": 'mod aid;\nfn main() { print!("{}", aid::deep::EIGHT); }',
            "aid.rs": "pub mod deep;",
            "aid/deep.rs": "pub const EIGHT: i32 = 8;",
        },
        ["aid.rs", "aid/deep.rs"],
    ),
}


def picked_with(files, problem, languages=(), **options):
    return pick_solution(files, problem.target._replace(languages=tuple(languages)), **options)


def as_bytes(files):
    return {name: text.encode() for name, text in files.items()}


@pytest.mark.parametrize(
    ("files", "companions"),
    [
        (
            {
                "b.go": "func main() { a := Stack{}; print(a, most, f()) }",
                "a.go": "var a int\nfunc main() {}",
                "parts.go": "type Stack struct { f int }\nfunc init() {}\nfunc f() int { return g() }",
                "parts_old.go": "type Stack []int",
                "limits.go": "const (\n least = len(x)\n top, most = 1, 2\n)\nfunc init() {}",
                "show.go": "func (s *Stack) String() string { return `` }",
                "deep.go": "func g() int { return 1 }",
                "f_test.go": "func (s Stack) Try() {}",
                "most.go": "func unused() { var most int }",
            },
            ["deep.go", "limits.go", "parts.go", "show.go"],
        ),
        (
            {
                "b.kt": 'private val n = 1\nfun f(x: Int) = x\nfun main() { val a = P(1); "${g()}" }',
                "a.kt": "val a = 1\nfun main() {}",
                "P.kt": "private val n = 2\nclass P<T>(val a: T)\nfun main() {}",
                "more.kt": "fun f(x: Long) = x\nfun <T> List<T>.g() = 1",
                "sums.kt": "operator fun P<Int>.plus(o: Int) = o",
                "old.kt": "fun f(other : Int = 2) = 1",
                "x.kt": "class Q(val x: Int)",
            },
            ["P.kt", "more.kt", "sums.kt"],
        ),
        ({"b.go": "func twice(a int) {}", "a.go": "var a int\nfunc twice(n int) {}"}, []),
    ],
)  # fmt: skip
def test_go_and_kotlin_bring_what_they_use_and_no_rival(make_problem, tmp_path, files, companions):
    main = write_folder(tmp_path / "work", files) / next(iter(files))
    source = read_solution(str(main), make_problem(PROGRAM).target)
    assert [name for name, _ in source.companions] == companions


@pytest.mark.parametrize("name", PROJECTS)
def test_a_project_is_the_same_however_it_comes_and_works(bench, make_problem, tmp_path, name):
    spec, files, companions = PROJECTS[name]
    problem = make_problem(spec)
    folder = write_folder(tmp_path / "class/ada", files)
    write_folder(tmp_path, {"class/bo.zip": zipped(files)})
    named = read_solution(str(folder / next(iter(files))), problem.target)
    works = take_in(single(problem), tmp_path / "class", None, ()).works
    others = [
        read_solution(str(folder), problem.target),
        read_solution(str(tmp_path / "class/bo.zip"), problem.target),
        pick_solution(as_bytes(files), problem.target),
        pick_solution({"files.zip": zipped(files)}, problem.target),
        *(work.solutions[0].source for work in works),
        solutions_at(folder, single(problem).exercises)[0].source,
    ]
    assert [name for name, _ in named.companions] == companions
    assert [other.digest for other in others] == [named.digest] * 7
    installed(named.language)
    judgement = Job(problem, named).run(bench)
    assert (judgement.verdict, judgement.message) == ("AC", "")


@pytest.mark.parametrize(
    ("spec", "files"),
    [
        (
            FUNCTION,
            {
                "a.py": f"# after solution.py\nfrom queue import f\n{RIGHT}",
                "solution.py": RIGHT,
                "queue.py": F + RIGHT,
            },
        ),
        (
            METHOD,
            {
                "Ada.java": java(
                    "Pair p; Stack<Integer> s = new Stack<>(); Deque d; return 0;",
                    "import java.util.Deque;",
                ),
                "Bo.java": java("return 0;", "class Pair {}"),
                "Stack.java": java("return 0;", "class Stack {}"),
                "Deque.java": "class Deque {}",
                "Another.java": "class Another { int solve() {} } class Pair { int first; }",
            },
        ),
        (
            PROGRAM,
            {
                "C.java": "class C { public static void main(String[] x) { int[] A, B;"
                " Stack s = new Stack(); s.pop(); new Scanner(System.in).nextInt(); f(A.length); } }",
                "A.java": "class A { public static void main(String[] x) {} int nextInt() {} }",
                "Stack.java": "class Stack { Scanner in; public static void main(String[] x) {} }",
            },
        ),
        (
            METHOD,
            {
                "ada.cpp": "vector<int> seen(9); int gcd(int, int);\nstruct Solution { int twice(int n) {} };",
                "bo.cpp": "int gcd(int a, int b) {}\nstruct Solution { int twice(int n) {} };",
                "cy.cpp": "int gcd(int a, int b) {}\nint main() {}",
                "library.cpp": "int seen(int n) {}",
            },
        ),
    ],
    ids=["python", "java methods", "java programs", "cpp"],
)
def test_other_peoples_solutions_do_not_come_along(make_problem, tmp_path, spec, files):
    named = write_folder(tmp_path / "class", files) / next(iter(files))
    assert read_solution(str(named), make_problem(spec).target).companions == ()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("s.py", "import sys\nsys.path.append('../bo')\nimport secret"),
        ("s.py", "from group.bo import secret"),
        ("s.cpp", '#include "../bo/secret.h"'),
        ("s.cpp", '#include "{top}/bo/secret.h"'),
        ("s.js", "require('../bo/secret')"),
    ],
)
def test_a_named_file_reaches_no_higher_than_its_folder(make_problem, tmp_path, name, text):
    top = tmp_path / "group"
    secrets = {f"bo/secret.{ending}": "x" for ending in ("py", "h", "js")}
    write_folder(top, secrets | {f"ada/{name}": text.format(top=top)})
    assert read_solution(str(top / "ada" / name), make_problem(FUNCTION).target).companions == ()


def test_the_problems_own_programs_are_withheld(make_problem):
    problem = make_problem(
        FUNCTION + "reference: [right.py, also.py]",
        right_py=RIGHT,
        also_py="from right import twice",
        cheat_py="from right import twice",
    )
    folder = os.path.dirname(problem.path)
    assert read_solution(f"{folder}/cheat.py", problem.target).companions == ()
    assert read_solution(f"{folder}/also.py", problem.target).companions == (("right.py", RIGHT),)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"s.py": f"import aid\n{RIGHT}", "aid.py": "%PDF-"}, r"aid\.py: .*is a binary file"),
        (
            {"s.py": f"import aid\n{RIGHT}", "aid.py": "#" * 1_100_000},
            r"aid\.py: larger than the limit",
        ),
        (
            {"s.py": "".join(f"import m{n}\n" for n in range(201))}
            | {f"m{n}.py": "" for n in range(201)},
            "more than 200",
        ),
        (
            {
                "s.cpp": "int f(int); int twice(int n) {}",
                "a.cpp": "int f(int a) {}",
                "b.cpp": "int f(int b) {}",
            },
            r"both a\.cpp and b\.cpp define f",
        ),
    ],
)
def test_work_is_not_judged_without_a_file_that_it_needs(make_problem, tmp_path, files, message):
    problem, folder = make_problem(FUNCTION), write_folder(tmp_path / "ada", files)
    for path in (folder, folder / next(iter(files))):
        with pytest.raises(InputError, match=message):
            read_solution(str(path), problem.target)


def test_a_link_beside_a_named_file_is_not_followed(make_problem, tmp_path):
    write_folder(tmp_path, {"ada/s.py": "import aid", "bo/s.py": RIGHT})
    (tmp_path / "ada/aid.py").symlink_to("../bo/s.py")
    with pytest.raises(InputError, match=r"s\.py: aid\.py: is a link"):
        read_solution(str(tmp_path / "ada/s.py"), make_problem(FUNCTION).target)


def test_in_a_crowded_folder_only_the_files_that_are_named_are_read(make_problem, tmp_path):
    files = {f"Other{n}.java": f"class Node{n} {{}}" for n in range(250)}
    files |= {"S.java": java("Aid a; Node7 b;"), "Aid.java": "class Aid {}"}
    source = read_solution(
        str(write_folder(tmp_path, files) / "S.java"), make_problem(METHOD).target
    )
    assert source.companions == (("Aid.java", "class Aid {}"),)


def test_pasted_spaces_and_marks_do_not_hide_a_definition_or_an_import(make_problem):
    pasted = "\ufefffrom\u00a0aid\u200b import\u202ff\ndef\u00a0twi\u200bce(n):\n\u00a0return f(n)"
    files = {"s.py": pasted, "aid.py": F, "scratch.py": "x = 1"}
    source = pick_solution(as_bytes(files), make_problem(FUNCTION).target)
    assert (source.name, source.content, source.companions) == (
        "s.py",
        pasted[1:],
        (("aid.py", F),),
    )


MAINS = {
    f"p/{name}.java": f"package p; class {inner} {{ static void main(String[] a) {{}} }}"
    for name, inner in (("A", "A"), ("B", "Second"))
}


@pytest.mark.parametrize(
    ("files", "options", "picked"),
    [
        (MAINS, {"entry": "p.A"}, ("p/A.java", "java")),
        (MAINS, {"entry": "B.java"}, ("p/B.java", "java")),
        (MAINS, {"entry": "p.Second"}, ("p/B.java", "java")),
        ({"a.py": "1"}, {"entry": "Main"}, ("a.py", "python")),
        ({"a.py": "1", "b.js": "1"}, {"language": "python3"}, ("a.py", "python")),
        ({"a.zip": zipped({"x.txt": "1"})}, {"language": "c++"}, ("a/x.txt", "cpp")),
        ({"x.c": "1"}, {"language": "cpp", "languages": ["cpp"]}, ("x.c", "cpp")),
        ({"..\\..\\x.py": "1", "._x.py": "\0"}, {}, ("x.py", "python")),
    ],
)
def test_an_entry_point_or_a_language_settles_it(make_problem, files, options, picked):
    files = {name: data if type(data) is bytes else data.encode() for name, data in files.items()}
    source = picked_with(files, make_problem(PROGRAM), **options)
    assert (source.name, source.language) == picked


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        (MAINS, {}, "more than one file could be the solution: p/A.java and p/B.java"),
        (MAINS, {"entry": "C"}, "the entry point 'C' is not among the source files"),
        ({"a.py": "1"}, {"languages": ["java"]}, "a.py is in python, not in java"),
        ({"a.py": "1", "b.py": ""}, {"language": "python", "languages": ["c"]}, "not in c"),
        ({"a.py": " "}, {"language": "python"}, "a.py is empty"),
        ({"a.pdf": "%PDF-"}, {}, "a.pdf is a PDF"),
        ({}, {}, "no file was handed in"),
    ],
)
def test_an_upload_in_doubt_is_refused_with_the_cause(make_problem, files, options, message):
    with pytest.raises(InputError, match=message):
        picked_with(as_bytes(files), make_problem(PROGRAM), **options)


def test_run_stress_and_the_library_take_every_form(cli, write_problem, tmp_path):
    problem = write_problem(FUNCTION + "reference: r.py\nconstraints: {n: 1..9}", r_py=RIGHT)
    files = {"a.py": f"from aid import f\n{USES_F}", "aid.py": F}
    write_folder(tmp_path / "ada", files)
    write_folder(tmp_path, {"bo.zip": zipped(files), "cy.ipynb": notebook("!ls", RIGHT)})
    paths = ["ada/a.py", "ada/aid.py", "ada", "bo.zip", "cy.ipynb"]
    lines = json_lines(cli("run", problem, *paths, "--json"))
    assert [line["source"] for line in lines] == paths
    assert [line["verdict"] for line in lines] == ["AC", "CE", "AC", "AC", "AC"]
    assert "AC  sum  bo.zip/a.py" in cli("stress", problem, "bo.zip", "--seconds", 0.2).stdout
    judgement = judge.judge_file(judge.load_problem(problem), tmp_path / "ada")
    assert (judgement.verdict, judgement.source) == ("AC", str(tmp_path / "ada"))


@pytest.mark.parametrize(
    ("files", "main"),
    [
        ({"main.py": "1", "a.py": "import main\nif __name__ == '__main__': pass"}, "main.py"),
        ({"a.py": "1", "b.py": "if __name__ == '__main__': pass"}, "b.py"),
        ({"a.py": "1", "b.py": "import a"}, "b.py"),
    ],
)
def test_a_setters_folder_is_one_program_with_all_its_files(tmp_path, files, main):
    source = read_source_or_folder(write_folder(tmp_path, files))
    assert (source.file_name, source.files) == (main, files)


def test_a_setters_file_gets_what_it_includes_even_through_a_link(tmp_path):
    files = {"shared.h": "int n;", "p/a.cpp": '#include "lib.h"\n// include b.h', "p/b.h": ""}
    write_folder(tmp_path, files)
    (tmp_path / "p/lib.h").symlink_to(tmp_path / "shared.h")
    assert read_with_imports(tmp_path / "p/a.cpp").companions == (("lib.h", "int n;"),)
