"""No draft is ever lost, and what is submitted is sent once. In Chromium and in Firefox."""

import shutil

import pytest
from contests import WRONG, make_folder, served
from samples import RIGHT
from waiting import wait_until

CODE, LANGUAGE, SUBMIT = "[name=code]", "[name=language]", "[value=submit]"


@pytest.fixture
def two_problems(tmp_path, pool):
    folder = make_folder(tmp_path)
    shutil.copytree(tmp_path / "sum", tmp_path / "again")
    (folder / "contest.yaml").write_text("format: 1\nproblems: [../sum, ../again]\n")
    with served(folder, pool) as cup:
        cup.clock("start")
        yield cup


def shown(tab):
    """The language, and the end of the code, which is where a test types."""
    return tab.text_in(LANGUAGE), tab.text_in(CODE).rpartition("\n")[2]


def earlier(tab):
    return tab.value("[...document.querySelectorAll('#earlier pre')].map(each => each.textContent)")


def test_each_problem_keeps_its_language_drafts_and_input_through_back_and_reload(
    two_problems, tab
):
    tab.sign_in(two_problems, "team1").goto("/problems/B")
    tab.choose(LANGUAGE, "java")
    tab.type(CODE, "// b")
    tab.click("#own summary")
    tab.type("[name=input]", "# mine")
    tab.goto("/problems/A")
    tab.choose(LANGUAGE, "python")
    tab.type(CODE, "# a")
    tab.back()
    tab.see("B", ".statement .letter")
    tab.type(CODE, " again")
    assert shown(tab) == ("java", "// b again")
    tab.choose(LANGUAGE, "python")
    tab.type(CODE, "# b")
    tab.reload()
    assert shown(tab) == ("python", "# b")
    assert tab.text_in("#own[open] [name=input]").endswith("# mine")
    tab.choose(LANGUAGE, "java")
    assert shown(tab) == ("java", "// b again")
    tab.goto("/problems/A")
    assert (shown(tab), earlier(tab)) == (("python", "# a"), [])


def test_an_older_tab_follows_the_newer_or_else_keeps_what_it_writes_over(cup, tab):
    tab.sign_in(cup, "team1").goto("/problems/A")
    newer = tab.another()
    newer.goto("/problems/A")
    newer.type(CODE, "# newer")
    wait_until(lambda: shown(tab)[1] == "# newer")
    tab.type(CODE, ", older")
    wait_until(lambda: shown(newer)[1] == "# newer, older")
    # A tab hears nothing of its own writes, just as a sleeping one hears nothing of another's.
    tab.value("localStorage.setItem('cup/team1/draft/sum/python', '# unheard')")
    tab.type(CODE, "!")
    assert (shown(tab)[1], earlier(tab)) == ("# newer, older!", ["# unheard"])


def test_a_file_an_old_submission_and_starting_over_each_keep_the_draft(cup, tab, tmp_path):
    cup["team1"].judged(WRONG)
    (tmp_path / "Mine.java").write_text("// from a file")
    tab.sign_in(cup, "team1").goto("/problems/A")
    tab.choose(LANGUAGE, "java")
    tab.type(CODE, "// typed")
    tab.choose(LANGUAGE, "python")
    tab.type(CODE, "# typed")
    tab.upload(tmp_path / "Mine.java")
    tab.see("Mine.java is in the editor")
    assert shown(tab) == ("java", "// from a file")
    tab.click("#restart")

    tab.goto("/submissions/1")
    tab.leave(lambda: tab.click("a[href*=from]"))
    assert (tab.text_in(LANGUAGE), tab.text_in(CODE)) == ("python", WRONG)
    tab.type(CODE, "# mended")
    tab.reload()
    assert shown(tab) == ("python", "# mended")
    kept = [each.rpartition("\n")[2] for each in earlier(tab)]
    assert kept == ["# typed", "// from a file", "// typed"]
    tab.click("#earlier summary")
    tab.click("#earlier li:last-child .restore")
    assert (shown(tab), len(earlier(tab))) == (("java", "// typed"), 3)


def test_undo_never_parts_code_from_its_other_files(cup, tab, tmp_path):
    (tmp_path / "a.py").write_text(f"import helper\n{RIGHT}")
    (tmp_path / "helper.py").write_text("x = 1")
    tab.sign_in(cup, "team1").goto("/problems/A")
    starter = tab.text_in(CODE)
    tab.upload(tmp_path / "a.py", tmp_path / "helper.py")
    tab.see("With it go helper.py")
    tab.type(CODE, "# mine")
    tab.click("#restart")
    tab.value("document.execCommand('undo')")
    assert tab.text_in(CODE) == starter
    tab.click("#earlier summary")
    tab.click("#earlier .restore")
    tab.see("With it go helper.py")
    assert shown(tab) == ("python", "# mine")


def test_undo_never_mixes_two_texts(cup, tab):
    tab.sign_in(cup, "team1").goto("/problems/A")
    for step in ("selectAll", "insertText"):
        tab.value(
            f"document.querySelector('{CODE}').focus() ?? document.execCommand('{step}', false, '# mine')"
        )
    assert tab.text_in(CODE) == "# mine"
    tab.choose(LANGUAGE, "java")
    starter = tab.text_in(CODE)
    tab.value(f"document.querySelector('{CODE}').focus() ?? document.execCommand('undo')")
    assert tab.text_in(CODE) == starter


def test_with_full_storage_the_page_says_so_and_still_keeps_each_language(cup, tab):
    tab.sign_in(cup, "team1").goto("/problems/A")
    tab.value("void (Storage.prototype.setItem = () => { throw new Error('full'); })")
    tab.type(CODE, "# typed")
    tab.see("This browser is not saving your draft")
    tab.choose(LANGUAGE, "java")
    tab.choose(LANGUAGE, "python")
    assert shown(tab) == ("python", "# typed")


def test_submit_while_the_examples_run_is_sent_once_and_its_verdict_comes_into_view(
    hold, held, tab, tmp_path
):
    cup = hold(judges=held)
    (tmp_path / "right.py").write_text(RIGHT)
    tab.sign_in(cup, "team1").goto("/problems/A")
    tab.resize(390, 600)
    tab.upload(tmp_path / "right.py")
    tab.see("right.py is in the editor")
    tab.click("[value=examples]")
    wait_until(lambda: held.waiting == 1)
    tab.click_at(tab.ready(SUBMIT), times=2)
    tab.see("Saved as submission #1", "#outcome")
    held.release()
    tab.see("Accepted", "#outcome")
    assert tab.value(
        "document.querySelector('#outcome .verdict').getBoundingClientRect().bottom <= innerHeight"
    )
    tab.click(SUBMIT)
    tab.see("Saved as submission #1", "#outcome")
    tab.type(CODE, "# again")
    tab.click(SUBMIT)
    tab.see("Saved as submission #2", "#outcome")
    assert "Passed" not in tab.value("document.getElementById('outcome').innerText")
    assert cup["team1"].get("/submissions/2/source").text == RIGHT + "# again"
