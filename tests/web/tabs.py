"""A tab in Chromium or in Firefox, with the few things that a person does in one.

Playwright drives only its own build of Firefox, so the installed one is driven by Marionette.
"""

import shutil
from contextlib import suppress

import pytest
from waiting import wait_until

_LOADED = "document.readyState == 'complete'"


class Tab:
    def until(self, expression):
        """Its first true value. The page may be replaced meanwhile."""

        def value():
            with suppress(self.error):
                return self.value(expression)

        return wait_until(value)

    def see(self, text, within="body"):
        self.until(f"{_LOADED} && document.querySelector({within!r}).innerText.includes({text!r})")

    def text_in(self, selector):
        return self.value(f"document.querySelector({selector!r}).value")

    def leave(self, act):
        """Does something that leads to another page, and waits for that."""
        self.value("document.body.dataset.old = 'yes'")
        act()
        self.until(f"{_LOADED} && !document.body.dataset.old")

    def ready(self, selector):
        """Where its middle is, once it would take a click."""
        found = f"document.querySelector({selector!r})"
        self.until(f"getComputedStyle({found}).pointerEvents != 'none'")
        scroll = f"{found}.scrollIntoView({{block: 'center'}})"
        box = self.value(f"({scroll}, {found}.getBoundingClientRect().toJSON())")
        return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)

    def sign_in(self, cup, username):
        self.url = cup.url
        self.goto("/login")
        self.value("localStorage.clear()")
        self.type("[name=username]", username)
        self.leave(lambda: self.type("[name=password]", cup.passwords[username] + "\n"))
        return self


class ChromiumTab(Tab):
    def __init__(self, context, errors, url=None):
        from playwright.sync_api import Error

        self.context, self.errors, self.url, self.error = context, errors, url, Error
        self.page = context.new_page()
        self.page.on("pageerror", errors.append)
        self.page.on("dialog", lambda dialog: dialog.accept())

    def another(self):
        return ChromiumTab(self.context, self.errors, self.url)

    def goto(self, path):
        self.page.goto(self.url + path)

    def back(self):
        self.page.go_back()

    def reload(self):
        self.page.reload()

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def value(self, expression):
        return self.page.evaluate(f"() => {expression}")

    def click(self, selector):
        self.page.locator(selector).first.click()

    def click_at(self, place, times=1):
        self.page.mouse.click(*place, click_count=times)

    def type(self, selector, text):
        """At the end of what is there."""
        self.page.locator(selector).first.press("Control+End")
        self.page.keyboard.type(text)

    def space(self):
        self.page.keyboard.press("Space")

    def choose(self, selector, value):
        self.page.select_option(selector, value)

    def upload(self, *paths):
        self.page.set_input_files("[type=file]", paths)


class FirefoxTab(Tab):
    def __init__(self, driver, url=None):
        from marionette_driver.errors import MarionetteException

        self._driver, self.url, self.error = driver, url, MarionetteException
        self.handle = driver.open(type="tab", focus=True)["handle"]

    @property
    def driver(self):
        if self._driver.window != self.handle:
            self._driver.switch_to_window(self.handle)
        return self._driver

    def another(self):
        return FirefoxTab(self._driver, self.url)

    def goto(self, path):
        self.driver.navigate(self.url + path)

    def back(self):
        self.driver.go_back()

    def reload(self):
        self.driver.refresh()

    def resize(self, width, height):
        # The window itself cannot be made as narrow as a phone.
        size = f"max-width: {width}px; min-width: {width}px; max-height: {height}px"
        with self.driver.using_context("chrome"):
            self._driver.execute_script(f"gBrowser.selectedBrowser.style = {size!r}")
        self.until(f"innerWidth == {width}")

    def value(self, expression):
        return self.driver.execute_script(f"return {expression}", sandbox=None)

    def _find(self, selector):
        return self.driver.find_element("css selector", selector)

    def click(self, selector):
        self.click_at(self.ready(selector))

    def click_at(self, place, times=1):
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(*place)
        for _ in range(times):
            mouse.click()
        mouse.perform()

    def type(self, selector, text):
        from marionette_driver.keys import Keys

        self._find(selector).send_keys(Keys.CONTROL + Keys.END + Keys.NULL)
        self._find(selector).send_keys(text.replace("\n", Keys.ENTER))

    def space(self):
        self.driver.actions.sequence("key", "keyboard").key_down(" ").key_up(" ").perform()

    def choose(self, selector, value):
        self._find(f"{selector} [value={value}]").click()

    def upload(self, *paths):
        self._find("[type=file]").send_keys("\n".join(map(str, paths)))


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    module = pytest.importorskip(
        "marionette_driver.marionette", reason="Marionette is not installed"
    )
    found = next(filter(None, map(shutil.which, ("firefox-esr", "firefox"))), None)
    if found is None:
        pytest.skip("Firefox is not on PATH")
    folder = tmp_path_factory.mktemp("firefox")
    prefs = {"dom.confirm_repost.testing.always_accept": True, "gfx.webrender.software": True}
    places = {"workspace": str(folder), "gecko_log": str(folder / "log")}
    driver = module.Marionette(
        app="fxdesktop", bin=found, port=0, headless=True, prefs=prefs, **places
    )
    try:
        driver.start_session({"unhandledPromptBehavior": "accept"})
        yield driver
    finally:
        driver.cleanup()


@pytest.fixture(params=["chromium", "firefox"])
def tab(request):
    if request.param == "chromium":
        context, errors = request.getfixturevalue("browser").new_context(), []
        context.set_default_timeout(120_000)
        yield ChromiumTab(context, errors)
        context.close()
        assert errors == []
        return
    driver = request.getfixturevalue("firefox")
    first, *_ = driver.window_handles
    yield FirefoxTab(driver)
    for handle in driver.window_handles[1:]:
        driver.switch_to_window(handle)
        driver.delete_all_cookies()
        driver.close()
    driver.switch_to_window(first)
