"""Cases with arguments, an exit status and files."""

import json

import pytest
from whole_programs import HEAD, java, run, source

from judge.engine.custom_run import CustomRun
from judge.kinds.registry import from_json, to_json
from judge.model.errors import InputError
from judge.problem.problem import Problem
from judge.search.explained import ShrunkJob

COPY = (
    HEAD
    + """examples:
  - arguments: d/in.txt 'é out.txt'
    reads: {d/in.txt: "one\\n"}
    writes: {é out.txt: "one\\n"}
    input: hi
    expected: hi
    status: 3
"""
)
COPIERS = {
    "a.py": "import sys\nopen(sys.argv[2], 'w').write(open(sys.argv[1]).read())\nprint(input())\nsys.exit(3)",
    "a.c": '#include <stdio.h>\nint main(int n, char **v) { char s[9]; fputs(fgets(s, 9, fopen(v[1], "r")), fopen(v[2], "w")); puts(fgets(s, 9, stdin)); return 3; }',
    "a.cpp": "#include <fstream>\n#include <iostream>\nint main(int n, char **v) { std::ofstream(v[2]) << std::ifstream(v[1]).rdbuf(); std::cout << std::cin.rdbuf(); return 3; }",
    "Main.java": java(
        "try (var out = new FileOutputStream(args[1])) { new FileInputStream(args[0]).transferTo(out); } System.out.println(new Scanner(System.in).next()); System.exit(3);"
    ),
    "a.js": 'const fs = require("fs");\nfs.writeFileSync(process.argv[3], fs.readFileSync(process.argv[2]));\nconsole.log(fs.readFileSync(0, "utf8"));\nprocess.exitCode = 3;',
    "a.rs": 'fn main() { let v: Vec<String> = std::env::args().collect(); std::fs::write(&v[2], std::fs::read(&v[1]).unwrap()).unwrap(); println!("{}", std::io::read_to_string(std::io::stdin()).unwrap()); std::process::exit(3); }',
}
UPPER = "import sys\nif len(sys.argv) < 2: sys.exit(4)\nt = open(sys.argv[1]).read()\nopen('o', 'w').write(t.upper())\nprint(len(t))"
GENERATED = (
    HEAD
    + """reference: s.py
generator: g.py
validator: v.py
examples: [{arguments: [f], reads: {f: ab}, writes: {o: AB}, expected: 2}]
groups: [{name: g, generate: [{call: generate, count: 3}]}]
"""
)
PROGRAMS = {
    "s_py": UPPER,
    "g_py": "def generate(rng):\n    words = ' '.join(rng.choice(['a', 'z']) for _ in range(40))\n    return {'arguments': ['f'], 'reads': {'f': words + '\\n'}, 'writes': ['o']}",
    "v_py": "def validate(input, arguments, reads, writes):\n    assert arguments[0] in reads",
}
MISSES_Z = UPPER.replace("t.upper()", "t.upper().replace('Z', 'z')")


@pytest.mark.parametrize("name", COPIERS)
def test_every_language_takes_arguments_and_files_and_gives_a_status(bench, make_problem, name):
    judgement = run(bench, make_problem(COPY), name, COPIERS[name])
    assert judgement.verdict == "AC", judgement.message


@pytest.mark.parametrize(
    ("old", "new", "verdict", "message"),
    [
        ("exit(3)", "exit(0)", "WA", "expected exit status 3, got 0"),
        ("sys.exit(3)", "1 / 0", "RTE", "ZeroDivisionError"),
        ("sys.argv[2]", "'other'", "WA", "it did not write the file é out.txt"),
        (
            "open(sys.argv[2], 'w').write",
            "import os; os.mkdir(sys.argv[2]); len",
            "WA",
            "did not write",
        ),
        (".read()", ".read(2)", "WA", 'é out.txt: expected "one", got "on"'),
        ("input()", "'ho'", "WA", 'expected "hi", got "ho"'),
    ],
)
def test_each_part_of_the_answer_counts(bench, make_problem, old, new, verdict, message):
    judgement = run(bench, make_problem(COPY), "a.py", COPIERS["a.py"].replace(old, new))
    assert judgement.verdict == verdict
    assert message in judgement.message


def test_a_crash_is_not_the_exit_status_that_was_asked_for(bench, make_problem):
    problem = make_problem(HEAD + "examples: [{status: 1}, {arguments: [x], expected: ''}]")
    assert run(bench, problem, "a.py", "raise ValueError").cases[0].verdict == "RTE"
    cases = run(bench, problem, "a.py", "print('any words'); exit(1)").cases
    assert [case.verdict for case in cases] == ["AC", "RTE"]


def test_the_reference_gives_what_a_case_leaves_out(bench, make_problem):
    cases = "[{arguments: []}, {arguments: f, reads: {f: xyz}, writes: [o, p], expected: 3}]"
    spec = HEAD + f"reference: s.py\ngroups: [{{name: g, cases: {cases}}}]"
    problem = make_problem(spec, s_py=UPPER)
    assert [problem.kind.answer_of(case.expected) for case in bench.test_set(problem).cases] == [
        {"output": "", "status": 4, "writes": {}},
        {"output": "3\n", "status": 0, "writes": {"o": "XYZ", "p": None}},
    ]
    assert from_json(to_json(problem), Problem) == problem
    with pytest.raises(InputError, match="disagrees"):
        bench.test_set(make_problem(spec.replace("expected: 3", "expected: 4"), "b", s_py=UPPER))


def test_files_that_are_not_text_are_compared_byte_by_byte(bench, write_problem, make_problem):
    spec = HEAD + "examples: [{reads: [a.bin], writes: {b: {file: a.bin}}, expected: ''}]"
    (write_problem(spec) / "a.bin").write_bytes(b"\0\r\n \xff")
    copy = "open('b', 'wb').write(open('a.bin', 'rb').read())"
    assert run(bench, make_problem(spec), "a.py", copy).verdict == "AC"
    judgement = run(bench, make_problem(spec), "a.py", copy[:-1] + ".replace(b'\\r', b''))")
    assert "at byte 1, counting from 0: expected 0x0d, got 0x0a" in judgement.message


def test_a_failing_file_is_shrunk(bench, make_problem):
    judgement = run(bench, make_problem(GENERATED, **PROGRAMS), "a.py", MISSES_Z, ShrunkJob)
    assert judgement.counterexample.args["reads"] == {"f": "z\n"}


def test_a_found_case_is_saved_and_other_commands_cope(cli, write_problem, tmp_path):
    spec = GENERATED.replace("count: 3", "count: 1")
    folder = write_problem(spec, **PROGRAMS)
    (tmp_path / "a.py").write_text(UPPER.replace("len(t)", "len(t) + t.startswith('z z a z')"))
    assert cli("stress", folder, "a.py", "--save").returncode == 1
    assert 'arguments: ["f"]' in (folder / "found.yaml").read_text()
    assert json.loads(cli("run", folder, "a.py", "--json").stdout)["verdict"] == "WA"
    assert "file f" in cli("show", folder).stdout
    refused = cli("export", folder, "--to", "icpc", "--out", "package")
    assert (refused.returncode, "cannot have cases with arguments" in refused.stderr) == (2, True)


def test_a_custom_run_is_typed_as_a_case_but_names_no_file_of_ours(bench, make_problem):
    problem = make_problem(COPY)
    typed = problem.kind.write_typed(problem.examples[0].input, 1000)
    tried = CustomRun(problem, source("a.py", COPIERS["a.py"]), problem.kind.read_typed(typed))
    assert tried.run(bench).answer == "hi\n\n[exit status]\n3\n[writes é out.txt]\none\n"
    for text in ("reads: [problem.yaml]", "reads: {a: {file: problem.yaml}}", "writes: [../a]"):
        with pytest.raises(InputError, match="your input:1"):
            problem.kind.read_typed(text)


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("examples: [{reads: {../a: x}, expected: x}]", "no name in the program's folder"),
        ("examples: [{reads: {a: x, a/b: y}, expected: x}]", "both a file and a folder"),
        ("examples: [{reads: [absent.txt], expected: x}]", "absent.txt"),
        ('examples: [{arguments: "a \'b", expected: x}]', "write them as a list"),
        ('examples: [{arguments: ["\\0"], expected: x}]', "NUL"),
        ("examples: [{writes: [a], expected: x}]", "an example gives what it writes"),
        ("examples: [{status: 1}]\nchecker: {program: c.py}", "no arguments, status or files"),
    ],
)
def test_a_faulty_case_is_refused_with_its_line(make_problem, rest, message):
    with pytest.raises(InputError, match=rf"problem.yaml:[45]: .*{message}"):
        make_problem(HEAD + rest, c_py="")


@pytest.mark.parametrize(
    "rest", ["}]\nprompts: ignore", ", status: 1}]", ", arguments: [1]}]", "}]\nchecker: contains"]
)
def test_a_function_problem_refuses_the_keys_of_programs(make_problem, rest):
    spec = "format: 2\ntitle: T\nsignature: {method: f, params: {a: int}, returns: int}\n"
    with pytest.raises(InputError, match="needs 'kind: stdin'"):
        make_problem(spec + "examples: [{args: {a: 1}, expected: 1" + rest)
