"""Standard-input programs, and a problem's own programs, in each language."""

import hashlib

import pytest
from languages.polyglot import ALL, LIMITS, TWICE, installed, prepare
from msgspec.structs import replace

from judge.engine.job import Job
from judge.model.case import StoredFile, blob_size
from judge.model.judgement import Verdict
from judge.model.limits import MIB
from judge.model.source import Source

# With no arguments each copies its input; with one, it writes a companion's word to that file.
C_TOOL = """
    #include <stdio.h>
    #include "word.h"
    int main(int count, char **args) {
        if (count > 1) return fputs(WORD, fopen(args[1], "w")) < 0;
        for (int letter; (letter = getchar()) != EOF;) putchar(letter);
    }"""
TOOLS = {
    "c": (C_TOOL, "word.h", '#define WORD "héllo"'),
    "cpp": (C_TOOL, "word.h", '#define WORD "héllo"'),
    "java": (
        """
        class Helper { void main(int decoy) {} }
        public class Tool {
            public static void main(String[] args) throws Exception {
                if (args.length == 0) new Thread(null, Tool::copy, "big", 1 << 26).start();
                else try (var file = new FileWriter(args[0])) { file.write(Word.TEXT); }
            }
            static void copy() {
                try { System.in.transferTo(System.out); } catch (IOException error) { }
            }
        }""",
        "Word.java",
        'public class Word { static final String TEXT = "héllo"; }',
    ),
    "javascript": (
        """
        const fs = require("fs");
        if (process.argv[2]) fs.writeFileSync(process.argv[2], require("./word").text);
        else if (require.main === module) process.stdout.write(fs.readFileSync("/dev/stdin"));
        process.exit(0);""",
        "word.js",
        'exports.text = "héllo";',
    ),
    "rust": (
        """
        mod word;
        use std::io::*;
        fn main() {
            match std::env::args().nth(1) {
                Some(path) => std::fs::write(path, word::TEXT).unwrap(),
                None => drop(copy(&mut stdin(), &mut stdout()).unwrap()),
            }
        }""",
        "word.rs",
        'pub const TEXT: &str = "héllo";',
    ),
}


@pytest.fixture(params=ALL)
def tool(request, bench):
    text, *companion = TOOLS[request.param]
    with prepare(bench.sandbox, request.param, text, companions=(tuple(companion),)) as program:
        yield program


def test_input_and_output_pass_unchanged_whether_small_or_large(tool, tmp_path):
    assert tool.run("é 1\n".encode()).answer == "é 1\n".encode()
    assert tool.run(b"").answer == b""
    text = b"012345678\n" * (MIB // 2)
    (tmp_path / "large").write_bytes(text)
    digest = hashlib.sha256(text).hexdigest()
    outcome = tool.run(StoredFile(str(tmp_path / "large"), len(text), digest))
    assert (outcome.verdict, blob_size(outcome.answer)) == (None, len(text))
    assert outcome.answer.digest == digest


def test_a_problems_own_program_gets_arguments_a_folder_and_its_companions(tool, tmp_path):
    tool.give(str(tmp_path))
    with tool.arguments((str(tmp_path / "feedback"),)):
        assert tool.run(b"").verdict is None
    assert (tmp_path / "feedback").read_text() == "héllo"


def test_javas_main_may_be_bare(bench):
    with prepare(bench.sandbox, "java", "class A { void main() { System.out.print(1); } }") as it:
        assert it.run(b"").answer == b"1"


def test_an_exception_in_a_java_thread_is_not_a_clean_end(bench):
    text = """class A { public static void main(String[] a) {
        new Thread(() -> a[0] = null).start(); }}"""
    with prepare(bench.sandbox, "java", text) as program:
        outcome = program.run(b"")
    assert (outcome.verdict, outcome.frames[-1].line) == (Verdict.RTE, 2)


def test_javascript_may_read_by_the_line_and_fail_later(bench):
    text = """\
        const lines = require("readline").createInterface({ input: process.stdin });
        lines.on("line", (line) => console.log(line.match(/\\d/)[0]));"""
    with prepare(bench.sandbox, "javascript", text) as program:
        assert program.run(b"a1\nb2\n").answer == b"1\n2\n"
        outcome = program.run(b"x\n")
    assert (outcome.kind, outcome.frames[-1].line) == ("TypeError", 2)


@pytest.mark.parametrize("language", ["java", "javascript"])
def test_a_runtime_starts_under_a_memory_limit_smaller_than_itself(bench, language):
    text, *companion = TOOLS[language]
    limits = replace(LIMITS, memory=16 * MIB)
    with prepare(bench.sandbox, language, text, None, limits, (tuple(companion),)) as program:
        assert program.run(b"1\n").answer == b"1\n"


@pytest.mark.parametrize("signature", [None, TWICE], ids=["script", "function"])
@pytest.mark.parametrize(
    ("arrays", "verdict"),
    [
        ("new Uint8Array(150 << 20).fill(1)", Verdict.MLE),
        ("[1, 2, 3].map((n) => new Uint8Array(50 << 20).fill(n))", Verdict.MLE),
        ("new Uint8Array(120 << 20).fill(1)", None),
        ("new Uint8Array(150 << 20)", None),
    ],
)
def test_typed_arrays_count_against_the_memory_limit(bench, signature, arrays, verdict):
    text = f"var twice = (n) => (globalThis.kept = {arrays}).length;"
    text += "" if signature else "twice(); process.exit();"
    with prepare(bench.sandbox, "javascript", text, signature) as program:
        assert program.run(b"[1]").verdict is verdict


INTERACTIVE = """\
format: 1
title: Say it back
kind: interactive
interactor: interactor.py
examples:
  - input: "7\\n"
    expected: ""
"""
ECHO_A_LINE = {
    "java": """class A { public static void main(String[] a) {
        System.out.println(new Scanner(System.in).nextLine()); } }""",
    "javascript": """process.stdin.once("data", (line) => {
        console.log(`${line}`.trim()); process.exit(); });""",
    "c": '#include <stdio.h>\nint main() { char line[9]; printf("%s", fgets(line, 9, stdin)); }',
}


@pytest.mark.parametrize("language", ECHO_A_LINE)
def test_a_program_can_talk_to_an_interactor(bench, make_problem, language):
    installed(language)
    interactor = "print(7, flush=True)\nraise SystemExit(42 if input() == '7' else 43)\n"
    problem = make_problem(INTERACTIVE, interactor_py=interactor)
    judgement = Job(problem, Source("echo", ECHO_A_LINE[language], language)).run(bench)
    assert judgement.verdict is Verdict.AC, judgement.message
