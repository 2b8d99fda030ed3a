"""A server that is no contest gets accounts, judging and pages from the common parts alone."""

import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path

from contests import Person, pool  # noqa: F401
from samples import CONSTRAINED, RIGHT
from starlette.responses import JSONResponse
from waiting import wait_until

from judge.languages import registry
from judge.service.accounts.enrolment import enrol
from judge.service.accounts.slips import read_slips
from judge.service.problems import load_served
from judge.service.records import Account, SubmissionRecord
from judge.service.service import Quotas, Service
from judge.service.storage.store import ServiceStore
from judge.service.storage.tables import Tables
from judge.web import assets, login, server
from judge.web.rendering import Templates
from judge.web.routing import Endpoint
from judge.web.site import ServiceSite
from judge.web.uploads import form_source

HERE = Path(__file__).parent


class ClubStore(ServiceStore):
    migrations, revision, operator = HERE / "migrations", "1", "the coach"
    tables, account_type, submission_type = Tables(), Account, SubmissionRecord


async def form_page(request):
    return request.page("login.html", error="")


async def hand_in(request):
    service = request.site.service
    source = await form_source(request, service.problems.find("one"))
    service.submissions.add(request.account.username, "sum", source, request.arrived)
    return request.redirect("/")


async def results(request):
    submissions = request.site.service.submissions
    judged = [each for each in submissions.values() if each.id not in submissions.unjudged]
    return JSONResponse(
        [
            [s.owner, sorted(submissions.source(s).files), submissions.judgement(s.id).verdict]
            for s in judged
        ]
    )


ENDPOINTS = (
    *assets.ENDPOINTS,
    *login.ENDPOINTS,
    Endpoint("GET", "/", "signed in", form_page),
    Endpoint("POST", "/", "member", hand_in),
    Endpoint("GET", "/results", "coach", results),
)


@contextmanager
def club(folder, problem, judges):
    with ExitStack() as stack:
        store = stack.enter_context(ClubStore(folder / "club.db"))
        problems = [load_served("one", problem, store.seed)]
        service = Service(store, problems, [registry.named("python")], Quotas(10_000, 30))
        slips = read_slips(path := folder / "accounts.csv", ("member", "coach"))
        enrol(service.accounts, path, slips, service.submissions.by_owner)
        site = ServiceSite(service, judges, Templates(HERE), "club", "The club")
        listener, ready = stack.enter_context(server.listen("127.0.0.1", 0)), threading.Event()
        running = server.Server(site, ENDPOINTS, ready.set)
        (thread := threading.Thread(target=running.run, args=([listener],), daemon=True)).start()
        stack.callback(thread.join)
        stack.callback(setattr, running, "should_exit", True)
        wait_until(ready.is_set)
        people = [Person(server.addresses_of(listener)[0], s.username, s.password) for s in slips]
        for person in people:
            stack.callback(person.close)
        yield people


def test_several_files_are_handed_in_judged_and_kept(tmp_path, write_problem, pool):  # noqa: F811
    problem = write_problem(CONSTRAINED, "sum", solution_py=RIGHT) / "problem.yaml"
    (tmp_path / "accounts.csv").write_text("username,password,role\nada,one,\nbo,two,coach\n")
    files = [("file", ("a.py", f"import helper\n{RIGHT}")), ("file", ("helper.py", "x = 1"))]
    wanted = [["ada", ["a.py", "helper.py"], "AC"]]
    with club(tmp_path, problem, pool) as (member, coach):
        assert "The club" in member.get("/").text
        assert member.send_form("/", files).status_code == 303
        assert coach.send_form("/", files).status_code == 403
        assert "This is for the coach." in member.get("/results").text
        assert wait_until(lambda: coach.get("/results").json()) == wanted
    with club(tmp_path, problem, pool) as (_, coach):
        assert coach.get("/results").json() == wanted
