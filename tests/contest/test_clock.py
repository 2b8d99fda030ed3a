"""The clock, and times as people write them."""

from datetime import datetime

import pytest

from judge.contest.timing.clock import Clock
from judge.contest.timing.notation import read_moment, read_span
from judge.model.errors import InputError
from judge.service.refusals import NotAllowed

CLOCK = Clock(duration=100, freeze=20, start=1000)


def test_it_runs_from_the_start_up_to_but_not_including_the_end():
    phases = [CLOCK.phase(now) for now in (999.9, 1000, 1099.9, 1100)]
    assert phases == ["before", "running", "running", "over"]
    assert [CLOCK.is_frozen(now) for now in (1079.9, 1080, 5000)] == [False, True, True]


def test_a_pause_moves_the_freeze_and_the_end():
    paused = CLOCK.paused(1010)
    assert (paused.phase(9000), paused.elapsed(9000)) == ("paused", 10)
    resumed = paused.resumed(1510)
    assert (resumed.elapsed(1520), resumed.moment(80), resumed.moment(5)) == (20, 1580, 1005)


def test_an_extension_moves_the_freeze_only_if_it_has_not_begun():
    assert CLOCK.extended(50, 1079).freezes_at == 130
    assert CLOCK.extended(50, 1080).extended(50, 1081).freezes_at == 80


def test_ending_early_neither_hides_nor_uncovers_a_result():
    early, late = CLOCK.ended(1050), CLOCK.paused(1090).ended(2000)
    assert (early.phase(1050), early.hides(49), early.is_frozen(9000)) == ("over", False, False)
    assert (late.phase(2000), late.hides(79), late.hides(80)) == ("over", False, True)


@pytest.mark.parametrize(
    "act",
    [
        lambda: CLOCK.started(2000, 1001),
        lambda: CLOCK.started(900, 901),
        lambda: CLOCK.resized(50, 0, 1060),
        lambda: CLOCK.paused(999),
        lambda: CLOCK.resumed(1001),
        lambda: CLOCK.extended(10, 1100),
        lambda: CLOCK.unfrozen(1099),
    ],
)
def test_what_makes_no_sense_at_that_time_is_refused(act):
    with pytest.raises(NotAllowed):
        act()


def test_a_bare_number_is_minutes_and_no_span_is_over_a_year():
    assert read_span("90") == read_span("1h 30m") == 5400
    with pytest.raises(InputError, match="longer than a year"):
        read_span("999d")


def test_a_moment_is_relative_today_or_dated():
    noon = datetime(2027, 3, 14, 12).timestamp()
    texts = ("now", "+10m", "12:30", "2027-03-14 13:00")
    assert [read_moment(text, noon) - noon for text in texts] == [0, 600, 1800, 3600]
    assert read_moment("2027-01-15T09:00:00+01:00", noon) == 1_800_000_000
    with pytest.raises(InputError, match="write now"):
        read_moment("25:00", noon)
