"""Verdicts, scores, and the problem's own programs."""

import tracemalloc

import pytest
from languages.polyglot import installed
from samples import FIRST_SUM, RIGHT, ROOT, first_sum

from judge.engine.job import Job
from judge.engine.pool.local import Pool
from judge.engine.programs import running
from judge.model.errors import InputError
from judge.model.judgement import Verdict
from judge.model.limits import GIB, MIB, Limits
from judge.model.source import Source
from judge.problem.catalog import load_problem

GROUPED = (
    FIRST_SUM
    + """\
groups:
  - name: whole
    points: 40
    cases:
      - {args: {numbers: [1], k: 1}, expected: 1}
      - {args: {numbers: [2], k: 1}, expected: 2}
      - {args: {numbers: [3], k: 1}, expected: 3}
  - name: shared
    points: 60
    scoring: each
    cases:
      - {args: {numbers: [2, 0], k: 1}, expected: 2}
      - {args: {numbers: [5], k: 1}, expected: 5}
      - {args: {numbers: [6], k: 1}, expected: 6}
"""
)
FLAWED = first_sum("if numbers[0] == 2: return 0", "return sum(numbers[:k]) // (numbers[0] != 6)")
GENERATED = FIRST_SUM + (
    "reference: solution.py\ngenerator: generator.py\nvalidator: validator.py\nchecker: checker.py\n"
    "groups: [{name: made, generate: [{call: make, count: 3}]}]\n"
)
OWN_PROGRAMS = {
    "solution_py": RIGHT,
    "generator_py": "def make(rng):\n    return {'numbers': rng.ints(3, 0, 99), 'k': 2}",
    "validator_py": "def validate(numbers, k):\n    assert k <= len(numbers), 'k is too large'",
    "checker_py": "def check(args, expected, got):\n    return expected == got",
}


def test_a_group_stops_at_its_first_failure_and_the_first_failure_is_the_verdict(
    judged, make_problem
):
    judgement = judged(make_problem(GROUPED), FLAWED)
    assert (judgement.verdict, judgement.score, judgement.max_score) == (Verdict.WA, 20, 100)
    assert [(case.name, case.verdict) for case in judgement.cases] == [
        *[("examples/1", "AC"), ("whole/1", "AC"), ("whole/2", "WA")],
        *[("shared/1", "WA"), ("shared/2", "AC"), ("shared/3", "RTE")],
    ]
    assert (judgement.failure.case, judgement.failure.hidden) == ("whole/2", True)


def test_all_cases_change_no_score_and_samples_run_the_examples(judged, make_problem):
    problem = make_problem(GROUPED)
    everything = judged(problem, FLAWED, all_cases=True)
    assert (len(everything.cases), everything.score) == (7, 20)
    samples = judged(problem, FLAWED, samples=True)
    assert (samples.verdict, len(samples.cases)) == (Verdict.AC, 1)


def test_what_is_printed_on_hidden_cases_is_not_passed_on(judged, make_problem):
    text = first_sum("if k == 1: print(numbers)", "return sum(numbers[:k])")
    assert judged(make_problem(GROUPED), text).printed == ""


def test_each_case_has_its_own_peak_of_memory(judged, make_problem):
    text = first_sum(
        "hoard = b'x' * (50 << 20 if numbers == [2] else 0)", "return sum(numbers[:k])"
    )
    heavy = [c.name for c in judged(make_problem(GROUPED), text).cases if c.memory_kb > 50_000]
    assert heavy == ["whole/2"]


def test_results_do_not_depend_on_the_number_of_workers(make_problem):
    problem = make_problem(GROUPED)
    jobs = [
        Job(problem, Source(f"{i}.py", t, "python"))
        for i, t in enumerate([FLAWED, RIGHT, "if"] * 3)
    ]

    def results(size):
        with Pool(size) as pool:
            return [(j.source, j.verdict, j.score, j.failure, j.groups) for j in pool.map(jobs)]

    assert results(1) == results(3)


@pytest.mark.parametrize("role", ["generator", "validator", "reference", "checker"])
@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("1 // 0", "ZeroDivisionError"),
        ("import time; time.sleep(30)", "slept or waited"),
        ("open(__import__('os').__file__, 'r+')", "PermissionError"),
        ("if", "does not compile"),
    ],
)
def test_a_fault_in_the_problems_own_code_is_named_and_not_scored(
    judged, make_problem, monkeypatch, role, fault, said
):
    monkeypatch.setattr(running, "generous", lambda _: Limits(0.3, GIB, MIB))
    key = "solution_py" if role == "reference" else f"{role}_py"
    problem = make_problem(GENERATED, **OWN_PROGRAMS | {key: f"{fault}\n{OWN_PROGRAMS[key]}"})
    judgement = judged(problem, RIGHT)
    assert (judgement.verdict, judgement.score) == (Verdict.JE, None)
    assert all(part in judgement.message for part in (key.replace("_", "."), f"the {role}", said))


@pytest.mark.parametrize(
    ("made", "said"),
    [
        ("{'numbers': [1], 'k': 2}", "k is too large"),
        ("{'numbers': [1.5], 'k': 1}", "numbers[0] is 1.5"),
        ("{'numbers': [1]}", "the keys numbers, k"),
        ("None", "the keys numbers, k"),
    ],
)
def test_a_generator_must_make_valid_cases(judged, make_problem, made, said):
    files = OWN_PROGRAMS | {"generator_py": f"def make(rng): return {made}"}
    judgement = judged(make_problem(GENERATED, **files), RIGHT)
    assert (judgement.verdict, said in judgement.message) == (Verdict.JE, True)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [("expected: 9", "expected: 8", "disagrees"), ("k: 2}", "k: 7}", "k is too large")],
)
def test_an_example_that_contradicts_the_problem_is_refused(judged, make_problem, old, new, said):
    with pytest.raises(InputError, match=rf"problem\.yaml:10: .*{said}"):
        judged(make_problem(GENERATED.replace(old, new), **OWN_PROGRAMS), RIGHT)


def test_a_checker_gives_partial_credit_and_sees_only_well_typed_answers(judged):
    problem = load_problem(ROOT / "examples/problems/own-checker")
    ones = judged(problem, "def pay(amount): return [1] * amount")
    assert (ones.verdict, 50 <= ones.score < 60) == (Verdict.WA, True)
    assert judged(problem, "def pay(amount): return [2]").message == "coins are worth 1, 3 and 4"
    assert judged(problem, "def pay(amount): return 'x'").verdict is Verdict.WA


@pytest.mark.parametrize(
    ("text", "verdict", "said"),
    [
        ("print(500, flush=True); assert input() == 'correct'", Verdict.AC, ""),
        ("print(500, flush=True); input(); import time; time.sleep(0.3); print()", Verdict.AC, ""),
        ("print(500, flush=True); input(); print('.' * 300_000)", Verdict.AC, ""),
        ("print(500, flush=True)", Verdict.AC, ""),
        ("print('x', flush=True); input()", Verdict.WA, "a guess is a whole number"),
        ("print('x', flush=True); import time; time.sleep(30)", Verdict.WA, "whole number"),
        ("", Verdict.WA, "a guess is a whole number"),
        ("print(1, flush=True); input(); 1 // 0", Verdict.RTE, "ZeroDivisionError"),
        ("print(500, flush=True); input(); 1 // 0", Verdict.RTE, "ZeroDivisionError"),
        ("import sys; print(500); sys.stdin.readline()", Verdict.TLE, "is each line flushed?"),
        ("import sys; open(sys.argv[1])", Verdict.RTE, "IndexError"),
    ],
)
def test_interactive_verdicts_go_to_whoever_failed_first(judged, text, verdict, said):
    judgement = judged(load_problem(ROOT / "examples/problems/interactive"), text, samples=True)
    assert (judgement.verdict, said in judgement.message) == (verdict, True), judgement.message


def test_neither_side_dies_of_a_last_word_that_the_other_did_not_wait_for(bench, make_problem):
    installed("c")
    spec = "format: 1\ntitle: T\nkind: interactive\ninteractor: talk.c\nexamples: [{input: 1}]"

    def verdict(ours, theirs):
        main = "#include <stdio.h>\n#include <unistd.h>\nint main() {{ {} }}".format
        problem = make_problem(spec, talk_c=main(f"getchar(); {ours} return 42;"))
        source = Source("a.c", main(f'puts("a"); fflush(stdout); {theirs}'), "c")
        return Job(problem, source).run(bench).verdict

    late = 'usleep(300000); puts(""); fflush(stdout);'
    assert [verdict("", late), verdict(late, "")] == [Verdict.AC, Verdict.AC]


def test_an_interactor_that_crashes_is_the_judges_fault(judged, make_problem):
    spec = "format: 1\ntitle: T\nkind: interactive\ninteractor: talk.py\nexamples: [{input: 1}]"
    judgement = judged(make_problem(spec, talk_py="1 // 0"), "input()")
    assert (judgement.verdict, "talk.py:1: the interactor" in judgement.message) == (
        Verdict.JE,
        True,
    )


@pytest.mark.parametrize(
    ("ending", "verdict", "score"),
    [
        ("exit(42 if same else 43)", Verdict.AC, 100),
        ("open(feedback + 'score_multiplier.txt', 'w').write('0.25'); exit(42)", Verdict.WA, 25),
        ("exit(43)", Verdict.WA, 0),
        ("exit(0)", Verdict.JE, None),
    ],
)
def test_a_stand_alone_checker_follows_the_icpc_protocol(
    judged, make_problem, ending, verdict, score
):
    spec = """
        format: 1
        title: T
        kind: stdin
        checker: {program: check.py, arguments: [flag]}
        examples: [{input: 1, expected: 2}]
    """
    checker = (
        "import sys\n_, given, answer, feedback, flag = sys.argv\n"
        "same = (open(given).read(), open(answer).read(), flag) == ('1\\n', sys.stdin.read(), 'flag')\n"
    )
    judgement = judged(make_problem(spec, check_py=checker + ending), "print(2)")
    assert (judgement.verdict, judgement.score) == (verdict, score)


def test_a_large_case_is_not_held_in_memory(judged, write_problem):
    spec = (
        "format: 1\ntitle: T\nkind: stdin\nlimits: {time: 20s}\ngroups: [{name: big, files: data}]"
    )
    folder = write_problem(spec, **{"data/readme_txt": ""})
    row = b"1234567890" * 10
    for name, ending in (("1.in", b"\r\n"), ("1.ans", b" \n")):
        (folder / "data" / name).write_bytes((row + ending) * 300_000)
    copies = "import shutil, sys\nshutil.copyfileobj(sys.stdin.buffer, sys.stdout.buffer)\n"
    tracemalloc.start()
    try:
        problem = load_problem(folder)
        right, wrong = judged(problem, copies), judged(problem, copies + "print(0)")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (right.verdict, peak < 12 * MIB) == (Verdict.AC, True)
    assert wrong.message == 'line 300001: expected the end of the output, got "0"'


def test_a_slow_job_holds_back_no_other_result(make_problem):
    problem = make_problem(FIRST_SUM.replace("time: 1s", "time: 60s"))
    texts = first_sum("time.sleep(50)"), RIGHT, RIGHT
    with Pool(2) as pool:
        results = pool.as_they_come(Job(problem, Source("a.py", text, "python")) for text in texts)
        assert [next(results)[0], next(results)[0]] == [1, 2]
