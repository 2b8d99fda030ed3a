"""Grading a class by a test file, beside a plain, unsandboxed pytest for each student.

    python benchmarks/suites.py [--students 300] [--sample 300]

The hand-ins are all different, and a third fail some of the 20 tests. `judge grade` is timed
whole, from an empty cache and with every report. pytest gets as many cores, and none of the plugins
that happen to be installed, which would slow it. Both must find the same failing tests.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measuring import JUDGE, report, watched

CORES = len(os.sched_getaffinity(0))
PYTEST = [sys.executable, "-m", "pytest", "--disable-plugin-autoload", "-p", "no:cacheprovider"]
TESTS = """
import pytest
from account import Account, interest

@pytest.fixture
def account():
    return Account("Ada", 100)

@pytest.mark.parametrize("amount", [1, 2, 50, 99, 100])
def test_withdraw(account, amount):
    account.withdraw(amount)
    assert account.balance == 100 - amount

@pytest.mark.parametrize("amount", [-5, 0, 101, 1000])
def test_refused(account, amount):
    with pytest.raises(ValueError):
        account.withdraw(amount)

@pytest.mark.parametrize("amounts", [[], [1], [5, 5], [1, 2, 3]])
def test_history(account, amounts):
    for amount in amounts:
        account.deposit(amount)
    assert account.history == amounts

@pytest.mark.parametrize("years", [0, 1, 2, 10, 30])
def test_interest(years):
    assert interest(100, 0.05, years) == pytest.approx(100 * 1.05**years)

def test_statement(account, capsys):
    account.show()
    assert capsys.readouterr().out == "Ada: 100.00\\n"

def test_saving(account, tmp_path):
    account.save(tmp_path / "saved")
    assert (tmp_path / "saved").read_text() == "Ada,100"
"""
SOLUTION = """
class Account:
    def __init__(self, owner, balance):
        self.owner, self.balance, self.history = owner, balance, []

    def deposit(self, amount):
        self.balance += amount
        self.history.append(amount)

    def withdraw(self, amount):
        if amount <= 0 or amount > self.balance:
            raise ValueError("cannot withdraw that")
        self.balance -= amount

    def show(self):
        print(f"{self.owner}: {self.balance:.2f}")

    def save(self, path):
        with open(path, "w") as file:
            file.write(f"{self.owner},{self.balance}")

def interest(total, rate, years):
    for _ in range(years):
        total += total * rate
    return total
"""
FAULTS = [
    ("amount <= 0", "amount < 0"),
    ("amount > self", "amount >= self"),
    ("range(years)", "range(1, years)"),
    (":.2f", ""),
    ("history.append", "history.add"),
    ("def save", "def store"),
]


def write_class(folder, size):
    rng = random.Random(20)
    for number in range(size):
        text = SOLUTION.replace(*rng.choice(FAULTS)) if number % 3 == 2 else SOLUTION
        text = re.sub(r"\b(amount|total)\b", rf"\1_{number}", text) + "\ndef scratch(a, b):\n"
        for _ in range(6):
            one, two = rng.choices("+-*%&|", k=2)
            text += f"    {rng.choice('ab')} = (a {one} {rng.randrange(99)}) {two} b\n"
        (folder / f"student-{number:04}").mkdir(parents=True)
        (folder / f"student-{number:04}" / "account.py").write_text(text)
    return folder


def failing_under_pytest(tests, student):
    command = [*PYTEST, "-q", "--tb=short", tests]
    run = subprocess.run(command, cwd=student, capture_output=True, text=True, check=False)
    return set(re.findall(r"(?m)^FAILED \S+?::(\S+)", run.stdout))


def failing_under_judge(command):
    lines = map(json.loads, subprocess.check_output([*command, "--json"], text=True).splitlines())
    return {
        line["id"]: {c["name"] for c in line["results"][0]["cases"] if c["verdict"] != "AC"}
        for line in lines
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--sample", type=int, default=300, help="how many pytest is timed on")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        os.environ["XDG_CACHE_HOME"] = str(root / "cache")
        tests = root / "test_account.py"
        tests.write_text(TESTS)
        handins = write_class(root / "class", options.students)
        command = [*JUDGE, "grade", tests, handins, "--out", root / "marks"]
        ours, megabytes = watched(command)

        sample = sorted(handins.iterdir())[: options.sample]
        start = time.perf_counter()
        with ThreadPoolExecutor(CORES) as threads:
            failing = list(threads.map(lambda each: failing_under_pytest(tests, each), sample))
        plain = (time.perf_counter() - start) * options.students / len(sample)
        found = failing_under_judge(command)
        if failing != [found[student.name] for student in sample] or not any(failing):
            sys.exit("the two ways disagree on which tests fail")

    measure = f"{options.students} hand-ins with 20 tests, against pytest for each"
    result = f"{plain / ours:.1f} times faster ({ours:.1f} s, {plain:.1f} s); {megabytes:.0f} MB"
    report(measure, result, "5; 500 MB", plain / ours >= 5 and megabytes < 500)


if __name__ == "__main__":
    main()
