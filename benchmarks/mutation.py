"""`judge mutate` on a 66-line C++ reference, from an empty cache, beside 20 plain compiles of it.

    python benchmarks/mutation.py

The reference is that of contest_problems/toll-roads, which includes `<bits/stdc++.h>`.
`mutate` is timed from start to exit, so it includes the test set, the precompiled header and the
search for inputs that kill the survivors. The compiles are `g++ -O2`, one after another.
"""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from measuring import JUDGE, report, seconds

PROBLEM = Path(__file__).with_name("contest_problems") / "toll-roads"
SIZES = {"n and q up to 1,000": "1000", "n and q up to 200,000": "2*10^5"}


def measure(folder, size):
    shutil.copytree(PROBLEM, folder)
    spec, reference = folder / "problem.yaml", folder / "solution.cpp"
    spec.write_text(spec.read_text().replace("10^5", size))
    reference.write_text(reference.read_text().replace("100005, LOG = 17", "200005, LOG = 18"))
    os.environ["XDG_CACHE_HOME"] = f"{folder}-cache"
    plain = ["g++", "-O2", "-w", "-o", f"{folder}-plain", reference]

    def compile_ten():
        for _ in range(10):
            subprocess.run(plain, check=True)

    def mutate():
        done = subprocess.run([*JUDGE, "mutate", folder], capture_output=True, text=True)
        if not (summary := re.search(r"kills \d+ of \d+ mutants", done.stdout)):
            raise SystemExit(done.stderr)
        said.append(summary[0])

    said = []
    before, mutating, after = seconds(compile_ten), seconds(mutate), seconds(compile_ten)
    return mutating, before + after, said[0]


def main():
    with tempfile.TemporaryDirectory() as scratch:
        for number, (title, size) in enumerate(SIZES.items()):
            mutating, compiling, summary = measure(Path(scratch, str(number)), size)
            result = f"{mutating:.1f} s, against {compiling:.1f} s; {summary}"
            report(f"`judge mutate`, {title}", result, "no slower", mutating <= compiling)


if __name__ == "__main__":
    main()
