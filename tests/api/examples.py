"""Records the spec's examples from the real service. `make openapi` runs it, and a test keeps them current."""

import json
import re
import tempfile
from pathlib import Path

from handhold.api.spec.document import EXAMPLES
from handhold.app import create_app
from handhold.settings import Settings
from handhold.store.database import Database
from handhold.store.migrate import migrate
from tests.support.client import Client, operation_for
from tests.support.table import BORIS, CATCH, CLIFF, DOUG, GOOD, WALL

WANDERER = json.loads((Path(__file__).parents[1] / "sheets" / "fixtures" / "kettlewright.json").read_bytes())
THIEF = {"name": "Pip", "st": 11, "dx": 14, "climbing": 16}


class Recorder(Client):
    """Keeps the first success of each operation, and the first error of each status."""

    def __init__(self, app, examples, token=None):
        super().__init__(app, token, checked=False)
        self.examples = examples

    def using(self, token):
        return Recorder(self.target, self.examples, token)

    def request(self, method, path, body=None, **options):
        reply = super().request(method, path, body, **options)
        if reply.status >= 400:
            self.examples.setdefault(str(reply.status), reply.json | {"request_id": "5114ad2bf0064808"})
        else:
            example = {"request": body, "reply": reply.content and reply.json}
            self.examples.setdefault(
                operation_for(method, path)["operationId"], {k: v for k, v in example.items() if v}
            )
        return reply


def stateless(api):
    doug, boris = {"name": "Doug", **DOUG}, {"name": "Boris", **BORIS}
    olga = {"name": "Olga", "strength": 10, "dexterity": 15, "carries_rope": True}
    api.get("/healthz")
    api.post("/v1/tgs/checks", {"climber": boris, "obstacle": CLIFF, "dice": {"check": 2}})
    api.post("/v1/tgs/party-checks", {"climbers": [olga | {"dice": {"check": 5}}, boris], "seed": "moss"})
    api.post("/v1/tgs/odds", {"climbers": [boris, olga]})
    api.post("/v1/cp/turns", {"climber": doug, "obstacle": WALL, "dice": GOOD})
    api.post("/v1/cp/catches", {"climber": doug, "obstacle": WALL, "state": {"cp": 9, "progress_ft": 8}, "dice": CATCH})
    api.get("/v1/cp/presets")
    for route in ("odds", "advice"):
        api.post(f"/v1/cp/{route}", {"climber": doug, "obstacle": WALL, "tactic": "bank", "reserve": 6, "rounds": 10})
    api.post("/v1/cp/party-odds", {"climbers": [doug, THIEF], "obstacle": WALL, "tactic": "bank"})
    api.post("/v1/cp/designs", {"climbers": [THIEF], "obstacle": WALL | {"height_ft": 60}, "chance": 0.7, "rounds": 12})
    api.post("/v1/sheets", WANDERER)
    api.post("/v1/cp/turns", {"climber": {"st": 14, "climing": 16}, "obstacle": WALL}, 422)
    api.post("/v1/cp/turns", b'{"climber": ', 400)
    api.post("/v1/cp/turns", b" " * 2**20, 413)
    api.get("/v1/climbs", 401)


def stored(api):
    opened = api.post("/v1/campaigns", {"name": "The Goblin Fortress"})
    gm = api.using(opened["gm_token"])
    gm.get("/v1/campaigns/current")
    gm.patch("/v1/campaigns/current", {"players_roll_dice": True})
    token = gm.post("/v1/campaigns/current/tokens", {"role": "player", "name": "Chat bot"})
    gm.get("/v1/campaigns/current/tokens")
    gm.delete(f"/v1/campaigns/current/tokens/{token['id']}")
    doug = gm.post("/v1/characters", {"name": "Doug", "cp": DOUG})["id"]
    wall = gm.post("/v1/obstacles", {"name": "The fortress wall", "cp": WALL, "tgs": CLIFF})["id"]
    for kind, record_id, patch in (
        ("characters", doug, {"cp": {"dx": 12}}),
        ("obstacles", wall, {"cp": {"ground": "soft"}}),
    ):
        gm.get(f"/v1/{kind}")
        gm.get(f"/v1/{kind}/{record_id}")
        gm.patch(f"/v1/{kind}/{record_id}", patch)
    file = gm.get("/v1/campaigns/current/export").json

    party = [
        {"name": "Doug", **DOUG, "weight_lb": 180, "luck": 1},
        {"name": "Ann", "st": 12, "dx": 14, "climbing": 17, "encumbrance": 1},
        THIEF,
    ]
    order = {"obstacle": WALL, "climbers": party, "reserve": 6, "roped": True}
    order |= {"deadline": 12, "threat": "The guards"}
    gm.post("/v1/climbs/previews", {"climbers": [THIEF], "obstacle": WALL | {"height_ft": 60}, "fair": {}})
    climb = f"/v1/climbs/{gm.post('/v1/climbs', order)['id']}"
    play(gm, climb)
    gm.post("/v1/characters/imports", WANDERER)
    cairn = gm.post("/v1/climbs", {"climbers": [{"name": "Boris", "strength": 16, "dexterity": 12}]})["id"]
    gm.post(f"/v1/climbs/{cairn}/checks", {"dice": {"check": 5}})
    api.using(opened["player_token"]).get("/v1/characters", 403)
    for path in (climb, f"/v1/characters/{doug}", f"/v1/obstacles/{wall}"):
        gm.delete(path)
    gm.get(climb, 404)
    gm.delete(f"/v1/campaigns/current?confirm={opened['id']}")
    api.post("/v1/campaigns/imports", file)


def play(gm, climb):
    """The actions go in the spec's order, and use no id or version, so that a reader can run them as they stand."""
    gm.get("/v1/climbs")
    cursor = gm.get("/v1/campaigns/current/events")["cursor"]
    gm.post(f"{climb}/turns", {"character_id": "Doug", "dice": {"climb": 4, "cp": 6, "bonus_cp": 5, "obstacle": 17}})
    gm.post(f"{climb}/turns", {"character_id": "Doug", "expected_climber_version": 0}, 409)
    gm.get(climb, 412, headers={"If-Match": '"stale"'})
    del gm.examples["follow_campaign"]
    gm.get(f"/v1/campaigns/current/events?cursor={cursor}")
    for path in ("", "/choices", "/events", "/odds?rounds=6&character_id=Doug", "/party-odds"):
        gm.get(climb + path)
    gm.patch(climb, {"name": "The night assault"})
    slip = {"hold": 16, "obstacle_hold": 10}
    for action, body in {
        "moves": {"character_id": "Doug", "steps": 1},
        "plans": {"character_id": "Ann", "advised": True},
        "preparations": {"character_id": "Ann", "what": "drop_pack"},
        "adjustments": {"character_id": "Pip", "state": {"progress_ft": 20}, "reason": "Pip finds the back stair."},
        "hazards": {"character_id": "Doug", "text": "An arrow", "cp_loss": 3, "damage": 2, "dice": slip},
        "rerolls": {"character_id": "Doug", "roll": "hold", "dice": {"luck": 15, "luck_2": 17}},
        "catches": {"character_id": "Ann", "faller_id": "Doug", "grip": "rope", "dice": CATCH},
        "releases": {"character_id": "Ann"},
        "landings": {"character_id": "Doug", "seed": "moss"},
        "lines": {"character_id": "Pip"},
        "hauls": {"character_id": "Doug"},
        "entries": {"climber": {"name": "Bo", "st": 13, "dx": 12, "climbing": 14}},
        "withdrawals": {"character_id": "Bo"},
        "undo": {"reason": "Bo stays after all."},
    }.items():
        gm.post(f"{climb}/{action}", body)
    # The seed only keeps the recorded reply the same from run to run.
    gm.post(f"{climb}/adjustments", {"defaults": {"seed": "moss"}})
    gm.post(f"{climb}/rounds", {"until": "news"})
    gm.post(f"{climb}/choices/next", {"actor": "Kim"})


def record():
    examples = {}
    with tempfile.TemporaryDirectory() as folder:
        database = Database(f"sqlite:///{folder}/examples.sqlite3")
        migrate(database)
        api = Recorder(create_app(Settings(rate_limit=None), database), examples)
        stateless(api)
        stored(api)
        database.engine.dispose()
    away = Recorder(create_app(Settings(f"sqlite:///{folder}/gone.sqlite3", rate_limit="1/second")), examples)
    away.get("/healthz", 503)
    while "429" not in examples:
        away.get("/v1/cp/presets", (200, 429))
    return steadied(examples)


def steadied(examples):
    """One line for each example, with whatever differs from run to run made the same."""
    # The last digits of a chance differ between processors.
    examples = json.loads(json.dumps(examples), parse_float=lambda digits: round(float(digits), 6))
    text = ",\n".join(f'"{name}": {json.dumps(example)}' for name, example in examples.items())
    ids = {}
    text = re.sub(r"\b[0-9a-f]{24}\b", lambda found: ids.setdefault(found[0], f"5eed{len(ids) + 1:020}"), text)
    tags = {}
    text = re.sub(r"(?<=[a-z]\.)[0-9a-f]{6}\b", lambda found: tags.setdefault(found[0], f"5eed{len(tags):02}"), text)
    text = re.sub(r"hh_[\w-]{43}", "hh_EXAMPLE", text)
    text = re.sub(r'"cursor": "[0-9a-f]+-', '"cursor": "5eed-', text)
    text = re.sub(r"Wait \d+ s", "Wait 1 s", text)
    return "{\n" + re.sub(r"\d{4}-\d\d-\d\dT[\d:.]+Z", "2026-01-01T20:00:00.000Z", text) + "\n}\n"


if __name__ == "__main__":
    EXAMPLES.write_text(record())
