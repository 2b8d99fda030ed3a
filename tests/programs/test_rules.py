"""`forbid` and `require`."""

import pytest
from whole_programs import HEAD, run, source

from judge.languages import registry
from judge.languages.program import CompileError
from judge.languages.rules.checking import require_kept
from judge.languages.rules.rule import parse_rule
from judge.model.errors import InputError, JudgeError
from judge.model.source import Source

SPEC = HEAD + "examples: [{input: x, expected: 1}]\n"


def in_java(members):
    return f"import java.util.*;\nclass A {{ {members} }}"


# Each is a rule, a source that uses what it names, and one that only seems to.
PAIRS = {
    "py": [
        ("sorted", "f = sorted", "x = 'sorted(a)'  # sorted(a)"),
        ("sorted", "sorted = sorted", "def sorted(a): pass\nsorted([])"),
        ("sorted", "def f(a, sorted=sorted): pass", "def f(sorted): return sorted()"),
        ("sorted", "import builtins as b\nb.sorted([])", "x = [sorted for sorted in y]"),
        ("max", "def f(): max = 0\ndef g(): return max(1, 2)", "def f():\n max = 0\n return max"),
        ("max", "f'{max(a)}'", "def f():\n global max\n max = 1\nprint(max, box.max)"),
        ("max", "x = max(a)\nmax = 0", "for i, x in a:\n if not i or x > max: max = x"),
        ("list", "a: list = list()", "def f(a: list[int]) -> list: b: list = a"),
        ("|", "a | b", "def f(a: int | None): pass"),
        ("%", "a % 2", "print('%d' % 2)"),
        ("function", "def f(): pass", "def main(): pass"),
        ("next", "next(it)", "node = node.next"),
        (".sort", "def sort(a): a.sort()", "def sort(a): pass\nsort([])"),
        ("sort", "getattr(a, 'sort')()", "class L:\n def sort(self): pass\nL().sort()"),
        ("list.sort", "class L:\n def sort(self):\n  a = []\n  a.sort()", "import numpy\nnumpy.sort(a)"),
        ("list.count", "def f(a): a.count(1)", "'abc'.count('a')"),
        ("math.sqrt", "from math import sqrt as root\nroot(2)", "import cmath\ncmath.sqrt(2)"),
        ("math.sqrt", "from math import *\nsqrt(2)", "from math import *\ndef sqrt(x): pass\nsqrt(2)"),
        ("math.sqrt", "import math\nm = math\nm.sqrt(2)", "import math"),
        ("import numpy", "from numpy.linalg import det", "import numpyish\nnumpy = 1"),
        ("import numpy", "__import__('numpy')", "print('import numpy')"),
        ("import heapq", "heappush(a, 1)", "def heappush(a): pass\nheappush(1)"),
        ("import os.path", "import os\nos.path.join()", "import os\nos.getcwd()"),
        ("while", "while x: pass", "for x in y: pass  # while"),
        ("for", "sum(x for x in y)", "while x: 'for'"),
        ("loop", "{x: 1 for x in y}", "map(f, y)"),
        ("if", "[x for x in y if x]", "if __name__ == '__main__': pass"),
        ("*", "x *= 2", "f(*x, y ** 2)"),
        ("recursion", "def f(n): return g(n)\ndef g(n): return f(n)", "def f(n): return g(n)\ndef g(n): pass"),
        ("recursion", "def f(n):\n def go(): go()", "def f(n):\n def f(): pass\n f()"),
        ("recursion", "f = lambda n: f(n)", "def f(f): f()"),
        ("recursion", "def f(t): return [f(x) for x in t]", "def f(t): pass\nf(f(1))"),
        ("recursion", "class S:\n def f(self): self.f()", "def f(): pass\nclass S:\n def f(self): f()"),
        ("recursion", "class N:\n def __init__(s): N()", "class N(B):\n def __init__(s): super().__init__(); N.count += 1"),
    ],
    "java": [
        ("Arrays.sort", in_java("void sort(int[] a) { Arrays.sort(a); }"), in_java("void sort(int[] a) {} void f() { sort(null); /* Arrays.sort(a) */ }")),
        ("sort", in_java("void sort(List<Integer> a) { a.sort(null); }"), in_java("void sort() {} void f(A a) { a.sort(); this.sort(); }")),
        ("Math.max", "import static java.lang.Math.*;\nclass A { int max = max(1, 2); }", in_java("int f(int max) { return max; }")),
        ("Math.max", in_java("Object f = Math::max;"), in_java('String s = "Math.max(1, 2)";')),
        ("String.split", in_java("void f(String s) { s.split(null); }"), in_java("void f(Pattern p) { p.split(null); }")),
        ("import java.util.HashMap", in_java("Object m = new HashMap<>();"), in_java("class HashMap {} Object m = new HashMap();")),
        ("import java.math", in_java("Object n = java.math.BigInteger.ONE;"), in_java("int math;")),
        ("while", in_java("void f() { do {} while (true); }"), in_java("void f() { for (;;) {} }")),
        ("recursion", in_java("int f(int n) { return g(n); } int g(int n) { return f(n); }"), in_java("int f(int n) { return f(n, 0); } int f(int n, int m) { return 0; }")),
        ("recursion", in_java("A left; int size() { return left.size(); }"), in_java("List<A> all; int size() { return all.size(); }")),
    ],
    "c": [
        ("*", "int f(int a) { return (a) * 2; }", "int f(char *p) { return (BYTE) *p; }"),
        ("global", "char *names[3];", "const int N = 1; char *f(void); struct s { int a; }; int g() { int a; }"),
        ("qsort", "void qsort(); int main() { qsort(); }", "void qsort(int *a) {} int main() { qsort(0); }"),
        ("strlen", "#define LEN(s) strlen(s)\nint main() { LEN(0); }", '#define LEN(s) strlen(s)\nint main() { puts("strlen(s)"); }'),
        ("strlen", "#define LEN strlen\nint main() { LEN(0); }", "int main() { int *strlen = 0; return *strlen; }"),
        ("include <string.h>", "#include <string.h>", "// #include <string.h>\n#include <strings.h>"),
        ("for", "#define REP(i) for (i = 0; i < 9; i++)\nint main() { int i; REP(i) {} }", "int main() {\n#if 0\nfor (;;);\n#endif\n}"),
        ("goto", "int main() { a: goto a; }", "int main() { int go_to; }"),
        ("recursion", "char *f(void) { return f(); }", "int f(int); int g(int n) { return f(n); }"),
    ],
    "cpp": [
        ("<<", "void f(int a) { cout << (a << 1); }", "void f(ostream &out) { std::cout << 1 << 2; out << 3; }"),
        ("std::sort", "void f() { std::ranges::sort(v); }", "void f() { mine::sort(v); }"),
        ("std::sort", "void sort(vector<int>& v) { sort(v.begin(), v.end()); }", "void sort(vector<int>& v) {} void f(vector<int>& v) { sort(v); }"),
        ("sort", "void f() { std::ranges::sort(v); }", "struct L { void sort(); }; void L::sort() {} void f(L l) { l.sort(); }"),
        ("count", "void f() { int count; } void g() { count(a, b, 1); }", "int f(int& count) { auto [a, b] = p; return count; }"),
        ("std::map", "map<int, int> seen;", "int map[9]; int f() { return map[0]; }"),
        ("for", "void f() { for (int x : v) {} }", 'auto s = R"(for (;;))";'),
        ("recursion", "int T::f(int n) { return this->f(n); }", "int max(int a, int b, int c) { return max(a, max(b, c)); }"),
        ("recursion", "void f() { function<void()> go = [&] { go(); }; }", "struct S { vector<int> v; int size() { return v.size(); } };"),
        ("recursion", "void f() { auto go = [](auto self) { self(self); }; }", "void f() { auto go = [] {}; go(); }"),
    ],
    "js": [
        (".sort", "function sort(a) { return [...a].sort(); }", "function sort(a) {} sort(`a.sort()`);"),
        ("Math.max", "const { max } = Math;", "const max = (a, b) => a; max(1, 2); /Math.max/;"),
        ("sort", "Array.prototype.sort.call(a);", "class L { sort() {} } new L().sort(); const o = { sort: 1 };"),
        ("import fs", 'const f = require("node:fs");', 'const fs = "fs";'),
        ("import fs", 'import { readFileSync } from "fs";', 'import x from "fsx";'),
        ("recursion", "const f = (n) => [n].map((x) => f(x));", "function f(f) { f(); }"),
        ("recursion", "class A { f() { this.f(); } }", "function f() {} class A { f() { f(); } }"),
    ],
    "rs": [
        ("sort", "fn sort(v: &mut Vec<i32>) { v.sort(); }", "fn sort(v: &mut Vec<i32>) {} fn f() { sort(v); }"),
        ("cmp::max", "use std::cmp::{max as m, min};\nfn f() { m(1, 2); }", "fn f(max: i32) -> i32 { max }"),
        ("use std::collections", "fn f() { std::collections::HashMap::new(); }", "use std::io;"),
        ("while", "fn f() { loop {} }", 'fn f() { println!("while"); }'),
        ("for", "fn f() { for x in v {} }", "impl A for B {}"),
        ("recursion", 'fn f(n: i32) { println!("{}", f(n)); }', "impl A { fn new() -> A { A(Vec::new()) } }"),
        ("recursion", "impl A { fn f(&self) { self.f() } }", "fn f() {} fn g() { f() }"),
    ],
    "go": [
        ("sort.Ints", 'import s "sort"\nfunc f() { s.Ints(a) }', 'func f(sort T) { /* sort.Ints(a) */ }'),
        ("max", "func f() { max := 0 }\nfunc g() { max(1, 2) }", "func max(a int) {}\nfunc f() { max(1); _ = T{max: 1} }"),
        (".Sqrt", 'import "math"\nfunc (t T) Sqrt() { math.Sqrt(2) }', "func (t T) Sqrt() {}\nfunc f(t T) { t.Sqrt() }"),
        ("import container", 'import ("fmt"; "container/heap")', 'import "fmt"'),
        ("while", "func f() { for a < 2 {} }", "func f() { for i := range a {} }"),
        ("for", "func f() { for i := 0; i < 2; i++ {} }", 'func f() { g("for") }'),
        ("*", "func f() { a *= 2 }", "func f(a *int) { g(*a) }"),
        ("global", "var a int", "const a = 1\nfunc f() { var b int }"),
        ("recursion", "func f() { var g func(); g = func() { g() } }", "func f(f func()) { g(1) }"),
        ("recursion", "func (t *T) f() { t.f() }", 'import "fmt"\nfunc Print() { fmt.Print() }'),
    ],
    "kt": [
        ("sorted", "fun f() = readln().split(' ').sorted()", "fun sorted(a: Int) = a\nval b = sorted(1) // a.sorted()"),
        ("max", "fun f() {\n var max = 0\n max = max(max, 1)\n}", "fun f(max: Int) = g(max, max = 2)"),
        ("math.sqrt", "import kotlin.math.*\nval a = sqrt(2.0)", "import kotlin.math.*\nfun sqrt(a: Int) = a\nval b = sqrt(2)"),
        ("import java.util.TreeSet", "import java.util.*\nval a = TreeSet<Int>()", "class TreeSet\nval a = TreeSet()"),
        ("while", "fun f() { do {} while (a) }", 'fun f() { for (a in b) g("while") }'),
        ("break", "fun f() { for (a in b) { if (a) break } }", "fun f() { for (a in b) continue }"),
        ("switch", "fun f() = when (a) { else -> 1 }", "fun f() = if (a) 1 else 2"),
        ("<<", 'val a = "${1 shl 2}"', "val a = 1 shr 2"),
        ("lambda", "val a = b.map { it }", "fun f() { g() }"),
        ("recursion", "class A { fun f(n: Int): Int = this.f(n) }", "fun f() = 1\nfun g() = f()"),
    ],
}  # fmt: skip


def breach(bench, extension, text, rule, required=False, companions=()):
    language = registry.by_extension(f"a.{extension}")
    work = Source(f"a.{extension}", text, language.name, companions)
    try:
        require_kept(bench.sandbox, language, work, [parse_rule(rule, required)], ["given.py"])
    except CompileError as error:
        return error
    return None


@pytest.mark.parametrize(
    ("extension", "rule", "using", "seeming"),
    [(extension, *pair) for extension, pairs in PAIRS.items() for pair in pairs],
)
def test_a_use_is_told_from_what_looks_like_one(bench, extension, rule, using, seeming):
    assert breach(bench, extension, using, rule).frames
    assert not breach(bench, extension, seeming, rule)
    assert not breach(bench, extension, using, rule, required=True)
    if parse_rule(rule, True).sort != "name":
        assert "requires" in str(breach(bench, extension, seeming, rule, required=True))


def test_doubt_goes_to_the_student(bench):
    text = "class Tree:\n def size(self): return self.left.size()"
    assert not breach(bench, "py", text, "recursion")
    assert not breach(bench, "py", text, "recursion", required=True)
    for text in (
        "fun gcd(a: Int, b: Int, c: Int) = gcd(a, gcd(b, c))",
        "fun read() = reader.read()",
    ):
        assert not breach(bench, "kt", text, "recursion")
    assert not breach(bench, "go", "func f(f func()) { f() }", "recursion")


def test_a_language_whose_rules_cannot_be_checked_is_the_judges_lack(bench, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    (tmp_path / "judge").mkdir()
    (tmp_path / "judge/languages.yaml").write_text(
        "format: 1\nlanguages: {ruby: {extensions: .rb, run: ruby}}"
    )
    with pytest.raises(JudgeError, match="cannot be checked"):
        breach(bench, "rb", "", "while")


def test_a_students_other_files_count_and_the_teachers_do_not(bench):
    main, other = "import {0}\ndef f(): {0}.g()", "from a import f\n\ndef g(): f(); sorted([])"
    error = breach(bench, "py", main.format("own"), "sorted", companions=(("own.py", other),))
    assert (error.frames[0].file, error.frames[0].line) == ("own.py", 3)
    assert breach(bench, "py", main.format("own"), "recursion", companions=(("own.py", other),))
    assert not breach(
        bench, "py", main.format("given"), "sorted", companions=(("given.py", other),)
    )


def test_a_hostile_source_is_refused_and_harms_nothing(bench):
    text = "x = " + "[" * 50_000 + "]" * 50_000
    assert "nested too deeply" in str(breach(bench, "js", text, "while"))
    macros = "".join(f"#define M{n} M{n + 1} + M{n + 1} + M{n + 1}\n" for n in range(60))
    assert not breach(bench, "c", macros + "int x = M0;", "while")


def test_a_broken_rule_is_a_compile_error_with_its_line(bench, make_problem):
    spec = SPEC + "forbid: [sorted, while]\nrequire: recursion\nreference: s.py"
    problem = make_problem(spec, s_py="print(*sorted([1]))")
    judgement = run(bench, problem, "a.py", "print(1)\nsorted([])")
    assert (judgement.verdict, judgement.score, judgement.frames[0].line) == ("CE", 0, 2)
    assert judgement.message.split("\n") == [
        "a.py:2: this problem forbids 'sorted'",
        "this problem requires recursion, and the program does without",
    ]
    assert "SyntaxError" in run(bench, problem, "a.py", "while").message
    bench.program(problem, problem.references[0]).close()
    with pytest.raises(CompileError):
        bench.program(problem, source("s.py", "print(*sorted([1]), end='')"))


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("require: [recusion]", "did you mean 'recursion'"),
        ("forbid: [no loops please]", "is no rule"),
        ("forbid: [import]", "needs a library's name"),
        ("forbid: [loop]\nrequire: [while]", "both required and forbidden"),
        ("forbid: [sorted]\nrequire: [sorted()]", "both required and forbidden"),
    ],
)
def test_a_rule_that_cannot_be_meant_is_refused(make_problem, rest, message):
    with pytest.raises(InputError, match=rf"problem.yaml:[56]: .*{message}"):
        make_problem(SPEC + rest)
