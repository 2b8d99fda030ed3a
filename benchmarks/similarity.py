"""How well copies are told from independent work, beside copydetect, on the IR-Plag set.

    python benchmarks/similarity.py PATH/TO/IR-Plag-Dataset

The set is by Karnalim, Budi, Toba and Joy (Informatics in Education, 2019,
doi:10.15388/infedu.2019.15), at github.com/oscarkarnalim/sourcecodeplagiarismdataset. Each of its
seven Java tasks has an original, 15 independent solutions, and about 50 copies of the original at
six levels of disguise. Two experiments are run:

- One copy a class: the original, the independent solutions and one copy, for each copy in turn.
  "First" is how often the true pair outranks every other pair, and "nearest" how often the copy
  is the original's closest match. Independent solutions 13 and 15 are alike, as the set's authors
  note, so 15 is left out here.
- All at once: a task's every file in one class, three quarters of which are then copies. "AUC" is
  the chance that a copy scores higher against the original than an independent solution does.
"""

import argparse
from collections import defaultdict
from functools import cache
from itertools import combinations
from pathlib import Path
from statistics import fmean as mean

from copydetect import CodeFingerprint, compare_files, defaults

from judge.files.text import read_text
from judge.similarity import Document, similar_pairs
from judge.similarity.pairs import THRESHOLD


def ours(files):
    documents = [Document(read_text(file, 1 << 20), "java") for file in files]
    return {(pair.first, pair.second): pair.score for pair in similar_pairs(documents, threshold=0)}


@cache
def fingerprint(file):
    return CodeFingerprint(str(file), defaults.NOISE_THRESHOLD, 1, encoding="latin-1")


@cache
def overlap(first, second):
    return mean(compare_files(fingerprint(first), fingerprint(second))[1])


def copydetect(files):
    """With its default settings, and the mean of the two shares that it reports for a pair."""
    return {(i, j): overlap(files[i], files[j]) for i, j in combinations(range(len(files)), 2)}


def auc(copies, independent):
    return mean((a > b) + (a == b) / 2 for a in copies for b in independent)


def measure(tool, threshold, tasks):
    found = defaultdict(list)
    for task in tasks:
        [original] = (task / "original").rglob("*.java")
        independent = sorted((task / "non-plagiarized").rglob("*.java"))
        copies = sorted((task / "plagiarized").rglob("*.java"))
        classmates = [file for file in independent if file.parent.name != "15"]
        innocent = list(combinations([0, *range(2, len(classmates) + 2)], 2))
        for copy in copies:
            scores = tool([original, copy, *classmates])
            true = scores.pop((0, 1), 0)
            first = true > max(scores.values(), default=0)
            others = [scores.get(pair, 0) for pair in innocent]
            found["One copy a class: first"].append(first)
            nearest = true > max((s for (i, _), s in scores.items() if i == 0), default=0)
            found["One copy a class: nearest"].append(nearest)
            found[f"  nearest, at level {copy.relative_to(task).parts[1]}"].append(nearest)
            found["One copy a class: AUC"].append(auc([true], others))
            found["  copies listed"].append(true >= threshold)
            found["  independent pairs listed"].append(mean(s >= threshold for s in others))
        scores = tool([original, *independent, *copies])
        against = [scores.get((0, i + 1), 0) for i in range(len(independent) + len(copies))]
        found["All at once: AUC"].append(
            auc(against[len(independent) :], against[: len(independent)])
        )
    return {name: mean(values) for name, values in found.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("dataset", type=Path)
    parser.add_argument("--tasks", default="1234567", help="which tasks, such as 4567")
    options = parser.parse_args()
    tasks = [options.dataset / f"case-0{digit}" for digit in options.tasks]
    mine = measure(ours, THRESHOLD, tasks)
    theirs = measure(copydetect, defaults.DISPLAY_THRESHOLD, tasks)
    print(f"{'':30}{'judge':>8}{'copydetect':>12}")
    for name in sorted(mine, key=lambda name: ("level" in name, list(mine).index(name))):
        print(f"{name:30}{mine[name]:8.3f}{theirs[name]:12.3f}")


if __name__ == "__main__":
    main()
