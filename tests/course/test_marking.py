"""Marking by hand, by mistake and by two at once; regrades; and the log of it all."""

import pytest
from contests import WRONG
from courses import LATE, RUBRIC, TEACH, ZERO, fields_of, text_of
from samples import RIGHT


@pytest.fixture
def campus(teach):
    """Ada and Bo make the same mistake."""
    made = teach(f"{LATE}{RUBRIC}feedback: tests\n")
    for student, code in ("ada", WRONG), ("bo", WRONG + "# mine\n"), ("cy", RIGHT):
        made.hand_in(student, code)
    return made


def give_to_group(campus, **fields):
    form = fields_of(campus["tam"].get(f"{TEACH}/mistakes").text, 'name="mistake"')
    campus.act("tam", f"{TEACH}/mistakes", **form, **fields)


def test_an_item_goes_to_a_whole_group_and_its_points_change_for_all(campus):
    assert campus.marks() == {"ada": None, "bo": None, "cy": None}
    give_to_group(campus, text="Stops at two.", points="\u22122", criterion="Style", finishes="on")
    assert campus.marks() == {"ada": 48, "bo": 48, "cy": None}

    form = fields_of(campus["tam"].get(f"{TEACH}/items").text, 'name="seen"')
    edit = form | {"text": "Stops at two.", "criterion": "Style"}
    campus.act("tam", f"{TEACH}/items", **edit, points="-3,5")
    assert campus.marks() == {"ada": 46.5, "bo": 46.5, "cy": None}
    assert campus.log().count("48 → 46.5") == 2
    assert campus["teacher"].send_form(f"{TEACH}/items", **edit, points="-9").status_code == 409

    form = fields_of(campus["tam"].get(f"{TEACH}/items").text, 'name="seen"')
    campus.act("tam", f"{TEACH}/items", **form, action="delete")
    assert campus.marks() == {"ada": 50, "bo": 50, "cy": None}


def test_an_item_counts_once_on_many_lines_and_never_takes_a_criterion_below_zero(campus):
    campus.give_points("tam", "cy", "6")
    for line in ("1", "2"):
        campus.comment("tam", "cy", text="Name it.", points="-2", criterion="Style", line=line)
    assert campus.marks()["cy"] == 104
    campus.comment("tam", "cy", text="Unreadable.", points="-20", criterion="Style")
    campus.comment("tam", "cy", text="Early.", points="+1")
    assert campus.marks()["cy"] == 101
    assert "has no line 99" in text_of(campus.comment("tam", "cy", text="Far.", line="99"))


def test_two_markers_never_overwrite_each_other(campus):
    path, form = f"{TEACH}/students/cy", campus.marking_form("teacher", "cy")
    assert "Teacher has this student open too" in text_of(campus["tam"].get(path))
    campus.give_points("tam", "cy", "4")
    refused = campus["teacher"].send_form(path, **form, **{"points:Style": "9"}, comment="Mine.")
    assert refused.status_code == 409
    assert "Tam Teasel (tam) marked: Style 4" in text_of(refused)
    assert ">Mine.</textarea>" in refused.text
    assert campus.marks()["cy"] == 104


@pytest.mark.parametrize("typed", ["11", "-1", "nan", "1e1", "seven"])
def test_points_that_cannot_be_are_refused(teach, typed):
    campus = teach(RUBRIC)
    campus.hand_in("cy", RIGHT)
    fields = campus.marking_form("tam", "cy") | {"points:Style": typed}
    assert campus["tam"].send_form(f"{TEACH}/students/cy", **fields).status_code == 400
    assert campus.marks()["cy"] is None


def test_marking_belongs_to_the_code_that_was_marked(campus):
    campus.give_points("tam", "ada", "8")
    campus.comment("tam", "ada", text="Stops at two.", points="-1", line="3")
    stale = campus.marking_form("tam", "ada")
    campus.hand_in("ada", RIGHT)
    assert campus.marks()["ada"] is None
    assert "handed in again since it was marked" in text_of(campus["tam"].get(TEACH))
    assert campus["tam"].send_form(f"{TEACH}/students/ada", **stale).status_code == 409
    campus.hand_in("ada", WRONG)
    assert campus.marks()["ada"] == 47


def test_an_override_needs_a_reason_and_can_be_taken_back(campus):
    campus.give_points("tam", "ada", "8")
    assert "a reason" in text_of(campus.decide("ada", "override", mark="70"))
    campus.decide("ada", "override", mark="70", reason="Shown in person.")
    assert campus.marks()["ada"] == 70
    assert "set the mark: Shown in person. 48 → 70" in campus.log()
    campus.decide("ada", "override", mark="")
    assert campus.marks()["ada"] == 48


def test_a_published_mark_can_be_questioned_once_at_a_time_and_withdrawn(campus):
    campus.give_points("tam", "ada", "8")
    campus.comment("tam", "ada", text="Stops at two.", line="3")
    campus.publish()
    assert campus.send("ada", ZERO).status_code == 403
    page = campus["ada"].get("/assignments/lab")
    assert "Your mark 48 of 110" in text_of(page)
    assert "Stops at two." in page.text.split("min")[-1].partition("</li>")[0]

    campus.act("ada", "/assignments/lab/regrade", text="Look at line 3.")
    assert campus["ada"].send_form("/assignments/lab/regrade", text="Again").status_code == 403
    campus.act("tam", f"{TEACH}/regrades", id="1", text="It stands.")
    assert campus["teacher"].send_form(f"{TEACH}/regrades", id="1", text="No.").status_code == 409
    assert "It stands." in text_of(campus["ada"].get("/assignments/lab"))

    campus.act("teacher", f"{TEACH}/publish", action="withdraw")
    assert "Your mark" not in text_of(campus["ada"].get("/assignments/lab"))


def test_a_mistake_lists_only_the_comments_on_its_own_problem(teach):
    campus = teach()
    campus.set_two_problems()
    for problem in ("sum", "extra"):
        campus.solve("ada", problem, WRONG)
    campus.comment("tam", "ada", text="Stops at two.", line="3")
    assert text_of(campus["tam"].get(f"{TEACH}/mistakes")).count("all have it") == 1
