"""Durations and dates mean the same wherever they are written."""

from datetime import UTC, datetime, timedelta

import pytest

from judge.files.times import parse_datetime, read_datetime, read_duration, read_zone
from judge.model.errors import InputError


@pytest.mark.parametrize(
    ("minutes", "texts"),
    [
        (90, ["90m", "1h30m", "1.5 Hours", "1,5 h", "1 hr 30 min", "1:30", "1:30:00", "5400 secs"]),
        (24 * 60, ["day", "+1 day", "1d", "24:00"]),
        (14 * 24 * 60, ["2 weeks", "+2w", "1w 7d"]),
    ],
)
def test_a_duration_may_be_written_in_many_ways(minutes, texts):
    assert {read_duration(text) for text in texts} == {timedelta(minutes=minutes)}


@pytest.mark.parametrize(
    "text", ["", "soon", "-5m", "1h 30", "1:75", "nan", "2 months", "1,500 min", "99999999 weeks"]
)
def test_anything_else_is_no_duration(text):
    with pytest.raises(InputError, match="not a length of time"):
        read_duration(text, bare="m")


def test_a_number_alone_needs_a_unit_from_the_caller():
    assert read_duration("90", bare="m") == timedelta(minutes=90)
    with pytest.raises(InputError):
        read_duration("90")


@pytest.mark.parametrize(
    "text",
    [
        *("2026-10-02 21:14", "2026/10/02 21:14", "02.10.2026, 21:14", "2026-10-02 9:14 pm"),
        *("20261002T21:14", "Oct 2, 2026 914 PM", "Freitag, 2. Oktober 2026, 21:14"),
    ],
)
def test_a_date_may_be_written_in_many_ways(text):
    assert read_datetime(text) == datetime(2026, 10, 2, 21, 14)


@pytest.mark.parametrize("text", ["02/10/2026 21:14", "2026-10-02", "21:14", "2026-13-02 21:14"])
def test_what_is_ambiguous_or_incomplete_is_no_date(text):
    assert parse_datetime(text) is None
    with pytest.raises(InputError, match="not a date and time"):
        read_datetime(text)


@pytest.mark.parametrize(
    ("ending", "hour"), [("", 12), (" UTC", 21), ("+01:00", 20), (" Europe/Berlin", 19)]
)
def test_a_dates_own_zone_comes_before_the_one_given(ending, hour):
    found = read_datetime(f"2026-10-02 21:14{ending}", read_zone("Asia/Tokyo"))
    assert found == datetime(2026, 10, 2, hour, 14, tzinfo=UTC)


@pytest.mark.parametrize(
    ("name", "said"), [("EST", "such as"), ("Europe/Berln", "'Europe/Berlin'")]
)
def test_an_abbreviation_or_a_misspelt_zone_is_refused(name, said):
    with pytest.raises(InputError, match=said):
        read_zone(name)
