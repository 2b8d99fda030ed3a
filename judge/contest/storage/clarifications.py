"""The clarifications that have been sent."""

from judge.contest.records import Clarification
from judge.contest.storage.store import ContestStore
from judge.service.events import Change, Events
from judge.service.index import Index
from judge.service.throttle import Throttle


class Clarifications(Index[int, Clarification]):
    def __init__(self, store: ContestStore, events: Events) -> None:
        super().__init__((each.id, each) for each in store.clarifications())
        self._store, self._events = store, events
        self.throttle = Throttle("questions", 10)

    def add(self, clarification: Clarification) -> None:
        self._store.add_clarification(clarification)
        self._items[clarification.id] = clarification
        self._events.announce(Change("clarification", str(clarification.id)))
