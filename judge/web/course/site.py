"""What a course adds to a site."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from markupsafe import Markup

from judge.course import visibility
from judge.course.assignments import ServedAssignment
from judge.course.course import Course
from judge.course.likeness import Likeness
from judge.course.presence import MarkerPresence
from judge.course.records import MEMBER, CourseAccount, CourseSubmission
from judge.course.rejudge import AssignmentRejudging
from judge.course.standings import Standings
from judge.course.watching import FileWatcher
from judge.course.window import state_of, window_of
from judge.model.limits import MIB
from judge.service.events import Change
from judge.service.judging.dispatch import JudgePool
from judge.service.live import PUBLIC, STAFF
from judge.service.problems import ServedProblem
from judge.web.course.rendering import templates
from judge.web.request import WebRequest
from judge.web.site import ServiceSite

_CLASS_SECONDS = 2.0
_DOWNLOAD_LIMIT = 512 * MIB
_ROLE_NAMES = {"student": "students", MEMBER: "those who are in the course"}


class CourseWebsite(ServiceSite[CourseAccount]):
    realm = "course"

    def __init__(self, course: Course, pool: JudgePool) -> None:
        super().__init__(course, pool, templates(), course.config.id, course.config.title)
        self.course, self.standings = course, Standings(course)
        self.rejudges = AssignmentRejudging(self.standings, self.rejudging)
        self.watcher = FileWatcher(self.standings, self.rejudges, pool)
        self.likeness, self.presence = Likeness(self.standings), MarkerPresence()
        self._statements: dict[str, Markup] = {}
        course.events.subscribe(self._notice)

    def render(self, template: str, **context: object) -> str:
        return super().render(template, course=self.course, at=self.course.now(), **context)

    def home_of(self, account: CourseAccount) -> str:
        return "/teach" if account.is_staff else "/"

    def role_name(self, role: str) -> str:
        return _ROLE_NAMES.get(role, f"the {role}")

    def arrival(self, waited: float) -> float:
        return self.course.now() - waited

    def upload_limit(self, account: CourseAccount | None) -> int:
        return _DOWNLOAD_LIMIT if account and account.is_teacher else super().upload_limit(account)

    def statement(self, entry: ServedProblem) -> Markup:
        if entry.id not in self._statements:
            page = self.templates.render("statement.html", problem=entry.problem, by_group=False)
            self._statements[entry.id] = Markup(page)
        return self._statements[entry.id]

    def is_searching(
        self, served: ServedAssignment, viewer: CourseAccount, submission: CourseSubmission
    ) -> bool:
        """Sets off the search for a small failing input, if this viewer would be shown it."""
        course = self.course
        is_shown = visibility.sees_inputs(course, served, viewer)
        return is_shown and not course.is_outdated(submission) and self.judging.explain(submission)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        for served in self.course.assignments.values():
            self.standings.of_class(served)
        self.templates.compile_all()
        # A term's marks would otherwise be walked by every full collection.
        gc.freeze()
        async with super().running():
            for work in (self.watcher.run(), self._keep_time()):
                self.judging.spawn(work)
            yield

    async def _keep_time(self) -> None:
        """Open pages hear when an assignment opens, falls due or closes."""
        states = None
        while True:
            windows = (
                window_of(each.assignment, None, None) for each in self.course.assignments.values()
            )
            if states != (states := [state_of(window, self.course.now()) for window in windows]):
                self.live.send("course", [STAFF, PUBLIC])
            await asyncio.sleep(0.5)

    def _notice(self, change: Change) -> None:
        if change.kind != "queue" or self.rejudging.current:
            self.live.send_spaced("class", STAFF, _CLASS_SECONDS)
        if change.kind in ("assignment", "published"):
            self.live.send("course", [STAFF, PUBLIC])
        elif change.kind == "problem":
            self._statements.pop(change.key, None)
        elif change.kind == "work":
            self.live.send("submissions", [change.key.rpartition("/")[2]])
        elif change.kind == "judgement":
            self._explain_if_it_counts(self.course.submissions[int(change.key)])

    def _explain_if_it_counts(self, submission: CourseSubmission) -> None:
        """Any other attempt is explained when someone looks at it."""
        course = self.course
        if served := course.assignments.get(course.receipts[submission.receipt].assignment):
            counting = self.standings.of(served, course.student(submission.owner)).counting
            if any(each and each.submission is submission for each in counting):
                self.judging.explain(submission)


CourseRequest = WebRequest[CourseWebsite, CourseAccount]
