"""A contest is judged by workers just as it is locally, and its organiser sees them."""

from contests import WRONG, command_serving, make_folder
from samples import RIGHT
from waiting import wait_until


def test_a_contest_on_workers(cluster, tmp_path):
    first = cluster.worker("<b>lab-1")
    with command_serving(make_folder(tmp_path), "--start", "now", "--broker", cluster.url) as cup:
        team, organiser = cup[next(name for name in cup.passwords if name != "admin")], cup["admin"]
        number = team.judged(WRONG)
        assert "judged on &lt;b&gt;lab-1" in organiser.get(f"/submissions/{number}").text
        assert "lab-1" not in team.get(f"/submissions/{number}").text
        assert "<td>&lt;b&gt;lab-1</td>" in organiser.get("/admin/queue").text

        first.terminate()
        first.wait()
        assert team.submit(RIGHT).status_code == 201
        wait_until(lambda: "Waiting for a worker with python" in organiser.get("/admin/queue").text)
        cluster.worker("lab-2")
        wait_until(lambda: len(team.api("/judgements")) == 2)
        assert [each["judgement_type_id"] for each in team.api("/judgements")] == ["WA", "AC"]


def test_a_language_that_no_worker_has_holds_up_no_other(cluster, tmp_path):
    cluster.worker()
    folder = make_folder(tmp_path, settings="languages: [python, java]")
    with command_serving(folder, "--start", "now", "--broker", cluster.url) as cup:
        for _ in range(2):
            sent = cup["team1"].submit("class A {}", name="A.java", language_id="java")
            assert sent.status_code == 201
        cup["team1"].judged(RIGHT)
        page = cup["admin"].get("/admin/queue").text
        assert "Waiting for a worker with java" in page
        assert "<dt>Workers</dt><dd>1</dd>" in page
