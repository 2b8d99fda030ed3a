"""A contest under load: a busy room, a burst with a crash in it, and a very large scoreboard.

The simulated browsers run on the same cores as the server and its workers.
"""

import asyncio
import base64
import json
import random
import statistics
import subprocess
import tempfile
import time
import zipfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from io import BytesIO
from pathlib import Path

from browsing import Browser, allow_many_connections, percentile, served
from measuring import JUDGE, report

from judge.contest.records import ContestSubmission
from judge.contest.startup.folder import bundled_names
from judge.contest.storage.store import ContestStore
from judge.model.judgement import Judgement, Verdict
from judge.model.source import Source
from judge.service.records import JudgementRecord

SAMPLES = Path(__file__).parents[1] / "submissions"
API = "/api/contests/cup"
BUSY_SECONDS, BURST = 30, 1000
rng = random.Random(1)


class Team(Browser):
    async def watch_scoreboard(self, times: list[float]) -> None:
        """As the page's script does: fetch it again after each event, with the same jitter."""

        async def refresh() -> None:
            await asyncio.sleep(rng.uniform(0, 1.5))
            times.append(await self.timed("/scoreboard"))

        async with asyncio.TaskGroup() as tasks:
            async for topic in self.topics():
                if topic == "board":
                    tasks.create_task(refresh())
                elif topic == "submissions":
                    self.news.set()

    async def submit(self, body: str) -> str:
        return json.loads(await self.ask(f"{API}/submissions", body))["id"]

    async def seconds_to_verdict(self, body: str) -> float:
        start = time.perf_counter()
        number = await self.submit(body)
        while True:
            self.news.clear()
            if await self.ask(f"{API}/judgements?submission_id={number}") != "[]":
                return time.perf_counter() - start
            await self.news.wait()


def bodies(folder: str) -> Iterator[str]:
    """The bundled Python samples, each made different so that no cache can answer for it."""
    paths = sorted(SAMPLES.glob(f"*/{folder}/*.py"))
    while path := rng.choice(paths):
        with zipfile.ZipFile(packed := BytesIO(), "w") as archive:
            archive.writestr("solution.py", f"{path.read_text()}\n# {rng.random()}\n")
        files = [{"data": base64.b64encode(packed.getvalue()).decode()}]
        yield json.dumps({"problem_id": path.parts[-3], "language_id": "python3", "files": files})


@contextmanager
def new_contest(teams: int) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as parent:
        command = [*JUDGE, "contest", "init", f"{parent}/cup", "--teams", str(teams)]
        subprocess.run(command, check=True, capture_output=True)
        yield Path(parent, "cup")


@asynccontextmanager
async def serving(folder: Path) -> AsyncIterator[tuple[Team, list[Team]]]:
    """The organiser and the teams."""
    with served(Team, "contest", folder, "--start", "now") as (admin, *teams):
        yield admin, teams


async def busy_room(folder: Path) -> None:
    right, wrong, boards = bodies("accepted"), bodies("wrong_answer"), []
    async with serving(folder) as (_, teams):
        await asyncio.gather(*(team.sign_in() for team in teams))
        watching = [asyncio.create_task(team.watch_scoreboard(boards)) for team in teams]
        sent = []
        for number, team in enumerate(rng.sample(teams, 2 * BUSY_SECONDS)):
            await asyncio.sleep(0.5)
            body = next(wrong if number % 2 else right)
            sent.append(asyncio.create_task(team.seconds_to_verdict(body)))
        verdicts = await asyncio.gather(*sent)
        for task in watching:
            task.cancel()
        await asyncio.gather(*watching, return_exceptions=True)
    median, accepted = statistics.median(verdicts), statistics.median(verdicts[::2])
    report(
        "Submit to verdict, median: 300 teams on the scoreboard, 2 submissions a second",
        f"{median:.2f} s ({accepted:.2f} s for the accepted half)",
        "under 0.5 s",
        max(median, accepted) < 0.5,
    )
    slow = percentile(boards, 95) * 1000
    result = f"{slow:.0f} ms, over {len(boards):,} requests"
    report("The scoreboard meanwhile, 95th percentile", result, "under 100 ms", slow < 100)


async def burst(folder: Path) -> None:
    wrong = bodies("wrong_answer")
    async with serving(folder) as (_, teams):
        start = time.perf_counter()
        sent = (teams[n % len(teams)].submit(next(wrong)) for n in range(BURST))
        acknowledged = set(await asyncio.gather(*sent))
        taken = time.perf_counter() - start
    async with serving(folder) as (admin, _):
        lost = acknowledged
        while lost and time.perf_counter() - start < 600:
            await asyncio.sleep(1)
            judgements = json.loads(await admin.ask(f"{API}/judgements"))
            lost = acknowledged - {each["submission_id"] for each in judgements}
    missing = BURST - len(acknowledged) + len(lost)
    report(
        f"A burst of {BURST:,} submissions, then kill -9 and a restart",
        f"{missing} lost; saved in {taken:.1f} s, judged in {time.perf_counter() - start:.0f} s",
        "none lost",
        missing == 0,
    )


def fill(folder: Path, teams: int, count: int) -> None:
    """Store made-up submissions with made-up verdicts: judging so many would take an hour."""
    problems, submissions, summaries = bundled_names(), [], []
    for n in range(1, count + 1):
        team, problem = f"team{rng.randint(1, teams)}", rng.choice(problems)
        verdict = Verdict.AC if rng.random() < 0.15 else Verdict.WA
        made = ContestSubmission(
            n, team, problem, "python", "a.py", 0, elapsed=n / 10, practice=False
        )
        submissions.append((made, Source("a.py", "", "python")))
        whole = Judgement(problem, "a.py", "python", verdict, 0, 100)
        summaries.append((JudgementRecord(n, n, verdict, 0, {}, 1, "", 0, 0), whole))
    with ContestStore(folder) as store:
        store.add_submissions(submissions)
        store.add_judgements(summaries)


async def large(folder: Path) -> None:
    async with serving(folder):
        pass  # This stores the accounts.
    fill(folder, 3000, 50_000)
    wrong, times = bodies("wrong_answer"), {"/scoreboard": [], f"{API}/scoreboard": []}
    async with serving(folder) as (_, teams):
        for team in teams[:10]:
            await team.sign_in()
            for path, taken in times.items():
                # A submission first, so that the scoreboard must be worked out again.
                await team.submit(next(wrong))
                taken.append(await team.timed(path))
    page, api = map(max, times.values())
    report(
        "The scoreboard just after a change, slowest of 10: 3,000 teams, 50,000 submissions",
        f"{page:.2f} s for the page, {api:.2f} s for the API",
        "under 1 s",
        max(page, api) < 1,
    )


if __name__ == "__main__":
    allow_many_connections()
    with new_contest(300) as made:
        asyncio.run(busy_room(made))
        asyncio.run(burst(made))
    with new_contest(3000) as made:
        asyncio.run(large(made))
