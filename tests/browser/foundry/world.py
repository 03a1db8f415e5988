"""A Foundry world with its users' browsers, on the stand-in."""

import json

from playwright.sync_api import expect

from tests.browser.dialogs import TALL_TREE, button, submit
from tests.support.client import Client
from tests.support.server import ROOT
from tests.support.table import Climb, Table

_SHEETS = ROOT / "tests" / "sheets" / "fixtures"

CHECK = "Make the climb"
# With this seed, everyone gains height in their first round on a tree.
UP = "up the tree, try 14"


def token(name="Odo", system="gurps", owner="ann", **more):
    sheet = json.loads((_SHEETS / f"foundry-{system}.json").read_text("utf-8"))
    return {"name": name, "system": system.removesuffix("-1"), "sheet": sheet, "owner": owner, **more}


class Seat:
    """One user's browser."""

    def __init__(self, page, generation):
        self.page, self.generation = page, generation
        self.cards = page.locator("#chat .chat-message")
        self.controls = page.locator("#chat .handhold-controls")
        self.dialog = page.locator("dialog")
        self.notifications = page.locator("#notifications li")

    def set(self, scope, key, value):
        self.page.evaluate("details => game.settings.set(...details)", [scope, key, value])

    def choose_privacy(self, mode):
        self.set("core", *(("messageMode", mode) if self.generation >= 14 else ("rollMode", f"{mode}roll")))

    def select(self, *places):
        select = "places => { canvas.tokens.controlled = places.map(place => ({ document: tokens[place] })) }"
        self.page.evaluate(select, list(places))

    def use_tool(self, title="Start a climb"):
        self.page.bring_to_front()
        self.page.get_by_role("button", name=title).click()

    def run_macro(self, **options):
        return self.page.evaluate("options => game.modules.get('handhold').api.start(options)", options)

    def button(self, label, group=None):
        return button(self.controls, label, group)

    def press(self, label, group=None):
        """And wait for its card, and that card's buttons."""
        count = self.cards.count()
        self.button(label, group).click()
        self.expect_cards(count + 1)

    def answer(self, ok, **fields):
        """Fills in the open dialog, and waits for the card that follows."""
        count = self.cards.count()
        submit(self.page, ok, **fields)
        self.expect_cards(count + 1)

    def expect_cards(self, count):
        expect(self.cards).to_have_count(count)
        expect(self.cards.last.locator(".handhold-controls[data-version]")).to_be_visible()

    def withdraw(self):
        self.button("Withdraw").click()
        self.answer("Yes")

    def refresh(self, climb):
        """And wait until the buttons are those of the climb as it is now."""
        self.button("Refresh").click()
        self.expect_version(climb)
        expect(self.button("Refresh")).to_be_enabled()

    def expect_version(self, climb):
        expect(self.controls.last).to_have_attribute("data-version", str(climb.read()["version"]))

    def messages(self):
        return self.page.evaluate("game.messages.contents")

    def elevations(self):
        return self.page.evaluate("tokens.map(token => token.elevation)")

    def expect_elevations(self, *elevations):
        are_there = "wanted => tokens.every((token, place) => token.elevation === wanted[place])"
        self.page.wait_for_function(are_there, arg=list(elevations), polling=20)

    def leave(self):
        self.page.evaluate("connect(false)")
        self.page.close()


class World:
    def __init__(self, context, site, service, given):
        self.context, self.site, self.service, self.given = context, site, service, given
        self.table, self.seats = Table(Client(service)), []
        self.gm = self.join("gm")

    def join(self, user):
        settings = {"handhold.url": self.service, "handhold.gmToken": self.table.gm.token} if user == "gm" else {}
        page = self.context.new_page()
        page.add_init_script(f"globalThis.world = {json.dumps(self.given | {'userId': user, 'settings': settings})}")
        page.goto(self.site)
        page.wait_for_selector("body.ready", state="attached")
        self.seats.append(Seat(page, self.given["generation"]))
        return self.seats[-1]

    def save(self, name, obstacle, **more):
        system = "cp" if self.given["system"] == "gurps" else "tgs"
        return self.table.gm.post("/v1/obstacles", {"name": name, system: obstacle, **more})["id"]

    def start(self, obstacle=TALL_TREE, **options):
        """From a macro, which is quicker than the dialog."""
        # On the article's own terms, a test's rounds do not depend on advice.
        terms = {"seed": UP, "as_written": True} | options
        climb = self.climb(self.gm.run_macro(obstacle=self.save("The wall", obstacle), **terms))
        for seat in self.seats:
            if not seat.page.is_closed():
                seat.expect_version(climb)
        return climb

    def start_by_dialog(self, seat=None, **fields):
        seat = seat or self.gm
        if not seat.dialog.count():
            seat.use_tool()
        seat.answer("Start", **fields)
        return self.climb(self.table.gm.get("/v1/climbs")["items"][0]["id"])

    def climb(self, climb_id):
        assert climb_id, self.gm.notifications.all_text_contents()
        started = self.table.gm.get(f"/v1/climbs/{climb_id}").json
        climb = Climb(self.table, climb_id, {each["name"]: each["character_id"] for each in started["climbers"]})
        climb.started = started
        return climb
