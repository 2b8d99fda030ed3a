"""A whole term, in a real browser."""

import re

import pytest
from contests import WRONG, zip_of
from courses import LATE, RUBRIC, TEACH
from samples import RIGHT

DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture
def sign_in(browser):
    """Each person has a browser of their own. No script may throw, nor the policy refuse one."""
    contexts, errors = [], []

    def signed_in(campus, username, **options):
        contexts.append(context := browser.new_context(base_url=campus.url, **options))
        context.set_default_timeout(120_000)
        page = context.new_page()
        page.on("pageerror", errors.append)
        page.on("console", lambda said: "Security Policy" in said.text and errors.append(said.text))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto("/")
        page.get_by_label("Username").fill(username)
        page.get_by_label("Password").fill(campus.passwords[username])
        page.keyboard.press("Enter")
        see(page, "Sign out")
        return page

    yield signed_in
    for context in contexts:
        context.close()
    assert errors == []


def see(page, text, within="body"):
    page.locator(within).filter(has_text=text).first.wait_for()


def follow(page, name, role="link"):
    with page.expect_navigation():
        page.get_by_role(role, name=re.compile(f"^{name}")).first.click()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_whole_term(teach, sign_in):
    campus = teach(f"opens: 2030-03-06 09:00\n{LATE}{RUBRIC}")
    ada = sign_in(campus, "ada", timezone_id="Asia/Tokyo", locale="en-GB")
    bo = sign_in(campus, "bo", viewport={"width": 360, "height": 740}, is_mobile=True)
    teacher, tam = sign_in(campus, "teacher"), sign_in(campus, "tam")
    follow(teacher, "The lab")

    # It opens while Ada waits, and she sees the deadline in her own time.
    see(ada, "Not open yet")
    campus.at("03-06 09:00")
    see(ada, "21:00")
    follow(ada, "The lab")
    follow(ada, "Sum of the first k")
    ada.get_by_label("Source code").fill(WRONG)
    ada.get_by_role("button", name="Run the examples").click()
    see(ada, "pass", "#ran")
    ada.get_by_role("button", name="Hand in").click()
    see(ada, "receipt #1")
    see(ada, "expected 1, got 0", "#recent")

    # Bo drops a zip with the same mistake on his phone, a day late but for an extension.
    campus.at("03-11 11:00")
    follow(bo, "The lab")
    bo.evaluate(DROP, ["lab.zip", list(zip_of({"lab/mine.py": WRONG + "# mine"}))])
    assert fits(bo)
    follow(bo, "Hand in", "button")
    see(bo, "Late", ".receipt")
    see(teacher, "40", "#students tr:has-text('Bo Birch')")
    teacher.goto(f"{TEACH}/students/bo")
    teacher.get_by_text("Extension, or another mark").click()
    teacher.get_by_label("Extension").fill("1 day")
    follow(teacher, "Extend", "button")
    see(bo, "On time", ".receipt")
    assert fits(bo)
    campus.hand_in("cy", RIGHT)

    # Tam marks the two together, and then everyone from the keyboard.
    tam.goto(f"{TEACH}/mistakes")
    tam.get_by_label("Comment", exact=True).fill("Stops at two.")
    tam.get_by_label("Points: negative").fill("-2")
    follow(tam, "Give to all 2", "button")
    see(tam, "all have it")
    tam.goto(TEACH)
    follow(tam, "Mark student by student")
    tam.keyboard.type("jjcName the limit.\njcThe limit.\n")
    see(tam, "The limit.", "#work .source li:nth-child(3)")
    see(tam, "Name the limit.", "#work .source li:nth-child(2)")
    with tam.expect_navigation():
        tam.keyboard.type("s")
    see(tam, "Cy Cedar", "h1")  # The teacher has Bo open.
    tam.keyboard.type("j2")
    see(tam, "Name the limit.", "#work .source li:nth-child(1)")
    tam.keyboard.type("2r7")
    with tam.expect_navigation():
        tam.keyboard.press("Control+Enter")
    campus.give_points("teacher", "bo", "10")
    assert campus.marks() == {"ada": 48, "bo": 48, "cy": 96.3}
    assert "took back “Name the limit.”" in campus.log()

    # The marks come out on a page that is open, and Ada asks about hers.
    campus.at("03-12 12:00")
    ada.goto("/assignments/lab")
    teacher.goto(TEACH)
    follow(teacher, "Publish the marks", "button")
    see(ada, "48", "#mark")
    see(ada, "Name the limit.", ".source li:nth-child(2)")
    ada.get_by_label("What should be looked at again").fill("The limit has a name.")
    follow(ada, "Send the request", "button")
    see(teacher, "Regrades 1")
    teacher.goto(f"{TEACH}/regrades")
    teacher.get_by_label("Your answer").fill("So it has.")
    follow(teacher, "Answer", "button")
    campus.decide("ada", "override", mark="50", reason="Regraded.")
    see(ada, "So it has.")
    see(ada, "50", "#mark")
    bo.goto("/assignments/lab")
    see(bo, "Stops at two.")
    assert fits(bo)

    teacher.goto(TEACH)
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="Download the gradebook file").click()
    assert "Ada Alder,ada,50" in download.value.path().read_text("utf-8-sig")
