"""A browser with Roll20's stand-in open, and a stand-in for the userscript manager."""

import json
from urllib.parse import urlsplit

import requests
from playwright.sync_api import expect

from tests.browser.dialogs import button, submit
from tests.browser.roll20.manager import declared

_MANAGER = """{
    GM_getValue: (name, fallback) => sessionStorage.getItem(name) ?? fallback,
    GM_setValue: (name, value) => sessionStorage.setItem(name, value),
    GM_xmlhttpRequest(details) {
        const { method, url, headers, data } = details;
        managersRequest(method, url, headers, data ?? null).then(([event, reply]) => details[event]?.(reply));
        return { abort: () => details.onabort?.() };
    },
}"""
POLL_MS = 2000


class Player:
    def __init__(self, page, site, script, service):
        self.page, self.script, self.service = page, script, service
        self.keys, self.sent, self.replies = [], [], []
        self.mishaps = []  # The events that the next POSTs end with, once they are played, in place of their replies.
        self.panel, self.chat = page.locator("details").first, page.locator("#textchat .message")
        self.status, self.draft = self.panel.get_by_role("status"), page.locator("#textchat-input textarea")
        page.expose_function("managersRequest", self._request)
        page.goto(site)
        self.inject(script)

    def inject(self, script):
        """The script gets only the functions that its header asks for."""
        self.page.evaluate(f"() => (({{ {', '.join(declared(script, 'grant'))} }}) => {{\n{script}\n}})({_MANAGER})")

    def _request(self, method, url, headers, data):
        """Made outside the page, as the extension does it."""
        assert urlsplit(url).hostname in declared(self.script, "connect")
        try:
            reply = requests.request(method, url, headers=headers, data=data, timeout=30)
        except requests.ConnectionError:
            return "onerror", None
        if method == "POST":
            self.keys.append(headers["Idempotency-Key"])
            self.sent.append(json.loads(data))
            self.replies.append(reply.json())
            if self.mishaps:
                return self.mishaps.pop(0), None
        return "onload", {"status": reply.status_code, "responseText": reply.content.decode()}

    def poll(self):
        """Brings the next poll forward."""
        self.page.clock.fast_forward(POLL_MS)

    def reload(self):
        self.page.reload()
        self.inject(self.script)

    def paste(self, link):
        self.panel.get_by_label("Player link").fill(link)
        self.button("Follow").click()

    def follow(self, climb):
        self.paste(f"{self.service}/#token={climb.table.player.token}&climb={climb.id}")
        expect(self.panel.locator("strong")).to_be_visible()
        return self

    def sign_in_as_gm(self, token):
        self.panel.get_by_label("GM's token").fill(token)
        self.button("Run climbs").click()

    def run(self, campaign):
        self.sign_in_as_gm(campaign.gm.token)
        expect(self.button("Start a GURPS climb")).to_be_visible()
        return self

    def open(self, climb):
        """As the GM."""
        self.sign_in_as_gm(f"{self.service}/#token={climb.table.gm.token}&climb={climb.id}")
        expect(self.panel.locator("strong")).to_be_visible()
        return self

    def answer(self, ok, **fields):
        """Fills in the open dialog, and waits for the result."""
        count = self.chat.count()
        submit(self.page, ok, **fields)
        expect(self.chat).to_have_count(count + 1)

    def button(self, label, group=None):
        return button(self.panel, label, group)

    def press(self, label, group=None):
        """And wait for its result."""
        count = self.chat.count()
        self.button(label, group).click()
        expect(self.chat).to_have_count(count + 1)
