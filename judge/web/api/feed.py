"""The event feed: all that the viewer may see, and then each change to it."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import suppress
from itertools import islice

import msgspec

from judge.contest import visibility
from judge.contest.contest import Contest
from judge.contest.records import ContestAccount
from judge.contest.results.scoreboards import Scoreboards
from judge.model.errors import InputError
from judge.service.events import Change
from judge.service.index import read_id
from judge.web.api.objects import ApiView, Json
from judge.web.api.results import awards

_KEEP_ALIVE = 20
_LINES_AT_ONCE = 500
Event = tuple[str, Json]


class Feed:
    """A token is a place in this run's list of changes, so none outlives a restart."""

    def __init__(self, contest: Contest, boards: Scoreboards) -> None:
        self._contest, self._boards = contest, boards
        self._run = secrets.token_hex(4)
        self._changes: list[Change] = []
        self._final_from = 0 if contest.is_final else None
        """A client that has had this many changes has been told that the results are final."""
        self._news = asyncio.Event()
        self._closed = False
        contest.events.subscribe(self._notice)

    def close(self) -> None:
        self._closed = True
        self._news.set()

    def _notice(self, change: Change) -> None:
        if change.kind not in ("queue", "explanation"):
            self._changes.append(change)
            if not self._contest.is_final:
                self._final_from = None
            elif self._final_from is None:
                self._final_from = len(self._changes)
            self._news.set()
            self._news = asyncio.Event()

    def place_of(self, token: str) -> int:
        run, _, place = token.partition("-")
        if run != self._run or (found := read_id(place)) > len(self._changes):
            raise InputError("this token has expired; connect again without since_token")
        return found

    async def stream(
        self, viewer: ContestAccount | None, place: int | None, *, follow: bool
    ) -> AsyncIterator[bytes]:
        view, sent = ApiView(self._contest, viewer), dict[tuple[str, str], Json]()
        self._contest.tick()
        while not self._closed and self._contest.accounts.is_current(viewer):
            news, end = self._news, len(self._changes)
            changes = self._changes[place or 0 : end]
            # The start and the thaw uncover much that has not itself changed.
            whole = place is None or any(change.kind == "clock" for change in changes)
            events = self._everything(view, place) if whole else self._changed(view, changes)
            lines = self._lines(self._with_results(view, viewer, events, sent), end)
            while chunk := b"".join(islice(lines, _LINES_AT_ONCE)):
                yield chunk
                await asyncio.sleep(0)
            if not follow:
                return
            place = end
            with suppress(TimeoutError):
                async with asyncio.timeout(_KEEP_ALIVE):
                    await news.wait()
            if not news.is_set():
                yield b"\n"

    def _lines(self, events: Iterator[Event], end: int) -> Iterator[bytes]:
        """Only a batch's last line has a token: a client cut off sooner must get it all again."""
        event = next(events, None)
        while event:
            (kind, data), event = event, next(events, None)
            line = {"type": kind, "id": None if kind == "contest" else data.get("id"), "data": data}
            token = {} if event else {"token": f"{self._run}-{end}"}
            yield msgspec.json.encode(line | token) + b"\n"

    def _everything(self, view: ApiView, place: int | None) -> Iterator[Event]:
        # Taken at one instant, or a judgement might be sent before its submission.
        found = {kind: list(collection()) for kind, collection in view.collections.items()}
        found["submissions"] = [
            each for each in found["submissions"] if not self._holds_back(view, int(each["id"]))
        ]
        # A client hears "final" only after the judgements, unless it has heard it already.
        is_known = place is not None and self._final_from is not None and place >= self._final_from
        yield "contest", view.contest()
        for kind, objects in found.items():
            if kind == "submissions":
                yield "state", view.state() | ({} if is_known else {"finalized": None})
            yield from ((kind, each) for each in objects)

    def _holds_back(self, view: ApiView, number: int) -> bool:
        """Practice reaches the organiser with its verdict, or the ICPC resolver would exit."""
        practice = self._contest.submissions[number].practice
        return (
            practice
            and visibility.is_admin(view.viewer)
            and number in self._contest.submissions.unjudged
        )

    def _changed(self, view: ApiView, changes: Iterable[Change]) -> Iterator[Event]:
        contest = self._contest
        for change in changes:
            found: list[tuple[str, Json | None]]
            if change.kind == "problem":
                found = [("problems", each) for each in view.collections["problems"]()]
            elif change.kind == "account":
                found = [("teams", view.team(contest.team(change.key)))]
            elif change.kind == "clarification":
                message = contest.clarifications[int(change.key)]
                found = [("clarifications", view.clarification(message))]
            elif self._holds_back(view, int(change.key)):
                found = []
            else:
                submission, found = contest.submissions[int(change.key)], []
                if change.kind == "submission" or submission.practice:
                    found.append(("submissions", view.submission(submission)))
                if change.kind == "judgement":
                    found += [("judgements", each) for each in view.judgements_of(submission)[-2:]]
            yield from ((kind, data) for kind, data in found if data)

    def _with_results(
        self,
        view: ApiView,
        viewer: ContestAccount | None,
        events: Iterable[Event],
        sent: dict[tuple[str, str], Json],
    ) -> Iterator[Event]:
        """The events, and then the state and the awards where they are not as last sent."""
        for kind, data in events:
            if kind == "state":
                sent[kind, ""] = data
            yield kind, data
        rows = self._boards.rows(public=not visibility.is_admin(viewer))
        results = [("awards", each) for each in awards(self._contest, rows)]
        for kind, data in (*results, ("state", view.state())):
            if sent.get(key := (kind, data.get("id", ""))) != data:
                sent[key] = data
                yield kind, data
