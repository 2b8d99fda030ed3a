"""Judging a source in any language, for the tests of whole programs and of rules."""

import textwrap

import pytest

from judge.engine.job import Job
from judge.languages import registry
from judge.model.source import Source

HEAD = "format: 2\ntitle: T\nkind: stdin\n"


def source(name, text, **companions):
    language = registry.by_extension(name).name
    if not registry.toolchain_of(language):
        pytest.skip(f"no {language} here")
    others = tuple((".".join(key.rsplit("_", 1)), each) for key, each in companions.items())
    return Source(name, textwrap.dedent(text).lstrip("\n"), language, others)


def run(bench, problem, name, text, job=Job):
    return job(problem, source(name, text)).run(bench)


def java(body, before=""):
    return f"import java.util.*; import java.io.*; {before} class Main {{ public static void main(String[] args) throws Exception {{ {body} }} }}"
