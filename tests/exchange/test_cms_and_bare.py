"""CMS's tasks, and folders that hold only tests."""

import shutil

import pytest

from judge.model.errors import InputError

TASK = "name: twice\ntitle: Twice\ntime_limit: 2\nmemory_limit: 64\nn_input: 4\n"
STREAMS = TASK + 'infile: ""\noutfile: ""\n'
TESTS = {
    f"{word}/{word}{n}.txt": f"{(n + 1) * k}\n"
    for n in range(4)
    for word, k in (("input", 1), ("output", 2))
}
GEN = "# A comment\n#ST: 30\n1 # small\n#COPY: a.txt\n\n# ST: 70\n3\n4\n"


def stated(kind, parameters):
    return {"task.yaml": f"{STREAMS}score_type: {kind}\nscore_type_parameters: {parameters}"}


@pytest.mark.parametrize(
    ("files", "scores"),
    [
        ({"gen/GEN": GEN}, [100, 70, 70, 30]),
        ({}, [100, 75, 75, 75]),
        ({"task.yaml": STREAMS + "total_value: 200"}, [200, 150, 150, 150]),
        (stated("Sum", 5) | {"gen/GEN": GEN}, [20, 15, 15, 15]),
        (stated("GroupMin", "[[10, 1], [90, 3]]"), [100, 90, 10, 10]),
        (stated("GroupMul", "[[40, '00[01]'], [60, '00[1-3]']]"), [100, 60, 0, 40]),
    ],
)
def test_a_task_is_scored_as_cms_does(imported, score, files, scores):
    problem, _ = imported({"task.yaml": STREAMS} | TESTS | files)
    assert [score(problem, n) for n in range(4)] == scores


def test_a_task_that_names_no_files_uses_the_usual_ones(imported):
    solution = "open('output.txt', 'w').write(str(2 * int(open('input.txt').read())))"
    problem, notes = imported(
        TESTS | {"task.yaml": TASK, "sol/solution.py": solution, "sol/slow.py": ""}
    )
    assert (problem.input_file, len(problem.references)) == ("input.txt", 1)
    assert "sol/slow.py: the task does not say" in notes


def test_a_checker_and_a_grader(imported, judged):
    files = {
        "task.yaml": STREAMS,
        "check/checker": "#!/usr/bin/env python3\nimport sys\nprint(open(sys.argv[3]).read())",
        "sol/grader.py": "import twice\nprint(twice.share)",
    }
    assert judged(imported(TESTS | files)[0], "share = 0.25").score == 25


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"task.yaml": TASK + "output_only: True"}, r"task.yaml:6: only batch"),
        ({"check/manager.cpp": ""}, "check/manager.cpp: only batch"),
        ({"check/checker": "\x7fELF"}, "built from its source"),
        ({"task.yaml": TASK.replace(": 2", ": fast")}, r"task.yaml:3: 'time_limit' must be a number"),
        ({"gen/GEN": GEN + "5\n"}, "task.yaml:5: gen/GEN has 5 tests"),
        ({"gen/GEN": "#ST: many\n"}, "GEN:1: write a subtask"),
        ({"output/output2.txt": None}, "output2.txt: this is missing"),
        (stated("GroupThreshold", "[[100, 4, 0.5]]"), "task.yaml:8: GroupThreshold cannot"),
        (stated("GroupMin", "[[100, 5]]"), "task.yaml:9: the tests are 000 to 003"),
    ],
)  # fmt: skip
def test_a_task_that_cannot_be_taken_is_refused(imported, files, said):
    with pytest.raises(InputError, match=said):
        imported({"task.yaml": STREAMS} | TESTS | files)


@pytest.mark.parametrize(
    ("input", "answer"),
    [
        ("#.in", "#.ans"),
        ("tests/#.IN", "tests/#.OUT"),
        ("#", "#.a"),
        ("input#.txt", "output#.txt"),
        ("input/input#.txt", "output/output#.txt"),
        ("in/#.txt", "out/#.txt"),
        ("sum.in.#", "sum.out.#"),
        ("input.#", "answer.#"),
        ("test#/sum.inp", "test#/sum.out"),
        ("test#/input.txt", "test#/output.txt"),
        ("data/case_#_in.txt", "data/case_#_expected.txt"),
    ],
)
def test_bare_tests_are_paired_by_their_names(imported, score, input, answer):
    files = {
        name.replace("#", str(n)): f"{n * k}\n"
        for n in (10, 2, 1)
        for name, k in ((input, 1), (answer, 2))
    }
    problem, notes = imported(files | {"README.md": ""})
    (group,) = problem.groups[1:]
    assert [case.input for case in group.cases] == [b"1\n", b"2\n", b"10\n"]
    assert (score(problem), score(problem, 2)) == (100, 0)
    assert "README.md: only tests are taken" in notes


def test_a_zips_folders_are_groups_and_its_samples_are_examples(imported, score, tmp_path):
    for number, stem in enumerate(("sample/1", "easy/1", "hard/1", "hard/2"), 1):
        (path := tmp_path / "all" / "twice" / stem).parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".in").write_text(f"{number}\n")
        path.with_suffix(".out").write_text(f"{2 * number}\n")
    shutil.make_archive(tmp_path / "twice", "zip", tmp_path / "all")
    problem, notes = imported(name="twice.zip")
    assert [group.name for group in problem.groups] == ["examples", "easy", "hard"]
    assert (score(problem, 4), "the folders share 100 points" in notes) == (50, True)


@pytest.mark.parametrize(
    ("names", "said"),
    [
        ("notes.txt", "it has no tests"),
        ("1.in 1.out 2.in", "2.in: no answer goes"),
        ("1.in 1.out 2.out", "2.out: no input goes"),
        ("1.in 1.inp 1.out", "part of the same test"),
        ("a/task.yaml b/problem.xml", "holds 2 problems"),
    ],
)
def test_tests_that_do_not_pair_up_are_refused(imported, names, said):
    with pytest.raises(InputError, match=said):
        imported(dict.fromkeys(names.split(), "1\n"))
