"""Our scoring and our API against other people's data, which is not in this repository.

    python benchmarks/contest_conformance.py SCHEMAS FEED

SCHEMAS is json-schema/ from the branch 2026-01 of github.com/icpc/ccs-specs. FEED is a real
contest's event feed with its awards, such as config/icpc-europe/euc-2024-2025/event-feed from
github.com/icpc/live-v3.
"""

import json
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from jsonschema import Draft202012Validator
from measuring import report
from referencing import Registry, Resource

from judge.contest.scoring import Rules, Run
from judge.engine.pool.local import Pool
from judge.model.judgement import Verdict

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from contests import API, WRONG, make_folder, served, standings
from samples import RIGHT

LISTS = (
    "judgement-types languages problems groups organizations teams accounts submissions "
    "judgements clarifications awards"
)


def seconds(relative: str) -> float:
    hours, minutes, rest = relative.lstrip("-").split(":")
    return (int(hours) * 3600 + int(minutes) * 60 + float(rest)) * (-1 if "-" in relative else 1)


def replay(feed: Path) -> None:
    latest = defaultdict(dict)
    for event in map(json.loads, filter(str.strip, feed.read_text().splitlines())):
        latest[event["type"]][event.get("id")] = event["data"]
    of = {kind: list(filter(None, objects.values())) for kind, objects in latest.items()}
    kinds = {
        each["id"]: Verdict.AC if each["solved"] else Verdict.WA if each["penalty"] else Verdict.CE
        for each in of["judgement-types"]
    }
    verdicts = {j["submission_id"]: kinds.get(j.get("judgement_type_id")) for j in of["judgements"]}
    runs = [
        Run(s["team_id"], s["problem_id"], seconds(s["contest_time"]), verdicts.get(s["id"]))
        for s in of["submissions"]
    ]
    contest, problems = of["contest"][0], [problem["id"] for problem in of["problems"]]
    rows = standings(
        Rules("icpc", int(seconds(contest["penalty_time"]) // 60)),
        {team["id"]: team["name"] for team in of["teams"] if not team.get("hidden")},
        problems,
        sorted(
            (run for run in runs if 0 <= run.elapsed < seconds(contest["duration"])),
            key=lambda run: run.elapsed,
        ),
    )
    theirs = {award["id"]: set(award["team_ids"]) for award in of["awards"]}
    ours = {"winner": {row.team for row in rows if row.rank == 1}}
    for index, problem in enumerate(problems):
        ours[f"first-to-solve-{problem}"] = {row.team for row in rows if row.cells[index].first}
    place = 0
    for medal in ("gold-medal", "silver-medal", "bronze-medal"):
        count = len(theirs.get(medal, ()))
        ours[medal], place = {row.team for row in rows[place : place + count]}, place + count
    checked = [name for name in theirs if name in ours]
    same = sum(ours[name] == theirs[name] for name in checked)
    report(
        f"Awards of {contest['name']}: {len(rows)} teams, {len(runs)} submissions",
        f"{same} of {len(checked)} the same; {len(theirs) - len(checked)} of other kinds",
        "all",
        same == len(checked) > 0,
    )


def validate(folder: Path) -> None:
    schemas = {path.stem: json.loads(path.read_text()) for path in folder.glob("*.json")}
    registry = Registry().with_resources(
        (schema["$id"], Resource.from_contents(schema)) for schema in schemas.values()
    )
    counts = {True: 0, False: 0}

    def check(name: str, value: object) -> None:
        errors = list(Draft202012Validator(schemas[name], registry=registry).iter_errors(value))
        counts[not errors] += 1
        for error in errors[:1]:
            print(f"{name}: {error.json_path}: {error.message[:300]}", file=sys.stderr)

    def check_all(cup) -> None:
        for person in (cup[None], cup["team1"], cup["admin"]):
            check("api_information", person.get("/api").json())
            check("contests", person.get("/api/contests").json())
            for kind in (*LISTS.split(), "access", "state", "scoreboard"):
                check(kind, person.api(f"/{kind}"))
            for line in person.get(f"{API}/event-feed?stream=false").text.splitlines():
                check("event-feed", json.loads(line))

    with Pool(1) as pool:
        for scoring in ("icpc", "ioi"):
            settings = f"freeze: 30m\nscoring: {scoring}\n"
            with (
                tempfile.TemporaryDirectory() as parent,
                served(make_folder(Path(parent), settings=settings), pool) as cup,
            ):
                check_all(cup)
                cup.clock("start")
                cup["team1"].post(f"{API}/clarifications", json={"text": "Why?"})
                cup["team1"].judged("class Solution {", name="A.java", language_id="java")
                for team in ("team1", "team2"):
                    cup.time.pass_minutes(50)
                    for code in (WRONG, RIGHT):
                        cup[team].judged(code)
                    check_all(cup)
                cup.time.pass_minutes(50)
                cup.clock("unfreeze")
                check_all(cup)
    result = f"{counts[True]:,} of {sum(counts.values()):,}"
    report("API responses and events valid against the schemas", result, "all", not counts[False])


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    validate(Path(sys.argv[1]))
    replay(Path(sys.argv[2]))
