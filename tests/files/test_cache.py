"""The cache keeps to its limit, and takes nothing from a judge that is running."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from judge.authoring import trials
from judge.files import blobs
from judge.files.cache import cached
from judge.files.trimming import entries, trim
from judge.model.case import Case
from judge.model.limits import KIB, MIB
from judge.search import corpus

HOLDER = """
import sys
from judge.files.blobs import keep
print(keep(b"x" * 2**21).path, flush=True)
sys.stdin.read()
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("JUDGE_CACHE_MIB", "1")
    return tmp_path / "judge"


def put(name):
    return cached(f"programs/{name}", lambda: bytes(100 * KIB))


def test_it_stays_within_its_limit_and_drops_what_was_used_longest_ago(folder):
    for number in range(30):
        put(number)
        os.utime(folder / f"programs/{number}.lock", (number, number))
        put("favourite")
        assert sum(each.size for each in entries(folder)) <= MIB
    kept = [each.path.name for each in entries(folder)]
    assert kept == [*map(str, range(31 - len(kept), 30)), "favourite"]
    assert len(kept) >= 7


def test_what_a_running_judge_uses_outlasts_trimming_and_clearing(folder, cli):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", HOLDER], **pipes) as holder:
        path = holder.stdout.readline().strip()
        put("new")
        assert "Running judges are using the other 2 MiB" in cli("cache", "--clear").stdout
        assert os.path.getsize(path) == 2 * MIB
        holder.stdin.close()
    assert json.loads(cli("cache", "--json").stdout)["kinds"]["cases"] >= 2 * MIB
    assert cli("cache", "--clear").stdout == "Cleared 2 MiB.\n"
    assert not [*folder.glob("*/*")]


def test_clearing_leaves_what_is_not_the_caches_own(folder, cli):
    (folder / "tests").mkdir(parents=True)
    for name in ("mine.py", "uv", "uv.lock"):
        (folder / "tests" / name).write_text("mine")
    assert cli("cache", "--clear").returncode == 0
    assert len([*folder.glob("tests/*")]) == 3


def test_a_limit_that_is_no_number_is_named(cli, monkeypatch):
    monkeypatch.setenv("JUDGE_CACHE_MIB", "2GB")
    assert "JUDGE_CACHE_MIB is '2GB'" in cli("cache").stderr


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_a_large_cases_digest_is_remembered_until_its_file_changes(tmp_path, monkeypatch, ending):
    monkeypatch.setenv("JUDGE_CACHE_MIB", "100")
    monkeypatch.setattr(blobs, "_SETTLED_NS", -(10**12))
    (path := tmp_path / "1.in").write_bytes(b"1" * 2 * MIB + ending)
    first = blobs.read_blob(path)
    assert (blobs.read_blob(path), first.size) == (first, 2 * MIB + 1)
    assert [*(tmp_path / "judge/digests").iterdir()]
    path.write_bytes(b"2" * 2 * MIB + ending)
    os.utime(path, (1, 1))
    assert blobs.content_of(second := blobs.read_blob(path)).startswith(b"2")
    assert (second.digest != first.digest, blobs.is_intact(second)) == (True, True)


def test_a_file_is_kept_again_after_the_cache_is_removed_by_hand(folder):
    blobs.keep(content := b"y" * 2 * MIB)
    shutil.rmtree(folder)
    blob = blobs.keep(content)
    trim(folder, 0)
    assert blobs.is_intact(blob)


def test_small_cases_are_made_again_if_a_large_answer_has_been_dropped(
    bench, make_problem, monkeypatch
):
    def cases(*_):
        yield Case("", "all", b"1", blobs.keep(b"z" * 2 * MIB))

    monkeypatch.setenv("JUDGE_CACHE_MIB", "100")
    monkeypatch.setattr(trials, "round_of_cases", cases)
    monkeypatch.setattr(corpus, "_build", lambda _: corpus.Corpus(tuple(cases()), (1,), {}))
    problem = make_problem()
    for round in (1, 1, None, None):
        monkeypatch.setattr(corpus, "_loaded", lambda *_: {})
        (case,) = trials.Preparation(problem, round).run(bench)
        os.unlink(case.expected.path)
