"""A user adds a language with a few lines of YAML."""

import shutil

import pytest
from languages.polyglot import installed, prepare

from judge.languages import registry
from judge.model.errors import InputError, JudgeError
from judge.model.judgement import Verdict

SHELL = "format: 1\nlanguages:\n  shell:\n    extensions: [.sh]\n    run: sh {source}\n"


@pytest.fixture
def define(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    (tmp_path / "judge").mkdir()

    def write(text, encoding="utf-8"):
        (tmp_path / "judge/languages.yaml").write_text(text, encoding)

    return write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_three_lines_add_a_language(define, bench, encoding):
    define(SHELL.replace("\n", "\r\n").replace("sh {", "sh\xa0{"), encoding)
    assert registry.by_extension("A.SH").name == "shell"
    with prepare(bench.sandbox, "shell", "read a b; echo $((a + b))") as program:
        assert program.run(b"2 3\n").answer == b"5\n"


def test_it_is_guarded_like_any_other(define, bench, tmp_path):
    define(SHELL)
    text = f"echo x > {tmp_path}/new; (echo forked)"
    with prepare(bench.sandbox, "shell", text) as program:
        outcome = program.run(b"")
    assert outcome.verdict is Verdict.RTE
    assert b"Permission denied" in outcome.printed
    assert not (tmp_path / "new").exists()


def test_it_may_read_folders_have_variables_and_explain_crashes(define, bench, tmp_path):
    (library := tmp_path / "library").mkdir()
    (library / "fail").write_text('fail() { echo "$0:2: Oops: $1" >&2; exit 1; }')
    more = f"reads: [{library}]", f"environment: {{LIB: {library}}}", "out_of_memory: no room"
    more += ("crash: ': (?P<kind>\\w+): (?P<message>.*)'",)
    define(SHELL + "".join(f"    {line}\n" for line in more))
    with prepare(bench.sandbox, "shell", '. $LIB/fail\nread why; fail "$why"') as program:
        outcome = program.run(b"bad luck\n")
        assert (outcome.message, outcome.frames[0].line) == ("Oops: bad luck", 2)
        assert outcome.printed.startswith(b"my work.sh:2:")
        assert program.run(b"no room\n").verdict is Verdict.MLE


def test_it_may_replace_c(define, bench):
    installed("c")
    command = [shutil.which("gcc"), "-DSTATUS=7", "-o", "{program}", "{source}"]
    define(f"format: 1\nlanguages:\n  c: {{extensions: c, compile: {command}, run: '{{program}}'}}")
    with prepare(bench.sandbox, "c", "int main() { return STATUS; }") as program:
        assert program.run(b"").kind == "exit 7"


def test_a_missing_tool_is_named(define):
    define(SHELL.replace("sh {", "no-such-tool {") + "    install: the tool\n")
    with pytest.raises(JudgeError, match=r"'no-such-tool' was not found\. Install the tool"):
        registry.named("shell").toolchain()


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("format: 1", "format: 2", 1, "must be 1"),
        ("shell:", "java:", 3, "already a language 'java'"),
        ("shell:", "my shell:", 3, "one short word"),
        ("extensions", "extension", 4, "did you mean 'extensions'"),
        ("[.sh]", "[]", 4, "endings"),
        ("{source}", "{sorce}", 5, "did you mean 'source'"),
        ("{source}", "'{source}", 5, "never closed"),
        ("{source}", "{source} | cat", 5, "no shell"),
        ("{source}", "{program}", 5, "add 'compile'"),
        ("sh {source}", "{program}", 5, "quotes"),
        ("sh {source}", "''", 5, "empty"),
        ("{source}", "{source}\n    time_factor: 0", 6, "above 0"),
        ("{source}", "{source}\n    crash: (", 6, "regular expression"),
        ("{source}", "{source}\n    reads: [lib]", 6, "whole path"),
    ],
)
def test_a_mistake_is_named_with_its_line_and_spares_python(define, old, new, line, words):
    define(SHELL.replace(old, new))
    with pytest.raises(InputError, match=rf"languages\.yaml:{line}: .*{words}"):
        registry.languages()
    assert registry.by_extension("a.py").name == "python"
