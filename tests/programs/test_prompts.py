"""`prompts: ignore`, and the hint that is given without it."""

import pytest
from whole_programs import HEAD, java, run

from judge.engine.custom_run import CustomRun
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
    "awaits.js": 'const r = require("readline/promises").createInterface(process.stdin, process.stdout);\n(async () => { const a = await r.question("A "); await new Promise(go => setTimeout(go, 5)); console.log("Sum:", +a + +(await r.question("B "))); })();',
    "events.js": 'const r = require("readline").createInterface({input: process.stdin}); let sum = 0; console.log("A?");\nr.on("line", a => { sum += +a; console.log("More?"); }).on("close", () => console.log("Sum:", sum));',
    "anew.js": 'const ask = q => new Promise(go => { const r = require("readline").createInterface(process.stdin, process.stdout); r.question(q, a => { r.close(); go(+a); }); });\n(async () => console.log("Sum:", await ask("A ") + await ask("B ")))();',
    "whole.js": 'process.stdout.write("Numbers: ");\nconst [a, b] = require("fs").readFileSync(0, "utf8").split("\\n");\nconsole.log("Sum:", +a + +b);',
    "data.js": 'process.stdin.on("data", d => console.log("Sum:", eval(`${d}`.trim().replace("\\n", "+"))));\nprocess.stdout.write("Numbers: ");',
    "flushed.rs": 'use std::io::*;\nfn ask(p: &str) -> i32 { print!("{p}"); stdout().flush().unwrap(); let mut s = String::new(); stdin().read_line(&mut s).unwrap(); s.trim().parse().unwrap() }\nfn main() { let a = ask("A: "); let b = ask("B: "); println!("Sum: {}", a + b); }',
}


@pytest.mark.parametrize("name", PROMPTING)
def test_prompts_are_left_out_or_else_named_as_the_cause(bench, make_problem, name):
    judgement = run(bench, make_problem(IGNORING), name, PROMPTING[name])
    assert judgement.verdict == "AC", judgement.message
    judgement = run(bench, make_problem(SUM, "kept"), name, PROMPTING[name])
    if name in ("awaits.js", "anew.js"):
        return  # From a file, these lose a line.
    assert judgement.verdict == "WA"
    assert "right but for its prompts" in judgement.message


@pytest.mark.parametrize(
    "text",
    ['input("A: "); print("Sum: 8")', 'input(); print("Total"); input(); print("Sum: 7")'],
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


def asking(first, second="", last='"Sum: 7"'):
    return f"print({first!r}, end=''); input(); print({second!r}, end=''); input(); print({last})"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("First number ", "Second number (1-8) - "),
        ("\nA: ", "\nB?\n\n"),
        ("Erste Zahl eingeben ", "高さ\uff1a"),
        ("Adder\n=====\n1. Add\n2. Quit\n> ", "Adder\n=====\n1. Add\n2. Quit\n> "),
        ("What is A?\n> ", "Enter B\n> "),
        ("Pick a number\n", "Pick a number\n"),
    ],
)
def test_prompts_of_any_wording_greetings_and_menus_are_left_out(
    bench, make_problem, first, second
):
    problem = make_problem(IGNORING)
    assert run(bench, problem, "a.py", asking(first, second)).verdict == "AC"
    assert run(bench, problem, "a.py", asking(first, second, "8")).failure.got == "8\n"


@pytest.mark.parametrize(
    ("example", "expected", "before", "last"),
    [
        ("prime", "prime", "not ", "prime"),
        ("kein Treffer", "Treffer", "kein ", "Treffer"),
        ("VALID", "VALID", "IN", "VALID"),
        ("5", "5", "-", "5"),
        ("5", "5", "1\n", "5"),
        ("The sum is 9", "The sum is 7", "The sum is 3\n", "The sum is 7"),
    ],
)
def test_what_is_like_an_answer_gives_no_second_guess(
    bench, make_problem, example, expected, before, last
):
    problem = make_problem(
        f'{HEAD}prompts: ignore\nexamples: [{{input: "0\\n0", expected: {example}}}]\n'
        f'groups: [{{name: g, cases: [{{input: "3\\n4", expected: {expected}}}]}}]'
    )
    for prompts in ((before, ""), ("", before)):
        assert run(bench, problem, "a.py", asking(*prompts, repr(last))).score == 0


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (asking("Even or odd? ", last="'even'"), "WA"),
        (asking("", "Guess, odd or even ", last="'even'"), "WA"),
        (asking("Even or odd? ", last="'odd'"), "AC"),
        ("input(); print('It is odd', end=''); input()", "AC"),
        ("input(); input('It is odd\\nAgain? ')", "AC"),
    ],
)
def test_a_search_finds_an_answer_beside_a_prompt_but_not_in_one(
    bench, make_problem, text, verdict
):
    spec = 'prompts: ignore\nchecker: contains\nexamples: [{input: "3\\n4", expected: odd}]'
    assert run(bench, make_problem(HEAD + spec), "a.py", text).verdict == verdict


def test_prompts_are_still_left_out_once_input_comes_in_bulk(bench, make_problem):
    spec = f'{HEAD}prompts: ignore\nexamples: [{{file: 1.in, expected: "5000"}}]'
    text = "n = 0\nfor _ in range(5000):\n print('N:', end=' '); n += int(input())\nprint(n)"
    problem = make_problem(spec, **{"1_in": "1\n" * 5000})
    assert run(bench, problem, "a.py", text).verdict == "AC"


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
