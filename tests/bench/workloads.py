"""What the benchmark asks for, and the data that it asks it of."""

from handhold import limits
from tests.bench.wrk import Call
from tests.support.client import Client
from tests.support.table import BORIS, CLIFF, DOUG, WALL, Table

TURN = {"climber": {"name": "Doug", **DOUG}, "obstacle": WALL, "state": {"cp": 3, "progress_ft": 4}}
CP_TURN = [Call("POST", "/v1/cp/turns", TURN, {"Content-Type": "application/json"})]
TGS_CHECK = [Call("POST", "/v1/tgs/checks", {"climber": {"name": "Boris", **BORIS}, "obstacle": CLIFF})]

# The server rolls all else. Doug wins every hold contest, on a wall too high to finish, so every turn is legal.
NEVER_FALLS = {"dice": {"hold": 3, "obstacle_hold": 18}}
# Every term is given, so that the release plays the same game.
_ENDLESS = {
    "climbers": [{"name": "Doug", **DOUG}],
    "obstacle": WALL | {"height_ft": 1_000_000, "scale": 1},
    "tactic": "inflict",
    **dict.fromkeys(("advised", "has_rope", "uses_luck"), False),
}


def new_climbs(url, campaigns, each):
    tables = [Table(Client(url, checked=False)) for _ in range(campaigns)]
    return [table.start(**_ENDLESS) for _ in range(each) for table in tables]


def turns(played):
    return [Call("POST", f"{climb.path}/turns", NEVER_FALLS, bearer(climb)) for climb in played]


def polls(played):
    etags = [climb.table.gm.get(climb.path).headers["ETag"] for climb in played]
    calls = [
        Call("GET", c.path, None, bearer(c) | {"If-None-Match": tag}) for c, tag in zip(played, etags, strict=True)
    ]
    played[0].table.gm.get(calls[0].path, 304, headers=calls[0].headers)
    return calls


def heavy_sheets():
    """Files of the largest size allowed, made of as many small things as will fit."""
    items = (b"{}", b'{"a":{"b":[]}}', b'{"name":"x","children":[{"name":"y"}]}', b"1.5")
    return [b'{"skills":[%s]}' % b",".join([item] * (limits.SHEET_BYTES // (len(item) + 1) - 9)) for item in items]


def bearer(climb):
    return {"Authorization": f"Bearer {climb.table.gm.token}"}
