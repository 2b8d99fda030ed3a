"""What contest.yaml and `--start` ask of the clock when a server starts."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from judge.contest.config import Config
from judge.contest.contest import Contest
from judge.contest.timing.clock import Clock
from judge.contest.timing.notation import format_moment, format_span, is_time_of_day, read_moment
from judge.model.errors import InputError
from judge.service.refusals import NotAllowed

_ANY_MOMENT = 1e9 + 0.5
"""Off the whole second, so that no `+10m` comes to the same as a time of day."""


def planned_clock(contest: Contest, flag: str | None, launched: float) -> tuple[Clock, list[str]]:
    """The clock to serve with, and warnings. `launched` is when the command was given."""
    config, clock, now = contest.config, contest.clock, contest.now()
    if not contest.was_seen_to_begin:
        seen = min(contest.stored_clock.reached, now)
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
    key = "freeze" if config.duration == clock.duration else "duration"
    with _asked_by(config.place(key), f"; put it back to {format_span(getattr(clock, key))}"):
        return clock.resized(config.duration, config.freeze, now)


def _meaning(flag: str) -> float:
    """The same for `+10m` and `in 10 min`, or for `14:30` and `14:30:00`, on any day."""
    return read_moment(flag, _ANY_MOMENT)


def _is_new(flag: str, clock: Clock) -> bool:
    followed = clock.followed_flags
    return followed is not None and _meaning(flag) not in map(_meaning, followed)


def _file_is_new(config: Config, clock: Clock) -> bool:
    return config.start is not None and clock.listed_start not in (None, config.start)


def _scheduled(
    clock: Clock, config: Config, flag: str | None, seen: float, launched: float, now: float
) -> tuple[Clock, list[str]]:
    """The latest word stands: a new flag, or else an edit of the file, or else the schedule."""
    before, warnings, place = clock, [], config.place("start")
    if flag and _is_new(flag, clock):
        place, start = f"--start {flag}", read_moment(flag, now)
        with _asked_by(place):
            # Only a dated start can join a contest under way: 2:00 in the past may mean 14:00.
            if is_time_of_day(flag) and start + 60 <= launched:
                raise NotAllowed("that time has passed today; use the 24-hour clock, or add a date")
            clock = clock.started(start, seen)
    elif not clock.start_is_chosen or _file_is_new(config, clock):
        with _asked_by(place):
            clock = clock.started(config.start, seen, chosen=False)
    elif flag:
        warnings.append(
            f"--start {flag} has been given before, or may have been, so the schedule stands; "
            "change it on the organiser's page"
        )
    elif config.start not in (None, clock.start):
        warnings.append(
            f"{place}: the start has since been set by --start or by the organiser, and that "
            "stands; to change it, edit this line or use the organiser's page"
        )
    if before.start_is_chosen and before.start and before.start != clock.start:
        warnings.append(f"{place}: this replaces the start at {format_moment(before.start)}")
    if flag and flag not in (followed := clock.followed_flags or ()):
        clock = replace(clock, followed_flags=(*followed, flag))
    clock = replace(clock, listed_start=config.start or 0)
    if clock.phase(now) == "over":
        raise InputError(
            f"{place}: from {format_moment(clock.start or 0)} the contest would already be over, "
            "with its hidden cases open; give a later start"
        )
    return clock, warnings


def _too_late(clock: Clock, config: Config, flag: str | None, now: float) -> Iterator[str]:
    began = f"the contest began at {format_moment(clock.start or 0)}, and that stands"
    over = clock.phase(now) == "over"
    if flag and (over or _is_new(flag, clock)):
        afresh = "; to hold it afresh, move contest.db out of its folder" if over else ""
        yield f"--start is not followed: {began}{afresh}"
    asks = not clock.start_is_chosen or clock.listed_start != config.start
    if asks and config.start not in (None, clock.start):
        yield f"{config.place('start')}: {began}"
    if config.freeze != clock.freeze and (over or clock.has_frozen(now)):
        yield f"{config.place('freeze')}: it is too late to move the freeze, so it stays as it was"
