"""PyPy, Go and Kotlin, which read standard input."""

import pytest
from languages.polyglot import LIMITS, TWICE, file_name, installed, prepare, refusal
from msgspec.structs import replace

from judge.languages import registry
from judge.model.errors import InputError
from judge.model.judgement import Verdict

# Each does what the first word of its input says. The crash is on line 2.
PROBES = {
    "pypy": """import sys
def crash(): return [][1]
word, kept = input(), []
if word == "crash": crash()
if word == "hoard": kept = [[i] * (1 << 17) for i in range(600)]
if word == "churn":
    for i in range(600): kept = [i] * (1 << 17)
while word == "loop": pass
if word == "read": open(input())
if word == "exit": exit(3)
print(word)
""",
    "go": """package main; import ("fmt"; "os")
func crash(row []int) int { return row[1] }
func deep(n int) int { if n == 0 { return 0 }; return 1 + deep(n - 1) }
var kept [][]int
func main() {
    var word, path string; fmt.Scan(&word, &path)
    if word == "crash" { crash(nil) }
    for i := 0; i < 600 && (word == "hoard" || word == "churn"); i++ {
        row := make([]int, 1 << 17); for j := range row { row[j] = i }
        if word == "churn" { kept = nil }
        kept = append(kept, row)
    }
    for word == "loop" {}
    if word == "read" { if _, e := os.ReadFile(path); e != nil { panic(e) } }
    if word == "exit" { os.Exit(3) }
    deep(500000); fmt.Println(word)
}
""",
    "kotlin": """fun deep(n: Int): Int = if (n == 0) 0 else 1 + deep(n - 1)
fun crash(row: IntArray) = row[1]
fun main() {
    val word = readLine()!!; val kept = ArrayList<LongArray>()
    if (word == "crash") crash(IntArray(0))
    if (word == "hoard") repeat(600) { kept.add(LongArray(1 shl 17)) }
    if (word == "churn") repeat(600) { kept.clear(); kept.add(LongArray(1 shl 17)) }
    while (word == "loop") {}
    if (word == "read") java.io.File(readLine()!!).readText()
    if (word == "exit") kotlin.system.exitProcess(3)
    deep(500000); println(word)
}
""",
}
BROKEN = {
    "pypy": "a = 1\nb = )",
    "go": "package main\nfunc main() { b() }",
    "kotlin": "\nval a = b",
}


@pytest.mark.parametrize("language", PROBES)
def test_each_verdict(bench, language, tmp_path):
    (secret := tmp_path / "secret").write_text("7")
    with prepare(bench.sandbox, language, PROBES[language]) as program:
        for word in ("é".encode(), b"churn"):
            outcome = program.run(word + b"\n")
            assert (outcome.verdict, outcome.answer) == (None, word + b"\n"), outcome
        crash = program.run(b"crash\n")
        assert (crash.verdict, "index" in crash.message.lower()) == (Verdict.RTE, True)
        assert (crash.frames[-1].file, crash.frames[-1].line) == (file_name(language), 2)
        assert program.run(b"hoard\n").verdict is Verdict.MLE
        assert program.run(b"exit\n").kind == "exit 3"
        assert "denied" in program.run(f"read\n{secret}\n".encode()).message
        program.limits = replace(LIMITS, time=0.2)
        assert program.run(b"loop\n").verdict is Verdict.TLE


@pytest.mark.parametrize(
    ("language", "text", "other"),
    [
        ("pypy", "import aid", ("aid.py", "\n[][1]")),
        ("go", "package main; func main() { f() }", ("aid.go", "package main\nfunc f() { panic(1) }")),
    ],
)  # fmt: skip
def test_a_crash_in_another_file_has_that_files_line(bench, language, text, other):
    with prepare(bench.sandbox, language, text, companions=(other,)) as program:
        crash = program.run(b"")
    assert [(frame.file, frame.line) for frame in crash.frames] == [(other[0], 2)]
    assert b"/aid" not in crash.printed


@pytest.mark.parametrize("language", BROKEN)
def test_a_compile_error_has_its_line(bench, language):
    (frame,) = refusal(bench.sandbox, language, BROKEN[language]).frames
    assert (frame.file, frame.line) == (file_name(language), 2)


@pytest.mark.parametrize("language", PROBES)
def test_a_function_problem_is_refused(bench, language):
    with pytest.raises(InputError, match="standard input"):
        prepare(bench.sandbox, language, "", TWICE)


def test_pypy_is_chosen_by_name_and_brings_its_modules(cli, write_problem, tmp_path):
    installed("pypy")
    spec = "{format: 2, title: T, kind: stdin, forbid: [while], examples: [{input: a, expected: pypy}]}"
    (tmp_path / "a.py").write_text("import helper\nprint(helper.NAME)")
    (tmp_path / "helper.py").write_text("import sys\nNAME = sys.implementation.name")
    assert registry.by_extension("a.py").name == "python"
    assert cli("run", write_problem(spec), "a.py", "-l", "pypy").stdout.startswith("AC")


def test_a_users_own_definition_keeps_its_name_and_its_ending(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    (tmp_path / "judge").mkdir()
    (tmp_path / "judge/languages.yaml").write_text(
        "format: 1\nlanguages:\n  gccgo: {extensions: .go, run: a}\n  kotlin: {extensions: .kts, run: a}"
    )
    assert registry.by_extension("a.go").name == "gccgo"
    assert (registry.named("kotlin").extensions, registry.by_extension("a.kt")) == ((".kts",), None)


def test_cpp_gets_a_newer_standard_only_if_it_needs_one(bench):
    older = "#include <cstdio>\nint main() { return __cplusplus > 202002; }"
    newer = '#include <string>\nint main() { return std::string("ab").contains("c"); }'
    for text in (older, newer):
        with prepare(bench.sandbox, "cpp", text) as program:
            assert program.run(b"").verdict is None
    wrong = newer.replace("return", "return missing +")
    assert "contains" not in str(refusal(bench.sandbox, "cpp", wrong))
