"""Sources as students bring them, and what they are told when one does not compile."""

import pytest
from languages.polyglot import ALL, TWICE, answer, file_name, installed, prepare, refusal
from samples import ROOT

from judge.engine.job import Job
from judge.languages import registry
from judge.languages.scanning.pasted import with_plain_spaces
from judge.languages.sources import read_source
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.problem.catalog import load_problem

PASTED = {
    "java with a package after a comment, helpers and a clash with our imports": """
        /* package wrong; */ package a.b;
        import java.awt.*;
        import static a.b.Helper.two;
        public class Solution extends Base { }
        class Base {
            long twice(long n, long m) { return 0; }
            int twice(int n) { List unused = (java.awt.List) null; return two * n; }
        }
        class Helper { static int two = 2; }""",
    "java with LeetCode's Pair, streams and a class named like the library's": """
        class Stack { int größe = 2; }
        class Solution {
            public int twice(int n) {
                Pair<Integer, Stack> pair = new Pair<>(n, new Stack());
                return IntStream.of(pair.getKey()).map(x -> x * pair.getValue().größe).sum();
            }
        }""",
    "cpp with names that std has too, and a main": """
        #include <cstdio>
        int count = 2, data;
        struct Solution { int twice(int n) { return count * n + data; } };
        int main() { data = 1; }""",
    "cpp with the usual trick for fast input": """
        #pragma GCC optimize("O3")
        #include <bits/stdc++.h>
        static const auto fast = [] { ios::sync_with_stdio(false); cin.tie(0); return 0; }();
        map<int, int> factor = {{0, 2}};
        class Solution { public: int twice(int n) { cout << n; return factor[0] * n; } };""",
    "cpp with a rarely used part of the library": """
        struct Solution { int twice(int n) { return (complex<double>(n, 1) * 2.0).real(); } };""",
    "javascript as a static method": "class Solution { static twice(n) { return 2 * n; } }",
    "javascript that tests the class of a structuredClone": """
        function twice(n) {
          const all = { rows: [[n]], seen: new Map([[1, new Set()]]), bytes: new Int32Array(2) };
          all.self = all;
          const { rows, seen, bytes } = structuredClone(all).self;
          const fits = seen.get(1) instanceof Set && bytes instanceof Int32Array;
          return fits && rows[0] instanceof Array ? bytes.length * rows[0][0] : 0;
        }""",
    "javascript as a module": """\
        #!/usr/bin/env node
        'use strict';
        const assert = require("assert");
        module.exports = { twice: (n) => 2 * n };
        if (require.main === module) assert.fail(); // no newline after this""",
    "javascript with imports": """
        import assert, { ok as fine } from "node:assert";
        export default class Solution { twice(n) { fine(assert); return 2 * n; } }""",
}


@pytest.mark.parametrize("name", PASTED)
def test_a_pasted_file_works_untouched(bench, name):
    with prepare(bench.sandbox, name.split()[0], PASTED[name], TWICE) as program:
        assert answer(program, 21) == 42


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("java", "class Answer {}", ["class named Solution", "found Answer"]),
        (
            "java",
            "class Solution { int Twice(int n) { return n; } }",
            ["int twice(int n)", "Twice"],
        ),
        ("java", "class Solution { void twice(int n) {} }", ["int twice(", "void twice(int)"]),
        ("java", "class Solution { int twice(String n) { return 0; } }", ["twice(String)"]),
        (
            "java",
            "class Solution { Solution(int x) {} int twice(int n) { return 0; } }",
            ["constructor Solution()", "Solution(int)"],
        ),
        ("cpp", "struct Answer {};", ["class named Solution", "found Answer"]),
        ("cpp", "struct Solution { int Twice(int n) { return n; } };", ["twice(int n)", "Twice"]),
        ("cpp", "class Solution { int twice(int n) { return n; } };", ["public:"]),
        ("cpp", "struct Solution { int twice(string n) { return 0; } };", ["int twice(int n)"]),
        ("cpp", "struct Solution { int twice(int n) { return n; };", ["never closed"]),
        ("javascript", "var Twice = function (n) {};", ["twice(n)", "found Twice"]),
        ("javascript", "class Solution { double(n) {} }", ["twice(n)", "found double"]),
    ],
)
def test_a_missing_class_or_method_says_what_was_expected_and_found(bench, language, text, words):
    message = str(refusal(bench.sandbox, language, text, TWICE))
    assert all(word in message for word in words), message
    assert "judge" not in message


@pytest.mark.parametrize(
    ("language", "text", "signature"),
    [
        ("java", "package p;\nclass Solution {\nint twice(int n) { return oops; }\n}", TWICE),
        ("cpp", "struct Solution {\n\nint twice(int n) { return oops; }\n};", TWICE),
        (
            "cpp",
            "#include <set>\nstruct A {};\nint main() { std::set<A>{{}, {}}; /* oops */ }",
            None,
        ),
        ("javascript", "var twice = function (n) {\n\nreturn n oops;\n}", TWICE),
        ("javascript", "\n\nlet let oops;", None),
        ("c", "int main(void) {\n\nreturn oops;\n}", None),
        ("rust", "fn main() {\n\noops();\n}", None),
    ],
)
def test_a_compile_error_has_the_students_own_file_and_line(bench, language, text, signature):
    error = refusal(bench.sandbox, language, text, signature)
    (frame,) = error.frames
    assert (frame.file, frame.line) == (file_name(language), 3)
    assert "oops" in frame.text
    assert "submission" not in str(error)


@pytest.mark.parametrize("language", ["java", "cpp", "c", "rust"])
def test_a_standard_input_program_needs_a_main(bench, language):
    assert "main" in str(refusal(bench.sandbox, language, "// nothing\n"))


@pytest.mark.parametrize("language", ALL)
def test_starter_code_for_standard_input_runs(bench, language):
    with prepare(bench.sandbox, language, installed(language).starter(None)) as program:
        assert program.run(b"1\n").verdict is None


@pytest.mark.parametrize(
    "path",
    sorted(
        p for p in ROOT.glob("submissions/*/accepted/*") if p.suffix in (".java", ".cpp", ".js")
    ),
    ids=lambda path: f"{path.parts[-3]}-{path.name}",
)
def test_the_bundled_solutions_pass_the_examples(bench, path):
    source = read_source(path)
    installed(source.language)
    assert Job(load_problem(path.parts[-3]), source, samples=True).run(bench).verdict == "AC"


@pytest.mark.parametrize(
    ("language", "text", "hint"),
    [
        ("python", "x = \u201ca\u201d", "curly quotes"),
        ("python", "x = 2 \u2013 1", "long dashes"),
        ("python", "x = '\xa0' oops", None),
        ("java", "class Solution {\nint x = 2 \u2212 1;\n}", "long dashes"),
        ("java", "class Solution { oops; } // it\u2019s", None),
        ("cpp", "struct Solution {\nchar x = \u2018a\u2019;\n};", "curly quotes"),
    ],
)
def test_a_character_from_a_web_page_is_named_when_it_is_the_fault(bench, language, text, hint):
    message = str(refusal(bench.sandbox, language, text, TWICE))
    assert hint in message if hint else "pasted" not in message
    assert "judge" not in message


SAYS = {
    "python": "if True:\n~~print(~^'a~b')  # it's~so",
    "java": 'class M {\n~~public~static void ma^in(String[] a) { char q = \'"\';~System.out.println("a~b"); } }',
    "cpp": '#include~<cstdio>\n^int~main() { int n = 1\'000;~puts(R"x(a~b)x"); }',
    "c": '#include~<stdio.h>\n#define~SAID "a~b"\nint~main(void) {^ puts(SAID); }',
    "javascript": 'const~quote = /"/;\n^console.log(~`a~b`);',
    "rust": 'fn~said<\'a>(_: &\'a~u8) -> &\'a str {\n~r#"a~b"# }\n^fn main() { println!("{}", said(&1)); }',
}


@pytest.mark.parametrize("language", SAYS)
def test_odd_spaces_are_read_as_plain_ones_but_not_in_a_string(bench, make_problem, language):
    installed(language)
    problem = make_problem(
        'format: 1\ntitle: T\nkind: stdin\nchecker: exact\nexamples: [{input: 1, expected: "a\\_b"}]'
    )
    text = SAYS[language].replace("~", "\xa0").replace("^", "\u200b")
    judgement = Job(problem, Source(file_name(language), text, language)).run(bench)
    assert judgement.verdict is Verdict.AC, judgement.message
    [note] = judgement.notes
    assert f"{file_name(language)}:{2 if language in ('python', 'java') else 1}: no-break" in note


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("python", "x = '''it's\n~''' + \"\\\"~\"  # ~"),
        ("java", 'char c = \'~\'; /* " \n ~ */ String s = """\n "~"\n"""; // ~'),
        ("cpp", 'auto s = R"(" ~\n~)";'),
        ("javascript", "x = a / b + '/~' + s.split(/[/~]'/) + `\n~`"),
        ("python", """f"~{{~}} {'~'.join(x):~>9}" + '{~}'"""),
        ("rust", 'let s = "\n~"; let r = r#"\\"~"#;'),
    ],
)
def test_a_source_with_odd_spaces_in_literals_alone_is_left_as_it_is(language, text):
    source = Source("a", text.replace("~", "\xa0"), "any")
    assert with_plain_spaces(source, registry.syntax_of(language)) == (source, ())


@pytest.mark.parametrize(
    ("language", "text", "plain"),
    [
        ("python", 'f"~{a~+ b[1:~2]}"', 'f"~{a + b[1: 2]}"'),
        ("javascript", "`~${a~+ '~'}`", "`~${a + '~'}`"),
    ],
)
def test_the_code_within_a_string_is_code(language, text, plain):
    source = Source("a", text.replace("~", "\xa0"), language)
    made, _ = with_plain_spaces(source, registry.syntax_of(language))
    assert made.content == plain.replace("~", "\xa0")
