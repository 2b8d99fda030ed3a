"""A contest is judged by workers just as it is locally, and its organiser sees them."""

from browser import browser, page  # noqa: F401
from contests import WRONG, command_serving, make_folder
from samples import RIGHT, first_sum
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
        wait_until(lambda: "for a worker with java" in cup["admin"].get("/admin/queue").text)
        assert "<dt>Workers</dt><dd>1</dd>" in cup["admin"].get("/admin/queue").text


def test_the_queue_page_follows_the_workers_without_a_reload(cluster, tmp_path, page):  # noqa: F811
    def rows():
        return page.evaluate(
            "[...document.querySelectorAll('#machines tbody tr')]"
            ".map((row) => [...row.cells].map((cell) => cell.innerText))"
        )

    def see(text):
        page.get_by_text(text).wait_for(timeout=120_000)

    first = cluster.worker()
    with command_serving(make_folder(tmp_path), "--start", "now", "--broker", cluster.url) as cup:
        page.goto(cup.url)
        page.get_by_label("Username").fill("admin")
        page.get_by_label("Password").fill(cup.passwords["admin"])
        page.keyboard.press("Enter")
        see("Sign out")
        page.goto(f"{cup.url.rstrip('/')}/admin/queue")
        see("ready")
        first.terminate()
        see("No worker is connected")
        worker = cluster.worker("lab", cores=2)
        wait_until(lambda: rows() == [["lab", "ready", "0 of 2", "python"]])

        worker.scratch.rename(moved := worker.home / "moved")
        assert cup["team1"].submit(first_sum("return 0")).status_code == 201
        see("takes no jobs")
        see("Waiting for a worker with python")
        ages = set()
        wait_until(lambda: ages.add(page.locator("[data-age]").inner_text()) or len(ages) > 2)
        moved.rename(worker.scratch)
        see("Nothing is waiting")
        assert [each["judgement_type_id"] for each in cup["team1"].api("/judgements")] == ["WA"]

        cluster.stop_redis()
        see("which does not answer")
        assert rows() == []
        cluster.start_redis()
        wait_until(lambda: rows() == [["lab", "ready", "0 of 2", "python"]])
        cluster.kill(worker)
        see("No worker is connected")
