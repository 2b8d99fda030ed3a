"""Similar work in a course. The search takes seconds, so it has a process of its own."""

import asyncio
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass

from judge.classroom.marking.similar_work import SimilarWork, similar_work
from judge.course.assignments import ServedAssignment
from judge.course.export import sharing_hand_ins
from judge.course.standings import Standing, Standings
from judge.service.events import Change
from judge.similarity import Document, Pair, similar_pairs


@dataclass
class LikenessSearch:
    works: list[str]
    """What counted when it began."""
    task: "asyncio.Task[list[SimilarWork]]"


class Likeness:
    def __init__(self, standings: Standings) -> None:
        self._standings, self._turn = standings, asyncio.Lock()
        self._searches: dict[str, LikenessSearch] = {}

    def search(self, served: ServedAssignment, *, again: bool = False) -> LikenessSearch:
        """The last one, which is begun if there is none."""
        known = self._searches.get(served.id)
        if known is None or (again and known.task.done()):
            everyone = self._standings.of_class(served)
            task = asyncio.create_task(self._find(served, everyone))
            task.add_done_callback(
                lambda _: self._standings.course.events.announce(Change("files"))
            )
            known = self._searches[served.id] = LikenessSearch([e.work for e in everyone], task)
        return known

    def is_current(self, served: ServedAssignment) -> bool:
        return self.search(served).works == [each.work for each in self._standings.of_class(served)]

    async def _find(self, served: ServedAssignment, everyone: list[Standing]) -> list[SimilarWork]:
        def find() -> list[SimilarWork]:
            marks = sharing_hand_ins([self._standings.with_sources(each) for each in everyone])
            return similar_work(served.assignment, marks, _pairs_elsewhere)

        async with self._turn:
            return await asyncio.to_thread(find)


def _pairs_elsewhere(documents: list[Document], starters: list[Document]) -> list[Pair]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(similar_pairs, documents, starters).result()
