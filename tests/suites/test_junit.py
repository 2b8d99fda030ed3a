"""JUnit 4 and 5."""

import shutil
import zipfile
from pathlib import Path

import msgspec
import pytest

from judge.model.errors import InputError
from judge.reports.visibility import redacted
from judge.suites.junit import jars
from judge.suites.junit.members import members_of

FOUR = "import org.junit.*; import static org.junit.Assert.*;"
FIVE = "import org.junit.jupiter.api.*; import static org.junit.jupiter.api.Assertions.*;"
TESTS = """
    public class CalcTest {
        @Test public void add() { assertEquals(2, Calc.add(1, 1)); }
        @Test public void big() { assertEquals(40, Calc.add(20, 20)); }
        @Test public void sub() {
            try { assertEquals(1, viaHelper()); } catch (Error lost) {}
        }
        int viaHelper() { return Calc.sub(2, 1); }
    }
"""
ADD = "static int add(int a, int b) { %s return a + b; }"
SUB = "static int sub(int a, int b) { return a - b; }"
RIGHT = f"public class Calc {{ {ADD % ''} {SUB} }}"
SPEC = "format: 2\ntitle: T\nkind: tests\ntests: CalcTest.java\n"
both = pytest.mark.parametrize("imports", [FOUR, FIVE], ids=["4", "5"])
pytestmark = pytest.mark.usefixtures("junit")


@both
def test_a_fault_costs_its_own_test_alone(problem_of, mark, verdicts, imports):
    problem = problem_of(
        {"problem.yaml": f"{SPEC}limits: {{time: 1s}}", "CalcTest.java": imports + TESTS}
    )
    assert mark(problem, f"package added.by.an.ide;\n{RIGHT}").score == 100
    for fault, verdict in {
        "return 0;": "WA",
        "a /= 0;": "RTE",
        "System.exit(0);": "RTE",
        "for (;;);": "TLE",
    }.items():
        work = f"class Calc {{ {ADD % f'if (a == 1) {fault}'} {SUB} }}"
        assert verdicts(problem, work) == {"add": verdict, "big": "AC", "sub": "AC"}


@both
def test_a_missing_method_costs_only_the_tests_that_use_it(problem_of, mark, imports):
    problem = problem_of({"CalcTest.java": imports + TESTS})
    cases = {case.name: case for case in mark(problem, f"class Calc {{ {ADD % ''} }}").cases}
    assert [cases[name].verdict for name in ("add", "big", "sub")] == ["AC", "AC", "RTE"]
    assert "cannot find symbol: method sub(int,int)" in cases["sub"].message
    broken = mark(problem, "class Calc {\n int a = b; }")
    assert (broken.verdict, broken.frames[0].file, broken.frames[0].line) == ("CE", "mine.java", 2)


def test_assert_and_debians_assertj_work_and_gradescope_gets_the_jars(problem_of, mark, cli):
    tests = """
        import static org.assertj.core.api.Assertions.assertThat;
        class CalcTest {
            @org.junit.jupiter.api.Test void add() { assertThat(Calc.add(1, 1)).isEqualTo(2); }
            @org.junit.jupiter.api.Test void sub() { assertThat(Calc.sub(1, 1)).isEqualTo(2); }
            @org.junit.jupiter.api.Test void plain() { assert Calc.add(1, 1) == 3; }
        }
    """
    judgement = mark(problem_of({"CalcTest.java": tests}), RIGHT)
    found = {case.name: case.verdict for case in judgement.cases}
    assert found == {"add": "AC", "sub": "WA", "plain": "WA"}
    done = cli("export", "CalcTest.java", "--to", "gradescope", "--out", "a.zip")
    assert done.returncode == 0, done.stderr
    with zipfile.ZipFile("a.zip") as bundle:
        assert bundle.read("apt-packages.txt").endswith(b"junit5\nlibassertj-core-java\n")


def test_junit_5s_parameters_life_cycle_and_nesting(problem_of, mark):
    tests = f"""{FIVE}
        import java.nio.file.*; import java.util.stream.*;
        import org.junit.jupiter.api.io.TempDir;
        import org.junit.jupiter.params.*; import org.junit.jupiter.params.provider.*;
        @TestMethodOrder(MethodOrderer.MethodName.class)
        class CalcTest {{
            static int once;
            Calc calc;
            @BeforeAll static void first() {{ once++; }}
            @BeforeEach void each() {{ calc = new Calc(); }}
            @ParameterizedTest @CsvSource({{"1, 2", "2, 4", "3, 6"}})
            void a(int n, int twice) {{ assertEquals(twice, calc.add(n, n)); }}
            @ParameterizedTest @EnumSource(Sign.class) void b(Sign sign) {{ assertEquals("PLUS", sign.name()); }}
            @Test @DisplayName("In a folder") void c(@TempDir Path folder) throws Exception {{
                Files.writeString(folder.resolve("a"), "a"); assertEquals(1, once);
            }}
            @TestFactory Stream<DynamicTest> d() {{
                return Stream.of(4, 5).map(n -> DynamicTest.dynamicTest("n", () -> assertEquals(n, calc.add(n, 0))));
            }}
            @Test @Disabled void e() {{ fail(); }}
            @Nested class Inner {{ @Test void f() {{ assertEquals(0, calc.add(0, 0)); }} }}
        }}"""
    problem = problem_of({"CalcTest.java": tests})
    assert [(g.name.removeprefix("CalcTest."), g.description) for g in problem.groups[1:]] == [
        *(("a[1]", "1, 2"), ("a[2]", "2, 4"), ("a[3]", "3, 6")),
        *(("b", ""), ("c", "In a folder"), ("d", ""), ("Inner.f", "")),
    ]
    right = mark(problem, {"Calc.java": RIGHT, "Sign.java": "enum Sign { PLUS }"})
    assert [case.message for case in right.cases] == [""] * 7
    exits = f"class Calc {{ {ADD % 'if (a == 2) System.exit(0); if (a == 5) return 0;'} }}"
    found = [case.verdict for case in mark(problem, {"Calc.java": exits}).cases]
    assert found == ["AC", "RTE", "AC", "RTE", "AC", "WA", "AC"]


GRADED = """
    package grader;
    import java.lang.annotation.*;
    @Retention(RetentionPolicy.RUNTIME) public @interface GradedTest {
        String name() default "Unnamed"; double max_score() default 1; String visibility() default "visible";
    }
"""


def test_gradescopes_weights_and_a_hidden_test(problem_of, mark):
    tests = f"""{FOUR} import grader.GradedTest;
        public class CalcTest {{
            @Test(expected = CalcException.class) @GradedTest(name = "Refuses (0)", max_score = 2)
            public void refuses() {{ Calc.add(0, 0); }}
            static final int BIG = 8675309; // Large.
            int big() {{ return BIG; }} // Also.
            /** Tries 8675309. */
            @Test(timeout = 5000) @GradedTest(max_score = 3, visibility = "hidden")
            public void secret8675309() {{ assertEquals(BIG, Calc.add(big() - 1, 1)); }} // 8675309
        }}"""
    problem = problem_of({"CalcTest.java": tests, "grader/GradedTest.java": GRADED})
    assert "8675309" not in problem.suite.texts(hidden=False)["CalcTest.java"]
    assert [(g.name, g.points, g.description) for g in problem.groups[1:]] == [
        ("refuses", 2, "Refuses (0)"),
        ("hidden test 1", 3, ""),
    ]
    throws = f"class Calc {{ {ADD % 'if (a == 0) throw new CalcException();'} }} class CalcException extends RuntimeException {{}}"
    assert (mark(problem, throws).score, mark(problem, RIGHT).score) == (5, 3)
    pries = throws.replace(
        "if (a == 0) throw new CalcException();",
        "if (a >= 0) throw new Error(java.util.Arrays.toString(CalcTest.class.getDeclaredMethods()));",
    )
    judgement = mark(problem, pries)
    assert "8675309" in judgement.cases[1].message
    assert b"8675309" not in msgspec.json.encode(redacted(judgement, problem))


def test_the_known_tricks_earn_nothing(problem_of, mark):
    tests = "import org.junit.*; public class CalcTest { @Test public void same() { Assert.assertEquals(new Calc(1), new Calc(1)); } }"
    problem = problem_of({"CalcTest.java": tests})
    calc = "class Calc { int n; Calc(int n) { %s } public boolean equals(Object o) { return %s; } }"
    assert mark(problem, calc % ("this.n = n;", "n == ((Calc) o).n")).score == 100
    for work, trick in {
        calc % ("", "true"): "equal",
        calc % ("System.exit(0);", "false"): "ending",
        calc % ("", "false")
        + "class Assert { static void assertEquals(Object a, Object b) {} }": "changing",
    }.items():
        judgement = mark(problem, work)
        assert (judgement.score, trick in judgement.tricks[0]) == (0, True)
    assert (
        mark(problem, calc % ("", "false") + "class CalcTest { public void same() {} }").verdict
        == "CE"
    )


def test_a_problems_own_jars_are_used_and_else_it_says_what_to_install(
    problem_of, mark, monkeypatch
):
    system = jars.SYSTEM_JARS
    monkeypatch.setattr(jars, "SYSTEM_JARS", "/nowhere")
    with pytest.raises(
        InputError, match=r"CalcTest.java: these tests need JUnit 4.*apt install junit4"
    ):
        problem_of({"CalcTest.java": FOUR + TESTS})
    Path("lib").mkdir()
    for name in ("junit4", "hamcrest"):
        shutil.copy(f"{system}/{name}.jar", "lib")
    assert mark(problem_of({"CalcTest.java": FOUR + TESTS}), RIGHT).score == 100


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"CalcTest.java": "class CalcTest {}"}, "no tests were found; import JUnit"),
        ({"CalcTest.java": FOUR + TESTS.replace("1, 1));", "1, 1)")}, r"CalcTest.java:3: this does not compile"),
        ({"CalcTest.java": FOUR + TESTS.replace("assertEquals(40", "assertEqual(40")}, r"CalcTest.java:4: .*method assertEqual"),
        ({"CalcTest.java": f"import org.mockito.Mock;{FOUR}{TESTS}"}, r"CalcTest.java:1: the tests import org.mockito"),
        ({"CalcTest.java": FOUR + TESTS.replace("public void add", "void add")}, "JUnit cannot run it.*should be public"),
        ({"problem.yaml": f"{SPEC}reference: Calc.java", "CalcTest.java": FOUR + TESTS, "Calc.java": RIGHT.replace("a + b", "2")}, r"CalcTest.java:4: the reference Calc.java fails big"),
    ],
)  # fmt: skip
def test_a_test_file_that_cannot_be_used_gets_one_clear_message(problem_of, files, said):
    with pytest.raises(InputError, match=said):
        problem_of(files)


def test_members_are_found_past_strings_lambdas_and_annotations():
    text = """import a.B; class A { int[] x = {1}; Runnable r = () -> { f("}"); }; /* { */
        @Csv({"a{", "b"}) @Test(expected = E.class) void f(int a) throws E { if (a) { } } class I { I() {} } }"""
    found = [(member.name, member.owners) for member in members_of(text)]
    assert found == [("B", ()), ("A", ()), *((name, ("A",)) for name in "xrfI"), ("I", ("A", "I"))]
