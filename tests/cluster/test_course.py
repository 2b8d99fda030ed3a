"""A course is judged by workers just as it is locally."""

from contests import WRONG
from courses import course_command, make_folder


def test_a_course_on_workers(cluster, tmp_path):
    cluster.worker("lab-1")
    with course_command(make_folder(tmp_path), "--broker", cluster.url) as campus:
        [report] = campus.hand_in("ada", WRONG)["reports"]
        assert report["result"]["counterexample"]["args"]["k"] == 3
        assert campus.marks()["ada"] == 40
        assert "<td>lab-1</td>" in campus["tam"].get("/queue").text
