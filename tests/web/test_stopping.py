"""ICPC scoring runs nothing after a failure, and loses nothing by it."""

from contests import make_folder, served
from samples import first_sum
from waiting import wait_until

FAILS_SHORT = first_sum("return sum(numbers[:k]) + (len(numbers) == 2)")


def test_what_icpc_cut_short_is_scored_if_the_scoring_changes(tmp_path, pool):
    folder = make_folder(tmp_path)
    with served(folder, pool) as cup:
        cup.clock("start")
        cup["team1"].judged(FAILS_SHORT)
        groups = cup.contest.store.judgement(1).groups
        assert [group.name for group in groups] == ["examples", "short"]
    (folder / "contest.yaml").write_text("format: 1\nproblems: [../sum]\nscoring: ioi\nfreeze: 30m")
    with served(folder, pool, time=cup.time) as cup:
        wait_until(lambda: cup["admin"].scores()["team1"]["score"] == 60)
    with served(folder, pool, time=cup.time) as cup:
        assert not cup.contest.submissions.unjudged
