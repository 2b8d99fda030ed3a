"""What the tests of Java, C++, JavaScript, C and Rust share."""

import json
import textwrap
from contextlib import closing
from pathlib import Path

import pytest

from judge.languages import registry
from judge.languages.program import CompileError, Task
from judge.model.errors import JudgeError
from judge.model.limits import MIB, Limits
from judge.model.source import Source
from judge.values.notation import parse_type, type_named
from judge.values.signature import Signature
from judge.values.types.calls import Method, Param

WITH_HARNESS = ("java", "cpp", "javascript")
ALL = (*WITH_HARNESS, "c", "rust")
LIMITS = Limits(time=10.0, memory=128 * MIB, output=8 * MIB)


def installed(name):
    language = registry.named(name)
    try:
        language.toolchain()
    except JudgeError as error:
        pytest.skip(str(error))
    return language


def params(**types):
    return tuple(Param(name, parse_type(text)) for name, text in types.items())


def method(name, returns, **types):
    answer = type_named(returns)
    return Method(name, params(**types), answer)


TWICE = Signature("Solution", (method("twice", "int", n="int"),))


def file_name(language):
    return f"my work{registry.named(language).extensions[0]}"


def sample(stem, language):
    return (Path(__file__).parent / "programs" / f"{stem}{file_name(language)[7:]}").read_text()


def prepare(sandbox, language, text, signature=None, limits=LIMITS, companions=()):
    source = Source(f"week 1/{file_name(language)}", textwrap.dedent(text), language, companions)
    return closing(installed(language).prepare(sandbox, source, Task(signature, limits)))


def call(program, *args):
    return program.run(json.dumps(args, ensure_ascii=False).encode())


def answer(program, *args):
    outcome = call(program, *args)
    assert outcome.verdict is None, outcome
    return json.loads(outcome.answer)


def refusal(*args, **options):
    with pytest.raises(CompileError) as caught, prepare(*args, **options):
        pass
    return caught.value
