"""A course under load: a deadline, a lab session, and the end of a very large term.

The simulated browsers run on the same cores as the server and its workers.

python benchmarks/course.py [deadline] [lab] [term]
"""

import asyncio
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlencode

from browsing import Browser, allow_many_connections, percentile, served
from measuring import JUDGE, report

from judge.course import folder as layout
from judge.course.config import load_config
from judge.course.course import Course
from judge.course.handing_in import Parcel, digest_of, keep
from judge.course.records import Annotation, LogEntry, MarkSheet, Receipt, RubricItem
from judge.course.standings import standing_of
from judge.engine.job import Job
from judge.engine.pool.local import Pool
from judge.model.source import Source
from judge.service.records import JudgementRecord
from judge.web.course.routes import ENDPOINTS

SAMPLES = Path(__file__).parents[1] / "submissions/minesweeper"
RIGHT, WRONG = (sorted(SAMPLES.glob(f"{kind}/*.py")) for kind in ("accepted", "wrong_answer"))
EDITOR = "/assignments/lab1/problems/minesweeper"
rng = random.Random(1)


def code(number: int) -> str:
    """Every other one is wrong. Each is different, so that no cache can answer for it."""
    return f"{rng.choice(WRONG if number % 2 else RIGHT).read_text()}\n# {rng.random()}\n"


class Person(Browser):
    async def open_editor(self) -> None:
        await self.sign_in()
        self.csrf = re.search(r'name="csrf" value="(\w+)"', await self.ask(EDITOR))[1]

    async def watch(self, path: str, topic: str) -> None:
        """As the page's script does: fetch it again after each event."""
        async for heard in self.topics():
            if heard == topic:
                await self.ask(path)
                self.news.set()

    async def hand_in(self, text: str) -> float:
        """Seconds until it is acknowledged."""
        fields = {"csrf": self.csrf, "action": "submit", "language": "python", "code": text}
        start = time.perf_counter()
        await self.ask(EDITOR, urlencode(fields))
        self.receipt = self.location.rpartition("/")[2]
        return time.perf_counter() - start

    async def seconds_to_feedback(self, number: int) -> float:
        """Until the page has the verdict and, for a wrong one, its small failing input."""
        start = time.perf_counter()
        await self.hand_in(code(number))
        while True:
            self.news.clear()
            if not json.loads(await self.ask(f"/api/hand-ins/{self.receipt}"))["waiting"]:
                return time.perf_counter() - start
            await self.news.wait()


def write_assignment(path: Path, due: float) -> None:
    path.write_text(
        "format: 1\nproblems: [minesweeper]\nlanguages: [python]\ntime_zone: UTC\n"
        f"deadline: {datetime.fromtimestamp(due, UTC):%Y-%m-%d %H:%M:%S}\n"
        "late: {penalty: 10%, per: day}\nrubric: [{name: Style, points: 10}]\n"
        + "counts: best\n"
        * (int(path.stem[3:]) % 2 == 0)
    )


def new_course(parent: Path, students: int, assignments: int) -> Path:
    rows = "".join(f"Student {n},s{n}\n" for n in range(students))
    (parent / "class.csv").write_text(f"Name,Username\n{rows}")
    command = [*JUDGE, "course", "init", "cs1", "--roster", "class.csv"]
    for number in range(1, assignments + 1):
        write_assignment(parent / f"lab{number}.yaml", time.time() + 86400)
        command += "--assignment", f"lab{number}.yaml"
    subprocess.run(command, check=True, capture_output=True, cwd=parent)
    return parent / "cs1"


@asynccontextmanager
async def at_work(teacher: Person, students: Iterable[Person]) -> AsyncIterator[None]:
    """Each student has the editor open, and the teacher the class's page."""
    await asyncio.gather(teacher.sign_in(), *(each.open_editor() for each in students))
    pages = [teacher.watch("/teach/lab1", "class")]
    pages += [each.watch(EDITOR, "submissions") for each in students]
    watching = [asyncio.create_task(page) for page in pages]
    yield
    for task in watching:
        task.cancel()
    await asyncio.gather(*watching, return_exceptions=True)


async def deadline(parent: Path) -> None:
    with served(Person, "course", new_course(parent, 500, 1)) as (teacher, *students):
        async with at_work(teacher, students):
            write_assignment(parent / "lab1.yaml", due := int(time.time()) + 125)

            async def send(number: int, student: Person) -> tuple[float, float]:
                # Thicker towards the end: a fifth of the class comes in the last five seconds.
                await asyncio.sleep(due + 0.9 - 120 * rng.random() ** 2 - time.time())
                wait = await student.hand_in(code(number))
                return student.sent_at, wait

            sent = await asyncio.gather(*(send(*each) for each in enumerate(students)))
            receipts = [await teacher.ask(f"/api/hand-ins/{each.receipt}") for each in students]
    waits, last = [wait for _, wait in sent], sum(at > due for at, _ in sent)
    late = sum(
        json.loads(receipt)["late"] and at < due + 1
        for receipt, (at, _) in zip(receipts, sent, strict=True)
    )
    report(
        f"Acknowledging 500 hand-ins in the last two minutes, {last} of them in the last second",
        f"slowest {max(waits):.2f} s, median {statistics.median(waits):.3f} s; {late} wrongly late",
        "under 1 s; none",
        max(waits) < 1 and not late,
    )


async def lab(parent: Path) -> None:
    with served(Person, "course", new_course(parent, 60, 1)) as (teacher, *students):
        async with at_work(teacher, students):
            # HTTP Basic hashes a password the first time, which a page never has to.
            await asyncio.gather(*(each.ask("/api/assignments/lab1") for each in students))
            sent = []
            for number, student in enumerate(students):
                await asyncio.sleep(1)
                sent.append(asyncio.create_task(student.seconds_to_feedback(number)))
            times = await asyncio.gather(*sent)
    median, wrong = statistics.median(times), statistics.median(times[1::2])
    report(
        "Hand-in to feedback at one a second, median",
        f"{median:.2f} s ({wrong:.2f} s for the wrong half); "
        f"95th percentile {percentile(times, 95):.2f} s",
        "under 1 s",
        max(median, wrong) < 1,
    )


def fill(folder: Path, attempts: int) -> None:
    """Judging so many would take hours, so each copy of a sample is given that one's judgement."""
    config = load_config(folder)
    with layout.open_store(config) as store, Pool() as pool:
        course = Course(config, store, layout.load_assignments(config, unsafe=False))
        labs, now = list(course.assignments.values()), time.time()
        texts = [path.read_text() for path in RIGHT + WRONG]
        problem = labs[0].entries[0].problem
        jobs = (Job(problem, Source("a.py", text, "python")) for text in texts)
        samples = list(zip(texts, pool.map(jobs), strict=True))
        for first in range(1, attempts, 5000):
            sent, judged = [], []
            for n in range(first, first + 5000):
                lab, (text, whole) = rng.choice(labs), rng.choice(samples)
                [entry], owner = lab.entries, rng.choice(course.students).username
                parcel = Parcel({entry.id: Source("a.py", f"{text}\n# {n}\n", "python")})
                digest, at = digest_of(parcel.kept_files), now - attempts + n
                sent.append((Receipt(n, owner, lab.id, at, at, digest, ("a.py",), 1), parcel))
                summary = whole.verdict, whole.score, {}, 1, entry.fingerprint, at, at
                judged.append((JudgementRecord(n, n, *summary), whole))
            keep(course, sent)
            store.add_judgements(judged)
        for id, lab in enumerate(labs, 1):
            marked = [standing_of(course, lab, student) for student in course.students]
            sheets = [
                MarkSheet(lab.id, each.username, {"Style": 8}, "", each.work, (note,))
                for each in marked
                if each.hand_ins
                for note in [Annotation(id, each.counting[0].work, "a.py", 1)]
            ]
            log = [LogEntry(now, lab.id, each.student, "Teacher", "marked") for each in sheets]
            store.save(log, sheets=sheets, items=[RubricItem(id, lab.id, "Name it.", -1)])


async def term(parent: Path) -> None:
    fill(folder := new_course(parent, 2000, 12), 100_000)
    start, times = time.perf_counter(), {}
    with served(Person, "course", folder) as (teacher, student, *_):
        starting = time.perf_counter() - start
        await asyncio.gather(teacher.sign_in(), student.open_editor())
        pages = [each for each in ENDPOINTS if each.method == "GET"]
        for number in range(1, 5):
            for page in (p for p in pages if not re.search("events|static|starter", p.path)):
                # A hand-in first, so that nothing can be answered as it was the last time.
                if page.path == "/teach" or not times:
                    await student.hand_in(code(number))
                path = page.path.format(
                    assignment=f"lab{number}",
                    problem="minesweeper",
                    student=student.username,
                    id=student.receipt,
                )
                who = teacher if page.who in ("staff", "teacher") else student
                times[page.path] = max(times.get(page.path, 0), await who.timed(path))
    slowest = sorted(times, key=times.get, reverse=True)[:3]
    report(
        f"The slowest of {len(times)} pages: 2,000 students, 12 assignments, 100,000 attempts",
        "; ".join(f"{times[path]:.2f} s for `{path}`" for path in slowest)
        + f"; the server starts in {starting:.0f} s",
        "under 1 s",
        max(times.values()) < 1,
    )


if __name__ == "__main__":
    allow_many_connections()
    for scene in (deadline, lab, term):
        if scene.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as scratch:
                asyncio.run(scene(Path(scratch)))
