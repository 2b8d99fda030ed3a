"""How many wrong, overflowing and slow solutions a declared input catches, with no generator.

    python benchmarks/contest_problems.py

The problems in contest_problems/ were written, six at a time, by a model that had read the notation
for inputs and constraints, and nothing of how cases are drawn. Once the generator has been tuned on
them, they show only that it has not got worse: a fair figure needs new ones.
"""

import json
import subprocess
from pathlib import Path

from measuring import JUDGE, report


def verdict(problem, source):
    command = [*JUDGE, "run", problem, source, "--no-shrink", "--json", "--jobs", "1"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    found = json.loads(done.stdout)["verdict"] if done.stdout else "JE"
    if found in ("CE", "JE"):
        raise SystemExit(f"{source}: {found}: {done.stderr or done.stdout}")
    return found


def main():
    root = Path(__file__).with_suffix("")
    sources = sorted(root.glob("*/submissions/*/*.cpp"))
    missed = [source for source in sources if verdict(source.parents[2], source) == "AC"]
    for source in missed:
        print(f"Not caught: {source.relative_to(root)}")
    caught = len(sources) - len(missed)
    result = f"{caught} of {len(sources)}"
    report("Wrong and slow solutions caught", result, "95%", caught >= 0.95 * len(sources))


if __name__ == "__main__":
    main()
