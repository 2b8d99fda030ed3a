"""The scoreboard, and the reveal that leads to it."""

import pytest
from contests import standings
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from judge.contest.results.reveal import reveal
from judge.contest.scoring import Rules, Run, ranked
from judge.model.judgement import Verdict

TEAMS = {"a": "Zebras", "b": "élans", "c": "Ants", "d": "Foxes"}


def board(*lines, rules=Rules()):  # noqa: B008
    """Each line is a team, a problem, a minute and a verdict, or `?` for none yet."""
    runs = [
        Run(team, problem, float(minute) * 60, None if verdict == "?" else Verdict(verdict))
        for team, problem, minute, verdict in map(str.split, lines)
    ]
    return {row.team: row for row in standings(rules, TEAMS, "PQ", runs)}


def test_a_solve_costs_its_whole_minutes_and_each_rejection_before_it():
    row = board("a P 1 WA", "a P 2 TLE", "a P 3 CE", "a P 10.99 AC", "a P 11 WA", "a Q 12 WA")["a"]
    assert (row.score, row.penalty, row.cells[0].judged) == (1, 50, 3)
    assert board("a P 1 RTE", "a P 9 AC", rules=Rules(penalty=5))["a"].penalty == 14


def test_a_judge_error_is_pending_and_costs_nothing():
    row = board("a P 1 JE", "a P 5 AC")["a"]
    assert (row.penalty, row.cells[0].pending) == (5, 1)


def test_rank_goes_by_solved_then_time_then_last_solve():
    rows = board("a P 10 AC", "b P 20 AC", "c P 25 AC", "b Q 30 AC", "a Q 40 AC", "d Q 300 AC")
    assert [(team, row.rank) for team, row in rows.items()] == list(
        zip("bacd", (1, 2, 3, 4), strict=True)
    )


def test_tied_teams_share_a_rank_in_order_of_name_and_the_next_is_skipped():
    rows = board("a P 5.1 AC", "b P 5.5 AC", "d P 5.9 AC")
    assert [(team, row.rank) for team, row in rows.items()] == [
        ("b", 1),
        ("d", 1),
        ("a", 1),
        ("c", 4),
    ]


def test_first_to_solve_waits_for_earlier_submissions_and_ignores_absent_teams():
    assert board("a P 1 WA", "gone P 2 AC", "b P 3 AC", "c P 3.5 AC")["b"].cells[0].first
    assert not board("b P 3 AC", "c P 3.5 AC")["c"].cells[0].first
    assert not board("a P 1 ?", "b P 3 AC")["b"].cells[0].first


def test_ioi_takes_each_groups_best_and_breaks_no_tie_by_time():
    runs = [
        Run("a", "P", 60, Verdict.WA, {"x": 30, "y": 0.1}),
        Run("b", "P", 70, Verdict.WA, {"x": 30.3}),
        Run("a", "P", 120, Verdict.WA, {"x": 10, "z": 0.2}),
        Run("a", "P", 180, Verdict.CE),
    ]
    rows = standings(Rules("ioi"), TEAMS, "P", runs)
    assert [(row.score, row.rank, row.last) for row in rows[:2]] == [(30.3, 1, 1), (30.3, 1, 2)]


def test_in_ioi_all_the_points_are_a_solve_though_two_submissions_gathered_them():
    runs = [
        Run("a", "P", 60, Verdict.WA, {"x": 0.1}, 0.3),
        Run("a", "P", 120, Verdict.WA, {"y": 0.2}, 0.3),
        Run("b", "P", 180, Verdict.AC, {"x": 0.1, "y": 0.2}, 0.3),
        Run("c", "P", 30, Verdict.WA, {"y": 0.2}, 0.3),
    ]
    cells = {row.team: row.cells[0] for row in standings(Rules("ioi"), TEAMS, "P", runs)}
    found = [(cells[team].solved, cells[team].first) for team in "abc"]
    assert found == [(True, True), (True, False), (False, False)]


SHOTS = st.builds(
    Run,
    st.sampled_from("abcd"),
    st.sampled_from("PQ"),
    st.integers(0, 600),
    st.sampled_from([Verdict.AC, Verdict.WA, Verdict.CE]),
    st.dictionaries(st.sampled_from("xy"), st.integers(1, 3)),
    st.just(6),
)


@pytest.mark.parametrize("rules", [Rules("icpc"), Rules("ioi")])
@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(SHOTS, max_size=20))
def test_the_reveal_announces_only_final_places_and_ends_at_the_final_board(rules, runs):
    runs.sort(key=lambda run: run.elapsed)
    hidden = [replace(s, verdict=None, groups={}) if s.elapsed >= 300 else s for s in runs]
    frozen, final = (standings(rules, TEAMS, "PQ", each) for each in (hidden, runs))
    rows, settled = list(frozen), []
    for step in reveal(rules, frozen, final):
        rows = [row for row in rows if row.team != step.row.team]
        rows.insert(step.place, step.row)
        assert [row.team for row in rows] == [row.team for row in ranked(rows)]
        if step.column is None:
            settled.append(step.row.team)
            assert ranked(rows)[step.place :] == final[step.place :]
    assert ranked(rows) == final
    assert settled[::-1] == [row.team for row in final]
