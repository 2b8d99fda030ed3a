"""A course is judged by workers just as it is locally."""

from contests import WRONG
from courses import course_command, make_folder

from judge.cluster.wire import order_for
from judge.engine.job import Job
from judge.model.source import Source


def test_a_course_on_workers(cluster, tmp_path):
    cluster.worker("lab-1")
    with course_command(make_folder(tmp_path), "--broker", cluster.url) as campus:
        [report] = campus.hand_in("ada", WRONG)["reports"]
        assert report["result"]["counterexample"]["args"]["k"] == 3
        assert campus.marks()["ada"] == 40
        assert "<td>lab-1</td>" in campus["tam"].get("/queue").text


def test_a_worker_is_told_every_option_that_bears_on_the_judgement(make_problem):
    problem, source = make_problem(), Source("a.py", "", "python")
    job = Job(problem, source, samples=True, all_cases=True, all_visible=True, until_failure=True)
    assert order_for(job, "bundle").work(problem) == job
