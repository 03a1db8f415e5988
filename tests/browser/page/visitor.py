"""Someone at the table page, who finds things by their roles and labels."""

from playwright.sync_api import expect

from tests.support.server import ROOT

SHEETS = ROOT / "tests" / "sheets" / "fixtures"
# Only a failing test waits this long, and a busy machine may need it.
PATIENCE_MS = 30_000
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=PATIENCE_MS)


class Visitor:
    def __init__(self, context, refusals, has_touch):
        """Chromium logs each failed request as an error, so `refusals` lists the statuses that the test provokes."""
        self.page, self.faults, self._refusals = context.new_page(), [], refusals
        self._has_touch, self._devtools = has_touch, context.new_cdp_session(self.page)
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("console", self._hear)
        self.page.on("pageerror", self.faults.append)
        self.dialog = self.page.get_by_role("dialog").last
        self.headline = self.page.locator(".told .headline")
        self.next = self.page.get_by_role("button", name="Next: ")
        self.why = self.page.locator(".why")
        self.wall = self.page.locator(".wall")
        self.log = self.page.get_by_role("region", name="Log").get_by_role("listitem")

    def _hear(self, message):
        is_refusal = message.text.startswith("Failed to load") and any(str(n) in message.text for n in self._refusals)
        if message.type == "error" and not is_refusal:
            self.faults.append(message.text)

    def set_animation_rate(self, rate):
        self._devtools.send("Animation.setPlaybackRate", {"playbackRate": rate})

    def card(self, name="Doug"):
        return self.page.get_by_role("article", name=name, exact=True)

    def button(self, label, within=None):
        return (within or self.page).get_by_role("button", name=label, exact=True)

    def press(self, label, within=None):
        button = self.button(label, within)
        button.tap() if self._has_touch else button.click()

    def follow(self, label):
        self.page.get_by_role("link", name=label, exact=True).click()

    def choose(self, label, name="Doug"):
        """Picks from the list that a climber's More button opens, or with no name, the whole climb's."""
        self.press("More", self.card(name) if name else self.page.get_by_role("region", name="What next"))
        self.press(label, self.dialog)

    def field(self, label, within=None):
        return (within or self.page).get_by_label(label, exact=True)

    def enter(self, values, within=None):
        for label, value in values.items():
            control = self.field(label, within)
            if isinstance(value, bool):
                control.set_checked(value)
            elif control.evaluate("control => control.tagName") == "SELECT":
                control.select_option(label=value)
            else:
                control.fill(str(value))

    def answer(self, label, values=None):
        """Fills in the open dialog, and presses one of its buttons."""
        self.enter(values or {}, self.dialog)
        self.press(label, self.dialog)

    def conclude(self, label, values=None):
        """Answers the open dialog, and waits until it has gone."""
        asking = self.page.locator(f"[aria-labelledby={self.dialog.get_attribute('aria-labelledby')}]")
        self.answer(label, values)
        expect(asking).to_have_count(0)

    def set_hidden(self, is_hidden):
        """Tells the page what a phone does when its screen goes off or on. A headless tab is otherwise never hidden."""
        self.page.evaluate(
            """value => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
            }""",
            is_hidden,
        )

    def alert(self, text):
        return self.page.get_by_role("alert").filter(has_text=text)

    def drop(self, name, text):
        files = self.page.evaluate_handle(
            "([name, text]) => { const d = new DataTransfer(); d.items.add(new File([text], name)); return d; }",
            [name, text],
        )
        self.page.locator(".drop").dispatch_event("drop", {"dataTransfer": files})

    def tab_to(self, target, key="Tab"):
        expect(target).to_be_visible()
        for _ in range(60):
            self.page.keyboard.press(key)
            if target.evaluate("target => target === document.activeElement"):
                return
        raise AssertionError(f"Tab never reaches {target}")
