"""`prompts: ignore`, and the hint that is given without it."""

import pytest
from whole_programs import HEAD, java, run

from judge.engine.custom_run import CustomRun
from judge.languages.running.prompts import readings
from judge.model.source import Source

SUM = HEAD + 'checker: exact\nexamples: [{input: "3\\n4", expected: "Sum: 7"}]\n'
IGNORING = SUM + "prompts: ignore\n"
CPP = '#include <iostream>\nusing namespace std;\nint main() {{ {} int a, b; cout << "A: "; cin >> a; cout << "B? "; cin >> b; cout << "Sum: " << a + b << endl; }}'
PROMPTING = {
    "input.py": 'a = int(input("First number "))\nprint("Sum:", a + int(input("And\\nanother\\n")))',
    "printed.py": 'import sys\nprint("A:", end=" ")\na = int(input())\nprint("What is B?")\nprint("Sum:", a + int(sys.stdin.readline()))',
    "scanf.c": '#include <stdio.h>\nint main() { int a, b; printf("A: "); scanf("%d", &a); printf("Enter B "); scanf("%d", &b); printf("Sum: %d\\n", a + b); }',
    "cout.cpp": CPP.format(""),
    "unsynced.cpp": CPP.format("ios::sync_with_stdio(false);"),
    "Scanner.java": java(
        'Scanner s = new Scanner(System.in); System.out.print("A: "); int a = s.nextInt(); System.out.println("Enter B"); System.out.println("Sum: " + (a + s.nextInt()));'
    ),
    "Reader.java": java(
        'var r = new BufferedReader(new InputStreamReader(System.in)); int sum = 0; while (r.ready()) { System.out.print("> "); sum += Integer.parseInt(r.readLine()); } System.out.println("Sum: " + sum);'
    ),
    "question.js": 'const r = require("readline").createInterface({input: process.stdin, output: process.stdout});\nr.question("A ", a => r.question("B ", b => { console.log("Sum:", +a + +b); r.close(); }));',
    "whole.js": 'process.stdout.write("Numbers: ");\nconst [a, b] = require("fs").readFileSync(0, "utf8").split("\\n");\nconsole.log("Sum:", +a + +b);',
    "flushed.rs": 'use std::io::*;\nfn ask(p: &str) -> i32 { print!("{p}"); stdout().flush().unwrap(); let mut s = String::new(); stdin().read_line(&mut s).unwrap(); s.trim().parse().unwrap() }\nfn main() { let a = ask("A: "); let b = ask("B: "); println!("Sum: {}", a + b); }',
}


@pytest.mark.parametrize("name", PROMPTING)
def test_prompts_are_left_out_or_else_named_as_the_cause(bench, make_problem, name):
    judgement = run(bench, make_problem(IGNORING), name, PROMPTING[name])
    assert judgement.verdict == "AC", judgement.message
    judgement = run(bench, make_problem(SUM, "kept"), name, PROMPTING[name])
    assert judgement.verdict == "WA"
    assert "right but for its prompts" in judgement.message


@pytest.mark.parametrize(
    "text",
    ['input("A: "); print("Sum: 8")', 'print("Total", end=" "); input(); print("Sum: 7")'],
)
def test_what_is_no_prompt_still_counts_and_gets_no_hint(bench, make_problem, text):
    for name, spec in (("a", SUM), ("b", IGNORING)):
        judgement = run(bench, make_problem(spec, name), "a.py", text)
        assert judgement.verdict == "WA"
        assert "prompt" not in judgement.message
        assert "\0" not in judgement.failure.got


def test_an_answer_that_only_looks_like_a_prompt_is_kept(bench, make_problem):
    text = 'print("Sum: ", end=""); print(int(input()) + int(input()))'
    assert run(bench, make_problem(IGNORING), "a.py", text).verdict == "AC"


def test_forged_marks_give_no_second_guess():
    assert readings(b"not \0\x05prime\n") == [b"not prime\n"]


def test_the_references_prompts_and_a_custom_runs_are_left_out(bench, make_problem):
    spec = IGNORING + 'reference: s.py\ngroups: [{name: g, cases: [{input: "1\\n1"}]}]'
    problem = make_problem(spec, s_py=PROMPTING["input.py"])
    assert bench.test_set(problem).cases[1].expected == b"Sum: 2\n"
    tried = CustomRun(problem, Source("a.py", PROMPTING["printed.py"], "python"), b"5\n6\n")
    assert tried.run(bench).answer == "Sum: 11\n"


@pytest.mark.parametrize("name", ["a.c", "a.cpp"])
@pytest.mark.parametrize(
    "reading",
    [
        'freopen("in.txt", "r", stdin); scanf("%d %d", &a, &b);',
        'wscanf(L"%d %d", &a, &b);',
        'static char all[1 << 16]; fread(all, 1, sizeof all, stdin); sscanf(all, "%d %d", &a, &b); fclose(stdin);',
    ],
)
def test_other_ways_to_read_still_work(bench, make_problem, name, reading):
    problem = make_problem(IGNORING + "provide: in.txt", in_txt="3 4")
    text = f'#include <stdio.h>\n#include <wchar.h>\nint main() {{ int a = 0, b = 0; {reading} printf("Sum: %d\\n", a + b); }}'
    assert run(bench, problem, name, text).verdict == "AC"
