"""`sanitize` and `strict`, in C and C++."""

import resource
from functools import partial

import pytest
from whole_programs import HEAD, run, source

PLAIN = HEAD + "examples: [{input: 4, expected: 1}]\n"
SANITIZED = PLAIN + "sanitize: true\nlimits: {memory: 64MiB, time: 0.3s}"
FUNCTION = """format: 2
title: T
signature: {method: f, params: {a: "int[]"}, returns: int}
examples: [{args: {a: [1, 2]}, expected: 1}]
"""


def c(body):
    return f'#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\nint main() {{ int n; scanf("%d", &n);\n{body}\nputs("1"); }}'


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (
            "int *a = malloc(n * sizeof *a); a[n] = 1;",
            "wrote past the end of a block of 16 bytes from malloc or new: it has items 0 to 3, and this was item 4",
        ),
        ('char word[4]; strcpy(word, n ? "four" : "");', "wrote past the end of 'word' (4 bytes)"),
        ("int *a = malloc(8); free(a); n = *(volatile int *)a;", "had already been freed"),
        ("int *a = malloc(8); free(a); free(a);", "freed the same memory twice"),
        ("int a[4] = {0}; n = a[n];", "index 4 out of bounds"),
        ('printf("%d", n + 2147483647);', "cannot be represented in type 'int'"),
    ],
)
def test_a_fault_is_told_at_the_students_line(bench, make_problem, body, message):
    judgement = run(bench, make_problem(SANITIZED), "a.c", c(body))
    assert judgement.verdict == "RTE"
    assert message in judgement.message
    assert (judgement.failure.frames[-1].line, judgement.failure.printed) == (5, "")


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("pthread_t t; pthread_create(&t, 0, (void *)getchar, 0); pthread_join(t, 0);", "AC"),
        (
            "int dive(int d) { char a[99]; a[d % 9] = 1; return dive(d + 1) + a[0]; } dive(n);",
            "MLE",
        ),
        ("for (;;);", "TLE"),
        ("for (int i = 0; i < 1500000; i++) *(volatile char *)malloc(24) = 1;", "AC"),
        (
            "for (int i = 0; i < 400; i++) for (volatile char *p = malloc(1 << 20), *q = p; q < p + (1 << 20); q += 4096) *q = 1;",
            "MLE",
        ),
        ('if (fopen("/etc/passwd", "r") || fopen("/proc/self/maps", "r")) return 1;', "AC"),
    ],
)
def test_the_limits_and_guards_hold(bench, make_problem, body, verdict):
    spec = SANITIZED.replace("0.3s", "0.05s" if verdict == "TLE" else "5s")
    assert run(bench, make_problem(spec), "a.c", c(body)).verdict == verdict


def test_page_tables_count_as_memory(bench, make_problem):
    body = "volatile char *p = mmap(0, 1L << 37, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0); for (long i = 0; i < 1L << 37; i += 2 << 20) peek(p + i); sleep(1);"
    before = '#include <sys/mman.h>\n#include <unistd.h>\n__attribute__((no_sanitize("address"))) void peek(volatile char *p) { *p; }\n'
    assert run(bench, make_problem(SANITIZED), "a.c", before + c(body)).verdict == "MLE"


def test_a_cpp_function_is_checked_and_exceptions_raise_no_false_alarm(bench, make_problem):
    beyond = "groups: [{name: g, cases: [{args: {a: [1, 4]}, expected: 1}]}]\n"
    problem = make_problem(FUNCTION + beyond + "sanitize: true")
    throwing = """
        void dive(int n) { char a[40] = {}; snprintf(a, 40, "%d", n); if (!n) throw 1; dive(n - 1); puts(a); }
        __attribute__((noinline)) int wide() { char b[4000]; memset(b, 1, sizeof b); b[3999] = 0; return strlen(b) > 0; }
        int f(vector<int>& a) { try { dive(30); } catch (int) {} return wide() && a.size() == 2 ?
            a[a[1] - 2] : 0; }
    """
    judgement = run(bench, problem, "a.cpp", throwing)
    assert [case.verdict for case in judgement.cases] == ["AC", "RTE"]
    assert "past the end of a vector" in judgement.message
    assert judgement.failure.frames[-1].line == 4


def test_strict_c_needs_its_includes_and_otherwise_gets_a_note(bench, make_problem):
    text = '#include <stdio.h>\nint main() { printf("%g", (double)atof("1")); }'
    assert "without #include <stdlib.h>" in run(bench, make_problem(PLAIN), "a.c", text).notes[0]
    judgement = run(bench, make_problem(PLAIN + "strict: true", "b"), "a.c", text)
    assert (judgement.verdict, judgement.frames[0].line) == ("CE", 2)


def test_strict_c_has_no_void_main(bench, make_problem):
    text = '#include <stdio.h>\nvoid main() { puts("1"); }'
    judgement = run(bench, make_problem(PLAIN + "strict: true"), "a.c", text)
    assert (judgement.verdict, judgement.frames[0].line) == ("CE", 2)


def test_strict_cpp_is_given_no_header_not_even_the_harnesss(bench, make_problem):
    problem, text = (
        make_problem(FUNCTION + "strict: true"),
        "int f(std::vector<int> a) { return 1; }",
    )
    judgement = run(bench, problem, "a.cpp", text)
    assert (judgement.verdict, judgement.frames[0].line) == ("CE", 1)
    assert run(bench, problem, "a.cpp", "#include <vector>\n" + text).verdict == "AC"


def test_an_undeclared_variable_is_not_blamed_on_the_library(bench, make_problem):
    text = "int f(vector<int>& a) {\n  for (int x : a) count += x;\n  return count;\n}"
    judgement = run(bench, make_problem(FUNCTION), "a.cpp", text)
    assert "'count' is not declared in this program" in judgement.message


def test_a_machine_that_cannot_run_the_sanitizers_blames_no_student(cli, write_problem, tmp_path):
    (tmp_path / "a.c").write_text(source("a.c", c("")).content)
    capped = partial(resource.setrlimit, resource.RLIMIT_AS, (1 << 36, 1 << 36))
    done = cli("run", write_problem(SANITIZED), "a.c", preexec_fn=capped)
    assert (done.returncode, "the sanitizers cannot start" in done.stdout) == (3, True)


def test_a_provided_header_is_found_in_angle_brackets(bench, make_problem):
    problem = make_problem(PLAIN + "provide: course.h", course_h="#define ONE 1")
    assert run(bench, problem, "a.c", "#include <course.h>\n" + c("n = ONE;")).verdict == "AC"
