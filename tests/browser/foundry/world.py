"""A Foundry world with its users' browsers, on the stand-in."""

import json

from playwright.sync_api import expect

from tests.browser.dialogs import TALL_TREE, button, submit
from tests.support.client import Client
from tests.support.server import ROOT
from tests.support.table import Climb, Table

_SHEETS = ROOT / "tests" / "sheets" / "fixtures"
_POST_FIRST_CARD = """async ([climb, riseFt]) => {
    const { postCard } = await import("./modules/handhold/scripts/cards.js");
    const { anchor } = await import("./modules/handhold/scripts/elevation.js");
    const anchors = climb.climbers.map((climber, place) => anchor(tokens[place], climber, riseFt));
    await postCard({ anchors, riseFt, privacy: "public" }, climb);
}"""

CHECK = "Make the climb"
# With this seed, everyone gains height in their first round on a tree, and Wren passes her check.
UP = 7


def token(name="Odo", system="gurps", owner="ann", **more):
    sheet = json.loads((_SHEETS / f"foundry-{system}.json").read_text("utf-8"))
    return {"name": name, "sheet": sheet, "owner": owner, **more}


class Seat:
    """One user's browser."""

    def __init__(self, page, generation):
        self.page, self.generation = page, generation
        self.cards = page.locator(".chat-message")
        self.controls = page.locator(".handhold-controls")
        self.dialog = page.locator("dialog")
        self.notifications = page.locator("#notifications li")

    def set(self, scope, key, value):
        self.page.evaluate("details => game.settings.set(...details)", [scope, key, value])

    def choose_privacy(self, mode):
        self.set("core", *(("messageMode", mode) if self.generation >= 14 else ("rollMode", f"{mode}roll")))

    def open_dialog(self):
        self.page.bring_to_front()
        self.page.get_by_role("button", name="Start a climb").click()

    def button(self, label, group=None):
        return button(self.controls, label, group)

    def press(self, label, group=None):
        """And wait for its card."""
        count = self.cards.count()
        self.button(label, group).click()
        expect(self.cards).to_have_count(count + 1)

    def answer(self, ok, **fields):
        """Fills in the open dialog, and waits for the card that follows."""
        count = self.cards.count()
        submit(self.page, ok, **fields)
        expect(self.cards).to_have_count(count + 1)

    def withdraw(self):
        self.button("Withdraw").click()
        self.answer("Yes")

    def refresh(self):
        """And wait until the card has been drawn again."""
        self.controls.evaluate("controls => { controls.dataset.old = true }")
        self.button("Refresh").click()
        expect(self.page.locator("[data-old]")).to_have_count(0)

    def messages(self):
        return self.page.evaluate("game.messages.contents")

    def elevations(self):
        return self.page.evaluate("tokens.map(token => token.elevation)")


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

    def start(self, obstacle=TALL_TREE, rise_ft=20, **order):
        """Through the API, which is quicker than the dialog. The module only posts the first card."""
        sheets = (each["sheet"] | {"name": each["name"]} for each in self.given["tokens"])
        party = [self.table.gm.post("/v1/characters/imports", sheet).json for sheet in sheets]
        order = {"system": "cp" if party[0]["cp"] else "tgs", "seed": UP, "obstacle": obstacle} | order
        climb = self.table.start(character_ids=[each["id"] for each in party], **order)
        self.gm.page.evaluate(_POST_FIRST_CARD, [climb.started, rise_ft])
        for seat in self.seats:
            expect(seat.controls).to_have_count(1)
        return climb

    def start_by_dialog(self, **fields):
        if not self.gm.dialog.count():
            self.gm.open_dialog()
        self.gm.answer("Start", **fields)
        started = self.table.gm.get("/v1/climbs")["items"][0]
        return Climb(self.table, started["id"], {each["name"]: each["character_id"] for each in started["climbers"]})
