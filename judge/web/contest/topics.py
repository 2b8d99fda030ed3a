"""Which of a contest's own changes each open page hears of."""

from judge.contest.contest import Contest
from judge.contest.results.scoreboards import moves_board
from judge.service.events import Change
from judge.service.live import PUBLIC, STAFF, LiveEvents

_BOARD_SECONDS = 2.0


def send_topics(contest: Contest, live: LiveEvents, change: Change) -> None:
    for audience in (STAFF, PUBLIC):
        if moves_board(contest, change, public=audience == PUBLIC):
            live.send_spaced("board", audience, _BOARD_SECONDS)
    if change.kind == "clarification":
        message = contest.clarifications[int(change.key)]
        live.send("clarifications", [*(message.teams or [PUBLIC]), STAFF])
    elif change.kind == "account":
        live.send("clock", [change.key])
    elif change.kind == "clock":
        live.send("clock", [STAFF, PUBLIC])
