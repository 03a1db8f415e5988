"""Keeps this version's databases, export and seeded replies: `python -m tests.release.keep`.

Run it once for each release. What it has written for a released version is never edited.
"""

import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import update

from handhold import __version__
from handhold.app import create_app
from handhold.settings import Settings
from handhold.store.access import digest
from handhold.store.database import Database
from handhold.store.migrate import migrate
from handhold.store.tables import tokens
from tests.support.client import Client
from tests.support.postgres import Postgres
from tests.support.saga import choices_of, everything, play_saga, play_scenes, undo_everything
from tests.support.table import BORIS, CASTLE, CLIFF, DOUG, WALL, Table

TOKENS = {"gm_token": "hh_kept-for-tests-gm", "player_token": "hh_kept-for-tests-player"}
BOUND_TOKEN = "hh_kept-for-tests-bound"
_DOUG = {"climber": DOUG, "obstacle": WALL, "state": {"cp": 2, "obstacle_cp": 9, "progress_ft": 12}}
SEEDED = [
    *(
        ("/v1/cp/turns", {**_DOUG, "tactic": tactic, "seed": seed})
        for tactic in ("inflict", "bank")
        for seed in (1, "Zoë")
    ),
    ("/v1/cp/turns", {**_DOUG, "obstacle": CASTLE | {"scale": 3}, "safety_line": True, "seed": 1}),
    ("/v1/cp/catches", {**_DOUG, "seed": 1}),
    ("/v1/tgs/party-checks", {"climbers": [BORIS] * 4, "obstacle": CLIFF, "seed": 1}),
]


# A release may improve its wording, and may work out other figures from what is stored.
_WORDING = {"summary", "label", "text"}
_WORKED_OUT = {
    "climb": {"sections", "next_up", "descending", "house_rules", "threat_ft"},
    "climber": {"figures", "section", "altitude_ft", "safety_line", "tethered", "luck_left", "health_left", "down"},
}
_NO_LONGER_SHOWN = {"actions", "fast_forward", "obstacle_figures", "hazard"}


def facts(document):
    """What a reply shows of what was stored or rolled."""
    if not isinstance(document, dict):
        return [facts(item) for item in document] if isinstance(document, list) else document
    kind = "climb" if "climbers" in document else "climber" if "held_by" in document else None
    left_out = _WORDING | _WORKED_OUT[kind] | _NO_LONGER_SHOWN if kind else _WORDING
    return {key: facts(value) for key, value in document.items() if key not in left_out}


def play_on(table):
    """What the kept campaign shows, seeded play in it, and where undoing everything leads."""
    played = {"read": everything(table)}
    climbs = {f"/v1/climbs/{each['id']}": each for each in played["read"]["climbs"]}

    def take_first(path, action):
        choice = choices_of(table.player.get(f"{path}/choices").json, action)[0]
        return table.player.post(f"{path}/{action}", choice["body"]).json

    for path, climb in climbs.items():
        if any(each["status"] == "falling" for each in climb["climbers"]):
            played["caught"] = take_first(path, "catches")
            played["undone"] = undo_everything(table, path)
        elif climb["line_ft"]:
            played["scene_undone"] = undo_everything(table, path)
        elif climb["line_ft"] == 0:
            played["reroll"] = take_first(path, "rerolls")
            played["descent_undone"] = undo_everything(table, path)
        elif climb["defaults"]["pursuit"]:
            played["chase_reroll"] = take_first(path, "rerolls")
    played["starts"] = [undo_everything(table, path) for path in climbs]
    return facts(played)


def keep(url, dump, file):
    database = Database(url)
    migrate(database)
    api = Client(create_app(Settings(rate_limit=None), database))
    table = Table(api)
    bound = table.bound(play_scenes(table).ids["Scout"], name="Sam")
    play_saga(table)
    known = {table.gm: TOKENS["gm_token"], table.player: TOKENS["player_token"], bound: BOUND_TOKEN}
    with database.writing_alone() as connection:
        for holder, token in known.items():
            connection.execute(
                update(tokens).where(tokens.c.digest == digest(holder.token)).values(digest=digest(token))
            )
    table = Table(api, {"id": table.id, **TOKENS})
    file.with_suffix(".sql").write_text(dump(), "utf-8")
    if database.file:
        file.with_name("export.json").write_bytes(table.gm.get("/v1/campaigns/current/export").content)
        seeded = [{"path": path, "request": body, "reply": facts(api.post(path, body).json)} for path, body in SEEDED]
        file.with_name("seeded.json").write_text(json.dumps(seeded) + "\n")
    file.with_suffix(".json").write_text(json.dumps(play_on(table)) + "\n")
    database.engine.dispose()


def main(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch, closing(sqlite3.connect(f"{scratch}/kept")) as file:
        keep(f"sqlite:///{scratch}/kept", lambda: "\n".join(file.iterdump()) + "\n", folder / "sqlite")
    with Postgres() as postgres:
        url = postgres.new_database()

        def dump():
            lines = postgres.run("pg_dump", "--inserts", "--no-owner", url).decode().splitlines(keepends=True)
            return "".join(line for line in lines if line.strip() and not line.startswith(("--", "\\", "SET ")))

        keep(url, dump, folder / "postgresql")


if __name__ == "__main__":
    main(Path(__file__).with_name(__version__))
