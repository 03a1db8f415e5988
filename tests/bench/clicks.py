"""A click for a party of four on the castle, against the release's turn and choices together."""

import itertools
import statistics
import time

from tests.bench.stage import KINDS, RELEASE, ask, connect, release, report
from tests.bench.workloads import bearer
from tests.bench.wrk import Call
from tests.support.client import Client
from tests.support.saga import choices_of
from tests.support.table import CASTLE, PARTY, Table

SCENES, MOST_CLICKS = 9, 24


def in_one_request(connection, climb, choice):
    return ask(connection, Call("POST", f"{climb.path}/choices/{choice['id']}", None, bearer(climb)))["menu"]


def in_two_requests(connection, climb, choice):
    ask(connection, Call("POST", f"{climb.path}/turns", choice["body"], bearer(climb)))
    return ask(connection, Call("GET", f"{climb.path}/choices", None, bearer(climb)))


def scene(server, click, order):
    """The seconds of each click, while the two who can climb the wall take turns on it."""
    climb = Table(Client(server.url, checked=False)).start(**order)
    menu = climb.menu()
    with connect(server) as connection:
        for name in itertools.islice(itertools.cycle(("Thief", "Scout")), MOST_CLICKS):
            own = (each for each in choices_of(menu, "turns") if each["character_id"] == climb.ids[name])
            if choice := next((each for each in own if not each["inputs"]), None):
                began = time.perf_counter()
                menu = click(connection, climb, choice)
                yield time.perf_counter() - began


def orders(table, has_clock):
    """Every term is given, so that both sides play one game. Each castle is new, so no whole answer is remembered."""
    for number in range(SCENES + 1):
        *lower, top = CASTLE["sections"]
        castle = {"sections": [*lower, top | {"height_ft": top["height_ft"] + number + SCENES * has_clock}]}
        fair = table.gm.post("/v1/climbs/previews", {"climbers": PARTY, "obstacle": castle, "fair": {}})
        terms = {"tactic": "bank", "advised": True, "has_rope": True, "uses_luck": True, "seed": number}
        clock = {"deadline": fair["defaults"]["deadline"]} if has_clock else {}
        yield {"climbers": PARTY, "obstacle": fair["obstacle"], **terms, **clock}


def clicks(stage):
    # A server of its own designs the castles, or ours would have their odds in hand.
    designer = Table(Client(stage.start(stage.new_url()).url, checked=False))
    for kind in KINDS:
        ours, theirs = stage.start(stage.new_url(kind)), stage.start(stage.new_url(kind), release())
        for name, has_clock in (("no clock", False), ("a clock", True)):
            means = []
            for order in orders(designer, has_clock):
                pairs = zip(scene(ours, in_one_request, order), scene(theirs, in_two_requests, order), strict=False)
                means.append([1000 * statistics.mean(side) for side in zip(*pairs, strict=True)])
            # The first scene warms both up.
            ratios = sorted(their / own for own, their in means[1:])
            own, their = map(statistics.median, zip(*means[1:], strict=True))
            spread = f"{ratios[0]:.2f} to {ratios[-1]:.2f}; {own:.1f} ms against {their:.1f} ms"
            report(f"A click with {name}, against {RELEASE}, {kind}", f"{statistics.median(ratios):.2f} ({spread})")
