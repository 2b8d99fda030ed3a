"""Whose turn it is."""

import asyncio
from concurrent.futures import Future

from judge.service.judging.dispatch import Dispatcher, Ticket
from judge.service.judging.queue import FairQueue

COSTS = {"slow": 10, "quick": 1, "late": 1}


def serve(queue, count):
    order = []
    for _ in range(count):
        order.append(team := queue.take())
        queue.done(team, COSTS[team])
    return order


def filled(**counts):
    queue = FairQueue()
    for team, count in counts.items():
        for _ in range(count):
            queue.put(team, team)
    return queue


def test_a_flood_from_one_team_holds_another_up_by_one_job():
    assert serve(filled(slow=50, quick=1), 2) == ["slow", "quick"]


def test_it_is_time_that_is_shared_and_not_turns():
    assert serve(filled(slow=50, quick=50), 22).count("slow") == 2


def test_a_team_that_was_silent_cannot_then_take_every_turn():
    queue = filled(quick=50)
    serve(queue, 30)
    for _ in range(20):
        queue.put("late", "late")
    assert serve(queue, 10).count("late") == 5


def test_the_dispatcher_follows_the_pools_size_and_keeps_a_worker_for_what_is_urgent():
    class Pool:
        size = 2

        def submit(self, work):
            started.append(work)
            return Future()

    async def after(*works):
        for work in works:
            ticket = Ticket(work, "", None, urgent=work.startswith("urgent"))
            tasks.append(asyncio.create_task(dispatcher.run(ticket, lambda work=work: work)))
        dispatcher.fill()
        for _ in range(5):
            await asyncio.sleep(0)
        return started

    async def play():
        assert await after("idle 1", "idle 2") == ["idle 1"]
        assert await after("urgent 1", "urgent 2") == ["idle 1", "urgent 1"]
        dispatcher.pool.size = 4
        assert (await after())[2:] == ["urgent 2", "idle 2"]

    started, tasks, dispatcher = [], [], Dispatcher(Pool(), lambda: None)
    asyncio.run(play())
