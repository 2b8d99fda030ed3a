"""What contest.yaml and `--start` ask of the clock when a server starts."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from judge.contest.clock import Clock, format_moment, format_span, is_time_of_day, read_moment
from judge.contest.config import Config
from judge.contest.contest import Contest
from judge.contest.refusals import NotAllowed
from judge.model.errors import InputError


def planned_clock(contest: Contest, flag: str | None, launched: float) -> tuple[Clock, list[str]]:
    """The clock to serve with, and warnings. `launched` is when the command was given."""
    config, clock, now = contest.config, contest.clock, contest.now()
    flag = " ".join(flag.split()) if flag else None
    # A start that came while no server ran has been seen by nobody, and may still be moved.
    seen = min(contest.timekeeper.reached, now)
    if clock.phase(seen) == "before":
        clock = _resized(clock, config, seen)
        return _scheduled(clock, config, flag, seen, launched, now)
    return _resized(clock, config, now), list(_too_late(clock, config, flag, now))


@contextmanager
def _asked_by(place: str, fix: str = "") -> Iterator[None]:
    try:
        yield
    except NotAllowed as error:
        raise InputError(f"{place}: {error}{fix}") from None


def _resized(clock: Clock, config: Config, now: float) -> Clock:
    if config.duration == clock.duration and (
        config.freeze == clock.freeze or clock.phase(now) == "over"
    ):
        return clock
    with _asked_by(config.place("duration"), f"; put it back to {format_span(clock.duration)}"):
        return clock.resized(config.duration, config.freeze, now)


def _scheduled(
    clock: Clock, config: Config, flag: str | None, seen: float, launched: float, now: float
) -> tuple[Clock, list[str]]:
    warnings, place = [], config.place("start")
    if flag and flag not in clock.followed_flags:
        place, start = f"--start {flag}", read_moment(flag, now)
        with _asked_by(place):
            # Only a dated start can join a contest under way: 2:00 in the past may mean 14:00.
            if is_time_of_day(flag) and start + 60 <= launched:
                raise NotAllowed("that time has passed today; use the 24-hour clock, or add a date")
            clock = replace(
                clock.started(start, seen), followed_flags=(*clock.followed_flags, flag)
            )
    elif not clock.start_is_chosen:
        with _asked_by(place):
            clock = clock.started(config.start, seen, chosen=False)
    elif flag:
        warnings.append(
            f"--start {flag} was followed once already, so the schedule stands; "
            "change it on the organiser's page"
        )
    elif config.start not in (None, clock.start):
        warnings.append(
            f"{place}: the start has since been set by --start or by the organiser, and that "
            "stands; change it on the organiser's page"
        )
    if clock.phase(now) == "over":
        raise InputError(
            f"{place}: from {format_moment(clock.start or 0)} the contest would already be over, "
            "with its hidden cases open; give a later start"
        )
    return clock, warnings


def _too_late(clock: Clock, config: Config, flag: str | None, now: float) -> Iterator[str]:
    began = f"the contest began at {format_moment(clock.start or 0)}, and that stands"
    over = clock.phase(now) == "over"
    if flag and (over or flag not in clock.followed_flags):
        afresh = "; to hold it afresh, move contest.db out of its folder" if over else ""
        yield f"--start is not followed: {began}{afresh}"
    if not clock.start_is_chosen and config.start not in (None, clock.start):
        yield f"{config.place('start')}: {began}"
    if config.freeze != clock.freeze and (over or clock.has_frozen(now)):
        yield f"{config.place('freeze')}: it is too late to move the freeze, so it stays as it was"
